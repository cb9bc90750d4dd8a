/* element.h: reads and writes one element of any type, in any rounding mode.
 *
 * The value travels as a long double, which holds every value of every type exactly. This is slow,
 * so calls use convert.h where it has the types and the rounding that they need.
 */
#ifndef AICPU_AICORE_SIMD_ELEMENT_H
#define AICPU_AICORE_SIMD_ELEMENT_H

#include <aicpu/aicore/cast_abi.h>

#include "aicore/numeric/dtype.h"

long double element_load(const void *array, enum aicore_dtype dtype, size_t index);

/* A value that is too large for an integer type saturates, and NaN becomes 0. */
void element_store(void *array, enum aicore_dtype dtype, size_t index, long double value,
                   enum aicore_rounding rounding);

long double round_to_integer(long double value, enum aicore_rounding rounding);

#endif
