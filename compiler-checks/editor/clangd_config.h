/* clangd_config.h: aicpu's part of the file .clangd. */
#ifndef AICPU_EDITOR_CLANGD_CONFIG_H
#define AICPU_EDITOR_CLANGD_CONFIG_H

#include "editor/project.h"

/* Returns whole YAML documents, which use only the keys that clangd 14 has. */
char *clangd_config_text(const struct editor_project *project);

#endif
