#include "findings/place.h"

#include <string.h>

#include "syntax/lexer.h"

#define MAX_SHOWN_LINE 1000

const char *aicpu_intern(char *string)
{
    const char *interned = g_intern_string(string);
    g_free(string);
    return interned;
}

static bool is_newline(char c)
{
    return c == '\n' || c == '\r';
}

static size_t line_start(const char *text, size_t first, size_t offset)
{
    while (offset > first && !is_newline(text[offset - 1]))
        offset--;
    return offset;
}

/* "aicpu-lint: disable=a, b" adds "a,b,". */
static void read_disabled_rules(GString *ids, const char *line, size_t length, const char *verb)
{
    g_autofree char *opening = g_strdup_printf("aicpu-lint: %s=", verb);
    const char *found = memmem(line, length, opening, strlen(opening));
    if (!found)
        return;
    for (const char *at = found + strlen(opening); at < line + length; at++) {
        if (g_ascii_isalpha(*at) || *at == '-' || *at == ',')
            g_string_append_c(ids, *at);
        else if (*at != ' ' || at[-1] != ',')
            break;
    }
    g_string_append_c(ids, ',');
}

void aicpu_place_complete(struct aicpu_place *place, const char *text, size_t size)
{
    const size_t first = aicpu_byte_order_mark(text, size);
    place->offset = CLAMP(place->offset, first, size);
    const size_t start = line_start(text, first, place->offset);
    size_t end = place->offset;
    while (end < size && !is_newline(text[end]))
        end++;
    place->column = (unsigned)(place->offset - start + 1);
    if (end - start <= MAX_SHOWN_LINE)
        place->text = aicpu_intern(g_strndup(text + start, end - start));

    GString *ids = g_string_new(",");
    read_disabled_rules(ids, text + start, end - start, "disable");
    if (start > first) {
        const bool is_crlf = start > first + 1 && memcmp(text + start - 2, "\r\n", 2) == 0;
        const size_t above = line_start(text, first, start - 1 - is_crlf);
        read_disabled_rules(ids, text + above, start - above, "disable-next-line");
    }
    place->silenced = aicpu_intern(g_string_free(ids, false));
}

bool aicpu_place_silences(const struct aicpu_place *place, const char *rule_id)
{
    g_autofree char *entry = g_strdup_printf(",%s,", rule_id);
    return place->silenced && strstr(place->silenced, entry);
}

unsigned aicpu_place_character(const struct aicpu_place *place)
{
    if (!place->text)
        return place->column;
    g_autofree char *before = g_strndup(place->text, place->column - 1);
    g_autofree char *valid = g_utf8_make_valid(before, -1);
    return (unsigned)g_utf8_strlen(valid, -1) + 1;
}
