/* delinearize.c: recovers the rows of an array that the code indexes as a flat one. The subscript i
 * * n + j is not affine, but [i][j] is, and the two mean the same as long as j stays within its
 * row. */
#include <math.h>
#include <string.h>

#include "reuse/analysis/analysis.h"

/* What the counters of one subscript are scaled by, in all accesses to an array: each is a multiple
 * of the next, and the last is one. */
struct scales {
    unsigned count;
    monomial products[MAX_DIMENSIONS];
    int64_t numbers[MAX_DIMENSIONS];
};

static bool shares(const struct access *access, const struct access *other, unsigned dimension)
{
    return other->lvalue.rank > dimension &&
           lvalue_overlap(&access->lvalue, &other->lvalue) == OVERLAP_NESTED;
}

static bool add_scale(struct scales *scales, monomial product)
{
    unsigned at = 0;
    monomial quotient;
    while (!monomial_divide(product, scales->products[at], &quotient))
        at++;
    if (!quotient)
        return true;
    if (scales->count == MAX_DIMENSIONS ||
        (at && !monomial_divide(scales->products[at - 1], product, &quotient)))
        return false;
    memmove(scales->products + at + 1, scales->products + at,
            (scales->count++ - at) * sizeof product);
    scales->products[at] = product;
    return true;
}

static unsigned part_for(const struct scales *scales, monomial product, monomial *quotient)
{
    unsigned part = 0;
    while (!monomial_divide(product, scales->products[part], quotient))
        part++;
    return part;
}

/* Rows of 3 * w, as in (y * w + x) * 3 + c: a scale takes the factor that all terms above it share.
 */
static void share_numbers(struct scales *scales, const struct polynomial *index)
{
    for (unsigned i = 0; i < index->count; i++) {
        monomial quotient;
        for (unsigned part = part_for(scales, index->terms[i].product, &quotient);
             part + 1 < scales->count; part++) {
            for (int64_t rest = ABS(index->terms[i].coefficient); rest;) {
                const int64_t next = scales->numbers[part] % rest;
                scales->numbers[part] = rest;
                rest = next;
            }
        }
    }
}

static void split(struct lvalue *lvalue, unsigned at, const struct scales *scales)
{
    struct dimension *parts = lvalue->dimensions + at;
    const struct dimension whole = *parts;
    memmove(parts + scales->count, parts + 1, (lvalue->rank - at - 1) * sizeof whole);
    lvalue->rank += scales->count - 1;
    for (unsigned i = 0; i < scales->count; i++) {
        parts[i] = (struct dimension){ .stride = i + 1 == scales->count ? whole.stride : 0 };
        if (!i)
            continue;
        monomial_divide(scales->products[i - 1], scales->products[i], &parts[i].length.product);
        parts[i].length.coefficient = MAX(scales->numbers[i - 1], 1) / MAX(scales->numbers[i], 1);
    }
    for (unsigned i = 0; i < whole.index.count; i++) {
        const struct term term = whole.index.terms[i];
        monomial quotient;
        const unsigned part = part_for(scales, term.product, &quotient);
        parts[part].index = polynomial_add(
            parts[part].index, 1,
            polynomial_of(term.coefficient / MAX(scales->numbers[part], 1), quotient));
    }
}

static void split_all(struct nest *nest, const struct access *access, unsigned at,
                      bool takes_numbers)
{
    struct scales scales = { .count = 1 };
    bool is_regular = true;
    FOR_EACH_ACCESS(other, nest->accesses) {
        const struct polynomial *index = &other->lvalue.dimensions[at].index;
        for (unsigned i = 0; shares(access, other, at) && i < index->count; i++)
            if (monomial_counter(index->terms[i].product) >= 0)
                is_regular &= add_scale(&scales, monomial_symbols(index->terms[i].product));
    }
    FOR_EACH_ACCESS(other, nest->accesses)
        if (takes_numbers && shares(access, other, at))
            share_numbers(&scales, &other->lvalue.dimensions[at].index);
    FOR_EACH_ACCESS(other, nest->accesses) {
        if (!is_regular || other->lvalue.rank + scales.count - 1 > MAX_DIMENSIONS)
            nest_skip(nest, "the strides of %s are not known to be multiples of one another",
                      access->lvalue.name);
        else if (shares(access, other, at))
            split(&other->lvalue, at, &scales);
    }
}

static struct polynomial row_of(const struct dimension *dimension)
{
    return polynomial_of(dimension->length.coefficient, dimension->length.product);
}

