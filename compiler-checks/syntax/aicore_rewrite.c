/* aicore_rewrite.c: the edits in a file with AI Core code. A kernel's body gets a prologue,
 * `if ASCEND_IS_AIV` becomes an `if constexpr`, printf becomes the AI Core's own, and a function
 * without a result may return a launch. aicpu_language.h and aicpu_core_launch.h define the macros
 * that these edits use. */
#include <string.h>

#include "syntax/passes.h"

struct scan {
    size_t head;  /* where the current statement began */
    bool is_core; /* so far, that has an AI Core qualifier */
    bool is_global;
    bool is_void; /* so far, it declares a function without a result */
    long parentheses;
    long braces;
    long body;      /* the depth inside an AI Core function, or 0 */
    long void_body; /* the same for a function without a result */
};

/* Returns the name of the parameter that has __kfc_workspace__, or NULL. A head with #if may not
 * have that parameter in every build, so it counts as having none. */
static const struct aicpu_token *find_workspace(const struct aicpu_tokens *tokens, size_t head,
                                                size_t brace)
{
    static const char *const type_endings[] = {
        "__kfc_workspace__", "GM_ADDR", "__gm__", "const", "__restrict", "__restrict__"
    };
    size_t name = 0;
    bool is_marked = false;
    for (size_t i = head; i < brace; i++) {
        const int kind = tokens->at[i].kind;
        if (kind >= AICPU_TOKEN_IF)
            return NULL;
        is_marked |= aicpu_tokens_is(tokens, i, "__kfc_workspace__");
        if (is_marked && !name && (kind == ',' || kind == ')' || kind == '='))
            name = i - 1;
    }
    if (!name || tokens->at[name].kind != AICPU_TOKEN_WORD)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(type_endings); i++)
        if (aicpu_tokens_is(tokens, name, type_endings[i]))
            return NULL;
    return &tokens->at[name];
}

static void insert_prologue(struct aicpu_rewrite *rewrite, const struct aicpu_tokens *tokens,
                            size_t head, size_t brace)
{
    g_autoptr(GString) text = g_string_new(" __AICORE_BEGIN(");
    for (size_t i = head; i < brace; i++) {
        const struct aicpu_token *token = &tokens->at[i];
        g_autofree char *word = token->kind == AICPU_TOKEN_LITERAL || token->kind >= AICPU_TOKEN_IF
                                    ? g_strdup("")
                                    : aicpu_token_spelling(tokens->text, token);
        g_string_append_printf(text, "%s ", word);
    }
    g_string_append_c(text, ')');
    const struct aicpu_token *workspace = find_workspace(tokens, head, brace);
    if (workspace) {
        g_autofree char *name = aicpu_token_spelling(tokens->text, workspace);
        g_string_append_printf(text, " __AICORE_WORKSPACE(%s)", name);
    }
    aicpu_rewrite_replace(rewrite, tokens->at[brace].offset + tokens->at[brace].length, 0,
                          text->str);
}

/* Whether the expression at `i` begins with a launch. */
static bool begins_with_launch(const struct aicpu_tokens *tokens, size_t i)
{
    for (; i < tokens->count && !aicpu_kind_ends_statement(tokens->at[i].kind) &&
           tokens->at[i].kind != '?';
         i++)
        if (tokens->at[i].kind == '<' && aicpu_tokens_kind(tokens, i + 1) == '<' &&
            aicpu_tokens_kind(tokens, i + 2) == '<')
            return true;
    return false;
}

/* Replaces the token's first character with `$`, if it is this word. That keeps the columns. */
static void respell(struct aicpu_rewrite *rewrite, const struct aicpu_tokens *tokens, size_t i,
                    const char *word)
{
    if (tokens->at[i].length == strlen(word) && aicpu_tokens_is(tokens, i, word))
        aicpu_rewrite_replace(rewrite, tokens->at[i].offset, 1, "$");
}

