/* returns.c: makes a kernel that runs off its end return 0.
 *
 * A `return` before the wrong brace would change the program in silence. So each branch of an #if
 * starts from the same depth, and where the braces still do not balance (a macro holds one half of
 * a pair), nothing is added.
 */
#include "syntax/passes.h"

enum phase {
    OUTSIDE,
    IN_HEAD,
    IN_BODY
};

struct state {
    enum phase phase;
    long braces;
    long parentheses; /* since the marker */
    long body_braces; /* the depth outside the kernel's body */
    bool has_no_value;
};

static bool is_conditional(int kind)
{
    return kind == AICPU_TOKEN_IF || kind == AICPU_TOKEN_ELSE || kind == AICPU_TOKEN_ENDIF;
}

static bool ends_with_return(const struct aicpu_tokens *tokens, size_t brace)
{
    if (aicpu_tokens_kind(tokens, brace - 1) != ';')
        return false;
    for (size_t first = brace - 1; first > 0; first--) {
        const int before = tokens->at[first - 1].kind;
        if (aicpu_kind_ends_statement(before) || is_conditional(before))
            return aicpu_kind_ends_statement(before) && aicpu_tokens_is(tokens, first, "return");
    }
    return false;
}

static void read_head(struct state *state, const struct aicpu_tokens *tokens, size_t index)
{
    const int kind = tokens->at[index].kind;
    state->parentheses += (kind == '(') - (kind == ')');
    if (state->parentheses > 0)
        return;

    if (state->parentheses < 0 || kind == ';' || kind == '}') {
        state->phase = OUTSIDE;
    } else if (kind == '{') {
        state->phase = IN_BODY;
        state->body_braces = state->braces;
    } else if (kind == AICPU_TOKEN_ARROW || kind == '*') {
        state->has_no_value = false;
    } else if (aicpu_tokens_is(tokens, index, "void") || aicpu_tokens_is(tokens, index, "auto")) {
        state->has_no_value = true;
    }
}

/* Returns whether this token closes a kernel that needs a `return`. */
static bool advance(struct state *state, const struct aicpu_tokens *tokens, size_t index,
                    const struct aicpu_names *names)
{
    if (state->phase == IN_HEAD)
        read_head(state, tokens, index);
    else if (state->phase == OUTSIDE && (aicpu_names_marks_kernel(names, tokens, index) ||
                                         aicpu_names_redeclares_kernel(names, tokens, index)))
        *state = (struct state){ .phase = IN_HEAD, .braces = state->braces };

    const int kind = tokens->at[index].kind;
    state->braces += (kind == '{') - (kind == '}');
    if (state->phase != IN_BODY || state->braces > state->body_braces)
        return false;
    state->phase = aicpu_tokens_is(tokens, index + 1, "catch") ? IN_HEAD : OUTSIDE;
    return !state->has_no_value && !ends_with_return(tokens, index);
}

static void follow_conditional(struct state *state, GArray *saved, int kind)
{
    if (kind == AICPU_TOKEN_IF)
        g_array_append_val(saved, *state);
    else if (saved->len && kind == AICPU_TOKEN_ELSE)
        *state = g_array_index(saved, struct state, saved->len - 1);
    else if (saved->len)
        g_array_set_size(saved, saved->len - 1);
}

void aicpu_add_kernel_returns(struct aicpu_rewrite *rewrite, const struct aicpu_tokens *tokens,
                              const struct aicpu_names *names)
{
    g_autoptr(GArray) saved = g_array_new(false, false, sizeof(struct state));
    struct state state = { .phase = OUTSIDE };
    const guint earlier_edits = rewrite->edits->len;
    for (size_t i = 0; i < tokens->count && state.braces >= 0; i++) {
        if (is_conditional(tokens->at[i].kind))
            follow_conditional(&state, saved, tokens->at[i].kind);
        else if (advance(&state, tokens, i, names))
            aicpu_rewrite_replace(rewrite, tokens->at[i].offset, 0, " return {};");
    }
    if (state.braces)
        g_array_set_size(rewrite->edits, earlier_edits);
}