static struct polynomial space_after(const struct dimension *dimension)
{
    return polynomial_add(polynomial_add(row_of(dimension), -1, dimension->index), -1,
                          polynomial_of(1, 0));
}

static bool holds(const struct sets *sets, const struct access *access, struct polynomial slack,
                  bool at_sizes)
{
    return !slack.is_broken && !(sets_least_value(sets, access, slack, at_sizes) < 0);
}

static void carry(struct dimension *dimension, int rows)
{
    dimension->index = polynomial_add(dimension->index, -rows, row_of(dimension));
    dimension[-1].index = polynomial_add(dimension[-1].index, rows, polynomial_of(1, 0));
}

static uint64_t with_definitions(const struct nest *nest, uint64_t symbols)
{
    for (unsigned i = nest->symbol_count; i--;)
        symbols |= symbols >> i & 1 ? polynomial_symbols(&nest->symbols[i].dividend) : 0;
    return symbols;
}

/* Such as a leading dimension, of which nothing is known. */
static bool is_unrelated(const struct nest *nest, const struct dimension *dimension)
{
    uint64_t known = polynomial_symbols(&dimension->index);
    for (guint i = 0; i < nest->conditions->len; i++)
        known |= polynomial_symbols(&nest_condition(nest, (int)i)->slack);
    const struct polynomial length = row_of(dimension);
    return with_definitions(nest, polynomial_symbols(&length)) & ~with_definitions(nest, known);
}

/* The terms may have gone to the wrong side, as the n of i * n + (n - 1 - j) does. */
static bool fit(const struct sets *sets, const struct access *access, struct dimension *dimension,
                bool may_assume)
{
    static const int carries[] = { 0, -1, 1, -2, 2 };
    for (size_t i = 0; i < G_N_ELEMENTS(carries); i++) {
        carry(dimension, carries[i]);
        if (holds(sets, access, dimension->index, may_assume) &&
            (holds(sets, access, space_after(dimension), may_assume) ||
             (may_assume && !i && is_unrelated(sets->nest, dimension))))
            return true;
        carry(dimension, -carries[i]);
    }
    return false;
}

static void validate_dimension(struct sets *sets, const struct access *access,
                               struct dimension *dimension)
{
    struct nest *nest = sets->nest;
    if (!sets_within_budget(sets) || fit(sets, access, dimension, false))
        return;
    const bool is_plausible = fit(sets, access, dimension, true);
    const struct polynomial row = row_of(dimension);
    const char *length = nest_spell(nest, &row);
    const char *index = nest_spell(nest, &dimension->index);
    if (!is_plausible && sets_within_budget(sets))
        nest_skip(nest, "the subscript of %s is not affine: %s leaves its row of %s", access->text,
                  index, length);
    reuse_add_once(nest->assumes,
                   polynomial_is_constant(&dimension->index)
                       ? reuse_text("%s > %s", length, index)
                       : reuse_text("%s stays within a row of %s: 0 <= %s < %s", access->text,
                                    access->lvalue.name, index, length));
}

static void recover(struct sets *sets, bool takes_numbers)
{
    struct nest *nest = sets->nest;
    FOR_EACH_ACCESS(access, nest->accesses)
        for (unsigned i = 0; i < access->lvalue.rank && sets_within_budget(sets); i++)
            if (!polynomial_is_affine(&access->lvalue.dimensions[i].index, false))
                split_all(nest, access, i, takes_numbers);
    sets_update(sets);
    FOR_EACH_ACCESS(access, nest->accesses)
        for (unsigned i = access->lvalue.rank; i--;)
            if (access->lvalue.dimensions[i].length.coefficient)
                validate_dimension(sets, access, &access->lvalue.dimensions[i]);
}

static void start_over(struct nest *nest, const GArray *accesses, guint assumed)
{
    memcpy(nest->accesses->data, accesses->data, accesses->len * sizeof(struct access));
    g_ptr_array_set_size(nest->assumes, (gint)assumed);
    nest->skipped = NULL;
}

/* Plain rows give the matrix that people expect, so the others must assume less. */
void delinearize(struct sets *sets)
{
    struct nest *nest = sets->nest;
    g_autoptr(GArray) flat = g_array_copy(nest->accesses);
    const guint assumed = nest->assumes->len;
    recover(sets, false);
    const guint plain = nest->skipped ? G_MAXUINT : nest->assumes->len;
    if (plain == assumed || !flat->len)
        return;
    start_over(nest, flat, assumed);
    recover(sets, true);
    if (!nest->skipped && nest->assumes->len < plain)
        return;
    start_over(nest, flat, assumed);
    recover(sets, false);
}
