/* dependence.c: finds dependences, which are pairs of accesses to the same memory of which at least
 * one writes. */
#include "reuse/analysis/analysis.h"

static void clear(void *dependence)
{
    isl_set_free(((struct dependence *)dependence)->distances);
}

/* Takes ownership of the set. */
static void add(GArray *dependences, const struct access *from, const struct access *to,
                isl_set *distances)
{
    struct dependence dependence = { from, to, sets_forward(distances, from < to), .depth = 0 };
    if (!sets_exist(dependence.distances)) {
        clear(&dependence);
        return;
    }
    dependence.depth = (unsigned)isl_set_dim(dependence.distances, isl_dim_set);
    for (unsigned i = 0; i < dependence.depth; i++) {
        dependence.least[i] = sets_least(dependence.distances, i);
        dependence.most[i] = sets_most(dependence.distances, i);
    }
    g_array_append_val(dependences, dependence);
}

GArray *dependences_find(struct sets *sets)
{
    GArray *dependences = g_array_new(false, false, sizeof(struct dependence));
    g_array_set_clear_func(dependences, clear);
    FOR_EACH_ACCESS(a, sets->nest->accesses) {
        FOR_EACH_ACCESS(b, sets->nest->accesses) {
            if (b < a || !(a->is_write || b->is_write) ||
                lvalue_overlap(&a->lvalue, &b->lvalue) == OVERLAP_NONE || !sets_within_budget(sets))
                continue;
            isl_set *distances = sets_distances(sets, a, b, 0);
            add(dependences, a, b, isl_set_copy(distances));
            if (a != b)
                add(dependences, b, a, isl_set_neg(isl_set_copy(distances)));
            isl_set_free(distances);
        }
    }
    return dependences;
}

const char *dependence_kind(const struct dependence *dependence)
{
    return !dependence->from->is_write ? "WAR" : dependence->to->is_write ? "WAW" : "RAW";
}

bool dependence_reverses(const struct dependence *dependence, unsigned level, unsigned depth)
{
    if (dependence->least[depth] >= 0)
        return false;
    g_autoptr(isl_set) backward =
        isl_set_upper_bound_si(isl_set_copy(dependence->distances), isl_dim_set, depth, -1);
    FOR_EACH_LOOP(outer, level)
        backward = isl_set_fix_si(backward, isl_dim_set, outer, 0);
    return isl_set_is_empty(backward) != isl_bool_true;
}
