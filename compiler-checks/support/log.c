#include "support/log.h"

#include <string.h>

#include "support/explain.h"

/* An error or a warning with all that belongs to it. The numbers count lines of the log:
 *
 *   first   In file included from main.asc:1:
 *   head    add.h:7:5: error: 'Axpy' was not declared in this scope
 *               7 |     Axpy(a, b, 2, n);
 *                 |     ^~~~
 *           add.h:3:6: note: ...
 *   end
 */
struct diagnostic {
    guint first, head, end;
    char *line;        /* "add.h:7", or null if this is no error */
    size_t text_start; /* where the message starts in the plain head */
    char *explanation;
};

struct log {
    char **lines;
    char **plain; /* the same lines without colours */
    GArray *diagnostics;
};

static void clear_diagnostic(void *data)
{
    struct diagnostic *diagnostic = data;
    g_free(diagnostic->line);
    g_free(diagnostic->explanation);
}

static void split(struct log *log)
{
    g_autoptr(GRegex) head = g_regex_new(
        "^(\\S.*?(?::\\d+)?)(?::\\d+)?: (?:fatal )?(error|warning|note): ", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) context = g_regex_new(
        "^In file included from |^ +from .*[:,]$|^\\S.*: (?:In |At |  +(?:recursively )?req)",
        G_REGEX_RAW, 0, NULL);
    guint context_lines = 0;
    struct diagnostic *last = NULL;
    for (guint i = 0; log->plain[i]; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        const bool is_head = g_regex_match(head, log->plain[i], 0, &match);
        if (!is_head && g_regex_match(context, log->plain[i], 0, NULL)) {
            context_lines++;
            continue;
        }
        g_autofree char *severity = is_head ? g_match_info_fetch(match, 2) : NULL;
        /* g++ gives the reason why it refused a template as another error among the notes. */
        const bool is_reason = i && strstr(log->plain[i - 1 - MIN(context_lines, i - 1)],
                                           "deduction/substitution failed");
        if (!last || (is_head && !is_reason && !g_str_equal(severity, "note"))) {
            g_array_set_size(log->diagnostics, log->diagnostics->len + 1);
            last = &g_array_index(log->diagnostics, struct diagnostic, log->diagnostics->len - 1);
            last->first = i - context_lines;
            last->head = i;
            if (!g_strcmp0(severity, "error")) {
                g_autofree char *prefix = g_match_info_fetch(match, 0);
                last->line = g_match_info_fetch(match, 1);
                last->text_start = strlen(prefix);
            }
        }
        last->end = i + 1;
        context_lines = 0;
    }
}

static void append_lines(GString *text, char *const *lines, guint first, guint end)
{
    for (guint i = first; i < end; i++)
        g_string_append_printf(text, "%s\n", lines[i]);
}

/* Whether the head is followed by a line of source, and by one that points into it. */
static bool has_excerpt(const struct log *log, guint head, guint end)
{
    if (head + 2 >= end)
        return false;
    const char *pointer = log->plain[head + 2];
    return pointer[strspn(pointer, " \t|~")] == '^';
}

static char *explain(const struct log *log, const struct diagnostic *diagnostic, bool is_ascend_c)
{
    g_autoptr(GString) notes = g_string_new(NULL);
    append_lines(notes, log->plain, diagnostic->head + 1, diagnostic->end);
    struct aicpu_compile_error error = {
        .message = log->plain[diagnostic->head] + diagnostic->text_start,
        .notes = notes->str,
        .is_ascend_c = is_ascend_c,
    };
    if (has_excerpt(log, diagnostic->head, diagnostic->end)) {
        const char *source = log->plain[diagnostic->head + 1];
        const char *margin = source + strspn(source, " 0123456789");
        error.source = *margin == '|' ? margin + 1 : source;
    }
    return aicpu_explain_error(&error);
}

