#include "driver/base/messages.h"

#include "findings/finding.h"

#define MAX_ERRORS_SHOWN 20

void report(const char *severity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "aicpu-cc: %s: %s\n", severity, message);
}

static void print_launch_error(const struct aicpu_source *source,
                               const struct aicpu_diagnostic *diagnostic, bool is_certain)
{
    struct aicpu_place place = {
        .path = source->path,
        .offset = diagnostic->offset,
        .line = aicpu_position_of(source->text, source->size, diagnostic->offset).line
    };
    aicpu_place_complete(&place, source->text, source->size);
    g_autoptr(GArray) findings = aicpu_findings_new();
    aicpu_findings_add(findings, NULL, &place, "%s", diagnostic->message)->is_warning = !is_certain;
    aicpu_findings_print(findings, stderr, aicpu_stream_takes_colour(stderr));
}

/* A header may be included under an #if, so only the main file's errors can be certain. */
static bool print_launch_errors(const struct aicpu_unit *unit, bool certain)
{
    unsigned shown = 0;
    for (guint i = 0; i < unit->sources->len; i++) {
        const struct aicpu_source *source = unit->sources->pdata[i];
        const GArray *errors = source->rewrite->diagnostics;
        for (guint j = 0; j < errors->len && shown < MAX_ERRORS_SHOWN; j++) {
            const struct aicpu_diagnostic *diagnostic =
                &g_array_index(errors, struct aicpu_diagnostic, j);
            if ((i == 0 && !diagnostic->is_conditional) == certain) {
                print_launch_error(source, diagnostic, certain);
                shown++;
            }
        }
    }
    return shown;
}

bool report_certain_launch_errors(const struct aicpu_unit *unit)
{
    return print_launch_errors(unit, true);
}

void report_possible_launch_errors(const struct aicpu_unit *unit)
{
    print_launch_errors(unit, false);
}
