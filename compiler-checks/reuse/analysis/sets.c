#include "reuse/analysis/sets.h"

#include <isl/aff.h>
#include <isl/ilp.h>
#include <isl/options.h>
#include <isl/space.h>
#include <isl/val.h>
#include <math.h>
#include <pthread.h>

#define BUDGET 600000 /* microseconds of CPU time */

/* A space, and where in it a nest's counters and symbols are. */
struct frame {
    const struct sets *sets;
    unsigned dimensions;
    unsigned counters;
    bool at_sizes;
};

static gint64 time_spent(const struct sets *sets)
{
    struct timespec time;
    clock_gettime(sets->clock, &time);
    return time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000 - sets->began;
}

/* One call of isl's can take for ever, and its operations differ too much in cost to be counted. */
static void *enforce_budget(void *data)
{
    const struct sets *sets = data;
    for (gint64 left; (left = BUDGET - time_spent(sets)) > 0;)
        if (g_async_queue_timeout_pop(sets->finished, (guint64)left))
            return NULL;
    isl_ctx_abort(sets->ctx);
    return NULL;
}

void sets_init(struct sets *sets, struct nest *nest)
{
    *sets = (struct sets){ nest, isl_ctx_alloc(), g_array_new(false, false, sizeof(monomial)),
                           .finished = g_async_queue_new() };
    isl_options_set_on_error(sets->ctx, ISL_ON_ERROR_CONTINUE);
    pthread_getcpuclockid(pthread_self(), &sets->clock);
    sets->began = time_spent(sets);
    sets->budget_thread = g_thread_new("budget", enforce_budget, sets);
    sets_update(sets);
}

void sets_clear(struct sets *sets)
{
    g_async_queue_push(sets->finished, sets);
    g_thread_join(sets->budget_thread);
    g_async_queue_unref(sets->finished);
    isl_ctx_free(sets->ctx);
    g_array_unref(sets->products);
}

bool sets_within_budget(struct sets *sets)
{
    if (isl_ctx_aborted(sets->ctx) || isl_ctx_last_error(sets->ctx) != isl_error_none)
        nest_skip(sets->nest, TOO_COSTLY);
    return !sets->nest->skipped;
}

static guint find_product(const struct sets *sets, monomial product)
{
    guint i = 0;
    while (i < sets->products->len && g_array_index(sets->products, monomial, i) != product)
        i++;
    return i;
}

static void list_products(struct sets *sets, struct polynomial sum)
{
    for (unsigned i = 0; i < sum.count; i++) {
        const monomial product = monomial_symbols(sum.terms[i].product);
        if (product && find_product(sets, product) == sets->products->len)
            g_array_append_val(sets->products, product);
    }
}

void sets_update(struct sets *sets)
{
    const struct nest *nest = sets->nest;
    g_array_set_size(sets->products, 0);
    for (guint i = 0; i < nest->conditions->len; i++)
        list_products(sets, nest_condition(nest, (int)i)->slack);
    FOR_EACH_ACCESS(access, nest->accesses) {
        for (unsigned i = 0; i < access->lvalue.rank; i++) {
            list_products(sets, access->lvalue.dimensions[i].index);
            list_products(sets, polynomial_of(1, access->lvalue.dimensions[i].length.product));
        }
    }
    for (unsigned i = 0; i < nest->loop_count; i++)
        list_products(sets, nest->loops[i].first);
    for (unsigned i = 0; i < nest->symbol_count; i++) {
        list_products(sets, nest->symbols[i].dividend);
        list_products(sets, polynomial_of(nest->symbols[i].divisor, monomial_of_symbol(i)));
    }
}

static struct frame frame_of(const struct sets *sets, unsigned others, bool at_sizes)
{
    return (struct frame){ sets, others + (at_sizes ? 0 : sets->products->len), 0, at_sizes };
}

static isl_val *number(const struct frame *frame, int64_t value)
{
    return isl_val_int_from_si(frame->sets->ctx, value);
}

