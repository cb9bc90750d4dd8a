#include "syntax/names.h"

/* Macros that build on each other more deeply than this are not followed. */
#define MAX_MARKER_ROUNDS 8

static const char *const core_qualifiers[] = { "__aicore__", "__vector__", "__cube__", "__mix__" };

struct aicpu_names {
    GHashTable *markers;
    GHashTable *kernels;
    GHashTable *declared;  /* seen once, as a plain function's name */
    GHashTable *ambiguous; /* seen more often, or otherwise; launches aside */
    GHashTable *global_marks;
    GHashTable *core_marks;
    GHashTable *core_functions;
    bool has_aicore_code;
};

static bool holds(GHashTable *set, const struct aicpu_tokens *tokens, size_t index)
{
    if (aicpu_tokens_kind(tokens, index) != AICPU_TOKEN_WORD)
        return false;
    g_autofree char *word = aicpu_token_spelling(tokens->text, &tokens->at[index]);
    return g_hash_table_contains(set, word);
}

bool aicpu_names_marks_kernel(const struct aicpu_names *names, const struct aicpu_tokens *tokens,
                              size_t index)
{
    return holds(names->markers, tokens, index);
}

bool aicpu_names_redeclares_kernel(const struct aicpu_names *names,
                                   const struct aicpu_tokens *tokens, size_t index)
{
    return aicpu_tokens_kind(tokens, index + 1) == '(' &&
           aicpu_tokens_kind(tokens, index - 1) == AICPU_TOKEN_WORD &&
           !aicpu_tokens_is(tokens, index - 1, "void") &&
           !aicpu_tokens_is(tokens, index - 1, "auto") && holds(names->kernels, tokens, index);
}

bool aicpu_names_may_be_overloaded(const struct aicpu_names *names,
                                   const struct aicpu_tokens *tokens, size_t index)
{
    return tokens->is_macro || aicpu_tokens_kind(tokens, index) != AICPU_TOKEN_WORD ||
           holds(names->ambiguous, tokens, index);
}

bool aicpu_is_bracket_qualifier(const struct aicpu_tokens *tokens, size_t index, size_t *open,
                                size_t *close)
{
    static const char *const specifiers[] = { "inline", "__inline__", "__forceinline__",
                                              "static", "constexpr",  "__global__",
                                              "extern" };
    if (!aicpu_tokens_is(tokens, index, "aicore"))
        return false;
    const bool follows_host =
        aicpu_tokens_kind(tokens, index - 1) == ',' && aicpu_tokens_is(tokens, index - 2, "host");
    const bool precedes_host =
        aicpu_tokens_kind(tokens, index + 1) == ',' && aicpu_tokens_is(tokens, index + 2, "host");
    *open = index - (follows_host ? 3 : 1);
    *close = index + (precedes_host ? 3 : 1);
    if (aicpu_tokens_kind(tokens, *open) != '[' || aicpu_tokens_kind(tokens, *close) != ']')
        return false;

    /* A variable may be called aicore too, but no word follows a subscript or a capture. */
    const int next = aicpu_tokens_kind(tokens, *close + 1);
    if (next == '~' ||
        (next == AICPU_TOKEN_WORD && !aicpu_tokens_is(tokens, *close + 1, "mutable")))
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(specifiers); i++)
        if (aicpu_tokens_is(tokens, *open - 1, specifiers[i]))
            return true;
    return next == AICPU_TOKEN_END && aicpu_tokens_kind(tokens, *open - 1) != AICPU_TOKEN_WORD;
}

static bool is_core_mark(const struct aicpu_names *names, const struct aicpu_tokens *tokens,
                         size_t index)
{
    size_t open;
    size_t close;
    return holds(names->core_marks, tokens, index) ||
           aicpu_is_bracket_qualifier(tokens, index, &open, &close) ||
           (aicpu_tokens_is(tokens, index, "core_ratio") &&
            aicpu_tokens_is(tokens, index - 2, "bisheng")) ||
           (aicpu_tokens_is(tokens, index - 3, "__attribute__") &&
            (aicpu_tokens_is(tokens, index, "aic") || aicpu_tokens_is(tokens, index, "aiv")));
}

GPtrArray *aicpu_names_core_functions(const struct aicpu_names *names)
{
    GPtrArray *identifiers = g_ptr_array_new();
    GHashTableIter words;
    g_hash_table_iter_init(&words, names->core_functions);
    for (void *word; g_hash_table_iter_next(&words, &word, NULL);)
        g_ptr_array_add(identifiers, (void *)g_intern_string(word));
    return identifiers;
}

unsigned aicpu_names_qualifiers(const struct aicpu_names *names, const struct aicpu_tokens *tokens,
                                size_t index)
{
    return (holds(names->global_marks, tokens, index) ? AICPU_QUALIFIER_GLOBAL : 0) |
           (is_core_mark(names, tokens, index) ? AICPU_QUALIFIER_AICORE : 0);
}

bool aicpu_names_have_aicore_code(const struct aicpu_names *names)
{
    return names->has_aicore_code;
}

/* Collects each word that comes before a parenthesis in the head of an AI Core function. */
static void learn_core_functions(struct aicpu_names *names, const struct aicpu_tokens *tokens)
{
    bool is_core = false;
    bool is_inline = false;
    for (size_t i = 0; i < tokens->count; i++) {
        if (aicpu_kind_ends_statement(tokens->at[i].kind))
            is_core = is_inline = false;
        if (tokens->at[i].kind != AICPU_TOKEN_WORD)
            continue;
        is_inline |= aicpu_tokens_is(tokens, i, "inline");
        if (is_core_mark(names, tokens, i))
            is_core = names->has_aicore_code = true;
        else if (is_core && !is_inline && aicpu_tokens_kind(tokens, i + 1) == '(')
            g_hash_table_add(names->core_functions,
                             aicpu_token_spelling(tokens->text, &tokens->at[i]));
    }
}

