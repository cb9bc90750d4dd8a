/* computed_includes.h: asks the system's preprocessor which headers a source really includes.
 *
 * Only a preprocessor can expand a computed include, such as `#include STRING(NAME.h)`. It can read
 * the files before they are rewritten, because <<< and >>> are valid tokens to it.
 */
#ifndef AICPU_FRONTEND_COMPUTED_INCLUDES_H
#define AICPU_FRONTEND_COMPUTED_INCLUDES_H

#include "frontend/options.h"

/* An #include that the preprocessor has obeyed. */
struct aicpu_inclusion {
    char *includer;
    char *operand; /* "name" or <name>, with its macros expanded */
    bool is_next;
};

/* Lists every #include, computed or not. If the preprocessor fails, the list ends early. The
 * compiler then meets the same error, and reports it. */
GArray *aicpu_list_inclusions(const struct aicpu_options *options, const struct aicpu_input *input);

#endif
