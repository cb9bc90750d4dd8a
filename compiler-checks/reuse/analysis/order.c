/* order.c: searches for the legal order of loops that loads the fewest cache lines.
 *
 * It tries every permutation of each chain, which is a run of loops that each have exactly one
 * inner loop. The band is the part of a chain from the first loop that moves to the last. Only the
 * band must be perfectly nested: a statement between two of its loops is split off into a nest of
 * its own, before or after the band.
 */
#include <string.h>

#include "reuse/analysis/analysis.h"

/* A smaller gain is within the model's error. */
#define WORTH_A_CHANGE 1.25
#define NO_WORSE 1.05
/* A jump to a line that is in the cache only costs the vector code that it prevents. */
#define JUMPS_TO_A_LINE 8
#define FOR_REORDERING_A_SUM 1.15

struct band {
    unsigned first, last;
};

struct search {
    struct analysis *analysis;
    struct traffic *traffic;
    const GArray *expanded; /* accumulators that count as arrays, or NULL */
    GHashTable *obstacles;  /* by band, level and loop */
    struct band chain;
    struct order order;
    struct choice start, best, equal, forbidden;
};

static double cost_of(const struct choice *choice)
{
    const bool reorders =
        choice->obstacle && choice->obstacle->from->reduction && choice->obstacle->to->reduction;
    return (choice->estimate.lines + choice->estimate.jumps / JUMPS_TO_A_LINE) *
           (reorders ? FOR_REORDERING_A_SUM : 1);
}

/* Of orders that cost about the same, the one that follows the arrays' layout wins. */
static bool beats(const struct choice *choice, const struct choice *other)
{
    return choice->estimate.disorder < other->estimate.disorder
               ? cost_of(choice) <= cost_of(other) * NO_WORSE
               : cost_of(choice) * NO_WORSE < cost_of(other);
}

static bool is_in(const struct nest *nest, const struct access *access, unsigned loop)
{
    return nest_around(nest, access) >> loop & 1;
}

/* 0 within the band, and otherwise in the order in which the split-off nests run. */
static int part_of(const struct nest *nest, struct band band, const struct access *access)
{
    if (is_in(nest, access, band.last))
        return 0;
    FOR_EACH_ACCESS(other, nest->accesses)
        if (other < access && is_in(nest, other, access->loop + 1))
            return (int)(band.last - access->loop);
    return -(int)(band.last - access->loop);
}

/* One lvalue may be seen both as signed and as unsigned, which compare differently. */
static bool is_free(const struct dependence *dependence)
{
    const struct access *from = dependence->from;
    return from->reduction && from->reduction == dependence->to->reduction &&
           from->type == dependence->to->type;
}

static bool forbids(const struct dependence *obstacle)
{
    return obstacle && !is_free(obstacle);
}

static const struct dependence *worse(const struct dependence *a, const struct dependence *b)
{
    return forbids(a) || !b || (is_free(b) && b->from->is_integer) ? a : b;
}

static bool is_expanded(const struct search *search, const struct access *access)
{
    for (guint i = 0; search->expanded && i < search->expanded->len; i++)
        if (g_array_index(search->expanded, struct accumulator, i).start->lvalue.base ==
            access->lvalue.base)
            return true;
    return false;
}

/* A variable of one iteration of a loop in the band would have to become an array. */
static bool needs_an_array(const struct search *search, struct band band,
                           const struct dependence *dependence, int from, int to)
{
    const struct loop *loops = search->analysis->nest->loops;
    const unsigned depth = dependence->from->lvalue.private_depth;
    return depth > loops[band.first].depth && depth <= loops[band.last].depth &&
           (from != to || !from) && !is_expanded(search, dependence->from);
}

static bool stays_in(const struct dependence *dependence, unsigned level)
{
    g_autoptr(isl_set) staying = isl_set_copy(dependence->distances);
    FOR_EACH_LOOP(outer, level)
        staying = isl_set_fix_si(staying, isl_dim_set, outer, 0);
    return isl_set_is_empty(staying) != isl_bool_true;
}

/* Returns a dependence that prevents putting the loop at `depth` directly inside those of `level`.
 * With MAX_DEPTH, returns one that prevents splitting statements off the band. */
