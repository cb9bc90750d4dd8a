/* float16.h: conversions between float and the two 16-bit floating types, half and bfloat16.
 * Programs do not use this header themselves.
 *
 * The host interface, the AI Core library and the C++ type `half` all convert with these functions.
 * So they have to be valid C, and also constexpr in C++. They have no branches, so that a loop over
 * them is vectorised. Their floating operations are exact, so the thread's rounding mode does not
 * affect them.
 *
 *                sign   exponent         fraction
 *     float      1      8, bias 127      23
 *     bfloat16   1      8, bias 127      7
 *     half       1      5, bias 15       10
 */
#ifndef AICPU_FLOAT16_H
#define AICPU_FLOAT16_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
#define AICPU_CONVERSION __attribute__((__always_inline__)) constexpr
#define AICPU_BIT_CAST(To, From, value) __builtin_bit_cast(To, value)
#else
#define AICPU_CONVERSION static inline
// clang-format off
#define AICPU_BIT_CAST(To, From, value) ((union { From from; To to; }){ value }.to)
// clang-format on
#endif

#define AICPU_FLOAT_INFINITY 0x7F800000U
#define AICPU_HALF_INFINITY 0x7C00U
#define AICPU_HALF_NAN 0x7E00U
#define AICPU_FLOAT16_SIGN 0x8000U

/* The bits of the float 2 to the power of `exponent`. */
#define AICPU_FLOAT_POWER(exponent) ((uint32_t)(127 + (exponent)) << 23)

/* What to add to a half's exponent to get a float's, at the place that it has in a float. */
#define AICPU_HALF_REBIAS ((127U - 15U) << 23)

/* The same as `condition ? yes : no`, which a compiler may turn into a branch. */
AICPU_CONVERSION uint32_t aicpu_select_bits(bool condition, uint32_t yes, uint32_t no)
{
    const uint32_t mask = -(uint32_t)condition;
    return (yes & mask) | (no & ~mask);
}

/* Drops the lowest `count` bits. It rounds to the nearest value, and a tie to the even one. If a
 * fraction overflows, the carry goes into the exponent, which is the right result. */
AICPU_CONVERSION uint32_t aicpu_round_off_bits(uint32_t bits, unsigned count)
{
    return (bits + (1U << (count - 1)) - 1 + (bits >> count & 1)) >> count;
}

/* The result is exact, and a NaN keeps its payload. */
AICPU_CONVERSION float aicpu_half_to_float(uint16_t bits)
{
    const uint32_t magnitude = bits & ~AICPU_FLOAT16_SIGN;
    /* A subnormal half counts in units of 2⁻²⁴. */
    const float subnormal = (float)(int32_t)magnitude / (1 << 24);
    const uint32_t normal =
        ((magnitude << 13) + AICPU_HALF_REBIAS) |
        aicpu_select_bits(magnitude >= AICPU_HALF_INFINITY, AICPU_FLOAT_INFINITY, 0);
    const uint32_t result = aicpu_select_bits(magnitude < 1U << 10,
                                              AICPU_BIT_CAST(uint32_t, float, subnormal), normal) |
                            (bits & AICPU_FLOAT16_SIGN) << 16;
    return AICPU_BIT_CAST(float, uint32_t, result);
}

/* Rounds to the nearest half, and a tie to the even one. A value that is too large becomes an
 * infinity. A NaN keeps only its sign. */
AICPU_CONVERSION uint16_t aicpu_float_to_half(float value)
{
    const uint32_t bits = AICPU_BIT_CAST(uint32_t, float, value);
    const uint32_t magnitude = bits & INT32_MAX;
    const bool is_subnormal = magnitude < AICPU_FLOAT_POWER(-14);

    /* For a subnormal result, multiply by 2²⁴ in the exponent, and round to a whole number. */
    const uint32_t scaled = aicpu_select_bits(is_subnormal, magnitude + (24U << 23), 0);
    const float units = AICPU_BIT_CAST(float, uint32_t, scaled);
    const int32_t whole = (int32_t)units;
    const float rest = units - (float)whole;
    const int32_t subnormal = whole + ((rest > 0.5F) | ((rest == 0.5F) & whole));

    const uint32_t normal = aicpu_round_off_bits(magnitude - AICPU_HALF_REBIAS, 13);
    const uint32_t finite = aicpu_select_bits(is_subnormal, (uint32_t)subnormal, normal);
    const uint32_t special =
        aicpu_select_bits(magnitude > AICPU_FLOAT_INFINITY, AICPU_HALF_NAN, AICPU_HALF_INFINITY);
    return (uint16_t)(aicpu_select_bits(magnitude < AICPU_FLOAT_POWER(16), finite, special) |
                      (bits >> 16 & AICPU_FLOAT16_SIGN));
}

/* A bfloat16 is the upper half of a float. */
AICPU_CONVERSION float aicpu_bfloat16_to_float(uint16_t bits)
{
    return AICPU_BIT_CAST(float, uint32_t, (uint32_t)bits << 16);
}

/* Rounds as aicpu_float_to_half() does. A NaN becomes a quiet one, so that it is still a NaN when
 * its lower bits are gone. */
AICPU_CONVERSION uint16_t aicpu_float_to_bfloat16(float value)
{
    const uint32_t bits = AICPU_BIT_CAST(uint32_t, float, value);
    return (uint16_t)aicpu_select_bits((bits & INT32_MAX) > AICPU_FLOAT_INFINITY,
                                       (bits | 1U << 22) >> 16, aicpu_round_off_bits(bits, 16));
}

#undef AICPU_BIT_CAST
#undef AICPU_CONVERSION

#endif
