/* groups.c: finds group reuse, which is reuse between accesses whose subscripts differ only by an
 * offset, as a[i] and a[i + 1] do. */
#include <isl/val.h>
#include <math.h>

#include "findings/json.h"
#include "reuse/analysis/analysis.h"

static bool has_same_matrix(const struct access *a, const struct access *b)
{
    bool is_same = a->number >= 0 && a->lvalue.rank == b->lvalue.rank &&
                   a->lvalue.base == b->lvalue.base &&
                   lvalue_array(&a->lvalue) == lvalue_array(&b->lvalue);
    for (unsigned i = 0; is_same && i < a->lvalue.rank; i++) {
        const struct polynomial gap =
            polynomial_add(a->lvalue.dimensions[i].index, -1, b->lvalue.dimensions[i].index);
        is_same = !polynomial_counters(&gap);
    }
    return is_same;
}

struct link {
    const struct access *from, *to;
    bool is_temporal;
    double distance[MAX_DEPTH];
};

/* The least in its first component, then nearest to 0 in each of the others. Takes the set. */
static bool find_nearest(isl_set *distances, struct link *link)
{
    g_autoptr(isl_set) rest = sets_forward(distances, link->from < link->to);
    if (!sets_exist(rest))
        return false;
    for (unsigned i = 0; (isl_size)i < isl_set_dim(rest, isl_dim_set); i++) {
        g_autoptr(isl_set) ahead = isl_set_lower_bound_si(isl_set_copy(rest), isl_dim_set, i, 0);
        g_autoptr(isl_set) behind = isl_set_upper_bound_si(isl_set_copy(rest), isl_dim_set, i, 0);
        const double up = sets_least(ahead, i);
        const double down = sets_most(behind, i);
        link->distance[i] = isnan(up) || -down < up ? down : up;
        if (isnan(link->distance[i]))
            return false;
        rest = isl_set_fix_val(rest, isl_dim_set, i,
                               isl_val_int_from_si(isl_set_get_ctx(rest), (long)link->distance[i]));
    }
    return true;
}

static bool is_nearer(const struct link *a, const struct link *b)
{
    unsigned i = 0;
    while (i + 1 < MAX_DEPTH && fabs(a->distance[i]) == fabs(b->distance[i]))
        i++;
    return fabs(a->distance[i]) < fabs(b->distance[i]);
}

/* Improves on the link, if these two share an element, or else a line. */
static void try_link(struct analysis *analysis, const struct access *a, const struct access *b,
                     bool is_temporal, struct link *link)
{
    const int64_t stride = a->lvalue.dimensions[a->lvalue.rank - 1].stride;
    const int64_t slack = is_temporal || !stride ? 0 : (analysis->model->line_size - 1) / stride;
    const int64_t between = ABS(a->lvalue.member_offset - b->lvalue.member_offset);
    if ((is_temporal ? lvalue_overlap(&a->lvalue, &b->lvalue) == OVERLAP_NONE
                     : between >= analysis->model->line_size) ||
        !sets_within_budget(&analysis->sets))
        return;
    g_autoptr(isl_set) distances = sets_distances(&analysis->sets, a, b, slack);
    struct link ways[2] = { { a, b, is_temporal, { 0 } }, { b, a, is_temporal, { 0 } } };
    for (unsigned i = 0; i < 2; i++)
        if (find_nearest(i ? isl_set_neg(isl_set_copy(distances)) : isl_set_copy(distances),
                         &ways[i]) &&
            (!link->from || is_nearer(&ways[i], link)))
            *link = ways[i];
}

/* A distance that depends on a symbol has no one value. */
static bool is_symbolic(const struct link *link, unsigned loop)
{
    for (unsigned i = 0; i < link->from->lvalue.rank; i++) {
        const struct dimension *dimension = &link->from->lvalue.dimensions[i];
        const struct polynomial gap =
            polynomial_add(dimension->index, -1, link->to->lvalue.dimensions[i].index);
        if (dimension_coefficient(dimension, loop) && !polynomial_is_constant(&gap))
            return true;
    }
    return false;
}

static json_t *describe_link(struct analysis *analysis, const struct link *link)
{
    const struct nest *nest = analysis->nest;
    json_t *distance = json_array();
    double iterations = 0;
    double lines = 0;
    FOR_EACH_LOOP(loop, nest_around(nest, link->from) & nest_around(nest, link->to)) {
        const double time = is_symbolic(link, loop) ? NAN : link->distance[nest->loops[loop].depth];
        const double step = (double)nest->loops[loop].step;
        json_array_append_new(distance, report_count(step > 0 ? time : -time));
        if (iterations == 0 && time != 0)
            lines = traffic_lines_in(analysis->traffic, loop) *
                    (loop == link->to->loop ? 1 : time / fabs(step));
        iterations +=
            time / fabs(step) * traffic_iterations_in(analysis->traffic, link->to->loop, loop);
    }
    return json_pack(
        "{si si sb so so sb}", "from", link->from->number, "to", link->to->number, "temporal",
        link->is_temporal, "distance", distance, "iterations", report_count(iterations), "cached",
        lines * (double)analysis->model->line_size <= (double)analysis->model->cache_size);
}