static const struct dependence *find_obstacle(struct search *search, struct band band,
                                              unsigned level, unsigned depth)
{
    const struct nest *nest = search->analysis->nest;
    void *key = GUINT_TO_POINTER(band.first << 24 | band.last << 16 | level << 8 | depth);
    void *known;
    if (g_hash_table_lookup_extended(search->obstacles, key, NULL, &known))
        return known;
    const struct dependence *obstacle = NULL;
    const GArray *dependences = search->analysis->dependences;
    for (guint i = 0;
         i < dependences->len && !forbids(obstacle) && sets_within_budget(&search->analysis->sets);
         i++) {
        const struct dependence *dependence = &g_array_index(dependences, struct dependence, i);
        if (!is_in(nest, dependence->from, band.first) || !is_in(nest, dependence->to, band.first))
            continue;
        const int from = part_of(nest, band, dependence->from);
        const int to = part_of(nest, band, dependence->to);
        if (depth < MAX_DEPTH
                ? !from && !to && dependence_reverses(dependence, level, depth)
                : (from > to && stays_in(dependence, level)) ||
                      (!is_free(dependence) && needs_an_array(search, band, dependence, from, to)))
            obstacle = worse(obstacle, dependence);
    }
    g_hash_table_insert(search->obstacles, key, (void *)obstacle);
    return obstacle;
}

/* Empty where nothing moves. */
static struct band band_of(const struct order *order, struct band chain)
{
    while (chain.first < chain.last && order->loops[chain.first] == chain.first)
        chain.first++;
    while (chain.last > chain.first && order->loops[chain.last] == chain.last)
        chain.last--;
    return chain;
}

static const struct dependence *find_order_obstacle(struct search *search)
{
    const struct loop *loops = search->analysis->nest->loops;
    const struct band band = band_of(&search->order, search->chain);
    unsigned level = (1U << loops[band.first].depth) - 1;
    const struct dependence *obstacle = find_obstacle(search, band, level, MAX_DEPTH);
    for (unsigned i = band.first; i <= band.last && !forbids(obstacle); i++) {
        const unsigned depth = loops[search->order.loops[i]].depth;
        obstacle = worse(obstacle, find_obstacle(search, band, level, depth));
        level |= 1U << depth;
    }
    return obstacle;
}

static bool hoists_any(const struct analysis *analysis, const struct order *order)
{
    FOR_EACH_ACCESS(access, analysis->nest->accesses)
        if (order_hoists(analysis, order, access))
            return true;
    return false;
}

/* Of equal orders the first stays, which is the nearest to the written one. */
static void evaluate_order(struct search *search)
{
    struct choice choice = { true, search->order, traffic_estimate(search->traffic, &search->order),
                             NULL };
    const double cost = cost_of(&choice);
    const double start = cost_of(&search->start);
    const bool is_better = cost * WORTH_A_CHANGE < start && beats(&choice, &search->best);
    const bool is_equal = !search->equal.exists && cost <= start * NO_WORSE &&
                          hoists_any(search->analysis, &choice.order);
    if ((!is_better && !is_equal) ||
        choice.estimate.lines > search->start.estimate.lines * NO_WORSE)
        return;
    choice.obstacle = worse(search->start.obstacle, find_order_obstacle(search));
    if (forbids(choice.obstacle)) {
        if (is_better && (!search->forbidden.exists || beats(&choice, &search->forbidden)))
            search->forbidden = choice;
    } else if (is_better && beats(&choice, &search->best)) {
        search->best = choice;
    } else if (is_equal && !choice.obstacle) {
        search->equal = choice;
    }
}

static void permute(struct search *search, unsigned position)
{
    uint8_t *loops = search->order.loops;
    if (position == search->chain.last) {
        const struct band band = band_of(&search->order, search->chain);
        if (band.first < band.last && sets_within_budget(&search->analysis->sets))
            evaluate_order(search);
        return;
    }
    const struct order before = search->order;
    for (unsigned i = position; i <= search->chain.last; i++) {
        loops[position] = before.loops[i];
        memcpy(loops + position + 1, before.loops + position, i - position);
        permute(search, position + 1);
        search->order = before;
    }
}

static struct band chain_from(const struct nest *nest, unsigned first)
{
    struct band chain = { first, first };
    for (;; chain.last++) {
        unsigned inner = 0;
        for (unsigned i = 0; i < nest->loop_count; i++)
            inner += nest->loops[i].parent == (int)chain.last;
        if (inner != 1 || nest->loops[chain.last + 1].is_conditional)
            return chain;
    }
}

static struct search search_orders(struct analysis *analysis, struct traffic *traffic,
                                   const GArray *expanded)
{
    g_autoptr(GHashTable) obstacles = g_hash_table_new(NULL, NULL);
    struct search search = { analysis, traffic, expanded, obstacles,
                             .best = analysis->orders.written };
    for (unsigned first = 0; first < analysis->nest->loop_count; first = search.chain.last + 1) {
        search.chain = chain_from(analysis->nest, first);
        search.start = search.best;
        search.order = search.best.order;
        permute(&search, first);
    }
    return search;
}

