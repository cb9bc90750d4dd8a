/* oracle.h: the reductions, written to be obviously right. */
#ifndef TESTS_AICORE_REDUCE_ORACLE_H
#define TESTS_AICORE_REDUCE_ORACLE_H

#include <aicpu/aicore/reduce_abi.h>
#include <math.h>

#include "runtime/aicore/fixture/lanes.h"

#define SUM AICORE_REDUCE_SUM
#define LARGEST AICORE_REDUCE_MAX
#define SMALLEST AICORE_REDUCE_MIN

struct partial {
    bool exists; /* false if none of its lanes is enabled */
    long double value;
    size_t index;
};

static inline struct partial combine(enum aicore_reduction kind, enum aicore_dtype dtype,
                                     struct partial a, struct partial b)
{
    if (!a.exists || !b.exists)
        return a.exists ? a : b;
    if (kind == SUM)
        return (struct partial){ true, decode(dtype, encode(dtype, a.value + b.value)) };
    const bool is_better = kind == LARGEST ? b.value > a.value : b.value < a.value;
    return !isnan(a.value) && (is_better || isnan(b.value)) ? b : a;
}

/* Overwrites the values. */
static inline struct partial tree(enum aicore_reduction kind, enum aicore_dtype dtype,
                                  struct partial *values, size_t count)
{
    for (size_t step = 1; step < count; step *= 2)
        for (size_t i = 0; i + step < count; i += 2 * step)
            values[i] = combine(kind, dtype, values[i], values[i + step]);
    return values[0];
}

static inline void read_repeat(struct partial *values, const struct form *form, struct tensor from,
                               struct aicore_vector_operand operand, size_t repeat)
{
    for (size_t lane = 0; lane < form->per_repeat; lane++)
        values[lane] = (struct partial){ form_enables(form, repeat, lane),
                                         get(from, place_of_lane(operand, repeat, lane)), lane };
}

/* The type with which an index beside a value is read. */
static inline struct tensor as_indexes(struct tensor tensor)
{
    tensor.dtype = bits_of(tensor.dtype) == 16 ? U16 : bits_of(tensor.dtype) == 32 ? U32 : U64;
    return tensor;
}

#endif
