/* The values that Cast gives, for each pair of types and each rounding mode. */
#include <math.h>

#include "runtime/aicore/fixture/calls.h"

#define BATCH 4096

/* Where a magnitude lies between two neighbours of the destination's type. */
enum place {
    EXACT,
    BELOW_TIE,
    TIE,
    ABOVE_TIE,
    PLACES
};

/* The definition of each mode: whether the result is the neighbour of larger magnitude. */
static bool takes_larger(enum aicore_rounding rounding, enum place place, bool is_negative,
                         bool smaller_is_odd)
{
    if (place == EXACT)
        return false;
    switch (rounding) {
    case AICORE_ROUND_DOWN:
        return is_negative;
    case AICORE_ROUND_UP:
        return !is_negative;
    case AICORE_ROUND_AWAY:
        return place >= TIE;
    case AICORE_ROUND_TO_ZERO:
        return false;
    case AICORE_ROUND_ODD:
        return !smaller_is_odd;
    default:
        return place > TIE || (place == TIE && smaller_is_odd);
    }
}

static float float_at(enum place place, long double smaller, long double step)
{
    const float tie = (float)(smaller + step / 2);
    const float floats[PLACES] = { (float)smaller, nextafterf(tie, 0), tie,
                                   nextafterf(tie, INFINITY) };
    return floats[place];
}

static void expect_every_value_widens(enum aicore_dtype dtype)
{
    const struct tensor from = reserve(UB, dtype, BATCH);
    const struct tensor to = reserve(UB, F32, BATCH);
    for (unsigned first = 0; first <= 0xFFFF; first += BATCH) {
        for (unsigned i = 0; i < BATCH; i++)
            put_bits(from, i, first + i);
        /* Whole vectors and the elements after them take different paths. */
        for (unsigned count = BATCH - 1; count <= BATCH; count++)
            cast(to, from, AICORE_ROUND_NONE, count);
        expect_same(to, from);
        cast(to, slice(from, 16), AICORE_ROUND_NONE, 7);
        expect_elements(to, get(from, 16), get(from, 17), get(from, 18));
    }
}

KernelTest(convert, every_half_and_bfloat16_widens_exactly)
{
    expect_every_value_widens(F16);
    expect_every_value_widens(BF16);
}

/* Each finite value gives eight floats: at each place from it to the next, with either sign. */
static void expect_every_boundary_rounds(enum aicore_dtype dtype)
{
    const struct tensor from = reserve(UB, F32, (size_t)2 * PLACES);
    const struct tensor to = reserve(UB, dtype, from.count);
    long double step = 0;
    for (unsigned bits = 0; bits < infinity_bits(dtype); bits++) {
        if (bits + 1 < infinity_bits(dtype))
            step = decode(dtype, bits + 1) - decode(dtype, bits);
        for (size_t i = 0; i < from.count; i++)
            put(from, i, (i % 2 ? -1.0L : 1.0L) * float_at(i / 2, decode(dtype, bits), step));
        for (int mode = AICORE_ROUND_NONE; mode <= AICORE_ROUND_ODD; mode++) {
            cast(to, from, mode, from.count);
            for (size_t i = 0; i < from.count; i++)
                if (get_bits(to, i) !=
                    (bits + takes_larger(mode, i / 2, i % 2, bits % 2)) + i % 2 * 0x8000)
                    fail_test("%La gives %La in mode %d", get(from, i), get(to, i), mode);
        }
    }
}

KernelTest(convert, float_to_half_in_each_mode_at_every_boundary)
{
    expect_every_boundary_rounds(F16);
}

KernelTest(convert, float_to_bfloat16_in_each_mode_at_every_boundary)
{
    expect_every_boundary_rounds(BF16);
}

/* A cast from float to float rounds to a whole number too, in every mode but the first. */
KernelTest(convert, float_to_a_whole_number_in_each_mode)
{
    const enum aicore_dtype dtypes[] = { I4, I8, I16, I32, I64, F32 };
    const struct tensor from = reserve(UB, F32, 56);
    for (size_t i = 0; i < from.count; i++)
        put(from, i, (i % 2 ? -1.0L : 1.0L) * float_at(i / 2 % PLACES, (int)(i / 8), 1));
    for (size_t t = 0; t < COUNT_OF(dtypes); t++) {
        const struct tensor to = reserve(UB, dtypes[t], from.count);
        for (int mode = AICORE_ROUND_EVEN; mode <= AICORE_ROUND_ODD; mode++) {
            cast(to, from, mode, from.count);
            for (size_t i = 0; i < from.count; i++) {
                const int magnitude =
                    (int)(i / 8) + takes_larger(mode, i / 2 % PLACES, i % 2, i / 8 % 2);
                expect_equal(get(to, i), i % 2 ? -magnitude : magnitude);
            }
        }
    }
}