static void learn_words(struct aicpu_names *names, const struct aicpu_tokens *tokens)
{
    bool is_template = false;
    for (size_t i = 0; i < tokens->count; i++) {
        const int next = aicpu_tokens_kind(tokens, i + 1);
        is_template = (is_template || aicpu_tokens_is(tokens, i, "template")) &&
                      !aicpu_kind_ends_statement(tokens->at[i].kind);
        if (tokens->at[i].kind != AICPU_TOKEN_WORD ||
            (next == '<' && aicpu_tokens_kind(tokens, i + 2) == '<'))
            continue;
        const bool is_plain =
            next == '(' && !is_template && !tokens->is_macro && !holds(names->declared, tokens, i);
        g_hash_table_add(is_plain ? names->declared : names->ambiguous,
                         aicpu_token_spelling(tokens->text, &tokens->at[i]));
    }
}

/* Collects the kernels that are declared without a body, because their definitions may leave the
 * qualifiers out. */
static void learn_kernels(struct aicpu_names *names, const struct aicpu_tokens *tokens)
{
    bool is_marked = false;
    size_t name = 0;
    for (size_t i = 0; i < tokens->count; i++) {
        const int kind = tokens->at[i].kind;
        if (kind == ';' && name)
            g_hash_table_add(names->kernels, aicpu_token_spelling(tokens->text, &tokens->at[name]));
        if (aicpu_kind_ends_statement(kind)) {
            is_marked = false;
            name = 0;
        } else if (!is_marked) {
            is_marked = aicpu_names_marks_kernel(names, tokens, i);
        } else if (!name && kind == AICPU_TOKEN_WORD && aicpu_tokens_kind(tokens, i + 1) == '(' &&
                   !aicpu_tokens_is(tokens, i, "__attribute__")) {
            name = i;
        }
    }
}

static char *macro_name(const struct aicpu_token_file *file, size_t index)
{
    return aicpu_token_spelling(file->text,
                                &g_array_index(file->macros, struct aicpu_macro, index).name);
}

/* Whether the macro ends inside the declaration of a kernel that returns a value, as `#define
 * KERNEL __global__ __aicpu__ uint32_t` does. */
static bool opens_kernel(const struct aicpu_names *names, const struct aicpu_tokens *body)
{
    for (size_t i = body->count; i-- > 0 && !aicpu_kind_ends_statement(body->at[i].kind);) {
        if (aicpu_tokens_is(body, i, "void") && aicpu_tokens_kind(body, i + 1) != '*' &&
            aicpu_tokens_kind(body, i + 1) != ')')
            return false;
        if (aicpu_names_marks_kernel(names, body, i))
            return true;
    }
    return false;
}

/* Finds the macros that stand for qualifiers. Returns whether it found a new one. */
static bool learn_markers(struct aicpu_names *names, const GPtrArray *files)
{
    bool has_grown = false;
    for (guint i = 0; i < files->len; i++) {
        const struct aicpu_token_file *file = files->pdata[i];
        for (size_t j = 0; j < file->macros->len; j++) {
            const struct aicpu_tokens body = aicpu_token_file_macro_body(file, j);
            if (opens_kernel(names, &body))
                has_grown |= g_hash_table_add(names->markers, macro_name(file, j));
            /* Only the qualifiers after the macro's last complete statement count. */
            for (size_t k = body.count; k-- > 0 && !aicpu_kind_ends_statement(body.at[k].kind);) {
                if (holds(names->global_marks, &body, k))
                    has_grown |= g_hash_table_add(names->global_marks, macro_name(file, j));
                if (is_core_mark(names, &body, k))
                    has_grown |= g_hash_table_add(names->core_marks, macro_name(file, j));
            }
        }
    }
    return has_grown;
}

static GHashTable *new_set(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

struct aicpu_names *aicpu_names_new(const GPtrArray *files)
{
    struct aicpu_names *names = g_new(struct aicpu_names, 1);
    *names = (struct aicpu_names){ new_set(), new_set(), new_set(), new_set(),
                                   new_set(), new_set(), new_set(), false };
    g_hash_table_add(names->global_marks, g_strdup("__global__"));
    for (size_t i = 0; i < G_N_ELEMENTS(core_qualifiers); i++)
        g_hash_table_add(names->core_marks, g_strdup(core_qualifiers[i]));
    g_hash_table_add(names->markers, g_strdup("__aicpu__"));
    for (unsigned round = 0; round < MAX_MARKER_ROUNDS && learn_markers(names, files); round++)
        continue;

    for (guint i = 0; i < files->len; i++) {
        const struct aicpu_token_file *file = files->pdata[i];
        const struct aicpu_tokens code = aicpu_token_file_code(file);
        learn_kernels(names, &code);
        learn_words(names, &code);
        learn_core_functions(names, &code);
        for (size_t j = 0; j < file->macros->len; j++) {
            const struct aicpu_tokens body = aicpu_token_file_macro_body(file, j);
            learn_words(names, &body);
            learn_core_functions(names, &body);
            g_hash_table_add(names->ambiguous, macro_name(file, j));
        }
    }
    return names;
}

void aicpu_names_free(struct aicpu_names *names)
{
    g_hash_table_unref(names->markers);
    g_hash_table_unref(names->kernels);
    g_hash_table_unref(names->declared);
    g_hash_table_unref(names->ambiguous);
    g_hash_table_unref(names->global_marks);
    g_hash_table_unref(names->core_marks);
    g_hash_table_unref(names->core_functions);
    g_free(names);
}
