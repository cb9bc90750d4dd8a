#include "aicore/numeric/convert.h"

#include <aicpu/float16.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

/* widen_natively() converts the first elements with the processor's own instructions, if it has
 * any for this type. It returns how many elements it has converted. */
#ifdef __x86_64__
__attribute__((target("avx2,f16c"))) static size_t widen_in_eights(float *to, const void *from,
                                                                   bool is_half, size_t count)
{
    for (size_t i = 0; is_half && i < count / 8; i++)
        _mm256_storeu_ps(to + 8 * i, _mm256_cvtph_ps(_mm_loadu_si128((const __m128i_u *)from + i)));
    for (size_t i = 0; !is_half && i < count / 8; i++) {
        const __m256i words = _mm256_cvtepi8_epi32(_mm_loadu_si64((const char *)from + 8 * i));
        _mm256_storeu_ps(to + 8 * i, _mm256_cvtepi32_ps(words));
    }
    return count / 8 * 8;
}

static size_t widen_natively(float *to, const void *from, enum aicore_dtype dtype, size_t count)
{
    return (dtype == AICORE_DTYPE_HALF || dtype == AICORE_DTYPE_INT8) &&
                   __builtin_cpu_supports("avx2")
               ? widen_in_eights(to, from, dtype == AICORE_DTYPE_HALF, count)
               : 0;
}
#else
static size_t widen_natively(float *to, const void *from, enum aicore_dtype dtype, size_t count)
{
    if (dtype != AICORE_DTYPE_HALF)
        return 0;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        to[i] = ((const __fp16 *)from)[i];
    return count;
}
#endif

void convert_to_float(float *to, const void *from, enum aicore_dtype dtype, size_t count)
{
    const size_t done = widen_natively(to, from, dtype, count);
    const uint16_t *shorts = from;
    if (dtype == AICORE_DTYPE_HALF) {
#pragma omp simd
        for (size_t i = done; i < count; i++)
            to[i] = aicpu_half_to_float(shorts[i]);
    } else if (dtype == AICORE_DTYPE_BFLOAT16) {
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            to[i] = aicpu_bfloat16_to_float(shorts[i]);
    } else if (dtype == AICORE_DTYPE_INT8) {
#pragma omp simd
        for (size_t i = done; i < count; i++)
            to[i] = ((const int8_t *)from)[i];
    } else if (dtype == AICORE_DTYPE_INT4) {
        for (size_t i = 0; i < count; i++)
            to[i] = (float)(((((const uint8_t *)from)[i / 2] >> i % 2 * 4 & 0xF) ^ 8) - 8);
    } else {
        memmove(to, from, count * sizeof *to);
    }
}

__attribute__((always_inline)) static inline void narrow_to_half(uint16_t *to, const float *from,
                                                                 size_t count)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        to[i] = aicpu_float_to_half(from[i]);
}

#ifdef __x86_64__
/* The same loop, with vectors of twice the width. */
__attribute__((target("avx2"))) static void
narrow_to_half_with_avx2(uint16_t *to, const float *from, size_t count)
{
    narrow_to_half(to, from, count);
}
#endif

void convert_from_float(void *to, const float *from, enum aicore_dtype dtype, size_t count)
{
    uint16_t *shorts = to;
#ifdef __x86_64__
    if (dtype == AICORE_DTYPE_HALF && __builtin_cpu_supports("avx2")) {
        narrow_to_half_with_avx2(shorts, from, count);
        return;
    }
#endif
    if (dtype == AICORE_DTYPE_HALF) {
        narrow_to_half(shorts, from, count);
    } else if (dtype == AICORE_DTYPE_BFLOAT16) {
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            shorts[i] = aicpu_float_to_bfloat16(from[i]);
    } else {
        memmove(to, from, count * sizeof *from);
    }
}
