/* convert.c: chooses the way from one type to another.
 *
 * Most pairs have a loop to float and a loop from it, and go through a chunk of floats on the
 * stack. Integers that have no loop, such as int64, are loaded and stored one at a time.
 */
#include "aicore/simd/convert.h"

#include <aicpu/float16.h>
#include <math.h>
#include <string.h>

#include "aicore/numeric/integer.h"
#include "aicore/simd/convert_loops.h"

#define CHUNK 512

/* Holds every value of every integer type. */
__extension__ typedef __int128 wide_int;

struct conversion {
    enum aicore_dtype to, from;
    enum aicore_rounding rounding;
    bool wraps;
};

/* The elements after the last whole step pass through the stack. */
static void run_tail(convert_loop *loop, void *to, enum aicore_dtype to_dtype, const void *from,
                     enum aicore_dtype from_dtype, size_t count)
{
    int64_t values[CONVERT_STEP] = { 0 }, results[CONVERT_STEP];
    memcpy(values, from, dtype_bytes(from_dtype, count));
    loop(results, values, CONVERT_STEP);
    memcpy(to, results, count * dtype_bits(to_dtype) / 8);
    if (to_dtype == AICORE_DTYPE_INT4)
        element_copy(to, count - 1, results, count - 1, to_dtype);
}

static inline void run(convert_loop *loop, void *to, enum aicore_dtype to_dtype, const void *from,
                       enum aicore_dtype from_dtype, size_t count)
{
    const size_t whole = count - count % CONVERT_STEP;
    loop(to, from, whole);
    if (whole < count)
        run_tail(loop, (char *)to + dtype_bytes(to_dtype, whole), to_dtype,
                 (const char *)from + dtype_bytes(from_dtype, whole), from_dtype, count - whole);
}

static wide_int load_integer(const void *from, enum aicore_dtype dtype, size_t index)
{
    uint64_t bits = 0;
    element_copy(&bits, 0, from, index, dtype);
    const wide_int sign = (wide_int)dtype_infos[dtype].is_signed << (dtype_bits(dtype) - 1);
    return (bits ^ sign) - sign;
}

static void store_integer(void *to, enum aicore_dtype dtype, size_t index, wide_int value,
                          bool wraps)
{
    const bool is_signed = dtype_infos[dtype].is_signed;
    const wide_int most = ((wide_int)1 << (dtype_bits(dtype) - is_signed)) - 1;
    const wide_int least = is_signed ? -most - 1 : 0;
    if (!wraps)
        value = value < least ? least : value > most ? most : value;
    element_copy(to, index, &(uint64_t){ (uint64_t)value }, 0, dtype);
}

/* From 2⁹⁶ on, a float is out of every type's range, and its low 64 bits are 0. */
static wide_int integer_of(float whole)
{
    if (fabsf(whole) < 0x1p63F)
        return (int64_t)whole;
    return isnan(whole) ? 0 : (wide_int)fmaxf(fminf(whole, 0x1p96F), -0x1p96F);
}

static void floats_to_integers(void *to, const float *from, struct conversion how, size_t count)
{
    float wholes[CHUNK];
    convert_to_whole(wholes, from, how.rounding, count);
    for (size_t i = 0; i < count; i++)
        store_integer(to, how.to, i, integer_of(wholes[i]), how.wraps && !isinf(wholes[i]));
}

/* Shortens each integer to 31 bits, the last of which is set if any lost bit was. That rounds to
 * the same float in every mode, so the loop for int32 can do the rounding. */
static void integers_to_floats(float *to, const void *from, enum aicore_dtype dtype,
                               enum aicore_rounding rounding, size_t count)
{
    int32_t shortened[CHUNK];
    float scales[CHUNK];
    for (size_t i = 0; i < count; i++) {
        const wide_int value = load_integer(from, dtype, i);
        const uint64_t magnitude = (uint64_t)(value < 0 ? -value : value);
        const int shift = magnitude >> 31 ? 33 - __builtin_clzll(magnitude) : 0;
        const int32_t kept =
            (int32_t)(magnitude >> shift) | (magnitude >> shift << shift != magnitude);
        shortened[i] = value < 0 ? -kept : kept;
        scales[i] = (float)(INT64_C(1) << shift);
    }
    run(CHOSEN_VARIANT(convert_loops)->to_float[AICORE_DTYPE_INT32][rounding], to,
        AICORE_DTYPE_FLOAT, shortened, AICORE_DTYPE_INT32, count);
    for (size_t i = 0; i < count; i++)
        to[i] *= scales[i];
}