/* Such accesses are on one line in the same iteration. */
static bool are_neighbours(const struct analysis *analysis, const struct access *a,
                           const struct access *b)
{
    double bytes = (double)(a->lvalue.member_offset - b->lvalue.member_offset);
    for (unsigned i = 0; i < a->lvalue.rank; i++) {
        const struct polynomial gap =
            polynomial_add(a->lvalue.dimensions[i].index, -1, b->lvalue.dimensions[i].index);
        if (gap.count && (i + 1 < a->lvalue.rank || !polynomial_is_constant(&gap)))
            return false;
        bytes += (double)polynomial_coefficient(&gap, 0) * (double)a->lvalue.dimensions[i].stride;
    }
    return fabs(bytes) < (double)analysis->model->line_size;
}

static double gap_between(const struct access *a, const struct access *b)
{
    double weight = 0;
    for (unsigned i = 0; i < a->lvalue.rank; i++) {
        const struct polynomial gap =
            polynomial_add(a->lvalue.dimensions[i].index, -1, b->lvalue.dimensions[i].index);
        weight =
            weight * 1e3 +
            (polynomial_is_constant(&gap) ? fabs((double)polynomial_coefficient(&gap, 0)) : 1e3);
    }
    return weight;
}

static gint by_gap(gconstpointer a, gconstpointer b, gpointer access)
{
    const double gap = gap_between(*(const struct access *const *)a, access) -
                       gap_between(*(const struct access *const *)b, access);
    return (gap > 0) - (gap < 0);
}

/* With the nearest member that it shares an element with, or else a line. */
static struct link join(struct analysis *analysis, GPtrArray *members, const struct access *access)
{
    struct link link = { 0 };
    g_autoptr(GPtrArray) nearest = g_ptr_array_copy(members, NULL, NULL);
    g_ptr_array_sort_with_data(nearest, by_gap, (void *)access);
    for (guint i = 0; i < nearest->len && !link.from; i++)
        try_link(analysis, nearest->pdata[i], access, true, &link);
    for (guint i = 0; i < nearest->len && !link.from; i++)
        try_link(analysis, nearest->pdata[i], access, false, &link);
    return link;
}

/* Adds an access that is linked to a member, if there is one. */
static struct link grow(struct analysis *analysis, GPtrArray *members, bool *is_taken)
{
    const struct access *first = members->pdata[0];
    FOR_EACH_ACCESS(access, analysis->nest->accesses) {
        if (access <= first || !has_same_matrix(access, first) || is_taken[access->number])
            continue;
        const struct link link = join(analysis, members, access);
        if (link.from) {
            is_taken[access->number] = true;
            g_ptr_array_add(members, access);
            return link;
        }
    }
    return (struct link){ 0 };
}

static json_t *gather(struct analysis *analysis, const struct access *first, bool *is_taken)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    g_ptr_array_add(members, (void *)first);
    json_auto_t *links = json_array();
    json_auto_t *texts = json_pack("[o]", aicpu_json_text(first->text));
    bool is_temporal = false;
    bool is_spatial = false;
    const json_t *farthest = NULL;
    for (struct link link; (link = grow(analysis, members, is_taken)).from;) {
        const struct access *access = members->pdata[members->len - 1];
        json_array_append_new(texts, aicpu_json_text(access->text));
        json_t *described = describe_link(analysis, &link);
        json_array_append_new(links, described);
        is_temporal |= link.is_temporal;
        is_spatial |= !link.is_temporal || are_neighbours(analysis, link.from, link.to);
        if (!farthest || json_number_value(json_object_get(described, "iterations")) >
                             json_number_value(json_object_get(farthest, "iterations")))
            farthest = described;
    }
    return !farthest
               ? NULL
               : json_pack("{so sO sb sb sO sO}", "array", aicpu_json_text(first->lvalue.name),
                           "accesses", texts, "temporal", is_temporal, "spatial", is_spatial,
                           "distance", json_object_get(farthest, "distance"), "links", links);
}

json_t *groups_find(struct analysis *analysis)
{
    json_t *groups = json_array();
    bool is_taken[MAX_ACCESSES] = { false };
    FOR_EACH_ACCESS(access, analysis->nest->accesses) {
        json_t *group =
            access->number < 0 || is_taken[access->number] || !sets_within_budget(&analysis->sets)
                ? NULL
                : gather(analysis, access, is_taken);
        if (group)
            json_array_append_new(groups, group);
    }
    return groups;
}
