/* sums.h: the arithmetic that the inner loops of Mmad and of Matmul share. */
#ifndef AICPU_AICORE_SIMD_SUMS_H
#define AICPU_AICORE_SIMD_SUMS_H

#include "aicore/simd/simd.h"

SIMD_INLINE vfloat fused_multiply_add(vfloat a, vfloat b, vfloat sum)
{
#if defined SIMD_AVX512
    return _mm512_fmadd_ps(a, b, sum);
#elif defined SIMD_AVX2
    return _mm256_fmadd_ps(a, b, sum);
#elif defined __aarch64__
    return vfmaq_f32(sum, a, b);
#else
    return a * b + sum;
#endif
}

/* A sum has overflowed if its sign differs from that of both terms. */
SIMD_INLINE vint add_saturating(vint a, vint b)
{
    const vint sum = (vint)((vuint)a + (vuint)b);
    const vint overflows = ((a ^ sum) & (b ^ sum)) >> 31;
    return (overflows & ((a >> 31) ^ INT32_MAX)) | (~overflows & sum);
}

SIMD_INLINE void add_to_sums(char *sums, vfloat values, bool is_integer)
{
    const vfloat old = load_float(sums);
    store_float(sums, is_integer
                          ? (vfloat)add_saturating((vint)old, __builtin_convertvector(values, vint))
                          : old + values);
}

#endif
