#include "driver/report.h"

#include <stdio.h>
#include <string.h>

#define MAX_FAULTS_SHOWN 20

void report(const char *severity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "aicpu-cc: %s: %s\n", severity, message);
}

static void print_fault(const struct aicpu_source *source, const struct aicpu_diagnostic *fault,
                        const char *severity)
{
    const struct aicpu_position at = aicpu_position_of(source->text, source->size, fault->offset);
    const char *line = source->text + fault->offset - (at.column - 1);
    g_autoptr(GString) indent = g_string_new(NULL);
    for (unsigned i = 0; i + 1 < at.column; i++)
        g_string_append_c(indent, line[i] == '\t' ? '\t' : ' ');
    fprintf(stderr, "%s:%u:%u: %s: %s\n%.*s\n%s^\n", source->path, at.line, at.column, severity,
            fault->message, (int)strcspn(line, "\r\n"), line, indent->str);
}

/* A header's own #include may be under an #if, so only the main file's faults can be certain. */
static bool print_faults(const struct aicpu_unit *unit, bool certain)
{
    unsigned shown = 0;
    for (guint i = 0; i < unit->sources->len; i++) {
        const struct aicpu_source *source = unit->sources->pdata[i];
        const GArray *faults = source->rewrite->diagnostics;
        for (guint j = 0; j < faults->len && shown < MAX_FAULTS_SHOWN; j++) {
            const struct aicpu_diagnostic *fault =
                &g_array_index(faults, struct aicpu_diagnostic, j);
            if ((i == 0 && !fault->is_conditional) == certain) {
                print_fault(source, fault, certain ? "error" : "note");
                shown++;
            }
        }
    }
    return shown;
}

bool report_certain_faults(const struct aicpu_unit *unit)
{
    return print_faults(unit, true);
}

void report_possible_faults(const struct aicpu_unit *unit)
{
    print_faults(unit, false);
}
