/* advice.c: words the advice for a nest, and lists the assumptions that the advice depends on. */
#include <math.h>

#include "findings/json.h"
#include "findings/place.h"
#include "reuse/analysis/analysis.h"

static const char *join(const GPtrArray *texts, const char *last)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < texts->len; i++)
        g_string_append_printf(list, "%s%s",
                               !i                   ? ""
                               : i + 1 < texts->len ? ", "
                                                    : last,
                               (const char *)texts->pdata[i]);
    return aicpu_intern(g_string_free(list, false));
}

static GPtrArray *names_in(const struct nest *nest, const struct order *order)
{
    GPtrArray *names = g_ptr_array_new();
    for (unsigned i = 0; i < nest->loop_count; i++)
        g_ptr_array_add(names, (void *)nest->loops[order->loops[i]].name);
    return names;
}

static double gain_of(const struct orders *orders, const struct choice *choice)
{
    return choice->estimate.lines > 0
               ? round(10 * orders->written.estimate.lines / choice->estimate.lines) / 10
               : 1;
}

static json_t *describe(const struct analysis *analysis, const struct choice *choice)
{
    const struct nest *nest = analysis->nest;
    g_autoptr(GPtrArray) names = names_in(nest, &choice->order);
    g_autoptr(GPtrArray) hoists = g_ptr_array_new();
    FOR_EACH_ACCESS(access, nest->accesses)
        if (order_hoists(analysis, &choice->order, access))
            reuse_add_once(hoists, access->text);
    return json_pack("{so so sf so}", "order", report_texts(names), "lines",
                     report_count(choice->estimate.lines), "gain",
                     gain_of(&analysis->orders, choice), "hoists", report_texts(hoists));
}

/* "order i, k, j brings in 9 times fewer lines, and A[i][k] can be loaded once, before loop j" */
static void describe_benefit(const struct analysis *analysis, const struct choice *choice,
                             GString *text)
{
    const struct nest *nest = analysis->nest;
    g_autoptr(GPtrArray) names = names_in(nest, &choice->order);
    const double gain = gain_of(&analysis->orders, choice);
    g_string_append_printf(text, "order %s ", join(names, ", "));
    if (gain > 1.1)
        g_string_append_printf(text, "brings in %.*f times fewer lines", gain < 10, gain);
    else
        g_string_append(text, choice->estimate.jumps < analysis->orders.written.estimate.jumps
                                  ? "brings in as many lines, but walks along them"
                                  : "brings in as many lines");
    g_autoptr(GPtrArray) hoists = g_ptr_array_new();
    FOR_EACH_ACCESS(access, nest->accesses)
        if (order_hoists(analysis, &choice->order, access))
            reuse_add_once(
                hoists,
                reuse_text("%s once before loop %s", access->text,
                           nest->loops[order_innermost(nest, &choice->order, access)].name));
    if (hoists->len)
        g_string_append_printf(text, ", and can load %s", join(hoists, " and "));
}

/* C lets a scalar be changed only through its own type, or as bytes. */
static bool may_change(const struct access *write, const struct access *other)
{
    return other->lvalue.base != write->lvalue.base &&
           lvalue_may_overlap(&write->lvalue, &other->lvalue) &&
           (!lvalue_is_scalar(&other->lvalue) || write->size == 1 || write->is_record ||
            other->is_record ||
            (other->is_integer == write->is_integer && other->size == write->size));
}

static void assume_apart(const struct nest *nest, GPtrArray *assumes)
{
    g_autoptr(GPtrArray) bases = g_ptr_array_new();
    FOR_EACH_ACCESS(write, nest->accesses) {
        g_autoptr(GPtrArray) others = g_ptr_array_new();
        if (!write->is_write || g_ptr_array_find(bases, write->lvalue.base, NULL))
            continue;
        g_ptr_array_add(bases, (void *)write->lvalue.base);
        FOR_EACH_ACCESS(other, nest->accesses)
            if (may_change(write, other) && !g_ptr_array_find(bases, other->lvalue.base, NULL))
                reuse_add_once(others, other->lvalue.name);
        FOR_EACH_ACCESS(other, nest->invariants)
            if (other->is_integer && may_change(write, other))
                reuse_add_once(others, other->text);
        if (others->len)
            reuse_add_once(assumes, reuse_text("%s does not overlap %s", write->lvalue.name,
                                               join(others, " or ")));
        if (write->lvalue.has_row_pointers)
            reuse_add_once(assumes,
                           reuse_text("the rows of %s do not overlap", write->lvalue.name));
    }
}

static void assume_for(const struct nest *nest, const struct choice *choice, GPtrArray *assumes)
{
    assume_apart(nest, assumes);
    FOR_EACH_ACCESS(access, nest->accesses) {
        const char sign = access->reduction;
        if (choice->obstacle && sign && access->is_write && !access->is_integer)
            reuse_add_once(
                assumes, sign == '<' || sign == '>'
                             ? reuse_text("no value that %s is compared with is NaN", access->text)
                             : reuse_text("the floating-point %s in %s may be reordered, which can "
                                          "change its last bits",
                                          sign == '+' ? "sum" : "product", access->text));
    }
}

