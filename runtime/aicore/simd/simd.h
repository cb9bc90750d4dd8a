/* simd.h: the host's vectors, for the files that are compiled once for each variant (variant.h).
 *
 * The types are GCC's vector extensions, as wide as the variant's registers. C's operators work on
 * them lane by lane, and a comparison gives a lane of all ones for true.
 */
#ifndef AICPU_AICORE_SIMD_SIMD_H
#define AICPU_AICORE_SIMD_SIMD_H

#include <aicpu/float16.h>
#include <string.h>

#include "aicore/simd/variant.h"

/* The variant comes from local.mk, and not from the compiler's own macros, because CFLAGS may turn
 * on more for all of them. */
#if defined SIMD_AVX512
#include <immintrin.h>
#define SIMD_LANES 16
#define VARIANT(name) name##_avx512
#elif defined SIMD_AVX2
#include <immintrin.h>
#define SIMD_LANES 8
#define VARIANT(name) name##_avx2
#else
#ifdef __aarch64__
#include <arm_neon.h>
#endif
#define SIMD_LANES 4
#define VARIANT(name) name##_base
#endif

#define SIMD_INLINE static inline __attribute__((always_inline))

/* Each has SIMD_LANES lanes. */
typedef float vfloat __attribute__((vector_size(4 * SIMD_LANES)));
typedef int32_t vint __attribute__((vector_size(4 * SIMD_LANES)));
typedef uint32_t vuint __attribute__((vector_size(4 * SIMD_LANES)));
typedef uint16_t vushort __attribute__((vector_size(2 * SIMD_LANES)));

/* Subtracting zero keeps the sign of a zero, which adding it would not. */
SIMD_INLINE vfloat splat(float value)
{
    return value - (vfloat){ 0 };
}

SIMD_INLINE vfloat choose(vint condition, vfloat if_true, vfloat if_false)
{
    return (vfloat)((condition & (vint)if_true) | (~condition & (vint)if_false));
}

/* The loads and stores take SIMD_LANES elements, at any alignment. A store of a 16-bit type rounds
 * to the nearest value, and a tie goes to the even one. */

SIMD_INLINE vfloat load_float(const void *from)
{
    vfloat values;
    memcpy(&values, from, sizeof values);
    return values;
}

SIMD_INLINE void store_float(void *to, vfloat values)
{
    memcpy(to, &values, sizeof values);
}

SIMD_INLINE vfloat load_half(const void *from)
{
    vushort bits;
    memcpy(&bits, from, sizeof bits);
#if defined SIMD_AVX512
    return _mm512_cvtph_ps((__m256i)bits);
#elif defined SIMD_AVX2
    return _mm256_cvtph_ps((__m128i)bits);
#elif defined __aarch64__
    return vcvt_f32_f16((float16x4_t)bits);
#else
    vfloat values = { 0 };
    for (int i = 0; i < SIMD_LANES; i++)
        values[i] = aicpu_half_to_float(bits[i]);
    return values;
#endif
}

SIMD_INLINE void store_half(void *to, vfloat values)
{
#if defined SIMD_AVX512
    __m256i bits = _mm512_maskz_cvtps_ph(0xFFFF, values, _MM_FROUND_TO_NEAREST_INT);
    /* Here and below, this keeps the store a separate instruction, which is faster on AMD EPYC. */
    __asm__("" : "+v"(bits));
#elif defined SIMD_AVX2
    __m128i bits = _mm256_cvtps_ph(values, _MM_FROUND_TO_NEAREST_INT);
    __asm__("" : "+x"(bits));
#elif defined __aarch64__
    const float16x4_t bits = vcvt_f16_f32(values);
#else
    vushort bits = { 0 };
    for (int i = 0; i < SIMD_LANES; i++)
        bits[i] = aicpu_float_to_half(values[i]);
#endif
    memcpy(to, &bits, sizeof bits);
}

SIMD_INLINE vfloat load_bfloat16(const void *from)
{
    vushort bits;
    memcpy(&bits, from, sizeof bits);
#if defined SIMD_AVX512
    return (vfloat)((vuint)_mm512_cvtepu16_epi32((__m256i)bits) << 16);
#elif defined SIMD_AVX2
    return (vfloat)((vuint)_mm256_cvtepu16_epi32((__m128i)bits) << 16);
#else
    return (vfloat)(__builtin_convertvector(bits, vuint) << 16);
#endif
}

/* A NaN is not rounded, because that could carry into its exponent. It becomes a quiet one. */
SIMD_INLINE void store_bfloat16(void *to, vfloat values)
{
    const vuint bits = (vuint)values;
    const vuint rounded = bits + 0x7FFF + (bits >> 16 & 1);
#if defined SIMD_AVX512
    const vuint chosen = (vuint)_mm512_mask_or_epi32(
        (__m512i)rounded, _mm512_cmp_ps_mask(values, values, _CMP_UNORD_Q), (__m512i)bits,
        _mm512_set1_epi32(1 << 22));
#else
    const vuint is_nan = (vuint)((vint)(bits & 0x7FFFFFFF) > 0x7F800000);
    const vuint chosen = (is_nan & (bits | 1U << 22)) | (~is_nan & rounded);
#endif
    const vushort result = __builtin_convertvector(chosen >> 16, vushort);
    memcpy(to, &result, sizeof result);
}

#endif
