/* inputs.h: turns files, folders and a compile_commands.json into targets. A target is one file to
 * check, with its flags. */
#ifndef AICPU_LINT_INPUTS_H
#define AICPU_LINT_INPUTS_H

#include "frontend/options.h"

struct target {
    struct aicpu_options *options;
    struct aicpu_input input;
    bool is_from_database;
};

/* An array of struct target. `database` may be null; `flags` go after those of its entries. */
GArray *targets_find(const char *const *paths, const char *database, const GPtrArray *flags,
                     GError **error);

/* The same, for an editor. It also takes the database's plain files for the AI CPU, and the C++
 * files with kernels that the database does not have. With no paths, it searches the current
 * folder. A file that is not in the database starts with the flags in `defaults`. */
GArray *targets_find_for_editor(const char *const *paths, const char *database,
                                const GPtrArray *defaults, const GPtrArray *flags, GError **error);

#endif