/* Whether a loop comes to lie outside one that its bounds depend on. */
static bool needs_new_bounds(const struct nest *nest, const struct order *order)
{
    loop_set outside = 0;
    for (unsigned i = 0; i < nest->loop_count; i++) {
        const unsigned loop = order->loops[i];
        outside |= 1U << loop;
        if (nest_coupled(nest, 1U << loop) & nest->loops[loop].around & ~outside)
            return true;
    }
    return false;
}

static json_t *advise_change(const struct analysis *analysis, const struct choice *choice,
                             GString *text)
{
    const struct nest *nest = analysis->nest;
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    json_t *splits = json_array();
    FOR_EACH_ACCESS(access, nest->accesses) {
        const guint before = lines->len;
        if (access->is_write && order_splits(nest, &choice->order, access))
            reuse_add_once(lines, reuse_text("%u", access->line));
        if (lines->len > before)
            json_array_append_new(splits, json_integer(access->line));
    }
    describe_benefit(analysis, choice, text);
    if (lines->len)
        g_string_append_printf(text, "; first give line%s %s loops of %s own",
                               lines->len > 1 ? "s" : "", join(lines, " and "),
                               lines->len > 1 ? "their" : "its");
    if (needs_new_bounds(nest, &choice->order))
        g_string_append(text, "; rewrite the bounds that depend on other loops");
    json_t *described = describe(analysis, choice);
    json_object_set_new(described, "splits", splits);
    return described;
}

static json_t *advise_expansion(const struct analysis *analysis, GString *text)
{
    const struct orders *orders = &analysis->orders;
    json_t *scalars = json_array();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) loops = g_ptr_array_new();
    for (guint i = 0; i < orders->accumulators->len; i++) {
        const struct accumulator *accumulator =
            &g_array_index(orders->accumulators, struct accumulator, i);
        reuse_add_once(names, accumulator->start->text);
        FOR_EACH_LOOP(loop, nest_around(analysis->nest, accumulator->start))
            reuse_add_once(loops, analysis->nest->loops[loop].name);
        json_array_append_new(scalars, json_pack("{so si so}", "name",
                                                 aicpu_json_text(accumulator->start->text), "line",
                                                 accumulator->start->line, "target",
                                                 aicpu_json_text(accumulator->target->text)));
    }
    g_string_append_printf(text,
                           "keeping %s in a scalar accumulator blocks an interchange; with an "
                           "array, of one element for each %s, ",
                           join(names, " and "), join(loops, " and "));
    describe_benefit(analysis, &orders->unblocked, text);
    json_t *described = describe(analysis, &orders->unblocked);
    json_object_set_new(described, "scalars", scalars);
    return described;
}

static json_t *explain_obstacle(const struct analysis *analysis, GString *text)
{
    const struct choice *choice = &analysis->orders.forbidden;
    const struct dependence *obstacle = choice->obstacle;
    g_autoptr(GPtrArray) names = names_in(analysis->nest, &choice->order);
    g_string_append_printf(text, "order %s would be better, but ", join(names, ", "));
    if (obstacle->from->lvalue.private_depth && obstacle->from->loop != obstacle->to->loop)
        g_string_append_printf(
            text, "%s is set in one loop and used in another; move it inside, or make it an array",
            obstacle->from->lvalue.name);
    else
        g_string_append_printf(text, "breaks the %s dependence from %s to %s",
                               dependence_kind(obstacle), obstacle->from->text, obstacle->to->text);
    return json_pack(
        "{so sf so so}", "order", report_texts(names), "gain", gain_of(&analysis->orders, choice),
        "from", aicpu_json_text(obstacle->from->text), "to", aicpu_json_text(obstacle->to->text));
}

void advice_add(const struct analysis *analysis, json_t *report)
{
    const struct nest *nest = analysis->nest;
    const struct orders *orders = &analysis->orders;
    const bool changes = order_differs(&orders->best.order, &orders->written.order);
    g_autoptr(GString) text = g_string_new(changes ? "" : "keep this order");
    g_autoptr(GPtrArray) assumes = g_ptr_array_copy(nest->assumes, NULL, NULL);
    g_autoptr(GPtrArray) names = names_in(nest, &orders->best.order);
    const struct choice *other = changes ? &orders->best : &orders->equal;
    if (other->exists) {
        g_string_append(text, changes ? "" : ", or swap: ");
        json_object_set_new(report, "interchange", advise_change(analysis, other, text));
        assume_for(nest, other, assumes);
    }
    if (orders->unblocked.exists) {
        g_string_append(text, ". But ");
        json_object_set_new(report, "accumulator", advise_expansion(analysis, text));
        assume_for(nest, &orders->unblocked, assumes);
    } else if (orders->forbidden.exists) {
        g_string_append(text, "; ");
        json_object_set_new(report, "forbidden", explain_obstacle(analysis, text));
    }
    json_object_update_new(report,
                           json_pack("{so so sf so so}", "best_order", report_texts(names),
                                     "best_lines", report_count(orders->best.estimate.lines),
                                     "gain", gain_of(orders, &orders->best), "assumes",
                                     report_texts(assumes), "advice", aicpu_json_text(text->str)));
}
