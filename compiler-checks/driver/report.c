#include "driver/report.h"

#include "findings/finding.h"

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
                        bool is_certain)
{
    struct aicpu_place place = {
        .path = source->path,
        .offset = fault->offset,
        .line = aicpu_position_of(source->text, source->size, fault->offset).line
    };
    aicpu_place_complete(&place, source->text, source->size);
    g_autoptr(GArray) findings = aicpu_findings_new();
    aicpu_findings_add(findings, NULL, &place, "%s", fault->message)->is_warning = !is_certain;
    aicpu_findings_print(findings, stderr, aicpu_stream_takes_colour(stderr));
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
                print_fault(source, fault, certain);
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
