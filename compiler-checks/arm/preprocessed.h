/* preprocessed.h: reads the tokens of a preprocessor's output, and follows its line markers.
 *
 * A line marker, such as `# 12 "k.aicpu" 3`, says where the next line comes from. The flag 3 marks
 * a system header, in which the compiler gives no warnings.
 */
#ifndef AICPU_ARM_PREPROCESSED_H
#define AICPU_ARM_PREPROCESSED_H

#include <glib.h>

#include "syntax/lexer.h"

struct source_line {
    struct aicpu_token file; /* the quoted name in the last line marker */
    unsigned number;
    bool is_system;
};

/* A plain value: copy it to look ahead. */
struct preprocessed {
    struct aicpu_lexer lexer;
    struct aicpu_token token; /* the current one */
    struct source_line line;  /* of that token */
    size_t counted;           /* the newlines before this offset are counted in `line` */
};

/* Starts on the first token. The text must end in a NUL. */
struct preprocessed preprocessed_start(const char *text, size_t size);

/* Moves to the next token that is not in a directive. The last one is AICPU_TOKEN_END. */
void preprocessed_next(struct preprocessed *reader);

/* Whether the current token is this identifier. */
bool preprocessed_is(const struct preprocessed *reader, const char *word);

/* Moves on if the current token is of this kind, and returns whether it was. */
bool preprocessed_take(struct preprocessed *reader, int kind);

/* Starts a new line in `out`, with a marker that gives it this origin. */
void preprocessed_append_marker(GString *out, const char *text, struct source_line line);

#endif
