/* The values that Cast gives, for each pair of types and each rounding mode. */
#include <float.h>
#include <math.h>
#include <string.h>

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

static long double oracle(enum aicore_dtype to, enum aicore_dtype from, long double value,
                          enum aicore_rounding rounding)
{
    if (to == from && is_floating(to) && rounding != AICORE_ROUND_NONE && isfinite(value))
        return round_to_integer(value, rounding) + 0.0L;
    return round_to_type(to, value, rounding);
}

/* `values` are those of `from`. The cast must leave the last element of `to` alone. */
static void expect_cast(struct tensor to, struct tensor from, const long double *values,
                        enum aicore_rounding rounding)
{
    static char checked[8 * (BATCH + 1)];
    const size_t size = bytes_of(to.dtype, to.count);
    for (int variant = 0; variant < AICORE_SIMD_VARIANTS; variant++) {
        if (!aicpu_abi_core_use_simd(variant))
            continue;
        memset(data_of(to.view), 0x55, size);
        cast(to, from, rounding, from.count);
        if (variant && !memcmp(checked, data_of(to.view), size))
            continue;
        for (size_t i = 0; i < from.count; i++) {
            const long double expected = oracle(to.dtype, from.dtype, values[i], rounding);
            const long double actual = get(to, i);
            if (isnan(expected) ? !isnan(actual)
                                : actual != expected || !signbit(actual) != !signbit(expected))
                fail_test("type %d to %d, mode %d, variant %d: %La gives %La, and not %La",
                          from.dtype, to.dtype, rounding, variant, values[i], actual, expected);
        }
        expect_equal(get_bits(to, from.count), 0x5555555555555555 >> (64 - bits_of(to.dtype)));
        memcpy(checked, data_of(to.view), size);
    }
}

static void expect_casts(struct tensor from, unsigned to_types)
{
    static long double values[BATCH];
    for (size_t i = 0; i < from.count; i++)
        values[i] = get(from, i);
    const struct tensor room = reserve(UB, I64, from.count + 1);
    for (enum aicore_dtype dtype = I4; dtype <= F32; dtype++) {
        /* An odd count of int4 is against the rules. */
        const bool has_int4 = dtype == I4 || from.dtype == I4;
        const struct tensor part = { from.view, from.dtype,
                                     from.count - has_int4 * from.count % 2 };
        for (int mode = AICORE_ROUND_NONE; to_types >> dtype & 1 && mode <= AICORE_ROUND_ODD;
             mode++)
            expect_cast((struct tensor){ room.view, dtype, part.count + 1 }, part, values, mode);
    }
    release_tensors();
}

static void expect_every_value(enum aicore_dtype dtype, unsigned to_types)
{
    for (unsigned first = 0; first <= 0xFFFF; first += BATCH) {
        const struct tensor from = reserve(UB, dtype, BATCH);
        for (unsigned i = 0; i < BATCH; i++)
            put_bits(from, i, first + i);
        expect_casts(from, to_types);
    }
}

KernelTest(convert, every_half_in_each_mode)
{
    expect_every_value(F16, AICORE_I4 | AICORE_I8 | AICORE_U8 | AICORE_I16 | AICORE_I32 |
                                AICORE_BF16 | AICORE_F32);
}

KernelTest(convert, every_bfloat16_and_int16_in_each_mode)
{
    expect_every_value(BF16, AICORE_I32 | AICORE_F16 | AICORE_F32);
    expect_every_value(I16, AICORE_F16);
}

/* A short run of random bits at a random place, give or take 1. That makes many ties, neighbours of
 * ties, and ends of ranges. */
static uint64_t random_edge(enum aicore_dtype dtype)
{
    const int width = dtype == F32 ? 23 : bits_of(dtype);
    uint64_t bits = (uint64_t)random_between(0, 1) << random_between(0, width - 1);
    const uint64_t run = (uint64_t)random_between(0, (1 << random_between(0, 26)) - 1);
    bits |= run << random_between(0, width - 1);
    bits = (random_between(0, 1) ? bits : -bits) + (uint64_t)random_between(-1, 1);
    bits &= UINT64_MAX >> (64 - width);
    if (dtype != F32)
        return bits;
    const int exponent = random_between(0, 7) ? random_between(100, 192) : random_between(0, 255);
    return bits | (uint64_t)exponent << 23 | (uint64_t)random_between(0, 1) << 31;
}

KernelTest(convert, each_pair_in_each_mode_at_edges_and_ties)
{
    const long double specials[] = { 0,        -0.0,     0.5,       -0.5,    0x1.fffffep-2, 0x1p31,
                                     -0x1p31,  0x1p32,   0x1p63,    -0x1p63, 0x1p64,        FLT_MAX,
                                     0x1p-149, INFINITY, -INFINITY, NAN };
    for (enum aicore_dtype dtype = I4; dtype <= F32; dtype++) {
        /* Neither count is a multiple of a vector's lanes. */
        const struct tensor from = reserve(UB, dtype, dtype == F32 || dtype == I32 ? 4091 : 603);
        for (size_t i = 0; i < from.count; i++)
            put_bits(from, i, random_edge(dtype));
        for (size_t i = 0; i < COUNT_OF(specials); i++)
            put(from, i, round_to_type(dtype, specials[i], AICORE_ROUND_EVEN));
        /* From int32 to half, Cast dequantises. */
        expect_casts(from, dtype == I32 ? ~(unsigned)AICORE_F16 : ~0U);
    }
}

/* Each finite value gives eight floats: at each place from it to the next, with either sign.
 * The variants take turns. */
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
            aicpu_abi_core_use_simd(bits % AICORE_SIMD_VARIANTS);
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
