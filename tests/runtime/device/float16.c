#include <acl/acl.h>
#include <criterion/criterion.h>
#include <math.h>

static double value_of(unsigned half)
{
    const int exponent = (int)(half >> 10 & 31);
    const int fraction = (int)(half & 1023);
    const double magnitude =
        exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    return half & 0x8000 ? -magnitude : magnitude;
}

static void expect_half(float value, unsigned half)
{
    if (aclFloatToFloat16(value) != half || aclFloatToFloat16(-value) != (half | 0x8000))
        cr_assert_fail("%a gives %#x, not %#x", value, aclFloatToFloat16(value), half);
}

Test(float16, every_half_widens_exactly)
{
    for (unsigned half = 0; half <= 0xFFFF; half++) {
        const float value = aclFloat16ToFloat((aclFloat16)half);
        if (value != value_of(half) || !signbit(value) != !(half & 0x8000))
            cr_assert_fail("%#x gives %a", half, value);
    }
    cr_assert_eq(aclFloat16ToFloat(0x3E80), 1.625F);
}

Test(float16, the_top_exponent_is_an_ordinary_one)
{
    cr_assert_eq(aclFloat16ToFloat(0x7C00), 65536);
    cr_assert_eq(aclFloat16ToFloat(0xFC00), -65536);
    cr_assert_eq(aclFloat16ToFloat(0x7E00), 98304);
}

Test(float16, narrowing_rounds_to_the_nearest_and_ties_to_even)
{
    for (unsigned half = 0; half < 0x7BFF; half++) {
        const float tie = (float)((value_of(half) + value_of(half + 1)) / 2);
        expect_half((float)value_of(half), half);
        expect_half(nextafterf(tie, 0), half);
        expect_half(tie, half + half % 2);
        expect_half(nextafterf(tie, INFINITY), half + 1);
    }
    expect_half(0x1p-40F, 0);
    expect_half(0x1p-149F, 0);
}

Test(float16, narrowing_saturates)
{
    expect_half(65504, 0x7BFF);
    expect_half(65520, 0x7BFF);
    expect_half(1e30F, 0x7BFF);
    expect_half(INFINITY, 0x7BFF);
    cr_assert_eq(aclFloatToFloat16(NAN), 0x7BFF);
    cr_assert_eq(aclFloatToFloat16(-NAN), 0x7BFF);
}
