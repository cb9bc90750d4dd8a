/* sizes.c: chooses a plausible value for each symbol, because the estimates need numbers. The exact
 * results do not use these values. */
#include <math.h>

#include "reuse/analysis/analysis.h"

#define LENGTH 1000
#define WINDOW 10

/* An array with this many dimensions is assumed to have shorter sides. */
#define MANY_SIDES 4
#define SIDE 100

/* Bits for the symbols that lengthen some loop, and for those that shorten one. */
static void sort_symbols(const struct nest *nest, const struct polynomial *sum, int sign,
                         uint64_t sorts[2])
{
    for (unsigned i = 0; i < sum->count; i++) {
        const int effect = sum->terms[i].coefficient > 0 ? sign : -sign;
        for (monomial rest = monomial_symbols(sum->terms[i].product); rest; rest >>= 8) {
            const struct symbol *symbol = &nest->symbols[monomial_symbol(rest)];
            const uint64_t bit = UINT64_C(1) << monomial_symbol(rest);
            if (!(sorts[effect < 0] & bit))
                sort_symbols(nest, &symbol->dividend, effect, sorts);
            sorts[effect < 0] |= bit;
        }
    }
}

/* A bound is no larger than an array that its counter walks along. */
static double longest(const struct nest *nest, unsigned symbol, double length)
{
    loop_set bounded = 0;
    for (guint i = 0; i < nest->conditions->len; i++) {
        const struct polynomial *slack = &nest_condition(nest, (int)i)->slack;
        bounded |= polynomial_symbols(slack) >> symbol & 1 ? polynomial_counters(slack) : 0;
    }
    FOR_EACH_ACCESS(access, nest->accesses) {
        for (unsigned i = 0; i < access->lvalue.rank; i++) {
            const struct dimension *dimension = &access->lvalue.dimensions[i];
            if (dimension->declared && polynomial_counters(&dimension->index) & bounded)
                length = MIN(length, (double)dimension->declared);
        }
    }
    return length;
}

/* What lengthens a loop or a row is large. What only shortens a loop, or only shifts a subscript,
 * is a start. What does both, such as the k of i < n - k and j < k, is a window. */
void sizes_choose(struct nest *nest, const struct aicpu_reuse_model *model)
{
    uint64_t sorts[2] = { 0, 0 };
    for (unsigned i = 0; i < nest->loop_count; i++) {
        const struct loop *loop = &nest->loops[i];
        for (const struct condition *condition = nest_condition(nest, loop->condition);
             condition && polynomial_counters(&condition->slack) >> i & 1;
             condition = nest_condition(nest, condition->earlier))
            sort_symbols(nest, &condition->slack, 1, sorts);
    }
    const int sides = __builtin_popcountll(sorts[0] & ~sorts[1]);
    FOR_EACH_ACCESS(access, nest->accesses) {
        for (unsigned i = 0; i < access->lvalue.rank; i++) {
            const struct polynomial *index = &access->lvalue.dimensions[i].index;
            for (unsigned j = 0; j < index->count; j++) {
                const struct polynomial scaled = polynomial_of(
                    monomial_counter(index->terms[j].product) >= 0, index->terms[j].product);
                sort_symbols(nest, &scaled, 1, sorts);
            }
        }
    }
    for (unsigned i = 0; i < nest->symbol_count; i++) {
        struct symbol *symbol = &nest->symbols[i];
        const gint64 *given = g_hash_table_lookup(model->sizes, symbol->name);
        symbol->size = given                  ? (double)*given
                       : !(sorts[0] >> i & 1) ? 0
                       : sorts[1] >> i & 1    ? WINDOW
                                           : longest(nest, i, sides < MANY_SIDES ? LENGTH : SIDE);
        if (!symbol->divisor)
            continue;
        double dividend = 0;
        for (unsigned j = 0; j < symbol->dividend.count; j++)
            dividend += (double)symbol->dividend.terms[j].coefficient *
                        nest_size_of(nest, symbol->dividend.terms[j].product);
        symbol->size = trunc(dividend / (double)symbol->divisor);
    }
}
