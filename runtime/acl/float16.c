/* float16.c: conversions to and from a half-precision format that has no infinity and no NaN. */
#include <acl/acl_base.h>
#include <stdint.h>

#define HALF_SIGN 0x8000U
#define HALF_LARGEST 0x7BFFU
#define HALF_FRACTION_BITS 10
#define FLOAT_FRACTION_BITS 23
#define FLOAT_INFINITY 0x7F800000U
#define FLOAT_LEADING_ONE (1U << FLOAT_FRACTION_BITS)
#define EXTRA_FRACTION_BITS (FLOAT_FRACTION_BITS - HALF_FRACTION_BITS)

/* The float exponent that is 0 as a half exponent. */
#define EXTRA_BIAS (127U - 15U)

union single {
    float value;
    uint32_t bits;
};

/* Rounds to the nearest, ties to even. */
static uint32_t shift_right(uint32_t bits, uint32_t distance)
{
    const uint32_t is_odd = bits >> distance & 1;
    return (bits + (1U << (distance - 1)) - 1 + is_odd) >> distance;
}

static uint32_t narrow(uint32_t magnitude)
{
    const uint32_t exponent = magnitude >> FLOAT_FRACTION_BITS;
    /* A fraction that rounds up carries into the exponent, as it should. */
    if (exponent > EXTRA_BIAS)
        return shift_right(magnitude - (EXTRA_BIAS << FLOAT_FRACTION_BITS), EXTRA_FRACTION_BITS);
    if (exponent < EXTRA_BIAS - HALF_FRACTION_BITS)
        return 0;
    const uint32_t significand = FLOAT_LEADING_ONE | magnitude % FLOAT_LEADING_ONE;
    return shift_right(significand, EXTRA_FRACTION_BITS + 1 + EXTRA_BIAS - exponent);
}

aclFloat16 aclFloatToFloat16(float value)
{
    const uint32_t bits = (union single){ .value = value }.bits;
    const uint32_t magnitude = bits & INT32_MAX;
    if (magnitude > FLOAT_INFINITY)
        return HALF_LARGEST;
    const uint32_t half = narrow(magnitude);
    return (aclFloat16)((bits >> 16 & HALF_SIGN) | (half < HALF_LARGEST ? half : HALF_LARGEST));
}

float aclFloat16ToFloat(aclFloat16 value)
{
    const uint32_t magnitude = value & ~HALF_SIGN;
    const union single normal = {
        .bits = (magnitude << EXTRA_FRACTION_BITS) + (EXTRA_BIAS << FLOAT_FRACTION_BITS),
    };
    const float result =
        magnitude >> HALF_FRACTION_BITS ? normal.value : (float)magnitude * 0x1p-24F;
    return value & HALF_SIGN ? -result : result;
}
