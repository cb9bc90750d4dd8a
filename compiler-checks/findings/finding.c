#include "findings/finding.h"

#include <stdint.h>

GArray *aicpu_findings_new(void)
{
    return g_array_new(false, false, sizeof(struct aicpu_finding));
}

struct aicpu_finding *aicpu_findings_add(GArray *findings, const struct aicpu_rule *rule,
                                         const struct aicpu_place *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const struct aicpu_finding finding = {
        .rule = rule,
        .is_warning = rule && rule->is_warning,
        .place = place ? *place : (struct aicpu_place){ 0 },
        .message = aicpu_intern(g_strdup_vprintf(format, arguments)),
        .hint = rule ? rule->hint : NULL,
    };
    va_end(arguments);
    g_array_append_val(findings, finding);
    return &g_array_index(findings, struct aicpu_finding, findings->len - 1);
}

static int compare_numbers(uintptr_t a, uintptr_t b)
{
    return (a > b) - (a < b);
}

/* A rule reports each place once, however often a template or a header brings it there. The
 * exception is a launch that lacks several instantiations, each of which gets its own finding. */
static int compare_findings(const void *left, const void *right)
{
    const struct aicpu_finding *a = left;
    const struct aicpu_finding *b = right;
    int order = g_strcmp0(a->place.real_path, b->place.real_path);
    if (!order)
        order = compare_numbers(a->place.line, b->place.line);
    if (!order)
        order = compare_numbers(a->place.column, b->place.column);
    if (!order)
        order = compare_numbers((uintptr_t)a->rule, (uintptr_t)b->rule);
    if (!order && (!a->rule || a->rule == &aicpu_rules[AICPU_RULE_MISSING_INSTANTIATION]))
        order = g_strcmp0(a->message, b->message);
    return order;
}

void aicpu_findings_sort_and_filter(GArray *findings)
{
    g_array_sort(findings, compare_findings);
    struct aicpu_finding *all = (void *)findings->data;
    guint kept = 0;
    for (guint i = 0; i < findings->len; i++) {
        const bool is_silenced =
            all[i].rule && aicpu_place_silences(&all[i].place, all[i].rule->id);
        if (!is_silenced && (!kept || compare_findings(&all[kept - 1], &all[i]) != 0))
            all[kept++] = all[i];
    }
    g_array_set_size(findings, kept);
}

size_t aicpu_findings_count_errors(const GArray *findings)
{
    size_t count = 0;
    for (guint i = 0; i < findings->len; i++)
        count += !g_array_index(findings, struct aicpu_finding, i).is_warning;
    return count;
}