static isl_aff *affine(const struct frame *frame, struct polynomial sum)
{
    const struct sets *sets = frame->sets;
    isl_aff *result =
        isl_aff_zero_on_domain_space(isl_space_set_alloc(sets->ctx, 0, frame->dimensions));
    for (unsigned i = 0; i < sum.count; i++) {
        const struct term term = sum.terms[i];
        const int loop = monomial_counter(term.product);
        if (loop < 0 && (!term.product || frame->at_sizes)) {
            const double size = CLAMP(nest_size_of(sets->nest, term.product), -1e18, 1e18);
            result = isl_aff_add_constant_val(
                result, isl_val_mul(number(frame, term.coefficient), number(frame, (int64_t)size)));
            continue;
        }
        const unsigned position = loop >= 0
                                      ? frame->counters + sets->nest->loops[loop].depth
                                      : frame->dimensions - 1 - find_product(sets, term.product);
        result = isl_aff_add_coefficient_val(result, isl_dim_in, (int)position,
                                             number(frame, term.coefficient));
    }
    return result;
}

static isl_set *require(isl_set *set, isl_aff *value, bool is_zero)
{
    return isl_set_intersect(
        set,
        isl_set_from_basic_set(
            is_zero ? isl_aff_zero_basic_set(value)
                    : isl_aff_le_basic_set(
                          isl_aff_zero_on_domain_space(isl_aff_get_domain_space(value)), value)));
}

static isl_set *everything(const struct frame *frame)
{
    const struct nest *nest = frame->sets->nest;
    isl_set *set = isl_set_universe(isl_space_set_alloc(frame->sets->ctx, 0, frame->dimensions));
    for (unsigned i = 0; i < nest->symbol_count && !frame->at_sizes; i++) {
        const struct symbol *symbol = &nest->symbols[i];
        if (!symbol->divisor)
            continue;
        isl_pw_aff *value = isl_pw_aff_from_aff(affine(frame, symbol->dividend));
        if (symbol->divisor > 1)
            value = isl_pw_aff_tdiv_q(
                value, isl_pw_aff_from_aff(affine(frame, polynomial_of(symbol->divisor, 0))));
        set = isl_set_intersect(
            set, isl_pw_aff_eq_set(value, isl_pw_aff_from_aff(affine(
                                              frame, polynomial_of(1, monomial_of_symbol(i))))));
    }
    return set;
}

/* Estimates do without the steps, which only thin a range out. */
static isl_set *restrict_to(isl_set *set, const struct frame *frame, unsigned innermost, int index)
{
    const struct nest *nest = frame->sets->nest;
    for (const struct condition *condition = nest_condition(nest, index); condition;
         condition = nest_condition(nest, condition->earlier))
        set = require(set, affine(frame, condition->slack), false);
    FOR_EACH_LOOP(i, frame->at_sizes ? 0 : nest->loops[innermost].around) {
        const struct loop *loop = &nest->loops[i];
        if (ABS(loop->step) == 1)
            continue;
        isl_aff *gone = affine(
            frame, polynomial_add(polynomial_of(1, monomial_of_counter(i)), -1, loop->first));
        set = require(set, isl_aff_mod_val(gone, number(frame, ABS(loop->step))), true);
    }
    return set;
}

isl_set *sets_iterations(const struct sets *sets, unsigned loop, int condition, bool at_sizes)
{
    const struct frame frame = frame_of(sets, sets->nest->loops[loop].depth + 1, at_sizes);
    return restrict_to(everything(&frame), &frame, loop, condition);
}

/* Takes the objective. It goes piece by piece, as isl 0.25 gives 0 for an empty piece of a union.
 */
static double maximise(isl_set *set, isl_aff *objective)
{
    double most = NAN;
    isl_basic_set_list *pieces = isl_set_get_basic_set_list(set);
    for (int i = 0; i < isl_basic_set_list_size(pieces); i++) {
        isl_basic_set *piece = isl_basic_set_list_get_at(pieces, i);
        isl_val *bound = isl_basic_set_max_val(piece, objective);
        if (isl_val_is_nan(bound) == isl_bool_false &&
            isl_basic_set_is_empty(piece) == isl_bool_false)
            most = fmax(most,
                        isl_val_is_rat(bound) == isl_bool_true ? isl_val_get_d(bound) : INFINITY);
        isl_val_free(bound);
        isl_basic_set_free(piece);
    }
    isl_basic_set_list_free(pieces);
    isl_aff_free(objective);
    return most;
}

