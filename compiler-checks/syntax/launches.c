/* launches.c: rewrites kernel<<<values>>>(arguments) as $(kernel) (values) (arguments).
 *
 * The `$(` replaces blanks before the kernel's name, so that every token keeps its column in the
 * compiler's messages. If there are too few blanks, the replacements of <<< and >>> are made
 * shorter.
 *
 * The time is linear, because no scan passes another launch's <<<, and each skips a pair of
 * brackets in one step.
 */
#include <string.h>

#include "syntax/passes.h"

#define NONE SIZE_MAX

struct finder {
    struct aicpu_rewrite *rewrite;
    const struct aicpu_tokens *tokens;
    const struct aicpu_names *names;
    size_t *partners; /* for each bracket, the index of the other, or NONE */
    size_t open_conditionals;
};

static int kind(const struct finder *finder, size_t index)
{
    return aicpu_tokens_kind(finder->tokens, index);
}

static bool is_opener(int token)
{
    return token == '(' || token == '[' || token == '{';
}

static int opener_of(int token)
{
    return token == ')' ? '(' : token == ']' ? '[' : token == '}' ? '{' : 0;
}

static size_t *pair_brackets(const struct aicpu_tokens *tokens)
{
    size_t *partners = g_new(size_t, tokens->count);
    g_autofree size_t *open = g_new(size_t, tokens->count);
    size_t depth = 0;
    for (size_t i = 0; i < tokens->count; i++) {
        partners[i] = NONE;
        if (is_opener(tokens->at[i].kind)) {
            open[depth++] = i;
        } else if (depth && tokens->at[open[depth - 1]].kind == opener_of(tokens->at[i].kind)) {
            partners[i] = open[--depth];
            partners[partners[i]] = i;
        }
    }
    return partners;
}

static bool continues_run(const struct finder *finder, size_t index, int chevron)
{
    return kind(finder, index) == chevron && kind(finder, index - 1) == chevron &&
           !finder->tokens->at[index].follows_space;
}

/* Whether a run of three or more chevrons has its last three here. */
static bool is_triple(const struct finder *finder, size_t index, int chevron)
{
    return continues_run(finder, index + 1, chevron) && continues_run(finder, index + 2, chevron) &&
           !continues_run(finder, index + 3, chevron);
}

static bool opens_launch(const struct finder *finder, size_t index)
{
    return is_triple(finder, index, '<') && !continues_run(finder, index, '<') &&
           !aicpu_tokens_is(finder->tokens, index - 1, "operator");
}

static bool is_name(const struct finder *finder, size_t index)
{
    static const char *const keywords[] = { "else", "do", "return", "co_return", "throw" };
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (aicpu_tokens_is(finder->tokens, index, keywords[i]))
            return false;
    return kind(finder, index) == AICPU_TOKEN_WORD;
}

/* From the `>` that ends a list of template arguments to its `<`. */
static size_t find_template_start(const struct finder *finder, size_t index)
{
    for (size_t depth = 0; index != NONE; index--) {
        const int token = kind(finder, index);
        if (token == ';' || is_opener(token) || opens_launch(finder, index - 2))
            break;
        depth += token == '>';
        if (token == '<' && --depth == 0)
            return index;
        if (opener_of(token) && (index = finder->partners[index]) == NONE)
            break;
    }
    return NONE;
}

/* part: ( name [ '<' ... '>' ] | '(' ... ')' ) { '(' ... ')' | '[' ... ']' }, read backwards */
static size_t find_part_start(const struct finder *finder, size_t last)
{
    while (kind(finder, last) == ')' || kind(finder, last) == ']') {
        const size_t open = finder->partners[last];
        const int before = open == NONE ? AICPU_TOKEN_END : kind(finder, open - 1);
        if (open == NONE || (kind(finder, last) == ')' && !is_name(finder, open - 1) &&
                             before != '>' && before != ']'))
            return open;
        last = open - 1;
    }
    if (kind(finder, last) == '>') {
        const size_t open = find_template_start(finder, last);
        last = open == NONE ? NONE : open - 1;
    }
    return is_name(finder, last) ? last : NONE;
}

/* kernel: [ '::' ] part { ( '::' | '.' | '->' | '##' ) [ 'template' ] part }, read backwards */
static size_t find_kernel_start(const struct finder *finder, size_t last)
{
    for (;;) {
        const bool is_pasted_number =
            kind(finder, last) == AICPU_TOKEN_NUMBER && kind(finder, last - 1) == AICPU_TOKEN_PASTE;
        const size_t start = is_pasted_number ? last : find_part_start(finder, last);
        if (start == NONE)
            return NONE;

        const size_t separator = start - 1 - aicpu_tokens_is(finder->tokens, start - 1, "template");
        const int token = kind(finder, separator);
        if (token == AICPU_TOKEN_SCOPE) {
            if (!is_name(finder, separator - 1) && kind(finder, separator - 1) != '>')
                return separator;
        } else if (token != '.' && token != AICPU_TOKEN_ARROW && token != AICPU_TOKEN_PASTE) {
            return start;
        }
        last = separator - 1;
    }
}