static void append_explained(GString *text, const struct log *log,
                             const struct diagnostic *diagnostic)
{
    append_lines(text, log->lines, diagnostic->first, diagnostic->head);
    const guint head = diagnostic->head;
    const char *line = log->plain[head];
    const char *place_end = strstr(line, ": ");
    const bool in_colour = strchr(log->lines[head], '\033');
    g_string_append_printf(
        text, in_colour ? "\033[1m%.*s: \033[1;31merror:\033[0m %s\n" : "%.*s: error: %s\n",
        place_end ? (int)(place_end - line) : 0, line, diagnostic->explanation);
    if (has_excerpt(log, head, diagnostic->end))
        append_lines(text, log->lines, head + 1, head + 3);
}

static void rewrite(GString *text, const struct log *log, GHashTable *explained_lines)
{
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) rest = g_string_new(NULL);
    g_string_truncate(text, 0);
    for (guint i = 0; i < log->diagnostics->len; i++) {
        const struct diagnostic *each = &g_array_index(log->diagnostics, struct diagnostic, i);
        if (each->explanation && g_hash_table_add(shown, each->explanation))
            append_explained(text, log, each);
        else if (!each->line || !g_hash_table_contains(explained_lines, each->line))
            append_lines(rest, log->lines, each->first, each->end);
    }
    g_string_append(text, "aicpu-cc: note: docs/support.md lists what aicpu has and lacks\n");
    if (rest->len)
        g_string_append_printf(
            text, "aicpu-cc: note: the messages below may only follow from what is lacking\n%s",
            rest->str);
}

static char **split_lines(const char *text)
{
    g_autofree char *copy = g_strdup(text);
    return g_strsplit(g_strchomp(copy), "\n", 0);
}

static struct log read_log(const char *text)
{
    g_autoptr(GRegex) colour = g_regex_new("\033\\[[0-9;]*[mK]", G_REGEX_RAW, 0, NULL);
    struct log log = { .lines = split_lines(text),
                       .diagnostics = g_array_new(false, true, sizeof(struct diagnostic)) };
    log.plain = g_new0(char *, g_strv_length(log.lines) + 1);
    for (guint i = 0; log.lines[i]; i++)
        log.plain[i] = g_regex_replace_literal(colour, log.lines[i], -1, 0, "", 0, NULL);
    g_array_set_clear_func(log.diagnostics, clear_diagnostic);
    split(&log);
    return log;
}

static void clear_log(const struct log *log)
{
    g_strfreev(log->lines);
    g_strfreev(log->plain);
    g_array_unref(log->diagnostics);
}

GPtrArray *aicpu_list_errors(const char *text)
{
    const struct log log = read_log(text);
    GPtrArray *errors = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < log.diagnostics->len; i++) {
        const struct diagnostic *each = &g_array_index(log.diagnostics, struct diagnostic, i);
        if (!each->line)
            continue;
        GString *error = g_string_new(NULL);
        append_lines(error, log.plain, each->head, each->end);
        g_string_replace(error, "\u2018", "'", 0);
        g_string_replace(error, "\u2019", "'", 0);
        g_ptr_array_add(errors, g_string_free(error, false));
    }
    clear_log(&log);
    return errors;
}

void aicpu_explain_compiler_log(GString *text, bool is_ascend_c)
{
    const struct log log = read_log(text->str);
    GArray *diagnostics = log.diagnostics;
    g_autoptr(GHashTable) explained_lines = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < diagnostics->len; i++) {
        struct diagnostic *each = &g_array_index(diagnostics, struct diagnostic, i);
        each->explanation = each->line ? explain(&log, each, is_ascend_c) : NULL;
        if (each->explanation)
            g_hash_table_add(explained_lines, each->line);
    }
    if (g_hash_table_size(explained_lines))
        rewrite(text, &log, explained_lines);
    clear_log(&log);
}

void aicpu_explain_linker_log(GString *text)
{
    g_auto(GStrv) lines = split_lines(text->str);
    g_autoptr(GString) errors = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        const struct aicpu_compile_error error = { .message = strstr(*line, "undefined ") };
        g_autofree char *explanation = error.message ? aicpu_explain_error(&error) : NULL;
        if (explanation && !strstr(errors->str, explanation))
            g_string_append_printf(errors, "aicpu-cc: error: %s\n", explanation);
    }
    g_string_prepend(text, errors->str);
}
