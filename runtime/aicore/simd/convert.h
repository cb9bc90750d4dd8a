/* convert.h: converts whole arrays from one element type to another.
 *
 * In each function, `to` is either apart from `from`, or equal to it with elements that are as
 * wide. Nothing after `count` elements is touched, not even the other half of an int4's byte.
 */
#ifndef AICPU_AICORE_SIMD_CONVERT_H
#define AICPU_AICORE_SIMD_CONVERT_H

#include <aicpu/aicore/cast_abi.h>

#include "aicore/numeric/dtype.h"

/* Between any two types. Each value is rounded once. An integer result saturates, and is 0 for a
 * NaN. A floating result overflows as in IEEE 754. Between equal types, this is a copy. */
void convert(void *to, enum aicore_dtype to_dtype, const void *from, enum aicore_dtype from_dtype,
             enum aicore_rounding rounding, size_t count);

/* The same to an integer type, but a finite value that is out of range keeps its low bits. */
void convert_wrapping(void *to, enum aicore_dtype to_dtype, const void *from,
                      enum aicore_dtype from_dtype, enum aicore_rounding rounding, size_t count);

/* Rounds floats to whole numbers. A result of zero is always +0. */
void convert_to_whole(float *to, const float *from, enum aicore_rounding rounding, size_t count);

/* In an array of half or bfloat16, each infinity becomes the largest finite value of its sign, and
 * each NaN becomes 0. An array of another type stays as it is. */
void convert_to_finite(void *values, enum aicore_dtype dtype, size_t count);

/* These two round to the nearest value, and a tie goes to the even one. */

static inline void convert_to_float(float *to, const void *from, enum aicore_dtype dtype,
                                    size_t count)
{
    convert(to, AICORE_DTYPE_FLOAT, from, dtype, AICORE_ROUND_EVEN, count);
}

static inline void convert_from_float(void *to, const float *from, enum aicore_dtype dtype,
                                      size_t count)
{
    convert(to, dtype, from, AICORE_DTYPE_FLOAT, AICORE_ROUND_EVEN, count);
}

#endif
