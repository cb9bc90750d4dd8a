/* lexer.h: splits C++ text into preprocessing tokens, as far as finding launches needs.
 *
 * Any bytes are valid input. Text need not end in a NUL, and holds at most AICPU_MAX_SOURCE_SIZE.
 */
#ifndef AICPU_SYNTAX_LEXER_H
#define AICPU_SYNTAX_LEXER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define AICPU_MAX_SOURCE_SIZE ((size_t)256 << 20)

/* Any other punctuator is one token for each character, whose kind is that character. */
enum aicpu_token_kind {
    AICPU_TOKEN_END = 256,
    AICPU_TOKEN_WORD,
    AICPU_TOKEN_NUMBER,
    AICPU_TOKEN_LITERAL,     /* a string or a character */
    AICPU_TOKEN_HEADER_NAME, /* from aicpu_lexer_header_name only */
    AICPU_TOKEN_SCOPE,       /* :: */
    AICPU_TOKEN_ARROW,       /* -> */
    AICPU_TOKEN_PASTE,       /* ## */
    /* A token file (token_file.h) has these in place of the conditional directives. */
    AICPU_TOKEN_IF,
    AICPU_TOKEN_ELSE,
    AICPU_TOKEN_ENDIF,
};

struct aicpu_token {
    uint32_t offset;
    uint32_t length; /* counts the line splices inside it */
    uint16_t kind;
    bool starts_line; /* the first of its logical line */
    bool follows_space;
};

/* A plain value: copy it to look ahead. */
struct aicpu_lexer {
    const char *text;
    size_t size;
    size_t at;
};

struct aicpu_position {
    unsigned line;   /* from 1 */
    unsigned column; /* from 1, in bytes */
};

static inline bool aicpu_kind_ends_statement(int kind)
{
    return kind == ';' || kind == '{' || kind == '}';
}

/* The length of the byte order mark that the text starts with, or 0. */
size_t aicpu_byte_order_mark(const char *text, size_t size);

struct aicpu_lexer aicpu_lexer_start(const char *text, size_t size);

/* Ends with AICPU_TOKEN_END, which starts a line. */
struct aicpu_token aicpu_lexer_next(struct aicpu_lexer *lexer);

/* Reads "name" or <name>, if one is next on this line. A header name has no escapes or comments. */
bool aicpu_lexer_header_name(struct aicpu_lexer *lexer, struct aicpu_token *name);

bool aicpu_token_is(const char *text, const struct aicpu_token *token, const char *word);

/* The token without its line splices. Free it with g_free. */
char *aicpu_token_spelling(const char *text, const struct aicpu_token *token);

/* Takes time in proportion to the offset. */
struct aicpu_position aicpu_position_of(const char *text, size_t size, size_t offset);

#endif
