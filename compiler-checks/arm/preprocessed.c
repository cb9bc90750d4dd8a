#include "arm/preprocessed.h"

#include <stdlib.h>
#include <string.h>

static void count_lines(struct preprocessed *reader)
{
    for (; reader->counted < reader->token.offset; reader->counted++)
        reader->line.number += reader->lexer.text[reader->counted] == '\n';
}

/* Skips the directive that the current `#` starts, which may also be a #pragma or a #define. */
static void read_directive(struct preprocessed *reader)
{
    const char *text = reader->lexer.text;
    const char *newline =
        memchr(text + reader->lexer.at, '\n', reader->lexer.size - reader->lexer.at);
    const size_t end = newline ? (size_t)(newline - text) : reader->lexer.size;
    struct aicpu_lexer directive = { text, end, reader->lexer.at };
    reader->lexer.at = end;

    const struct aicpu_token number = aicpu_lexer_next(&directive);
    const struct aicpu_token file = aicpu_lexer_next(&directive);
    if (number.kind != AICPU_TOKEN_NUMBER || file.kind != AICPU_TOKEN_LITERAL)
        return;
    reader->line = (struct source_line){
        .file = file,
        .number = (unsigned)strtoul(text + number.offset, NULL, 10),
        .is_system = memchr(text + directive.at, '3', end - directive.at) != NULL,
    };
    reader->counted = end + 1;
}

struct preprocessed preprocessed_start(const char *text, size_t size)
{
    struct preprocessed reader = { .lexer = aicpu_lexer_start(text, size), .line.number = 1 };
    preprocessed_next(&reader);
    return reader;
}

void preprocessed_next(struct preprocessed *reader)
{
    for (;;) {
        reader->token = aicpu_lexer_next(&reader->lexer);
        count_lines(reader);
        if (reader->token.kind != '#' || !reader->token.starts_line)
            return;
        read_directive(reader);
    }
}

/* No line splice is left inside an identifier, so its bytes can be compared directly. */
bool preprocessed_is(const struct preprocessed *reader, const char *word)
{
    return reader->token.kind == AICPU_TOKEN_WORD && reader->token.length == strlen(word) &&
           memcmp(reader->lexer.text + reader->token.offset, word, reader->token.length) == 0;
}

bool preprocessed_take(struct preprocessed *reader, int kind)
{
    if (reader->token.kind != kind)
        return false;
    preprocessed_next(reader);
    return true;
}

void preprocessed_append_marker(GString *out, const char *text, struct source_line line)
{
    if (line.file.length)
        g_string_append_printf(out, "\n# %u %.*s%s\n", line.number, (int)line.file.length,
                               text + line.file.offset, line.is_system ? " 3" : "");
}
