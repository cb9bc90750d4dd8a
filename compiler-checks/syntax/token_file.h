/* token_file.h: one file's tokens, sorted into code, macro definitions and includes.
 *
 * Conditions are not evaluated: every branch is kept, except that of a literal `#if 0`. */
#ifndef AICPU_SYNTAX_TOKEN_FILE_H
#define AICPU_SYNTAX_TOKEN_FILE_H

#include <glib.h>

#include "syntax/lexer.h"

/* A run of tokens that the compiler sees one after another: a file's code, or one macro's body. */
struct aicpu_tokens {
    const char *text;
    const struct aicpu_token *at;
    size_t count;
    bool is_macro;
};

struct aicpu_macro {
    struct aicpu_token name;
    size_t first; /* in macro_tokens */
    size_t count;
};

/* An #include, or a __has_include. */
struct aicpu_include {
    struct aicpu_token operand; /* a header name, or the first word of a computed include */
    bool is_next;               /* #include_next */
};

struct aicpu_token_file {
    const char *text; /* borrowed */
    size_t size;
    GArray *code;         /* struct aicpu_token */
    GArray *macro_tokens; /* struct aicpu_token */
    GArray *macros;       /* struct aicpu_macro */
    GArray *includes;     /* struct aicpu_include */
};

struct aicpu_token_file *aicpu_token_file_new(const char *text, size_t size);
void aicpu_token_file_free(struct aicpu_token_file *file);

struct aicpu_tokens aicpu_token_file_code(const struct aicpu_token_file *file);
struct aicpu_tokens aicpu_token_file_macro_body(const struct aicpu_token_file *file, size_t index);

/* These two accept any index. Beyond either end, the token is AICPU_TOKEN_END. */
static inline int aicpu_tokens_kind(const struct aicpu_tokens *tokens, size_t index)
{
    return index < tokens->count ? tokens->at[index].kind : AICPU_TOKEN_END;
}

static inline bool aicpu_tokens_is(const struct aicpu_tokens *tokens, size_t index,
                                   const char *word)
{
    return index < tokens->count && aicpu_token_is(tokens->text, &tokens->at[index], word);
}

#endif
