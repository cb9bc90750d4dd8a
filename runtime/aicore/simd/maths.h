/* maths.h: functions of a vfloat, for the files that are compiled once for each variant.
 *
 * Those from SLEEF are within one unit in the last place, and follow C for infinities, NaNs and
 * subnormal numbers. Their last bit may differ between variants. The others are exact.
 */
#ifndef AICPU_AICORE_SIMD_MATHS_H
#define AICPU_AICORE_SIMD_MATHS_H

#include "aicore/simd/simd.h"

#include <math.h>
#include <sleef.h>

/* We name the build of SLEEF that suits the variant, so that no call chooses one at run time. */
#if defined SIMD_AVX512
#define SLEEF(name) Sleef_##name##f16_u10avx512f
#define X86(name) _mm512_##name##_ps
#elif defined SIMD_AVX2
#define SLEEF(name) Sleef_##name##f8_u10avx2
#define X86(name) _mm256_##name##_ps
#elif defined __x86_64__
#define SLEEF(name) Sleef_##name##f4_u10sse2
#define X86(name) _mm_##name##_ps
#else
#define SLEEF(name) Sleef_##name##f4_u10advsimd
#endif

/* Distributions have no static SLEEF, so our references to it are weak. A static program has none
 * of its functions, and computes each lane with C's library. */
#define SLEEF_OR_LIBM(name, sleef, libm)                                                           \
    extern __typeof__(sleef)(sleef) __attribute__((weak));                                         \
    SIMD_INLINE vfloat name(vfloat x)                                                              \
    {                                                                                              \
        return (sleef) ? (vfloat)sleef(x) : each_lane(libm, x);                                    \
    }

#define BINARY_SLEEF_OR_LIBM(name, sleef, libm)                                                    \
    extern __typeof__(sleef)(sleef) __attribute__((weak));                                         \
    SIMD_INLINE vfloat name(vfloat x, vfloat y)                                                    \
    {                                                                                              \
        return (sleef) ? (vfloat)sleef(x, y) : each_pair(libm, x, y);                              \
    }

__attribute__((cold, noinline, unused)) static vfloat each_lane(float (*function)(float), vfloat x)
{
    for (int i = 0; i < SIMD_LANES; i++)
        x[i] = function(x[i]);
    return x;
}

__attribute__((cold, noinline, unused)) static vfloat each_pair(float (*function)(float, float),
                                                                vfloat x, vfloat y)
{
    for (int i = 0; i < SIMD_LANES; i++)
        x[i] = function(x[i], y[i]);
    return x;
}

/* Each of these defines simd_exp() or the like. */
#define FROM_SLEEF(name) SLEEF_OR_LIBM(simd_##name, SLEEF(name), name##f)

FROM_SLEEF(exp)
FROM_SLEEF(expm1)
FROM_SLEEF(log)
FROM_SLEEF(log2)
FROM_SLEEF(log10)
FROM_SLEEF(sin)
FROM_SLEEF(cos)
FROM_SLEEF(tan)
FROM_SLEEF(tanh)
FROM_SLEEF(erf)
BINARY_SLEEF_OR_LIBM(simd_pow, SLEEF(pow), powf)

SIMD_INLINE vfloat simd_sqrt(vfloat x)
{
#ifdef X86
    return X86(sqrt)(x);
#else
    return vsqrtq_f32(x);
#endif
}

SIMD_INLINE vfloat simd_abs(vfloat x)
{
    return (vfloat)((vint)x & INT32_MAX);
}

/* As on the device, a NaN in either source gives a NaN, and -0 is less than +0. */
SIMD_INLINE vfloat simd_min(vfloat x, vfloat y)
{
#ifdef X86
    /* The instruction gives its second operand unless the first is less. So for two zeros or a NaN,
     * this is the OR of both operands, which keeps a minus sign and keeps a NaN. */
    return (vfloat)((vint)X86(min)(x, y) | (vint)X86(min)(y, x));
#else
    return vminq_f32(x, y);
#endif
}

SIMD_INLINE vfloat simd_max(vfloat x, vfloat y)
{
#ifdef X86
    return -simd_min(-x, -y);
#else
    return vmaxq_f32(x, y);
#endif
}

/* A NaN stays a NaN, and -0 becomes +0. */
SIMD_INLINE vfloat simd_relu(vfloat x)
{
    return (vfloat)((vint)x & ~(x <= 0));
}

#endif
