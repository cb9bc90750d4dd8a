#include "aicore/numeric/convert.h"

#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

union single {
    float value;
    uint32_t bits;
};

#define FLOAT_INFINITY 0x7F800000U

static inline uint32_t choose(bool condition, uint32_t yes, uint32_t no)
{
    const uint32_t mask = -(uint32_t)condition;
    return (yes & mask) | (no & ~mask);
}

/* These have no branches, so that loops over them become vector code. A subnormal half is a
 * difference of two normal floats. */
static inline float from_half(uint32_t bits)
{
    const uint32_t magnitude = (bits & 0x7FFF) << 13;
    const union single tiny = { (union single){ .bits = magnitude + (113U << 23) }.value -
                                0x1p-14F };
    const uint32_t normal = magnitude + choose(magnitude >= 0x7C00U << 13, 224U << 23, 112U << 23);
    return (union single){ .bits = choose(magnitude < 1U << 23, tiny.bits, normal) | (bits & 0x8000)
                                                                                         << 16 }
        .value;
}

static inline uint16_t to_half(float value)
{
    const uint32_t bits = (union single){ value }.bits;
    const uint32_t magnitude = bits & INT32_MAX;
    /* Adding a half leaves the subnormal's fraction, rounded, in the lowest bits. */
    const uint32_t tiny =
        (union single){ (union single){ .bits = magnitude }.value + 0.5F }.bits - (126U << 23);
    const uint32_t normal = (magnitude - (112U << 23) + 0xFFF + (magnitude >> 13 & 1)) >> 13;
    const uint32_t huge = choose(magnitude > FLOAT_INFINITY, 0x7E00, 0x7C00);
    return (uint16_t)(choose(magnitude >= 143U << 23, huge,
                             choose(magnitude < 113U << 23, tiny, normal)) |
                      (bits >> 16 & 0x8000));
}

static inline uint16_t to_bfloat16(float value)
{
    const uint32_t bits = (union single){ value }.bits;
    return (uint16_t)(choose((bits & INT32_MAX) > FLOAT_INFINITY, bits | 1U << 22,
                             bits + 0x7FFF + (bits >> 16 & 1)) >>
                      16);
}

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
            to[i] = from_half(shorts[i]);
    } else if (dtype == AICORE_DTYPE_BFLOAT16) {
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            to[i] = (union single){ .bits = (uint32_t)shorts[i] << 16 }.value;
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

void convert_from_float(void *to, const float *from, enum aicore_dtype dtype, size_t count)
{
    uint16_t *shorts = to;
    // NOLINTNEXTLINE(bugprone-branch-clone): it does not look inside an OpenMP loop
    if (dtype == AICORE_DTYPE_HALF) {
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            shorts[i] = to_half(from[i]);
    } else if (dtype == AICORE_DTYPE_BFLOAT16) {
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            shorts[i] = to_bfloat16(from[i]);
    } else {
        memmove(to, from, count * sizeof *from);
    }
}
