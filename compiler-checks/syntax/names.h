/* names.h: what can be learnt about the identifiers of a translation unit without preprocessing it:
 * which are kernels, which may be overloaded, and which macros stand for qualifiers. The rewriter
 * needs this across files, because a header may declare what the main file launches. */
#ifndef AICPU_SYNTAX_NAMES_H
#define AICPU_SYNTAX_NAMES_H

#include "syntax/token_file.h"

struct aicpu_names;

/* `files` holds a struct aicpu_token_file for each file of the unit. */
struct aicpu_names *aicpu_names_new(const GPtrArray *files);
void aicpu_names_free(struct aicpu_names *names);

/* Whether the token is __aicpu__, or a macro that opens a kernel's head with it. */
bool aicpu_names_marks_kernel(const struct aicpu_names *names, const struct aicpu_tokens *tokens,
                              size_t index);

/* Whether the token is a kernel's name, after a result type and before its parameters. */
bool aicpu_names_redeclares_kernel(const struct aicpu_names *names,
                                   const struct aicpu_tokens *tokens, size_t index);

enum {
    AICPU_QUALIFIER_GLOBAL = 1,
    AICPU_QUALIFIER_AICORE = 2
};

/* Returns the qualifiers above that the token is, or that a macro of its name expands to. */
unsigned aicpu_names_qualifiers(const struct aicpu_names *names, const struct aicpu_tokens *tokens,
                                size_t index);

/* Whether the unit has any of the AI Core's qualifiers. */
bool aicpu_names_have_aicore_code(const struct aicpu_names *names);

/* Returns the identifiers, interned, that may name an __aicore__ function which is not inline. */
GPtrArray *aicpu_names_core_functions(const struct aicpu_names *names);

/* Whether the token is the `aicore` of the qualifier [aicore] or [host, aicore]. If so, this also
 * finds the two brackets. */
bool aicpu_is_bracket_qualifier(const struct aicpu_tokens *tokens, size_t index, size_t *open,
                                size_t *close);

/* False only if the token is sure to name one plain function at most. */
bool aicpu_names_may_be_overloaded(const struct aicpu_names *names,
                                   const struct aicpu_tokens *tokens, size_t index);

#endif
