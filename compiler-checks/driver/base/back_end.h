/* back_end.h: the C++ compilers that the driver runs (its back ends), and which of them compiles a
 * source.
 *
 * The system compiler is the one that AICPU_CXX names, or else c++. It makes every link. If the
 * user has not named it, and it is not a clang, the driver may also use the clang that belongs to
 * our libclang, as a substitute:
 *
 *   - With --check, clang is tried first, because g++ does not instrument a struct that is passed
 *     to a call or returned from one.
 *   - Otherwise clang is tried for an .aicpu, .asc or .cce file that g++ has refused. The vendor's
 *     compiler is a clang, and real kernels depend on what only clang accepts.
 *   - It is also tried for plain device code that uses __fp16, which g++ lacks on x86.
 */
#ifndef AICPU_DRIVER_BASE_BACK_END_H
#define AICPU_DRIVER_BASE_BACK_END_H

#include "driver/base/workspace.h"
#include "frontend/options.h"

struct back_end {
    GPtrArray *command;
    bool is_clang;
    bool is_substitute; /* the user's flags and other objects are meant for the system compiler */
};

struct back_ends {
    struct back_end system;
    struct back_end clang;
    char *version;        /* what the system compiler prints for --version */
    bool may_choose;      /* whether the driver may choose between the two */
    char *clang_obstacle; /* why clang cannot take this call's files, or null */
    bool has_warned;
};

bool back_ends_find(struct back_ends *all, GError **error);
void back_ends_clear(struct back_ends *all);

/* Runs the system compiler to learn its version and kind. The functions below need that. */
bool back_ends_identify(struct back_ends *all, const struct aicpu_options *options,
                        struct workspace *workspace, GError **error);

/* The compiler for the first attempt at a source. */
const struct back_end *back_ends_first(const struct back_ends *all,
                                       const struct aicpu_options *options,
                                       const struct aicpu_input *input);

/* The compiler to try once the first has refused the source, or null. With `needs_clang`, the
 * source is known to use something that only clang has on this machine. */
const struct back_end *back_ends_second(const struct back_ends *all,
                                        const struct aicpu_options *options,
                                        const struct aicpu_input *input, bool needs_clang);

/* Warns, once for each call of the driver, that --check will miss some accesses in a source that
 * g++ has compiled. `refusal` is what clang printed, or null if clang was not tried. */
void back_ends_warn_of_missed_checks(struct back_ends *all, const struct aicpu_options *options,
                                     const struct aicpu_input *input, const char *refusal);

/* Adds the flags that make clang's objects link with those of g++. They go after the user's flags.
 */
void back_end_add_substitute_flags(GPtrArray *command);

#endif
