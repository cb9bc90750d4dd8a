/* aicore_spellings.c: rewrites the qualifiers that only the vendor's compiler can parse. Each
 * replacement is as long as the original, so columns are kept.
 *
 *     [aicore]                          $core        `$core` is what __aicore__ expands to
 *     [host, aicore]                    $both
 *     [[bisheng::core_ratio(1, 2)]]     __mix__(1, 2)
 *     __attribute__((aic)), ((aiv))     __cube__, __vector__
 */
#include <string.h>

#include "syntax/passes.h"

/* Blanks the tokens from `first` to `last`. The one at `at` becomes `word`. */
static void respell(struct aicpu_rewrite *rewrite, const struct aicpu_tokens *tokens, size_t first,
                    size_t last, size_t at, const char *word)
{
    for (size_t i = first; i <= last; i++) {
        const struct aicpu_token *token = &tokens->at[i];
        if (memchr(tokens->text + token->offset, '\\', token->length))
            return; /* a line splice, which must not be removed */
    }
    for (size_t i = first; i <= last; i++) {
        const struct aicpu_token *token = &tokens->at[i];
        g_autofree char *text = g_strdup_printf("%-*s", (int)token->length, i == at ? word : "");
        aicpu_rewrite_replace(rewrite, token->offset, token->length, text);
    }
}

/* Whether the tokens from `i` on are these characters. A '*' stands for any one token. */
static bool has_shape(const struct aicpu_tokens *tokens, size_t i, const char *shape)
{
    for (; *shape; shape++, i++)
        if (*shape != '*' && aicpu_tokens_kind(tokens, i) != *shape)
            return false;
    return true;
}

static void respell_core_ratio(struct aicpu_rewrite *rewrite, const struct aicpu_tokens *tokens,
                               size_t name)
{
    size_t end = name;
    while (end < tokens->count && !has_shape(tokens, end, "]") && !has_shape(tokens, end, "[") &&
           !aicpu_kind_ends_statement(tokens->at[end].kind))
        end++;
    if (!has_shape(tokens, end - 1, ")]]"))
        return;
    respell(rewrite, tokens, name - 4, name, name, "__mix__");
    respell(rewrite, tokens, end, end + 1, end, "");
}

void aicpu_rewrite_aicore_spellings(struct aicpu_rewrite *rewrite,
                                    const struct aicpu_tokens *tokens)
{
    for (size_t i = 0; i < tokens->count; i++) {
        if (tokens->at[i].kind != AICPU_TOKEN_WORD)
            continue;
        size_t open;
        size_t close;
        if (aicpu_is_bracket_qualifier(tokens, i, &open, &close))
            respell(rewrite, tokens, open, close, i, close - open > 2 ? "$both" : "$core");
        else if (has_shape(tokens, i - 4, "[[***(") && aicpu_tokens_is(tokens, i, "core_ratio") &&
                 aicpu_tokens_is(tokens, i - 2, "bisheng") &&
                 aicpu_tokens_kind(tokens, i - 1) == AICPU_TOKEN_SCOPE)
            respell_core_ratio(rewrite, tokens, i);
        else if (has_shape(tokens, i + 1, "((*))") && aicpu_tokens_is(tokens, i, "__attribute__") &&
                 (aicpu_tokens_is(tokens, i + 3, "aic") || aicpu_tokens_is(tokens, i + 3, "aiv")))
            respell(rewrite, tokens, i, i + 5, i,
                    aicpu_tokens_is(tokens, i + 3, "aic") ? "__cube__" : "__vector__");
    }
}