/* How to round on the way to float, so that the result is as if there were one rounding. Floats are
 * exact up to 2²⁴, and that is past the range of every narrower type but bfloat16. */
static enum aicore_rounding first_rounding(struct conversion how)
{
    return how.to == AICORE_DTYPE_FLOAT      ? how.rounding
           : how.to == AICORE_DTYPE_BFLOAT16 ? AICORE_ROUND_ODD
                                             : AICORE_ROUND_EVEN;
}

static void convert_through_float(void *to, const void *from, struct conversion how, size_t count)
{
    const struct convert_loops *loops = CHOSEN_VARIANT(convert_loops);
    convert_loop *const first = loops->to_float[how.from][first_rounding(how)];
    convert_loop *const second = how.wraps ? NULL : loops->from_float[how.to][how.rounding];
    _Alignas(64) float floats[CHUNK];
    if (first)
        run(first, floats, AICORE_DTYPE_FLOAT, from, how.from, count);
    else if (how.from == AICORE_DTYPE_FLOAT)
        memcpy(floats, from, count * sizeof *floats);
    else
        integers_to_floats(floats, from, how.from, first_rounding(how), count);

    if (second)
        run(second, to, how.to, floats, AICORE_DTYPE_FLOAT, count);
    else if (how.to == AICORE_DTYPE_FLOAT)
        memcpy(to, floats, count * sizeof *floats);
    else
        floats_to_integers(to, floats, how, count);
}

static void convert_indirectly(void *to, const void *from, struct conversion how, size_t count)
{
    const bool needs_all_bits =
        how.wraps || (dtype_bits(how.to) >= 32 && dtype_bits(how.from) >= 32);
    if (needs_all_bits && !dtype_is_floating(how.to) && !dtype_is_floating(how.from)) {
        for (size_t i = 0; i < count; i++)
            store_integer(to, how.to, i, load_integer(from, how.from, i), how.wraps);
        return;
    }
    for (size_t done = 0; done < count; done += CHUNK)
        convert_through_float((char *)to + dtype_bytes(how.to, done),
                              (const char *)from + dtype_bytes(how.from, done), how,
                              min_size(count - done, CHUNK));
}

static convert_loop *direct_loop(struct conversion how)
{
    const struct convert_loops *loops = CHOSEN_VARIANT(convert_loops);
    if (how.from == AICORE_DTYPE_FLOAT)
        return loops->from_float[how.to][how.rounding];
    if (how.to == AICORE_DTYPE_FLOAT)
        return loops->to_float[how.from][how.rounding];
    if (how.from == AICORE_DTYPE_INT32 && how.to == AICORE_DTYPE_INT64)
        return loops->int32_to_int64;
    if (how.from == AICORE_DTYPE_INT64 && how.to == AICORE_DTYPE_INT32)
        return loops->int64_to_int32;
    return NULL;
}

void convert(void *to, enum aicore_dtype to_dtype, const void *from, enum aicore_dtype from_dtype,
             enum aicore_rounding rounding, size_t count)
{
    const struct conversion how = { to_dtype, from_dtype, rounding, false };
    convert_loop *const loop = direct_loop(how);
    if (loop)
        run(loop, to, to_dtype, from, from_dtype, count);
    else if (to_dtype == from_dtype && to_dtype != AICORE_DTYPE_INT4)
        memmove(to, from, dtype_bytes(to_dtype, count));
    else
        convert_indirectly(to, from, how, count);
}

void convert_wrapping(void *to, enum aicore_dtype to_dtype, const void *from,
                      enum aicore_dtype from_dtype, enum aicore_rounding rounding, size_t count)
{
    convert_indirectly(to, from, (struct conversion){ to_dtype, from_dtype, rounding, true },
                       count);
}

void convert_to_whole(float *to, const float *from, enum aicore_rounding rounding, size_t count)
{
    run(CHOSEN_VARIANT(convert_loops)->to_whole[rounding], to, AICORE_DTYPE_FLOAT, from,
        AICORE_DTYPE_FLOAT, count);
}

void convert_to_finite(void *values, enum aicore_dtype dtype, size_t count)
{
    if (dtype != AICORE_DTYPE_HALF && dtype != AICORE_DTYPE_BFLOAT16)
        return;
    const int16_t infinity =
        dtype == AICORE_DTYPE_HALF ? AICPU_HALF_INFINITY : AICPU_FLOAT_INFINITY >> 16;
    uint16_t *bits = values;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const int16_t magnitude = (int16_t)(bits[i] & INT16_MAX);
        bits[i] = (uint16_t)((bits[i] - (magnitude == infinity)) & -(magnitude <= infinity));
    }
}
