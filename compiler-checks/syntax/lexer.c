/* lexer.c: a line splice is a backslash at the end of a line. `at` always points just after the
 * last character that was read, so no token starts or ends with a splice. */
#include "syntax/lexer.h"

#include <glib.h>
#include <string.h>

#define END (-1)
#define MAX_RAW_DELIMITER 16

static bool is_newline(int c)
{
    return c == '\n' || c == '\r';
}

static bool is_blank(int c)
{
    return c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == '\0';
}

static bool is_word_character(int c)
{
    return c >= 0x80 || c == '_' || c == '$' || (c != END && g_ascii_isalnum(c));
}

/* Both back ends allow blanks between the backslash and the end of the line. */
static size_t skip_splices(const struct aicpu_lexer *lexer, size_t at)
{
    while (at < lexer->size && lexer->text[at] == '\\') {
        size_t end = at + 1;
        while (end < lexer->size && is_blank(lexer->text[end]))
            end++;
        if (end == lexer->size || !is_newline(lexer->text[end]))
            break;
        if (lexer->text[end] == '\r' && end + 1 < lexer->size && lexer->text[end + 1] == '\n')
            end++;
        at = end + 1;
    }
    return at;
}

static int peek(const struct aicpu_lexer *lexer)
{
    const size_t at = skip_splices(lexer, lexer->at);
    return at < lexer->size ? (unsigned char)lexer->text[at] : END;
}

static int take(struct aicpu_lexer *lexer)
{
    lexer->at = skip_splices(lexer, lexer->at);
    return lexer->at < lexer->size ? (unsigned char)lexer->text[lexer->at++] : END;
}

static bool take_if(struct aicpu_lexer *lexer, int c)
{
    return peek(lexer) == c && take(lexer) == c;
}

static bool is_at_line_end(const struct aicpu_lexer *lexer)
{
    const int c = peek(lexer);
    return c == END || is_newline(c);
}

static bool skip_comment(struct aicpu_lexer *lexer)
{
    struct aicpu_lexer ahead = *lexer;
    if (!take_if(&ahead, '/'))
        return false;
    if (take_if(&ahead, '/')) {
        while (!is_at_line_end(&ahead))
            take(&ahead);
    } else if (take_if(&ahead, '*')) {
        int c = take(&ahead);
        while (c != END && !(c == '*' && take_if(&ahead, '/')))
            c = take(&ahead);
    } else {
        return false;
    }
    *lexer = ahead;
    return true;
}

/* Skips to the next token, and describes what led up to it. */
static struct aicpu_token begin_token(struct aicpu_lexer *lexer)
{
    struct aicpu_token token = {
        .starts_line = lexer->at == aicpu_byte_order_mark(lexer->text, lexer->size),
    };
    for (;; token.follows_space = true) {
        const int c = peek(lexer);
        token.starts_line |= c == END || is_newline(c);
        if (is_blank(c) || is_newline(c))
            take(lexer);
        else if (!skip_comment(lexer))
            break;
    }
    lexer->at = skip_splices(lexer, lexer->at);
    token.offset = (uint32_t)lexer->at;
    return token;
}

/* An unclosed literal ends with its line, as the apostrophe in `#error don't` must. */
static void take_quoted(struct aicpu_lexer *lexer, int quote)
{
    while (!is_at_line_end(lexer)) {
        const int c = take(lexer);
        if (c == quote)
            return;
        if (c == '\\' && !is_at_line_end(lexer))
            take(lexer);
    }
}

/* raw-string: '"' delimiter '(' anything ')' delimiter '"', in which a splice is plain text. */
static void take_raw_string(struct aicpu_lexer *lexer)
{
    const char *start = lexer->text + lexer->at;
    const size_t left = lexer->size - lexer->at;
    const char *open = memchr(start, '(', MIN(left, MAX_RAW_DELIMITER + 1));
    if (!open) {
        take_quoted(lexer, '"');
        return;
    }

    const size_t length = (size_t)(open - start);
    char closer[MAX_RAW_DELIMITER + 2] = ")";
    memcpy(closer + 1, start, length);
    closer[length + 1] = '"';
    const char *close = memmem(open, left - length, closer, length + 2);
    lexer->at = close ? (size_t)(close - lexer->text) + length + 2 : lexer->size;
}

