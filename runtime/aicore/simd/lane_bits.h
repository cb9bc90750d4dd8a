/* lane_bits.h: compares the host's vectors to get one bit for each lane, with lane 0 in bit 0. */
#ifndef AICPU_AICORE_SIMD_LANE_BITS_H
#define AICPU_AICORE_SIMD_LANE_BITS_H

#include "aicore/simd/simd.h"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

/* Lane n holds 1 << n. */
SIMD_INLINE vint lane_weights(void)
{
    static const int32_t weights[] = { 1,   2,   4,    8,    16,   32,   64,    128,
                                       256, 512, 1024, 2048, 4096, 8192, 16384, 32768 };
    return (vint)load_float(weights);
}

SIMD_INLINE uint32_t lane_bits(vint condition)
{
#if defined SIMD_AVX512
    return _mm512_movepi32_mask((__m512i)condition);
#elif defined SIMD_AVX2
    return (uint32_t)_mm256_movemask_ps((vfloat)condition);
#elif defined __SSE__
    return (uint32_t)_mm_movemask_ps((vfloat)condition);
#else
    const vint bits = condition & lane_weights();
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

/* AVX-512 compares straight into bits, which GCC does not find from `condition`. */
#ifdef SIMD_AVX512
#define COMPARE_LANES(a, b, predicate, condition) ((uint32_t)_mm512_cmp_ps_mask(a, b, predicate))
#else
#define COMPARE_LANES(a, b, predicate, condition) lane_bits(condition)
#endif

#endif