static isl_aff *coordinate(isl_set *set, unsigned dimension)
{
    return isl_aff_var_on_domain(isl_local_space_from_space(isl_set_get_space(set)), isl_dim_set,
                                 dimension);
}

double sets_least(isl_set *set, unsigned dimension)
{
    return -maximise(set, isl_aff_neg(coordinate(set, dimension)));
}

double sets_most(isl_set *set, unsigned dimension)
{
    return maximise(set, coordinate(set, dimension));
}

double sets_least_value(const struct sets *sets, const struct access *access,
                        struct polynomial value, bool at_sizes)
{
    const struct frame frame = frame_of(sets, sets->nest->loops[access->loop].depth + 1, at_sizes);
    g_autoptr(isl_set) iterations =
        sets_iterations(sets, access->loop, access->condition, at_sizes);
    return -maximise(iterations, isl_aff_neg(affine(&frame, value)));
}

bool sets_exist(isl_set *set)
{
    return isl_set_is_empty(set) == isl_bool_false;
}

static isl_aff *difference(const struct frame frames[2], struct polynomial a, struct polynomial b)
{
    return isl_aff_sub(affine(&frames[1], b), affine(&frames[0], a));
}

/* The dimensions are the distances, a's counters, b's counters, and the symbols. */
isl_set *sets_distances(const struct sets *sets, const struct access *a, const struct access *b,
                        int64_t slack)
{
    const struct nest *nest = sets->nest;
    const loop_set common = nest_around(nest, a) & nest_around(nest, b);
    const unsigned shared = loop_set_count(common);
    const unsigned first_depth = loop_set_count(nest_around(nest, a));
    struct frame frames[2];
    frames[0] = frames[1] =
        frame_of(sets, shared + first_depth + loop_set_count(nest_around(nest, b)), false);
    frames[0].counters = shared;
    frames[1].counters = shared + first_depth;

    isl_set *set = everything(frames);
    const unsigned rank = MIN(a->lvalue.rank, b->lvalue.rank);
    for (unsigned i = 0; i < rank; i++) {
        isl_aff *gap =
            difference(frames, a->lvalue.dimensions[i].index, b->lvalue.dimensions[i].index);
        if (slack && i + 1 == rank) {
            set = require(set, isl_aff_add_constant_val(isl_aff_copy(gap), number(frames, slack)),
                          false);
            set = require(set, isl_aff_add_constant_val(isl_aff_neg(gap), number(frames, slack)),
                          false);
        } else {
            set = require(set, gap, true);
        }
    }
    FOR_EACH_LOOP(i, common) {
        const struct loop *loop = &nest->loops[i];
        const struct polynomial time =
            polynomial_of(loop->step > 0 ? 1 : -1, monomial_of_counter(i));
        set = require(set,
                      isl_aff_add_coefficient_si(difference(frames, time, time), isl_dim_in,
                                                 (int)loop->depth, -1),
                      true);
        if (loop->depth < a->lvalue.private_depth)
            set = isl_set_fix_si(set, isl_dim_set, loop->depth, 0);
    }
    set = restrict_to(set, &frames[0], a->loop, a->condition);
    set = restrict_to(set, &frames[1], b->loop, b->condition);
    return isl_set_project_out(set, isl_dim_set, shared, frames->dimensions - shared);
}

isl_set *sets_forward(isl_set *distances, bool may_stay)
{
    isl_set *forward = isl_set_empty(isl_set_get_space(distances));
    const isl_size depth = isl_set_dim(distances, isl_dim_set);
    for (unsigned i = 0; (isl_size)i < depth; i++) {
        forward = isl_set_union(forward,
                                isl_set_lower_bound_si(isl_set_copy(distances), isl_dim_set, i, 1));
        distances = isl_set_fix_si(distances, isl_dim_set, i, 0);
    }
    if (may_stay)
        return isl_set_union(forward, distances);
    isl_set_free(distances);
    return forward;
}
