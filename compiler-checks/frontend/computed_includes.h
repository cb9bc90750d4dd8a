/* computed_includes.h: asks the system's preprocessor which headers the computed includes name.
 *
 * Only a preprocessor can expand the likes of `#include STRING(NAME.h)`. It can read the files as
 * they are, because a launch is a valid row of tokens. */
#ifndef AICPU_FRONTEND_COMPUTED_INCLUDES_H
#define AICPU_FRONTEND_COMPUTED_INCLUDES_H

#include "frontend/options.h"

/* An #include that the preprocessor has obeyed. */
struct aicpu_inclusion {
    char *includer;
    char *operand; /* "name" or <name>, with its macros expanded */
    bool is_next;
};

/* Lists them all, computed or not. If the preprocessor fails, the list ends early: the compile
 * meets the same fault, and reports it. */
GArray *aicpu_list_inclusions(const struct aicpu_options *options, const struct aicpu_input *input);

#endif
