/* rounding.h: rounds the lanes of a vector in each mode. Every caller passes a constant mode, so
 * only the code for that mode remains. */
#ifndef AICPU_AICORE_SIMD_ROUNDING_H
#define AICPU_AICORE_SIMD_ROUNDING_H

#include <aicpu/aicore/cast_abi.h>

#include "aicore/simd/simd.h"

SIMD_INLINE vfloat without_sign(vfloat values)
{
    return (vfloat)((vint)values & INT32_MAX);
}

/* A value whose last bits have been cut off, which rounds it toward zero. Each condition has a lane
 * of all ones for true. */
struct cut {
    vint kept; /* adding 1 gives the neighbour that is further from zero */
    vint is_negative;
    vint is_inexact;
    vint is_tie, is_past_tie; /* only the two modes that round to the nearest need these */
};

/* The definition of the modes. Subtracting a true condition adds 1. */
SIMD_INLINE vint round_cut(struct cut cut, enum aicore_rounding rounding)
{
    switch (rounding) {
    case AICORE_ROUND_NONE:
    case AICORE_ROUND_EVEN:
        return cut.kept + ((cut.is_past_tie | (cut.is_tie & cut.kept)) & 1);
    case AICORE_ROUND_DOWN:
        return cut.kept - (cut.is_inexact & cut.is_negative);
    case AICORE_ROUND_UP:
        return cut.kept - (cut.is_inexact & ~cut.is_negative);
    case AICORE_ROUND_AWAY:
        return cut.kept - (cut.is_tie | cut.is_past_tie);
    case AICORE_ROUND_ODD:
        return cut.kept | (cut.is_inexact & 1);
    case AICORE_ROUND_TO_ZERO:
        break;
    }
    return cut.kept;
}

/* The host's own instruction for rounding to a whole number, in the names of x86 and of NEON. */
#if defined SIMD_AVX512
#define HOST_ROUND(values, x86, neon)                                                              \
    _mm512_maskz_roundscale_ps(0xFFFF, values, _MM_FROUND_TO_##x86)
#elif defined SIMD_AVX2
#define HOST_ROUND(values, x86, neon) _mm256_round_ps(values, _MM_FROUND_TO_##x86)
#elif defined __aarch64__
#define HOST_ROUND(values, x86, neon) neon(values)
#endif

SIMD_INLINE vfloat round_to_whole(vfloat values, enum aicore_rounding rounding)
{
#ifdef HOST_ROUND
    if (rounding == AICORE_ROUND_EVEN)
        return HOST_ROUND(values, NEAREST_INT, vrndnq_f32);
    if (rounding == AICORE_ROUND_DOWN)
        return HOST_ROUND(values, NEG_INF, vrndmq_f32);
    if (rounding == AICORE_ROUND_UP)
        return HOST_ROUND(values, POS_INF, vrndpq_f32);
    if (rounding == AICORE_ROUND_TO_ZERO)
        return HOST_ROUND(values, ZERO, vrndq_f32);
    /* The float just below 0.5 carries a tie over, and leaves the float just below a tie alone. */
    if (rounding == AICORE_ROUND_AWAY)
        return HOST_ROUND(values +
                              (vfloat)(((vint)values & INT32_MIN) | (vint)splat(0x1.fffffep-2F)),
                          ZERO, vrndq_f32);
#endif
    /* From 2²³ on, every float is whole. */
    const vint is_small = without_sign(values) < 0x1p23F;
    const vfloat magnitude = (vfloat)((vint)without_sign(values) & is_small);
    const vint kept = __builtin_convertvector(magnitude, vint);
    const vfloat rest = magnitude - __builtin_convertvector(kept, vfloat);
    const struct cut cut = { kept, (vint)values >> 31, rest != 0, rest == 0.5F, rest > 0.5F };
    const vint whole = (vint) __builtin_convertvector(round_cut(cut, rounding), vfloat);
    return choose(is_small, (vfloat)(whole | ((vint)values & INT32_MIN)), values);
}

SIMD_INLINE vfloat round_int32_to_float(vint values, enum aicore_rounding rounding)
{
    if (rounding == AICORE_ROUND_EVEN)
        return __builtin_convertvector(values, vfloat);
    /* Both parts are exact as floats, and so is the error of their sum. */
    const vfloat high = __builtin_convertvector(values & ~0xFFFF, vfloat);
    const vfloat low = __builtin_convertvector(values & 0xFFFF, vfloat);
    const vfloat nearest = high + low;
    const vfloat error = low - (nearest - high);
    const vint went_away = error * nearest < 0;
    const vint is_inexact = error != 0;
    /* A tie that went away from zero counts as past the tie, which gives the same result. */
    const vint is_tie = is_inexact & ((vfloat)((vint)nearest + 1) - nearest == 2 * error);
    const struct cut cut = { (vint)nearest + went_away, values >> 31, is_inexact, is_tie,
                             went_away };
    return (vfloat)round_cut(cut, rounding);
}

/* Returns the bits of each half in the low bits of its lane. It is not for the two modes that round
 * to the nearest. */
SIMD_INLINE vint round_to_half(vfloat values, enum aicore_rounding rounding)
{
    vushort nearest;
    store_half(&nearest, values);
    const vfloat before = without_sign(values), after = without_sign(load_half(&nearest));
    const vint went_away = after > before;
    const struct cut cut = { __builtin_convertvector(nearest, vint) + went_away, (vint)values >> 31,
                             .is_inexact = went_away | (after < before) };
    return round_cut(cut, rounding);
}

/* The same for bfloat16. A NaN is not rounded, and becomes a quiet one. */
SIMD_INLINE vint round_to_bfloat16(vfloat values, enum aicore_rounding rounding)
{
    const vint bits = (vint)values;
    const vint is_nan = (bits & INT32_MAX) > (int32_t)AICPU_FLOAT_INFINITY;
    const vint rest = bits & ~is_nan & 0xFFFF;
    const struct cut cut = { bits >> 16 | (is_nan & 0x40), bits >> 31, rest != 0, rest == 0x8000,
                             rest > 0x8000 };
    return round_cut(cut, rounding);
}

#endif
