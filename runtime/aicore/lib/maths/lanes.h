/* lanes.h: the words in which maths.def says what a lane computes, beside those of simd/maths.h
 * and activations.h. */
#ifndef AICPU_AICORE_LIB_MATHS_LANES_H
#define AICPU_AICORE_LIB_MATHS_LANES_H

#include <math.h>

#include "aicore/lib/maths/activations.h"
#include "aicore/lib/maths/digamma.h"
#include "aicore/simd/maths.h"

/* SLEEF names these two in other ways, because their errors are 1.5 units and none. */
#if defined SIMD_AVX512
#define SLEEF_ERFC Sleef_erfcf16_u15avx512f
#define SLEEF_FMOD Sleef_fmodf16_avx512f
#elif defined SIMD_AVX2
#define SLEEF_ERFC Sleef_erfcf8_u15avx2
#define SLEEF_FMOD Sleef_fmodf8_avx2
#elif defined __x86_64__
#define SLEEF_ERFC Sleef_erfcf4_u15sse2
#define SLEEF_FMOD Sleef_fmodf4_sse2
#else
#define SLEEF_ERFC Sleef_erfcf4_u15advsimd
#define SLEEF_FMOD Sleef_fmodf4_advsimd
#endif

SLEEF_OR_LIBM(simd_erfc, SLEEF_ERFC, erfcf)
BINARY_SLEEF_OR_LIBM(sleef_fmod, SLEEF_FMOD, fmodf)
FROM_SLEEF(acos)
FROM_SLEEF(acosh)
FROM_SLEEF(asin)
FROM_SLEEF(asinh)
FROM_SLEEF(atan)
FROM_SLEEF(atanh)
FROM_SLEEF(cosh)
FROM_SLEEF(lgamma)
FROM_SLEEF(sinh)

SIMD_INLINE bool any_lane(vint condition)
{
    int32_t any = 0;
    for (int i = 0; i < SIMD_LANES; i++)
        any |= condition[i];
    return any;
}

/* SLEEF gives up on some large arguments. C's library computes those lanes again. */
SIMD_INLINE vfloat mend_beyond(float limit, vfloat x, vfloat results, float (*function)(float))
{
    const vint is_beyond = simd_abs(x) > limit;
    if (any_lane(is_beyond))
        for (int i = 0; i < SIMD_LANES; i++)
            results[i] = is_beyond[i] ? function(x[i]) : results[i];
    return results;
}

#define full_sinh(x) mend_beyond(88, x, simd_sinh(x), sinhf)
#define full_cosh(x) mend_beyond(88, x, simd_cosh(x), coshf)
#define full_asinh(x) mend_beyond(1e18F, x, simd_asinh(x), asinhf)
#define full_acosh(x) mend_beyond(1e18F, x, simd_acosh(x), acoshf)

/* SLEEF is sure of the remainder only while the quotient is far from an overflow. */
SIMD_INLINE vfloat simd_fmod(vfloat x, vfloat y)
{
    vfloat results = sleef_fmod(x, y);
    const vint is_beyond = (simd_abs(x) > 1e30F) | (simd_abs(x) > simd_abs(y) * 1e30F);
    if (any_lane(is_beyond))
        for (int i = 0; i < SIMD_LANES; i++)
            results[i] = is_beyond[i] ? fmodf(x[i], y[i]) : results[i];
    return results;
}

SIMD_INLINE vfloat simd_digamma(vfloat x)
{
    for (int i = 0; i < SIMD_LANES; i++)
        x[i] = (float)digamma(x[i]);
    return x;
}

/* Whole numbers. A result of zero is +0, as it is from Cast. */

/* Every float from this one on is whole. */
#define FIRST_WITHOUT_FRACTION 0x1p23F

/* The addition rounds, and a tie goes to the even number. */
SIMD_INLINE vfloat simd_round(vfloat x)
{
    const vfloat shift =
        choose(x < 0, splat(-FIRST_WITHOUT_FRACTION), splat(FIRST_WITHOUT_FRACTION));
    return choose(simd_abs(x) < FIRST_WITHOUT_FRACTION, x + shift - shift, x);
}

SIMD_INLINE vfloat simd_floor(vfloat x)
{
    const vfloat nearest = simd_round(x);
    return choose(nearest > x, nearest - 1, nearest);
}

SIMD_INLINE vfloat simd_ceil(vfloat x)
{
    const vfloat nearest = simd_round(x);
    return choose(nearest < x, nearest + 1, nearest);
}

SIMD_INLINE vfloat simd_trunc(vfloat x)
{
    return choose(x < 0, simd_ceil(x), simd_floor(x));
}

/* It is 0 for a NaN. A comparison gives -1 for true. */
SIMD_INLINE vfloat simd_sign(vfloat x)
{
    return __builtin_convertvector((x < 0) - (x > 0), vfloat);
}

#endif