static struct tensor cast_to(enum aicore_dtype dtype, enum aicore_rounding rounding,
                             struct tensor from)
{
    const struct tensor to = reserve(UB, dtype, from.count);
    cast(to, from, rounding, from.count);
    return to;
}

KernelTest(convert, no_rounding_leaves_a_float_as_it_is)
{
    expect_elements(cast_to(F32, AICORE_ROUND_NONE, holding(UB, F32, 2.5, -0.25)), 2.5, -0.25);
}

KernelTest(convert, integers_saturate_and_nan_becomes_zero)
{
    const struct tensor from = holding(UB, F32, 1e30, -1e30, INFINITY, NAN);
    expect_elements(cast_to(I4, AICORE_ROUND_EVEN, from), 7, -8, 7, 0);
    expect_elements(cast_to(I8, AICORE_ROUND_EVEN, from), 127, -128, 127, 0);
    expect_elements(cast_to(U8, AICORE_ROUND_EVEN, from), 255, 0, 255, 0);
    expect_elements(cast_to(I16, AICORE_ROUND_EVEN, from), INT16_MAX, INT16_MIN, INT16_MAX, 0);
    expect_elements(cast_to(I32, AICORE_ROUND_EVEN, from), INT32_MAX, INT32_MIN, INT32_MAX, 0);
    expect_elements(cast_to(I64, AICORE_ROUND_EVEN, from), INT64_MAX, INT64_MIN, INT64_MAX, 0);
    expect_elements(cast_to(I16, AICORE_ROUND_NONE, holding(UB, I32, 40000, -5)), INT16_MAX, -5);
}

KernelTest(convert, a_mode_toward_zero_stops_at_the_largest_half)
{
    const struct tensor from = holding(UB, F32, 1e9, -1e9, INFINITY, NAN);
    expect_elements(cast_to(F16, AICORE_ROUND_EVEN, from), INFINITY, -INFINITY, INFINITY, NAN);
    expect_elements(cast_to(F16, AICORE_ROUND_AWAY, from), INFINITY, -INFINITY, INFINITY, NAN);
    expect_elements(cast_to(F16, AICORE_ROUND_DOWN, from), 65504, -INFINITY, INFINITY, NAN);
    expect_elements(cast_to(F16, AICORE_ROUND_UP, from), INFINITY, -65504, INFINITY, NAN);
    expect_elements(cast_to(F16, AICORE_ROUND_TO_ZERO, from), 65504, -65504, INFINITY, NAN);
    expect_elements(cast_to(F16, AICORE_ROUND_ODD, from), 65504, -65504, INFINITY, NAN);
}

KernelTest(convert, a_large_integer_is_rounded_only_once)
{
    /* By way of a double, the last bit would be lost, and the tie would go down. */
    const struct tensor from = holding(UB, I64, 0x1p62L + 0x1p38L + 1, 0x1p24L + 1);
    expect_elements(cast_to(F32, AICORE_ROUND_EVEN, from), 0x1p62L + 0x1p39L, 0x1p24L);
    expect_elements(cast_to(F32, AICORE_ROUND_DOWN, from), 0x1p62L, 0x1p24L);
    expect_elements(cast_to(F32, AICORE_ROUND_UP, from), 0x1p62L + 0x1p39L, 0x1p24L + 2);
}

KernelTest(convert, small_integers_become_half)
{
    expect_elements(cast_to(F16, AICORE_ROUND_NONE, holding(UB, I4, -8, 7, -1, 0)), -8, 7, -1, 0);
    expect_elements(cast_to(F16, AICORE_ROUND_NONE, holding(UB, I8, -128, 127)), -128, 127);
    expect_elements(cast_to(F16, AICORE_ROUND_NONE, holding(UB, U8, 255, 128)), 255, 128);
}