/* The element that a scalar goes to in the end, if it starts in a loop and is updated in an inner
 * one. */
static const struct access *find_target(const struct nest *nest, const struct access *start)
{
    bool is_updated = false;
    bool is_used = false;
    FOR_EACH_ACCESS(access, nest->accesses) {
        const bool is_same = access->lvalue.base == start->lvalue.base;
        if (is_same && access < start)
            return NULL;
        is_updated |= is_same && access->is_write && access->loop != start->loop;
        is_used |= is_same && is_updated && !access->is_write && access->loop == start->loop;
        if (is_used && access->is_write && access->number >= 0 && access->loop == start->loop)
            return access;
    }
    return NULL;
}

/* Searches again, with each accumulator moving as its target does. */
static void undo_promotion(struct analysis *analysis)
{
    const struct nest *nest = analysis->nest;
    struct orders *orders = &analysis->orders;
    g_autoptr(GArray) accesses = g_array_copy(nest->accesses);
    FOR_EACH_ACCESS(start, nest->accesses) {
        const bool is_candidate =
            start->number < 0 && start->is_assignment && start->lvalue.private_depth;
        const struct accumulator accumulator = { start,
                                                 is_candidate ? find_target(nest, start) : NULL };
        if (!accumulator.target)
            continue;
        g_array_append_val(orders->accumulators, accumulator);
        FOR_EACH_ACCESS(access, accesses) {
            if (access->lvalue.base == start->lvalue.base ||
                lvalue_equal(&access->lvalue, &accumulator.target->lvalue)) {
                access->lvalue = accumulator.target->lvalue;
                access->number = access->loop == start->loop ? -1 : 0;
            }
        }
    }
    if (!orders->accumulators->len)
        return;
    struct traffic *traffic = traffic_new(&analysis->sets, accesses, analysis->model);
    const struct search search = search_orders(analysis, traffic, orders->accumulators);
    traffic_free(traffic);
    if (cost_of(&search.best) * WORTH_A_CHANGE < cost_of(&orders->best))
        orders->unblocked = search.best;
    else if (!orders->equal.exists && !order_differs(&orders->best.order, &orders->written.order))
        orders->unblocked = search.equal;
}

void orders_choose(struct analysis *analysis)
{
    struct orders *orders = &analysis->orders;
    orders->written.exists = true;
    for (uint8_t i = 0; i < MAX_LOOPS; i++)
        orders->written.order.loops[i] = i;
    orders->written.estimate = traffic_estimate(analysis->traffic, &orders->written.order);
    const struct search search = search_orders(analysis, analysis->traffic, NULL);
    orders->best = search.best;
    if (!order_differs(&orders->best.order, &orders->written.order))
        orders->equal = search.equal;
    if (cost_of(&search.forbidden) * WORTH_A_CHANGE < cost_of(&search.best))
        orders->forbidden = search.forbidden;
    undo_promotion(analysis);
}

bool order_differs(const struct order *a, const struct order *b)
{
    return memcmp(a, b, sizeof *a) != 0;
}

bool order_splits(const struct nest *nest, const struct order *order, const struct access *access)
{
    for (struct band chain = chain_from(nest, 0);; chain = chain_from(nest, chain.last + 1)) {
        const struct band band = band_of(order, chain);
        if (access->loop <= chain.last)
            return access->loop >= band.first && access->loop < band.last;
    }
}

unsigned order_innermost(const struct nest *nest, const struct order *order,
                         const struct access *access)
{
    return order_splits(nest, order, access) ? access->loop : order->loops[access->loop];
}

bool order_hoists(const struct analysis *analysis, const struct order *order,
                  const struct access *access)
{
    const struct nest *nest = analysis->nest;
    const loop_set moving = lvalue_counters(&access->lvalue);
    const unsigned innermost = order_innermost(nest, order, access);
    if (access->is_write || access->number < 0 || access->is_conditional ||
        access->lvalue.private_depth || moving >> innermost & 1 || !(moving >> access->loop & 1))
        return false;
    if (nest_coupled(nest, 1U << innermost))
        return false;
    /* No write may reach its element during one run of that loop. */
    const unsigned others =
        ((2U << nest->loops[access->loop].depth) - 1) & ~(1U << nest->loops[innermost].depth);
    for (guint i = 0; i < analysis->dependences->len; i++) {
        const struct dependence *dependence =
            &g_array_index(analysis->dependences, struct dependence, i);
        if ((dependence->from == access || dependence->to == access) &&
            dependence->depth > nest->loops[access->loop].depth && stays_in(dependence, others))
            return false;
    }
    return true;
}
