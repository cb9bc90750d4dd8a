/* aicpu/float16.h, the one converter for half and bfloat16, against the oracle. */
#include <aicpu/float16.h>
#include <fenv.h>
#include <math.h>

#include "runtime/aicore/fixture/tensor.h"

static const enum aicore_dtype dtypes[] = { F16, BF16 };

static float widen(enum aicore_dtype dtype, unsigned bits)
{
    return dtype == F16 ? aicpu_half_to_float(bits) : aicpu_bfloat16_to_float(bits);
}

static unsigned narrow(enum aicore_dtype dtype, float value)
{
    return dtype == F16 ? aicpu_float_to_half(value) : aicpu_float_to_bfloat16(value);
}

static void expect_exact_widening(enum aicore_dtype dtype)
{
    for (unsigned bits = 0; bits <= 0xFFFF; bits++) {
        const float value = widen(dtype, bits);
        if (!is_same_number(value, decode(dtype, bits)) || !signbit(value) != !(bits & 0x8000))
            fail_test("%#x of type %d gives %a", bits, dtype, value);
    }
}

static void expect_narrows_to(enum aicore_dtype dtype, float value, unsigned bits)
{
    if (narrow(dtype, value) != bits || narrow(dtype, -value) != (bits | 0x8000))
        fail_test("%a gives %#x of type %d, not %#x", value, narrow(dtype, value), dtype, bits);
}

/* The step above the largest number, to infinity, is as long as the one below it. */
static void expect_nearest_narrowing(enum aicore_dtype dtype)
{
    long double step = 0;
    for (unsigned bits = 0; bits < infinity_bits(dtype); bits++) {
        const long double value = decode(dtype, bits);
        if (bits + 1 < infinity_bits(dtype))
            step = decode(dtype, bits + 1) - value;
        const float tie = (float)(value + step / 2);
        expect_narrows_to(dtype, (float)value, bits);
        expect_narrows_to(dtype, nextafterf(tie, 0), bits);
        expect_narrows_to(dtype, tie, bits + bits % 2);
        expect_narrows_to(dtype, nextafterf(tie, INFINITY), bits + 1);
    }
}

Test(float16, every_value_widens_exactly)
{
    for (size_t i = 0; i < COUNT_OF(dtypes); i++)
        expect_exact_widening(dtypes[i]);
}

Test(float16, narrowing_takes_the_nearest_and_a_tie_goes_to_the_even_one)
{
    for (size_t i = 0; i < COUNT_OF(dtypes); i++)
        expect_nearest_narrowing(dtypes[i]);
}

Test(float16, the_processors_rounding_mode_changes_nothing)
{
    const int modes[] = { FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO };
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        fesetround(modes[i]);
        expect_exact_widening(F16);
        expect_nearest_narrowing(F16);
    }
}

Test(float16, values_outside_the_range)
{
    expect_narrows_to(F16, 0x1p-149F, 0);
    expect_narrows_to(F16, 0x1p-40F, 0);
    expect_narrows_to(F16, 65536, 0x7C00);
    expect_narrows_to(F16, 1e30F, 0x7C00);
    expect_narrows_to(F16, INFINITY, 0x7C00);
    expect_narrows_to(BF16, INFINITY, 0x7F80);
}

Test(float16, a_nan_stays_a_nan_wherever_its_bits_are)
{
    const uint32_t patterns[] = { 0x7F800001, 0x7FC00000, 0x7FFFFFFF, 0xFF800001, 0xFFFFFFFF };
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        float value;
        memcpy(&value, &patterns[i], sizeof value);
        expect_equal(decode(F16, narrow(F16, value)), NAN);
        expect_equal(decode(BF16, narrow(BF16, value)), NAN);
    }
}
