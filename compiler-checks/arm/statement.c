#include "arm/statement.h"

#include <stdlib.h>
#include <string.h>

enum section {
    TEMPLATE,
    OUTPUTS,
    INPUTS,
    CLOBBERS,
    LABELS
};

bool asm_is_keyword(const struct preprocessed *reader)
{
    return preprocessed_is(reader, "asm") || preprocessed_is(reader, "__asm__") ||
           preprocessed_is(reader, "__asm");
}

/* Appends the value of "text" or of R"delimiter(text)delimiter". Returns false for other literals.
 */
static bool append_value(GString *value, const char *literal, size_t length)
{
    if (length < 2 || literal[length - 1] != '"')
        return false;
    if (literal[0] == '"') {
        g_autofree char *escaped = g_strndup(literal + 1, length - 2);
        /* An odd backslash at the end means that the literal was not closed. */
        if (g_regex_match_simple("(?<!\\\\)(\\\\\\\\)*\\\\$", escaped, G_REGEX_RAW, 0))
            return false;
        g_autofree char *plain = g_strcompress(escaped);
        g_string_append(value, plain);
        return true;
    }
    const char *open = literal[0] == 'R' ? memchr(literal, '(', length) : NULL;
    const size_t opening = open ? (size_t)(open + 1 - literal) : length;
    if (2 * opening - 1 > length)
        return false;
    g_string_append_len(value, open + 1, (gssize)(length - (2 * opening - 1)));
    return true;
}

/* Joins adjacent string literals. Returns null if there is none. */
static char *read_string(struct preprocessed *reader)
{
    g_autoptr(GString) value = g_string_new(NULL);
    bool is_string = false;
    while (reader->token.kind == AICPU_TOKEN_LITERAL) {
        is_string =
            append_value(value, reader->lexer.text + reader->token.offset, reader->token.length);
        if (!is_string)
            break;
        preprocessed_next(reader);
    }
    return is_string ? g_strdup(value->str) : NULL;
}

/* Reads a parenthesised expression. Returns null if it is not closed before the next statement. */
static char *read_expression(struct preprocessed *reader)
{
    if (!preprocessed_take(reader, '('))
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (long depth = 1; reader->token.kind != AICPU_TOKEN_END && !asm_is_keyword(reader);) {
        const struct aicpu_token token = reader->token;
        preprocessed_next(reader);
        depth += (token.kind == '(') - (token.kind == ')');
        if (!depth)
            return g_strdup(text->str);
        if (token.follows_space && text->len)
            g_string_append_c(text, ' ');
        g_string_append_len(text, reader->lexer.text + token.offset, token.length);
    }
    return NULL;
}

/* operand: [ '[' name ']' ] constraint '(' expression ')' */
static bool read_operand(struct preprocessed *reader, GArray *operands)
{
    struct asm_operand operand = { 0 };
    if (preprocessed_take(reader, '[')) {
        operand.name = aicpu_token_spelling(reader->lexer.text, &reader->token);
        preprocessed_next(reader);
        preprocessed_take(reader, ']');
    }
    operand.constraint = read_string(reader);
    operand.expression = read_expression(reader);
    g_array_append_val(operands, operand);
    return operand.constraint && operand.expression;
}

static bool read_item(struct preprocessed *reader, struct asm_statement *statement, int section)
{
    if (section == OUTPUTS || section == INPUTS)
        return read_operand(reader, statement->operands);
    if (section == LABELS)
        return preprocessed_take(reader, AICPU_TOKEN_WORD);
    char *clobber = section == CLOBBERS ? read_string(reader) : NULL;
    if (clobber)
        g_ptr_array_add(statement->clobbers, clobber);
    return clobber;
}

static bool read_parts(struct preprocessed *reader, struct asm_statement *statement)
{
    /* The keyword may be followed by volatile, inline and goto. */
    do
        preprocessed_next(reader);
    while (reader->token.kind == AICPU_TOKEN_WORD && !asm_is_keyword(reader));
    if (!preprocessed_take(reader, '('))
        return false;
    statement->template = read_string(reader);

    for (int section = TEMPLATE; statement->template && reader->token.kind != ')';) {
        if (preprocessed_take(reader, ':'))
            section++;
        else if (preprocessed_take(reader, AICPU_TOKEN_SCOPE))
            section += 2;
        else if (read_item(reader, statement, section))
            preprocessed_take(reader, ',');
        else
            return false;
    }
    return statement->template;
}

static void clear_operand(void *pointer)
{
    struct asm_operand *operand = pointer;
    g_free(operand->name);
    g_free(operand->constraint);
    g_free(operand->expression);
}

struct asm_statement *asm_statement_read(struct preprocessed *reader)
{
    struct asm_statement *statement = g_new(struct asm_statement, 1);
    *statement = (struct asm_statement){
        .operands = g_array_new(false, false, sizeof(struct asm_operand)),
        .clobbers = g_ptr_array_new_with_free_func(g_free),
        .start = reader->token.offset,
        .first_line = reader->line,
    };
    g_array_set_clear_func(statement->operands, clear_operand);

    struct preprocessed ahead = *reader;
    if (!read_parts(&ahead, statement)) {
        asm_statement_free(statement);
        return NULL;
    }
    statement->end = ahead.token.offset + 1;
    statement->last_line = ahead.line;
    *reader = ahead;
    return statement;
}

void asm_statement_free(struct asm_statement *statement)
{
    g_free(statement->template);
    g_array_unref(statement->operands);
    g_ptr_array_unref(statement->clobbers);
    g_free(statement);
}

const struct asm_operand *asm_statement_operand(const struct asm_statement *statement,
                                                const char *reference)
{
    const char *id = reference + strspn(reference, "%wx");
    for (guint i = 0; i < statement->operands->len; i++) {
        const struct asm_operand *operand =
            &g_array_index(statement->operands, struct asm_operand, i);
        g_autofree char *name = operand->name ? g_strdup_printf("[%s]", operand->name) : NULL;
        if (g_ascii_isdigit(*id) ? strtoul(id, NULL, 10) == i : g_strcmp0(name, id) == 0)
            return operand;
    }
    return NULL;
}
