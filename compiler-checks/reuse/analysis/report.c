/* report.c: runs each step of the analysis on a nest, and builds the JSON report. */
#include <math.h>

#include "findings/json.h"
#include "reuse/analysis/analysis.h"

json_t *report_texts(const GPtrArray *texts)
{
    json_t *list = json_array();
    for (guint i = 0; i < texts->len; i++)
        json_array_append_new(list, aicpu_json_text(texts->pdata[i]));
    return list;
}

json_t *report_count(double count)
{
    return !isfinite(count)       ? json_null()
           : fabs(count) < 0x1p53 ? json_integer(llround(count))
                                  : json_real(count);
}

static const char *direction_of(double least, double most)
{
    return least > 0    ? "<"
           : most < 0   ? ">"
           : least == 0 ? most == 0 ? "=" : "<="
           : most == 0  ? ">="
                        : "*";
}

static json_t *describe_dependence(const struct nest *nest, const struct dependence *dependence)
{
    json_t *distance = json_array();
    json_t *direction = json_array();
    FOR_EACH_LOOP(loop, nest_around(nest, dependence->from) & nest_around(nest, dependence->to)) {
        const double least = dependence->least[nest->loops[loop].depth];
        const double most = dependence->most[nest->loops[loop].depth];
        json_array_append_new(distance, report_count(least != most                ? NAN
                                                     : nest->loops[loop].step > 0 ? least
                                                                                  : -least));
        json_array_append_new(direction, json_string(direction_of(least, most)));
    }
    const int from = dependence->from->number;
    const int to = dependence->to->number;
    return json_pack(
        "{ss so so so so so so}", "kind", dependence_kind(dependence), "from",
        aicpu_json_text(dependence->from->text), "to", aicpu_json_text(dependence->to->text),
        "from_access", report_count(from < 0 ? NAN : (double)from), "to_access",
        report_count(to < 0 ? NAN : (double)to), "distance", distance, "direction", direction);
}

/* A temporary of the innermost loop orders nothing but its own statements. */
static json_t *describe_dependences(const struct analysis *analysis)
{
    json_t *list = json_array();
    for (guint i = 0; i < analysis->dependences->len; i++) {
        const struct dependence *dependence =
            &g_array_index(analysis->dependences, struct dependence, i);
        if (dependence->from->number >= 0 ||
            dependence->from->lvalue.private_depth < dependence->depth)
            json_array_append_new(list, describe_dependence(analysis->nest, dependence));
    }
    return list;
}

static void add_estimates(const struct analysis *analysis, json_t *report)
{
    const struct nest *nest = analysis->nest;
    json_t *sizes = json_object();
    for (unsigned i = 0; i < nest->symbol_count; i++) {
        g_autofree char *name = g_utf8_make_valid(nest->symbols[i].name, -1);
        if (!nest->symbols[i].divisor)
            json_object_set_new(sizes, name, report_count(nest->symbols[i].size));
    }
    const struct estimate *written = &analysis->orders.written.estimate;
    json_object_update_new(report, json_pack("{so so so}", "sizes", sizes, "access_count",
                                             report_count(written->accesses), "lines",
                                             report_count(written->lines)));
}

static json_t *analyse(struct nest *nest, const struct aicpu_reuse_model *model)
{
    struct analysis analysis = { nest, model,
                                 .orders.accumulators =
                                     g_array_new(false, false, sizeof(struct accumulator)) };
    json_t *report = json_object();
    sets_init(&analysis.sets, nest);
    sizes_choose(nest, model);
    delinearize(&analysis.sets);
    analysis.dependences = dependences_find(&analysis.sets);
    if (sets_within_budget(&analysis.sets)) {
        analysis.traffic = traffic_new(&analysis.sets, nest->accesses, model);
        orders_choose(&analysis);
        json_object_set_new(report, "accesses", locality_of_accesses(&analysis));
        json_object_set_new(report, "groups", groups_find(&analysis));
        json_object_set_new(report, "dependences", describe_dependences(&analysis));
        add_estimates(&analysis, report);
        advice_add(&analysis, report);
        traffic_free(analysis.traffic);
    }
    if (!sets_within_budget(&analysis.sets))
        json_object_clear(report);
    g_array_unref(analysis.orders.accumulators);
    g_array_unref(analysis.dependences);
    sets_clear(&analysis.sets);
    return report;
}

/* A skipped nest's accesses are named, and no more. */
static json_t *name_accesses(const struct nest *nest)
{
    json_t *list = json_array();
    for (guint i = 0; i < nest->mentions->len; i++) {
        const struct mention *mention = &g_array_index(nest->mentions, struct mention, i);
        json_array_append_new(list, json_pack("{so si sb sn sn sn sn}", "text",
                                              aicpu_json_text(mention->text), "line", mention->line,
                                              "write", mention->is_write, "matrix", "offset",
                                              "self_temporal", "self_spatial"));
    }
    return list;
}

json_t *report_nest(struct nest *nest, const struct aicpu_reuse_model *model)
{
    json_t *analysed = nest->skipped ? json_object() : analyse(nest, model);
    json_t *report = json_pack("{so so? si so so so? s[] so s[] s[]}", "function",
                               aicpu_json_text(nest->function), "file", aicpu_json_text(nest->file),
                               "line", nest->line, "loops", report_texts(nest->names), "best_order",
                               report_texts(nest->names), "skipped", aicpu_json_text(nest->skipped),
                               "assumes", "accesses", name_accesses(nest), "groups", "dependences");
    json_object_update_new(report, analysed);
    return report;
}
