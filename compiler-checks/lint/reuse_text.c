/* reuse_text.c: prints the JSON report of aicpu-lint --reuse as tables for a person to read. */
#include <string.h>

#include "lint/reuse.h"

#define MAX_DEPENDENCES 4

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static bool is_set(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

static void append_value(GString *text, const json_t *value)
{
    if (json_is_string(value))
        g_string_append(text, json_string_value(value));
    else if (json_is_number(value))
        g_string_append_printf(text, "%.0f", json_number_value(value));
    else if (!json_is_array(value))
        g_string_append_c(text, '*');
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *item = json_array_get(value, i);
        g_string_append(g_string_append(text, i ? ", " : ""), json_is_array(item) ? "[" : "");
        append_value(text, item);
        g_string_append(text, json_is_array(item) ? "]" : "");
    }
}

static void append_at(GString *text, const char *before, const json_t *object, const char *key)
{
    append_value(g_string_append(text, before), json_object_get(object, key));
}

/* The table's last column. A direction with one loop is that loop's name. */
static void append_directions(GString *text, const json_t *nest, const json_t *access)
{
    const json_t *directions = json_object_get(access, "directions");
    g_string_append(text, is_set(access, "revisits") ? "" : "no");
    for (size_t i = 0; is_set(access, "revisits") && i < json_array_size(directions); i++) {
        g_autoptr(GString) steps = g_string_new(NULL);
        const json_t *direction = json_array_get(directions, i);
        const char *name = NULL;
        unsigned moving = 0;
        for (size_t loop = 0; loop < json_array_size(direction); loop++) {
            const double step = json_number_value(json_array_get(direction, loop));
            if (step == 0)
                continue;
            name = json_string_value(json_array_get(json_object_get(nest, "loops"), loop));
            g_string_append_printf(steps, "%s%s%+.0f", moving++ ? ", " : "", name, step);
        }
        g_string_append_printf(text, moving > 1 ? "%sat (%s)" : "%sfor each %s", i ? ", " : "",
                               moving > 1 ? steps->str : name);
    }
}

static void append_padded(GString *text, const char *word, size_t width)
{
    g_string_append(text, word);
    for (size_t length = (size_t)g_utf8_strlen(word, -1); length < width; length++)
        g_string_append_c(text, ' ');
}

static void append_access(GString *text, const json_t *nest, const json_t *access, size_t width)
{
    const double stride = number_at(access, "stride");
    g_autofree char *step = json_is_null(json_object_get(access, "stride")) ? g_strdup("a row")
                            : stride == 0                                   ? g_strdup("stays")
                                          : g_strdup_printf("%.0f bytes", stride);
    append_padded(g_string_append(text, "  "), text_at(access, "text"), width);
    g_string_append_printf(text, "  %-5s  %-12s  %-9s  ",
                           is_set(access, "write") ? "write" : "read", step,
                           is_set(access, "self_spatial") ? "yes" : "no");
    append_directions(text, nest, access);
    g_string_append_c(text, '\n');
}

static void append_accesses(GString *text, const json_t *nest, bool is_verbose)
{
    const json_t *accesses = json_object_get(nest, "accesses");
    size_t width = strlen("access");
    size_t i;
    const json_t *access;
    json_array_foreach(accesses, i, access)
        width = MAX(width, (size_t)g_utf8_strlen(text_at(access, "text"), -1));
    if (json_array_size(accesses)) {
        append_padded(g_string_append(text, "  "), "access", width);
        g_string_append(text, "  kind   inner step    same line  same element again\n");
    }
    json_array_foreach(accesses, i, access) {
        append_access(text, nest, access, width);
        if (!is_verbose)
            continue;
        append_at(text, "      F = [", access, "matrix");
        append_at(text, "], f = [", access, "offset");
        append_at(text, "], rank ", access, "rank");
        append_at(text, ", null space {", access, "directions");
        append_at(text, "}, truncated rank ", access, "truncated_rank");
        g_string_append_c(text, '\n');
    }
}

static void append_group(GString *text, const json_t *group)
{
    const json_t *links = json_object_get(group, "links");
    const json_t *farthest = json_array_get(links, 0);
    size_t i;
    const json_t *link;
    json_array_foreach(links, i, link)
        farthest =
            number_at(link, "iterations") > number_at(farthest, "iterations") ? link : farthest;
    const double apart = number_at(farthest, "iterations");
    if (json_equal(json_array_get(json_object_get(group, "accesses"), 0),
                   json_array_get(json_object_get(group, "accesses"), 1)) &&
        json_array_size(links) == 1)
        return;
    g_string_append_printf(text, "  shared:  %zu accesses to %s have %s in common",
                           json_array_size(links) + 1, text_at(group, "array"),
                           is_set(group, "temporal") ? "elements" : "lines");
    if (apart > 0)
        g_string_append_printf(
            text, ", up to %.0f iteration%s apart%s", apart, apart > 1 ? "s" : "",
            is_set(farthest, "cached") ? "" : ", which is too far for the cache");
    g_string_append_c(text, '\n');
}

