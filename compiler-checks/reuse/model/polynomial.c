#include "reuse/model/polynomial.h"

#include <string.h>

/* Leaves room to scale by an element's size, and is exact as a double. */
#define MAX_COEFFICIENT (INT64_C(1) << 44)

static bool monomial_multiply(monomial a, monomial b, monomial *product)
{
    *product = 0;
    for (unsigned shift = 0; a || b; shift += 8) {
        if (shift == 64)
            return false;
        monomial *least = !b || (a && (a & 0xFF) <= (b & 0xFF)) ? &a : &b;
        *product |= (*least & 0xFF) << shift;
        *least >>= 8;
    }
    return true;
}

bool monomial_divide(monomial dividend, monomial divisor, monomial *quotient)
{
    *quotient = 0;
    for (unsigned shift = 0; dividend; dividend >>= 8) {
        if ((dividend & 0xFF) == (divisor & 0xFF)) {
            divisor >>= 8;
        } else {
            *quotient |= (dividend & 0xFF) << shift;
            shift += 8;
        }
    }
    return !divisor;
}

static void add_term(struct polynomial *sum, int64_t times, struct term term)
{
    unsigned at = 0;
    while (at < sum->count && sum->terms[at].product < term.product)
        at++;
    struct term *lvalue = sum->terms + at;
    const bool is_there = at < sum->count && lvalue->product == term.product;
    if (__builtin_mul_overflow(times, term.coefficient, &term.coefficient) ||
        term.coefficient > MAX_COEFFICIENT || term.coefficient < -MAX_COEFFICIENT ||
        (!is_there && sum->count == MAX_TERMS)) {
        sum->is_broken = true;
    } else if (is_there) {
        if (!(lvalue->coefficient += term.coefficient))
            memmove(lvalue, lvalue + 1, (--sum->count - at) * sizeof term);
    } else if (term.coefficient) {
        memmove(lvalue + 1, lvalue, (sum->count++ - at) * sizeof term);
        *lvalue = term;
    }
}

struct polynomial polynomial_of(int64_t coefficient, monomial product)
{
    struct polynomial sum = { 0 };
    add_term(&sum, 1, (struct term){ product, coefficient });
    return sum;
}

struct polynomial polynomial_add(struct polynomial a, int64_t times, struct polynomial b)
{
    a.is_broken |= b.is_broken;
    for (unsigned i = 0; i < b.count; i++)
        add_term(&a, times, b.terms[i]);
    return a;
}

struct polynomial polynomial_multiply(struct polynomial a, struct polynomial b)
{
    struct polynomial sum = { .is_broken = a.is_broken || b.is_broken };
    for (unsigned i = 0; i < a.count * b.count; i++) {
        const struct term *left = &a.terms[i / b.count];
        struct term term = b.terms[i % b.count];
        sum.is_broken |= !monomial_multiply(left->product, term.product, &term.product);
        add_term(&sum, left->coefficient, term);
    }
    return sum;
}

int64_t polynomial_coefficient(const struct polynomial *sum, monomial product)
{
    for (unsigned i = 0; i < sum->count; i++)
        if (sum->terms[i].product == product)
            return sum->terms[i].coefficient;
    return 0;
}

bool polynomial_equal(const struct polynomial *a, const struct polynomial *b)
{
    return a->count == b->count && memcmp(a->terms, b->terms, a->count * sizeof *a->terms) == 0;
}

bool polynomial_is_constant(const struct polynomial *sum)
{
    return !sum->is_broken && (!sum->count || (sum->count == 1 && !sum->terms[0].product));
}

uint32_t polynomial_counters(const struct polynomial *sum)
{
    uint32_t loops = 0;
    for (unsigned i = 0; i < sum->count; i++)
        for (monomial rest = sum->terms[i].product; monomial_counter(rest) >= 0; rest >>= 8)
            loops |= 1U << monomial_counter(rest);
    return loops;
}

uint64_t polynomial_symbols(const struct polynomial *sum)
{
    uint64_t symbols = 0;
    for (unsigned i = 0; i < sum->count; i++)
        for (monomial rest = sum->terms[i].product; rest; rest >>= 8)
            symbols |= monomial_counter(rest) < 0 ? UINT64_C(1) << monomial_symbol(rest) : 0;
    return symbols;
}

struct polynomial polynomial_offset(const struct polynomial *sum)
{
    struct polynomial offset = { 0 };
    for (unsigned i = 0; i < sum->count; i++)
        if (monomial_counter(sum->terms[i].product) < 0)
            offset.terms[offset.count++] = sum->terms[i];
    return offset;
}

bool polynomial_is_affine(const struct polynomial *sum, bool may_scale)
{
    for (unsigned i = 0; i < sum->count; i++) {
        const monomial product = sum->terms[i].product;
        if (monomial_counter(product) >= 0 && product >> 8 &&
            (!may_scale || monomial_counter(product >> 8) >= 0))
            return false;
    }
    return !sum->is_broken;
}
