/* float16.c: the host's conversions for aclFloat16. That is a half with no infinity and no NaN: its
 * highest exponent is an ordinary one, and a float that is too large saturates. */
#include <acl/acl_base.h>
#include <aicpu/float16.h>

#define HALF_LARGEST 0x7BFFU
#define HALF_EXPONENT_ONE 0x0400U

aclFloat16 aclFloatToFloat16(float value)
{
    const uint16_t half = aicpu_float_to_half(value);
    const uint32_t magnitude = half & ~AICPU_FLOAT16_SIGN;
    if (magnitude == AICPU_HALF_NAN)
        return HALF_LARGEST;
    return magnitude == AICPU_HALF_INFINITY ? (half & AICPU_FLOAT16_SIGN) | HALF_LARGEST : half;
}

float aclFloat16ToFloat(aclFloat16 value)
{
    if ((value & AICPU_HALF_INFINITY) == AICPU_HALF_INFINITY)
        return 2 * aicpu_half_to_float((uint16_t)(value - HALF_EXPONENT_ONE));
    return aicpu_half_to_float(value);
}
