#include "syntax/token_file.h"

struct reader {
    struct aicpu_token_file *file;
    struct aicpu_lexer lexer;
    size_t dead_depth; /* conditionals open since an `#if 0`, that one included */
};

/* Reads the next token, unless the line has ended. */
static bool next_on_line(struct aicpu_lexer *lexer, struct aicpu_token *token)
{
    struct aicpu_lexer ahead = *lexer;
    *token = aicpu_lexer_next(&ahead);
    if (!token->starts_line)
        *lexer = ahead;
    return !token->starts_line;
}

static bool is(const struct reader *reader, const struct aicpu_token *token, const char *word)
{
    return aicpu_token_is(reader->file->text, token, word);
}

static void read_include(struct reader *reader, bool is_next)
{
    struct aicpu_include include = { .is_next = is_next };
    if (aicpu_lexer_header_name(&reader->lexer, &include.operand) ||
        (next_on_line(&reader->lexer, &include.operand) &&
         include.operand.kind == AICPU_TOKEN_WORD))
        g_array_append_val(reader->file->includes, include);
}

/* define: name [ '(' parameters ')' ] body, with no space before the parenthesis */
static void read_define(struct reader *reader)
{
    GArray *tokens = reader->file->macro_tokens;
    struct aicpu_macro macro = { .first = tokens->len };
    if (!next_on_line(&reader->lexer, &macro.name))
        return;

    struct aicpu_token token;
    bool in_parameters = false;
    for (bool is_first = true; next_on_line(&reader->lexer, &token); is_first = false) {
        if (in_parameters || (is_first && token.kind == '(' && !token.follows_space))
            in_parameters = token.kind != ')';
        else
            g_array_append_val(tokens, token);
    }
    macro.count = tokens->len - macro.first;
    g_array_append_val(reader->file->macros, macro);
}

static bool is_literal_zero(const struct reader *reader)
{
    struct aicpu_lexer ahead = reader->lexer;
    struct aicpu_token token;
    return next_on_line(&ahead, &token) && is(reader, &token, "0") && !next_on_line(&ahead, &token);
}

static uint16_t conditional_kind(const struct reader *reader, const struct aicpu_token *name)
{
    static const struct {
        const char *name;
        uint16_t kind;
    } conditionals[] = {
        { "if", AICPU_TOKEN_IF },         { "ifdef", AICPU_TOKEN_IF },
        { "ifndef", AICPU_TOKEN_IF },     { "else", AICPU_TOKEN_ELSE },
        { "elif", AICPU_TOKEN_ELSE },     { "elifdef", AICPU_TOKEN_ELSE },
        { "elifndef", AICPU_TOKEN_ELSE }, { "endif", AICPU_TOKEN_ENDIF },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(conditionals); i++)
        if (is(reader, name, conditionals[i].name))
            return conditionals[i].kind;
    return 0;
}

static void read_conditional(struct reader *reader, struct aicpu_token marker)
{
    if (reader->dead_depth && marker.kind == AICPU_TOKEN_IF) {
        reader->dead_depth++;
    } else if (reader->dead_depth > 1) {
        reader->dead_depth -= marker.kind == AICPU_TOKEN_ENDIF;
    } else {
        reader->dead_depth = marker.kind == AICPU_TOKEN_IF && is_literal_zero(reader);
        g_array_append_val(reader->file->code, marker);
    }
}

static void read_directive(struct reader *reader)
{
    struct aicpu_token token;
    if (!next_on_line(&reader->lexer, &token))
        return;

    const uint16_t conditional = conditional_kind(reader, &token);
    if (conditional) {
        token.kind = conditional;
        read_conditional(reader, token);
    } else if (!reader->dead_depth) {
        if (is(reader, &token, "define"))
            read_define(reader);
        else if (is(reader, &token, "include") || is(reader, &token, "import"))
            read_include(reader, false);
        else if (is(reader, &token, "include_next"))
            read_include(reader, true);
    }

    while (next_on_line(&reader->lexer, &token))
        if (is(reader, &token, "__has_include") && next_on_line(&reader->lexer, &token))
            read_include(reader, false);
}

struct aicpu_token_file *aicpu_token_file_new(const char *text, size_t size)
{
    struct aicpu_token_file *file = g_new(struct aicpu_token_file, 1);
    *file = (struct aicpu_token_file){
        .text = text,
        .size = size,
        .code = g_array_new(false, false, sizeof(struct aicpu_token)),
        .macro_tokens = g_array_sized_new(false, false, sizeof(struct aicpu_token), 1),
        .macros = g_array_new(false, false, sizeof(struct aicpu_macro)),
        .includes = g_array_new(false, false, sizeof(struct aicpu_include)),
    };

    struct reader reader = { .file = file, .lexer = aicpu_lexer_start(text, size) };
    for (;;) {
        const struct aicpu_token token = aicpu_lexer_next(&reader.lexer);
        if (token.kind == AICPU_TOKEN_END)
            return file;
        if (token.kind == '#' && token.starts_line)
            read_directive(&reader);
        else if (!reader.dead_depth)
            g_array_append_val(file->code, token);
    }
}

void aicpu_token_file_free(struct aicpu_token_file *file)
{
    g_array_unref(file->code);
    g_array_unref(file->macro_tokens);
    g_array_unref(file->macros);
    g_array_unref(file->includes);
    g_free(file);
}

struct aicpu_tokens aicpu_token_file_code(const struct aicpu_token_file *file)
{
    return (struct aicpu_tokens){ file->text, (const void *)file->code->data, file->code->len,
                                  false };
}

struct aicpu_tokens aicpu_token_file_macro_body(const struct aicpu_token_file *file, size_t index)
{
    const struct aicpu_macro *macro = &g_array_index(file->macros, struct aicpu_macro, index);
    const struct aicpu_token *first =
        &g_array_index(file->macro_tokens, struct aicpu_token, macro->first);
    return (struct aicpu_tokens){ file->text, first, macro->count, true };
}
