/* passes.h: the passes that make up a rewrite. Each may add its edits in any order. Private to this
 * folder. */
#ifndef AICPU_SYNTAX_PASSES_H
#define AICPU_SYNTAX_PASSES_H

#include "syntax/rewrite.h"

void aicpu_rewrite_replace(struct aicpu_rewrite *rewrite, size_t offset, size_t length,
                           const char *replacement);

void aicpu_lower_launches(struct aicpu_rewrite *rewrite, const struct aicpu_tokens *tokens,
                          const struct aicpu_names *names);

void aicpu_add_kernel_returns(struct aicpu_rewrite *rewrite, const struct aicpu_tokens *tokens,
                              const struct aicpu_names *names);

void aicpu_rewrite_aicore_spellings(struct aicpu_rewrite *rewrite,
                                    const struct aicpu_tokens *tokens);

void aicpu_rewrite_aicore_functions(struct aicpu_rewrite *rewrite,
                                    const struct aicpu_tokens *tokens,
                                    const struct aicpu_names *names);

#endif
