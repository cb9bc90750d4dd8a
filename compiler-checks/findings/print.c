/* print.c: findings in the style of a compiler. */
#include <unistd.h>

#include "findings/finding.h"

struct printer {
    FILE *stream;
    bool in_colour;
};

#define BOLD "\033[1m"
#define RED "\033[1;31m"
#define GREEN "\033[1;32m"
#define MAGENTA "\033[1;35m"
#define CYAN "\033[1;36m"
#define PLAIN "\033[0m"

bool aicpu_stream_takes_colour(FILE *stream)
{
    const char *refusal = g_getenv("NO_COLOR");
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0 &&
           !(refusal && *refusal);
}

static const char *paint(const struct printer *printer, const char *code)
{
    return printer->in_colour ? code : "";
}

static void print_heading(const struct printer *printer, const struct aicpu_place *place,
                          const char *colour, const char *severity, const char *message)
{
    fprintf(printer->stream, "%s%s", paint(printer, BOLD),
            place->path ? place->path : g_get_prgname());
    if (place->line)
        fprintf(printer->stream, ":%u:%u", place->line, place->column);
    fprintf(printer->stream, ": %s%s:%s %s", paint(printer, colour), severity,
            paint(printer, PLAIN), message);
}

static void print_excerpt(const struct printer *printer, const struct aicpu_place *place)
{
    if (!place->text)
        return;
    g_autofree char *text = g_utf8_make_valid(place->text, -1);
    fprintf(printer->stream, "%5u | %s\n      | ", place->line, text);
    const char *at = text;
    for (unsigned left = aicpu_place_character(place) - 1; left && *at; left--) {
        fputs(*at == '\t'                             ? "\t"
              : g_unichar_iswide(g_utf8_get_char(at)) ? "  "
                                                      : " ",
              printer->stream);
        at = g_utf8_next_char(at);
    }
    fprintf(printer->stream, "%s^%s\n", paint(printer, GREEN), paint(printer, PLAIN));
}

static void print_finding(const struct printer *printer, const struct aicpu_finding *finding)
{
    print_heading(printer, &finding->place, finding->is_warning ? MAGENTA : RED,
                  finding->is_warning ? "warning" : "error", finding->message);
    if (finding->rule)
        fprintf(printer->stream, " [%s]", finding->rule->id);
    fputc('\n', printer->stream);
    print_excerpt(printer, &finding->place);
    if (finding->other_message) {
        print_heading(printer, &finding->other_place, CYAN, "note", finding->other_message);
        fputc('\n', printer->stream);
        print_excerpt(printer, &finding->other_place);
    }
    if (finding->hint)
        fprintf(printer->stream, "      = %shint:%s %s\n", paint(printer, CYAN),
                paint(printer, PLAIN), finding->hint);
}

void aicpu_findings_print(const GArray *findings, FILE *stream, bool in_colour)
{
    const struct printer printer = { stream, in_colour };
    for (guint i = 0; i < findings->len; i++)
        print_finding(&printer, &g_array_index(findings, struct aicpu_finding, i));
}