static uint16_t take_word(struct aicpu_lexer *lexer, struct aicpu_token token)
{
    while (is_word_character(peek(lexer)))
        take(lexer);
    if (peek(lexer) != '"')
        return AICPU_TOKEN_WORD;

    static const char *const raw_prefixes[] = { "R", "LR", "uR", "UR", "u8R" };
    token.kind = AICPU_TOKEN_WORD;
    token.length = (uint32_t)lexer->at - token.offset;
    for (size_t i = 0; i < G_N_ELEMENTS(raw_prefixes); i++) {
        if (aicpu_token_is(lexer->text, &token, raw_prefixes[i])) {
            take(lexer);
            take_raw_string(lexer);
            return AICPU_TOKEN_LITERAL;
        }
    }
    return AICPU_TOKEN_WORD;
}

/* number: digit { word-character | '.' | "'" word-character } */
static void take_number(struct aicpu_lexer *lexer)
{
    for (struct aicpu_lexer ahead = *lexer;; *lexer = ahead) {
        const int c = take(&ahead);
        if (!is_word_character(c) && c != '.' && !(c == '\'' && is_word_character(take(&ahead))))
            return;
    }
}

static uint16_t take_token(struct aicpu_lexer *lexer, struct aicpu_token token)
{
    const int c = take(lexer);
    if (c == END)
        return AICPU_TOKEN_END;
    if (g_ascii_isdigit(c)) {
        take_number(lexer);
        return AICPU_TOKEN_NUMBER;
    }
    if (is_word_character(c))
        return take_word(lexer, token);
    if (c == '"' || c == '\'') {
        take_quoted(lexer, c);
        return AICPU_TOKEN_LITERAL;
    }
    if (c == ':' && take_if(lexer, ':'))
        return AICPU_TOKEN_SCOPE;
    if (c == '-' && take_if(lexer, '>'))
        return AICPU_TOKEN_ARROW;
    if (c == '#' && take_if(lexer, '#'))
        return AICPU_TOKEN_PASTE;
    return (uint16_t)c;
}

size_t aicpu_byte_order_mark(const char *text, size_t size)
{
    return size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

struct aicpu_lexer aicpu_lexer_start(const char *text, size_t size)
{
    return (struct aicpu_lexer){ text, size, aicpu_byte_order_mark(text, size) };
}

struct aicpu_token aicpu_lexer_next(struct aicpu_lexer *lexer)
{
    struct aicpu_token token = begin_token(lexer);
    token.kind = take_token(lexer, token);
    token.length = (uint32_t)lexer->at - token.offset;
    return token;
}

bool aicpu_lexer_header_name(struct aicpu_lexer *lexer, struct aicpu_token *name)
{
    struct aicpu_lexer ahead = *lexer;
    struct aicpu_token token = begin_token(&ahead);
    const int open = take(&ahead);
    if (token.starts_line || (open != '"' && open != '<'))
        return false;
    while (!take_if(&ahead, open == '<' ? '>' : '"')) {
        if (is_at_line_end(&ahead) || take(&ahead) == '<')
            return false;
    }
    token.kind = AICPU_TOKEN_HEADER_NAME;
    token.length = (uint32_t)ahead.at - token.offset;
    *name = token;
    *lexer = ahead;
    return true;
}

static struct aicpu_lexer inside(const char *text, const struct aicpu_token *token)
{
    return (struct aicpu_lexer){ text, (size_t)token->offset + token->length, token->offset };
}

bool aicpu_token_is(const char *text, const struct aicpu_token *token, const char *word)
{
    if (token->kind != AICPU_TOKEN_WORD && token->kind != AICPU_TOKEN_NUMBER)
        return false;
    struct aicpu_lexer lexer = inside(text, token);
    while (*word && take_if(&lexer, (unsigned char)*word))
        word++;
    return !*word && peek(&lexer) == END;
}

char *aicpu_token_spelling(const char *text, const struct aicpu_token *token)
{
    char *spelling = g_malloc0((size_t)token->length + 1);
    struct aicpu_lexer lexer = inside(text, token);
    for (char *out = spelling; peek(&lexer) != END; out++)
        *out = (char)take(&lexer);
    return spelling;
}

struct aicpu_position aicpu_position_of(const char *text, size_t size, size_t offset)
{
    struct aicpu_position position = { 1, 1 };
    for (size_t at = aicpu_byte_order_mark(text, size); at < offset; at++) {
        const bool starts_crlf = text[at] == '\r' && at + 1 < size && text[at + 1] == '\n';
        if (is_newline(text[at]) && !starts_crlf)
            position = (struct aicpu_position){ position.line + 1, 1 };
        else
            position.column++;
    }
    return position;
}
