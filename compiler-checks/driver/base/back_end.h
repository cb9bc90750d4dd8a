/* back_end.h: the C++ compilers that the driver runs, and which of them compiles a source.
 *
 * The system's compiler is the one that AICPU_CXX names, or else c++. It makes every link. Unless
 * the user has named it, or it is a clang itself, the clang of our libclang stands beside it:
 *
 *   - With --check, clang is tried first. g++ does not instrument a struct that is passed to a
 *     call or returned from one.
 *   - Otherwise clang is tried for a file in the dialect that g++ has refused. The vendor's
 *     compiler is a clang, and kernels depend on what only clang accepts.
 */
#ifndef AICPU_DRIVER_BASE_BACK_END_H
#define AICPU_DRIVER_BASE_BACK_END_H

#include "driver/base/workspace.h"
#include "frontend/options.h"

struct back_end {
    GPtrArray *command;
    bool is_clang;
    bool is_substitute; /* the user's flags and other objects are meant for another compiler */
};

struct back_ends {
    struct back_end system;
    struct back_end clang;
    char *version;        /* the system's compiler's, once it has been identified */
    bool may_choose;      /* between the two; known after that too */
    char *clang_obstacle; /* why clang cannot take this call's files, or null */
    bool has_warned;
};

bool back_ends_find(struct back_ends *all, GError **error);
void back_ends_clear(struct back_ends *all);

/* Asks the system's compiler what it is. That must precede the calls below. */
bool back_ends_identify(struct back_ends *all, const struct aicpu_options *options,
                        struct workspace *workspace, GError **error);

/* The compiler for the first attempt at a source. */
const struct back_end *back_ends_first(const struct back_ends *all,
                                       const struct aicpu_options *options,
                                       const struct aicpu_input *input);

/* The compiler to try once the first has refused the source, or null. */
const struct back_end *back_ends_second(const struct back_ends *all,
                                        const struct aicpu_options *options,
                                        const struct aicpu_input *input);

/* For a source that the system's compiler has compiled: says what --check will miss, once in a
 * call. `refusal` is what clang printed, or null if it was not tried. */
void back_ends_warn_of_missed_checks(struct back_ends *all, const struct aicpu_options *options,
                                     const struct aicpu_input *input, const char *refusal);

/* Adds the flags that let a guest take the place of g++. They go after the user's. */
void back_end_add_substitute_flags(GPtrArray *command);

#endif