static char *describe_dependence(const json_t *dependence, bool is_verbose)
{
    GString *line = g_string_new(NULL);
    append_at(line, "", dependence, "from");
    append_at(line, " then ", dependence, "to");
    append_at(line, ", at distance (", dependence, "distance");
    if (is_verbose)
        append_at(line, "), direction (", dependence, "direction");
    return g_string_free(g_string_append_c(line, ')'), false);
}

/* Dependences with the same description share a line. Without --verbose, only a few are shown, and
 * only those between different iterations. */
static void append_dependences(GString *text, const json_t *dependences, bool is_verbose)
{
    json_auto_t *lines = json_object();
    size_t i;
    json_t *item;
    json_array_foreach(dependences, i, item) {
        g_autoptr(GString) direction = g_string_new(NULL);
        append_at(direction, "", item, "direction");
        if (!is_verbose && !strpbrk(direction->str, "<>*"))
            continue;
        g_autofree char *line = describe_dependence(item, is_verbose);
        const char *kinds = text_at(lines, line);
        const char *kind = text_at(item, "kind");
        if (!kinds || !strstr(kinds, kind))
            json_object_set_new(lines, line,
                                kinds ? json_sprintf("%s, %s", kinds, kind) : json_string(kind));
    }
    const char *line;
    i = 0;
    json_object_foreach(lines, line, item)
        if (is_verbose || i++ < MAX_DEPENDENCES)
            g_string_append_printf(text, "  depends: %s: %s\n", line, json_string_value(item));
    if (i > MAX_DEPENDENCES)
        g_string_append_printf(text, "  depends: %zu more; see --verbose\n", i - MAX_DEPENDENCES);
}

static void append_count(GString *text, const char *before, double count)
{
    static const char *const names[] = { "", " thousand", " million", " billion", " trillion" };
    size_t name = 0;
    if (count >= 1e15) {
        g_string_append_printf(text, "%s%.0e", before, count);
        return;
    }
    for (; count >= (name ? 1000 : 100000); name++)
        count /= 1000;
    g_string_append_printf(text, name ? "%s%.3g%s" : "%s%.0f%s", before, count, names[name]);
}

static void append_nest(GString *text, const json_t *nest, bool is_verbose)
{
    g_string_append_printf(text, "%s:%.0f: in %s", text_at(nest, "file"), number_at(nest, "line"),
                           text_at(nest, "function"));
    append_at(text, json_array_size(json_object_get(nest, "loops")) > 1 ? ", loops " : ", loop ",
              nest, "loops");
    g_string_append_c(text, '\n');
    if (text_at(nest, "skipped")) {
        g_string_append_printf(text, "  skipped: %s\n", text_at(nest, "skipped"));
        return;
    }
    append_accesses(text, nest, is_verbose);
    size_t i;
    const json_t *item;
    json_array_foreach(json_object_get(nest, "groups"), i, item)
        append_group(text, item);
    append_dependences(text, json_object_get(nest, "dependences"), is_verbose);
    append_count(text, "  traffic: about ", number_at(nest, "lines"));
    append_count(text, " cache lines for ", number_at(nest, "access_count"));
    g_string_append(text, " accesses");
    const char *name;
    const char *before = ", taking";
    json_object_foreach(json_object_get(nest, "sizes"), name, item) {
        g_string_append_printf(text, "%s %s = %.0f", before, name, json_number_value(item));
        before = ",";
    }
    g_string_append_printf(text, "\n  advice:  %s\n", text_at(nest, "advice"));
    json_array_foreach(json_object_get(nest, "assumes"), i, item)
        g_string_append_printf(text, "  assumes: %s\n", json_string_value(item));
}

void reuse_print(const json_t *nests, bool is_verbose, FILE *stream)
{
    for (size_t i = 0; i < json_array_size(nests); i++) {
        g_autoptr(GString) text = g_string_new(i ? "\n" : "");
        append_nest(text, json_array_get(nests, i), is_verbose);
        fputs(text->str, stream);
    }
}
