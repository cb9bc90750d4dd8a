#include "driver/base/diagnostics.h"

#include <stdbool.h>
#include <string.h>

/* Lines that say where the next message is, such as "In function 'f':". */
#define CONTEXT "^In |^ +(inlined )?from |^\\S.*: (In |At |  +(recursively )?required |  +in ).*"

/* The first line of an error or a warning. */
#define MESSAGE "^\\S.*?: (fatal error|error|warning): "

/* Lines that end a compiler's output, and would now give the wrong count. */
#define SUMMARY "^\\d+ (warning|error).* generated\\.$"

static char *without_colours(const char *text)
{
    g_autoptr(GRegex) colour = g_regex_new("\033\\[[0-9;]*[mK]", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(colour, text, -1, 0, "", 0, NULL);
}

void diagnostics_add_new(GString *log, const char *more)
{
    if (strstr(log->str, more))
        return;
    g_auto(GStrv) old_lines = g_strsplit(log->str, "\n", -1);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **line = old_lines; *line; line++)
        g_hash_table_add(known, *line);

    g_autoptr(GRegex) is_context = g_regex_new(CONTEXT, G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) is_message = g_regex_new(MESSAGE, G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) is_summary = g_regex_new(SUMMARY, G_REGEX_RAW, 0, NULL);
    g_autofree char *plain_text = without_colours(more);
    g_auto(GStrv) plain = g_strsplit(plain_text, "\n", -1);
    g_auto(GStrv) lines = g_strsplit(more, "\n", -1);
    g_autoptr(GString) pending = g_string_new(NULL);
    bool is_new = true;
    for (size_t i = 0; lines[i] && plain[i]; i++) {
        if (!*lines[i] || g_regex_match(is_summary, plain[i], 0, NULL))
            continue;
        g_string_append_printf(pending, "%s\n", lines[i]);
        if (g_regex_match(is_message, plain[i], 0, NULL))
            is_new = !g_hash_table_contains(known, lines[i]);
        else if (g_regex_match(is_context, plain[i], 0, NULL))
            continue;
        if (is_new)
            g_string_append(log, pending->str);
        g_string_truncate(pending, 0);
    }
}

char *diagnostics_first_error(const char *log)
{
    g_autofree char *plain = without_colours(log);
    const char *start = strstr(plain, "error: ");
    if (!start)
        start = plain;
    while (start > plain && start[-1] != '\n')
        start--;
    return g_strndup(start, strcspn(start, "\n"));
}