/* The last `>>>(` of the statement, since a launch value may hold a `f<A<B<C>>>()` of its own.
 * Failing that, the last `>>>`: a macro may supply the arguments. */
static size_t find_close(const struct finder *finder, size_t index)
{
    size_t called = NONE;
    size_t bare = NONE;
    for (; index < finder->tokens->count; index++) {
        const int token = kind(finder, index);
        if (token == ';' || opener_of(token) || opens_launch(finder, index))
            break;
        if (is_triple(finder, index, '>'))
            *(kind(finder, index + 3) == '(' ? &called : &bare) = index;
        if (is_opener(token) && (index = finder->partners[index]) == NONE)
            break;
    }
    return called != NONE ? called : bare;
}

static bool share_a_line(const struct finder *finder, size_t first, size_t last)
{
    const struct aicpu_token *at = finder->tokens->at;
    /* No more than a generous line is searched, which keeps nested launches linear. */
    const size_t length = MIN(at[last].offset - at[first].offset, 1024);
    return !memchr(finder->tokens->text + at[first].offset, '\n', length);
}

/* Returns how many columns the kernel's name has moved. */
static size_t open_macro(const struct finder *finder, size_t start, size_t last)
{
    const struct aicpu_token *name = &finder->tokens->at[start];
    const char *text = finder->tokens->text;
    const int before = kind(finder, start - 1);
    const bool needs_space = !name->starts_line && before > UINT8_MAX;
    const bool deduces = aicpu_names_may_be_overloaded(finder->names, finder->tokens, last);
    const char *opening = &(deduces ? " $$(" : " $(")[!needs_space];

    size_t blanks = 0;
    while (blanks < strlen(opening) && blanks < name->offset &&
           (text[name->offset - blanks - 1] == ' ' || text[name->offset - blanks - 1] == '\t'))
        blanks++;
    aicpu_rewrite_replace(finder->rewrite, name->offset - blanks, blanks, opening);
    return strlen(opening) - blanks;
}

/* Replaces <<< or >>> with one edit for each character, because line splices may separate them.
 * While the line is `shift` columns too long, each space in `with` is left out. Returns what
 * remains of `shift`. */
static size_t replace_chevrons(const struct finder *finder, size_t index, const char with[3],
                               size_t shift)
{
    for (size_t i = 0; i < 3; i++) {
        const bool is_dropped = with[i] == ' ' && shift;
        const char replacement[2] = { (char)(is_dropped ? '\0' : with[i]) };
        shift -= is_dropped;
        aicpu_rewrite_replace(finder->rewrite, finder->tokens->at[index + i].offset, 1,
                              replacement);
    }
    return shift;
}

static void complain(const struct finder *finder, size_t index, const char *message)
{
    const struct aicpu_diagnostic diagnostic = {
        .offset = finder->tokens->at[index].offset,
        .message = message,
        .is_conditional = finder->tokens->is_macro || finder->open_conditionals,
    };
    g_array_append_val(finder->rewrite->diagnostics, diagnostic);
}

static bool lacks_arguments(const struct finder *finder, size_t after)
{
    const int token = kind(finder, after);
    return token == ';' || token == '}' || (token == AICPU_TOKEN_END && !finder->tokens->is_macro);
}

static void lower_launch(const struct finder *finder, size_t open)
{
    const size_t start = find_kernel_start(finder, open - 1);
    const size_t close = find_close(finder, open + 3);
    if (start == NONE) {
        complain(finder, open, "expected the name of a kernel just before '<<<'");
    } else if (close == NONE) {
        complain(finder, open, "this '<<<' has no matching '>>>'");
    } else if (close == open + 3) {
        complain(finder, close, "expected the launch values, as in <<<1, nullptr, stream>>>");
    } else if (lacks_arguments(finder, close + 3)) {
        complain(finder, close, "expected the kernel's arguments, in parentheses, after '>>>'");
    } else {
        size_t shift = open_macro(finder, start, open - 1);
        shift =
            replace_chevrons(finder, open, ") (", share_a_line(finder, start, open) ? shift : 0);
        replace_chevrons(finder, close, ")  ", share_a_line(finder, open, close) ? shift : 0);
    }
}

void aicpu_lower_launches(struct aicpu_rewrite *rewrite, const struct aicpu_tokens *tokens,
                          const struct aicpu_names *names)
{
    struct finder finder = { .rewrite = rewrite, .tokens = tokens, .names = names };
    for (size_t i = 0; i < tokens->count; i++) {
        if (tokens->at[i].kind == AICPU_TOKEN_IF) {
            finder.open_conditionals++;
        } else if (tokens->at[i].kind == AICPU_TOKEN_ENDIF && finder.open_conditionals) {
            finder.open_conditionals--;
        } else if (opens_launch(&finder, i)) {
            if (!finder.partners)
                finder.partners = pair_brackets(tokens);
            lower_launch(&finder, i);
        }
    }
    g_free(finder.partners);
}
