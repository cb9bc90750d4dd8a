/* inputs.h: turns files, folders and a compile_commands.json into targets. A target is one file to
 * check, with its flags. */
#ifndef AICPU_LINT_INPUTS_H
#define AICPU_LINT_INPUTS_H

#include "frontend/options.h"

struct target {
    struct aicpu_options *options;
    struct aicpu_input input;
};

/* An array of struct target. `database` may be null; `flags` go after those of its entries. */
GArray *targets_find(const char *const *paths, const char *database, const GPtrArray *flags,
                     GError **error);

#endif
