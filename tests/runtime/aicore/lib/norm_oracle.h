/* norm_oracle.h: what the tests of the softmax family and the norms share. */
#ifndef TESTS_AICORE_LIB_NORM_ORACLE_H
#define TESTS_AICORE_LIB_NORM_ORACLE_H

#include <math.h>
#include <string.h>

#include "runtime/aicore/fixture/calls.h"

/* Multiples of 1/64 around the center, which half holds exactly if they are below 32. */
static inline struct tensor random_tensor(enum aicore_dtype dtype, size_t count, int center,
                                          int spread)
{
    const struct tensor tensor = reserve(UB, dtype, count);
    for (size_t i = 0; i < count; i++)
        put(tensor, i, center + random_between(-64 * spread, 64 * spread) / 64.0L);
    return tensor;
}

static inline struct tensor copy_of(struct tensor from)
{
    const struct tensor to = reserve(UB, from.dtype, from.count);
    memcpy(data_of(to.view), data_of(from.view), bytes_of(from.dtype, from.count));
    return to;
}

static inline double at(struct tensor tensor, size_t index)
{
    return (double)get(tensor, index);
}

/* The element is the expected value but for its type's rounding, and for float's rounding of terms
 * that are as large as `terms`. */
#define expect_close(tensor, index, expected, terms)                                               \
    check_close(tensor, index, expected, terms, #tensor, __FILE__, __LINE__)

static inline void check_close(struct tensor tensor, size_t index, double expected, double terms,
                               const char *what, const char *file, int line)
{
    const double actual = at(tensor, index);
    const double rounding = tensor.dtype == F32   ? 0x1p-126
                            : tensor.dtype == F16 ? 0x1p-11 * fabs(expected) + 0x1p-25
                                                  : 0x1p-8 * fabs(expected);
    if (!is_same_number(actual, expected) &&
        !(isfinite(expected) &&
          fabs(actual - expected) <= rounding + 0x1p-21 * (fabs(expected) + terms)))
        fail_test_at(file, line, "%s[%zu] is %.9g, not %.9g", what, index, actual, expected);
}

/* Frees the tensors of the round before, and chooses the loops for this one. */
static inline void begin_round(int round)
{
    release_tensors();
    aicpu_abi_core_use_simd((enum aicore_simd_variant)(round % AICORE_SIMD_VARIANTS));
}

#endif
