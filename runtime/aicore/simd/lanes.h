/* lanes.h: the words in which elementwise.def says what a lane computes, beside those of maths.h.
 *
 * C has no templates, so these are macros. They expect the names that each loop declares: `a`, a
 * vector of the type `vector`, whose elements have the type `element`.
 */
#ifndef AICPU_AICORE_SIMD_LANES_H
#define AICPU_AICORE_SIMD_LANES_H

#include "aicore/simd/maths.h"

/* For an operation that has no real types, or no integer ones. If its row lists such a type all the
 * same, the library does not link, because nothing defines this function. */
void elementwise_lane_is_missing(void);
#define NO_LANE (elementwise_lane_is_missing(), a)

/* Reals. */

#define LARGEST_HALF 65504.0F

SIMD_INLINE vfloat saturate_half(vfloat values, bool saturates)
{
    if (__builtin_expect(!saturates, true))
        return values;
    const vfloat clamped = simd_max(simd_min(values, splat(LARGEST_HALF)), splat(-LARGEST_HALF));
    return (vfloat)((vint)clamped & ((vint)simd_abs(values) <= (int32_t)AICPU_FLOAT_INFINITY));
}

/* Each gives a value as it is once it has been stored in the type. */

SIMD_INLINE vfloat round_as_half(vfloat values, bool saturates)
{
    vushort bits;
    store_half(&bits, saturate_half(values, saturates));
    return load_half(&bits);
}

SIMD_INLINE vfloat round_as_bfloat16(vfloat values)
{
    vushort bits;
    store_bfloat16(&bits, values);
    return load_bfloat16(&bits);
}

#define ROUNDED(values)                                                                            \
    (to_dtype == AICORE_DTYPE_HALF       ? round_as_half(values, saturates)                        \
     : to_dtype == AICORE_DTYPE_BFLOAT16 ? round_as_bfloat16(values)                               \
                                         : (values))

/* Integers. They wrap around, because local.mk passes -fwrapv. */

#define ZERO ((vector){ 0 })
#define WIDTH ((int)(8 * sizeof(element)))
#define IS_SIGNED ((element)-1 < 1)
#define SIGN_BIT ((element)((uint64_t)IS_SIGNED << (WIDTH - 1)))

#define SELECT(condition, if_true, if_false)                                                       \
    (((vector)(condition) & (if_true)) | (~(vector)(condition) & (if_false)))

#define RELU(x) ((x) & (vector)((x) > 0))

/* The host traps on a division by 0, and on that of the least value by -1. The first gives all ones
 * here, and the second wraps around. */
#define QUOTIENT(x, y)                                                                             \
    __extension__({                                                                                \
        vector result = (x);                                                                       \
        for (size_t k = 0; k < sizeof(vector) / sizeof(element); k++)                              \
            result[k] = (element)(!(y)[k]                              ? (element)-1               \
                                  : IS_SIGNED && (y)[k] == (element)-1 ? -result[k]                \
                                                                       : result[k] / (y)[k]);      \
        result;                                                                                    \
    })

/* C cannot shift by the whole width, so this takes two steps. A larger distance shifts no further.
 */
#define SHIFT(x, direction, distance)                                                              \
    __extension__({                                                                                \
        const int places = (uint64_t)(distance) < WIDTH ? (int)(distance) : WIDTH;                 \
        (x) direction places / 2 direction(places - places / 2);                                   \
    })

/* The device keeps the sign bit, and drops the bits next to it. */
#define SHIFT_LEFT(x, distance)                                                                    \
    ((uint64_t)(distance) > WIDTH                                                                  \
         ? ZERO                                                                                    \
         : (SHIFT(x, <<, distance) & (element)~SIGN_BIT) | ((x)&SIGN_BIT))

#endif
