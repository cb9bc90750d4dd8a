/* polynomial.h: subscripts and bounds, as sums of products of loop counters and symbols. */
#ifndef AICPU_REUSE_MODEL_POLYNOMIAL_H
#define AICPU_REUSE_MODEL_POLYNOMIAL_H

#include <stdbool.h>
#include <stdint.h>

#define MAX_LOOPS 32
#define MAX_SYMBOLS 64
#define MAX_TERMS 12

/* A product of counters and symbols, with one factor in each byte. The factors are sorted with the
 * least in the lowest byte, so a counter comes before any symbol. The value 0 is the empty product,
 * 1. */
typedef uint64_t monomial;

static inline monomial monomial_of_counter(unsigned loop)
{
    return 1 + loop;
}

static inline monomial monomial_of_symbol(unsigned symbol)
{
    return 1 + MAX_LOOPS + symbol;
}

/* The loop of its first factor, or -1. */
static inline int monomial_counter(monomial product)
{
    return (product & 0xFF) <= MAX_LOOPS ? (int)(product & 0xFF) - 1 : -1;
}

/* The symbol of its first factor, which is no counter. */
static inline unsigned monomial_symbol(monomial product)
{
    return ((unsigned)(product & 0xFF) - 1 - MAX_LOOPS) % MAX_SYMBOLS;
}

/* Without its first counter. */
static inline monomial monomial_symbols(monomial product)
{
    return monomial_counter(product) < 0 ? product : product >> 8;
}

bool monomial_divide(monomial dividend, monomial divisor, monomial *quotient);

struct term {
    monomial product;
    int64_t coefficient;
};

/* A plain value. Its terms are in order, and none is 0. */
struct polynomial {
    unsigned count;
    bool is_broken; /* it overflowed; so does every result that is computed from it */
    struct term terms[MAX_TERMS];
};

struct polynomial polynomial_of(int64_t coefficient, monomial product);

/* a + times × b */
struct polynomial polynomial_add(struct polynomial a, int64_t times, struct polynomial b);
struct polynomial polynomial_multiply(struct polynomial a, struct polynomial b);

int64_t polynomial_coefficient(const struct polynomial *sum, monomial product);
bool polynomial_equal(const struct polynomial *a, const struct polynomial *b);
bool polynomial_is_constant(const struct polynomial *sum);

/* The counters, or the symbols, that the polynomial uses, with one bit for each. */
uint32_t polynomial_counters(const struct polynomial *sum);
uint64_t polynomial_symbols(const struct polynomial *sum);

/* Its terms that have no counter. */
struct polynomial polynomial_offset(const struct polynomial *sum);

/* Whether no term has two counters, and unless `may_scale`, none has a counter and a symbol. */
bool polynomial_is_affine(const struct polynomial *sum, bool may_scale);

#endif