static void edit_word(struct aicpu_rewrite *rewrite, const struct aicpu_tokens *tokens, size_t i,
                      const struct scan *scan)
{
    const int before = aicpu_tokens_kind(tokens, i - 1);
    if (aicpu_tokens_is(tokens, i - 1, "if")) {
        respell(rewrite, tokens, i, "ASCEND_IS_AIC");
        respell(rewrite, tokens, i, "ASCEND_IS_AIV");
    } else if (scan->void_body && aicpu_tokens_is(tokens, i, "return")) {
        if (begins_with_launch(tokens, i + 1))
            respell(rewrite, tokens, i, "return");
    } else if (scan->body && aicpu_tokens_kind(tokens, i + 1) == '(' &&
               aicpu_tokens_kind(tokens, i + 2) != ')' && before != AICPU_TOKEN_SCOPE &&
               before != '.' && before != AICPU_TOKEN_ARROW && before != AICPU_TOKEN_PASTE) {
        respell(rewrite, tokens, i, "printf");
    }
}

static void step(struct aicpu_rewrite *rewrite, struct scan *scan,
                 const struct aicpu_tokens *tokens, size_t i, const struct aicpu_names *names)
{
    const int kind = tokens->at[i].kind;
    scan->parentheses += (kind == '(') - (kind == ')');
    scan->braces += (kind == '{') - (kind == '}');
    if (scan->braces < scan->body)
        scan->body = 0;
    if (scan->braces < scan->void_body)
        scan->void_body = 0;
    scan->is_void |= !scan->parentheses && aicpu_tokens_is(tokens, i, "void") &&
                     aicpu_tokens_kind(tokens, i + 1) == AICPU_TOKEN_WORD;
    if (kind == AICPU_TOKEN_WORD && !scan->body) {
        const unsigned marks = aicpu_names_qualifiers(names, tokens, i);
        /* What comes before may be a macro's call that is a whole definition. In a macro's own
         * body, it may be a qualifier. */
        if (marks && !scan->is_core && !scan->is_global && !scan->parentheses && !tokens->is_macro)
            scan->head = i;
        scan->is_core |= marks & AICPU_QUALIFIER_AICORE;
        scan->is_global |= marks & AICPU_QUALIFIER_GLOBAL;
    }
    if (!aicpu_kind_ends_statement(kind) || scan->parentheses > 0)
        return;
    /* The core's qualifier may be a macro's argument, and a host file defines no other kernel. */
    if (kind == '{' && (scan->is_core || scan->is_global)) {
        scan->body = scan->braces;
        if (scan->is_global && scan->parentheses == 0)
            insert_prologue(rewrite, tokens, scan->head, i);
    }
    if (kind == '{' && scan->is_void && !scan->void_body)
        scan->void_body = scan->braces;
    *scan = (struct scan){
        .head = i + 1, .braces = scan->braces, .body = scan->body, .void_body = scan->void_body
    };
}

/* Each branch of an #if starts from the same state, as in returns.c. */
void aicpu_rewrite_aicore_functions(struct aicpu_rewrite *rewrite,
                                    const struct aicpu_tokens *tokens,
                                    const struct aicpu_names *names)
{
    g_autoptr(GArray) saved = g_array_new(false, false, sizeof(struct scan));
    struct scan scan = { 0 };
    for (size_t i = 0; i < tokens->count; i++) {
        const int kind = tokens->at[i].kind;
        if (kind == AICPU_TOKEN_IF) {
            g_array_append_val(saved, scan);
        } else if (kind == AICPU_TOKEN_ELSE && saved->len) {
            scan = g_array_index(saved, struct scan, saved->len - 1);
            scan.head = scan.is_core || scan.is_global || scan.parentheses ? scan.head : i + 1;
        } else if (kind == AICPU_TOKEN_ENDIF && saved->len) {
            g_array_set_size(saved, saved->len - 1);
        } else {
            edit_word(rewrite, tokens, i, &scan);
            step(rewrite, &scan, tokens, i, names);
        }
    }
}
