/* editor_config.h: --editor-config, which sets up clangd for the project in the current folder. */
#ifndef AICPU_LINT_EDITOR_CONFIG_H
#define AICPU_LINT_EDITOR_CONFIG_H

#include "lint/options.h"

/* Writes the files, and prints what it did and what is left for the user. `is_in_effect` says
 * whether .clangd now has aicpu's settings. */
bool editor_config_write(const struct lint_options *options, bool *is_in_effect, GError **error);

#endif
