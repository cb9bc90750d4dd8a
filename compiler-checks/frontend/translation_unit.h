/* translation_unit.h: a source file, the user's headers that it may include, and the edits that
 * each of them needs.
 *
 * Conditions are not evaluated, so includes are followed in every branch of an #if. They are
 * searched for in the folders on the command line. A header that is not found there, such as a
 * system header, is left to the compiler.
 */
#ifndef AICPU_FRONTEND_TRANSLATION_UNIT_H
#define AICPU_FRONTEND_TRANSLATION_UNIT_H

#include "frontend/passes.h"
#include "syntax/rewrite.h"

struct aicpu_source {
    char *path;      /* as the compiler spells it on first meeting it */
    unsigned number; /* its place among the unit's sources */
    char *text;
    size_t size;
    struct aicpu_rewrite *rewrite;
    bool has_computed_include;
    bool is_own_header; /* one of aicpu's; known only in a unit with AI Core code */
};

/* One path by which the compiler reaches a source. A header that is included twice has two. */
struct aicpu_reference {
    char *path;
    struct aicpu_source *source;
    const struct aicpu_source *neighbour; /* the includer, if it was found in that file's folder */
    const struct aicpu_folder *folder;    /* or the folder of the search path that holds it */
    bool is_absolute; /* the includer, which counts as its neighbour, names its whole path */
    const struct aicpu_source *includer; /* null for the main file, and for an -include */
    size_t offset;                       /* of the #include's operand in the includer */
};

struct aicpu_unit {
    GPtrArray *sources; /* struct aicpu_source; the main file is the first */
    GArray *references; /* struct aicpu_reference */
    struct aicpu_views views;
    GPtrArray *core_functions; /* see aicpu_names_core_functions() */
};

struct aicpu_unit *aicpu_unit_load(const struct aicpu_options *options,
                                   const struct aicpu_input *input, GError **error);
void aicpu_unit_free(struct aicpu_unit *unit);

#endif
