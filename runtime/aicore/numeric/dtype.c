#include "aicore/numeric/dtype.h"

#include <math.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

static const struct {
    const char *name;
    uint8_t bits;
    bool is_signed;
    int precision; /* bits, of a real type */
    int min_exponent;
} types[] = {
    [AICPU_E_OTHER] = { "other", 8 },
    [AICPU_E_INT4] = { "int4", 4, true },
    [AICPU_E_INT8] = { "int8", 8, true },
    [AICPU_E_UINT8] = { "uint8", 8, false },
    [AICPU_E_INT16] = { "int16", 16, true },
    [AICPU_E_UINT16] = { "uint16", 16, false },
    [AICPU_E_INT32] = { "int32", 32, true },
    [AICPU_E_UINT32] = { "uint32", 32, false },
    [AICPU_E_INT64] = { "int64", 64, true },
    [AICPU_E_UINT64] = { "uint64", 64, false },
    [AICPU_E_HALF] = { "float16", 16, true, 11, -14 },
    [AICPU_E_BFLOAT16] = { "bfloat16", 16, true, 8, -126 },
    [AICPU_E_FLOAT] = { "float32", 32, true, 24, -126 },
};

union single {
    float value;
    uint32_t bits;
};

#define FLOAT_INFINITY 0x7F800000U

const char *element_name(enum aicpu_element element)
{
    return types[element].name;
}

size_t element_bits(enum aicpu_element element)
{
    return types[element].bits;
}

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

/* These widen what they can with the processor's own instructions, and return how much that is. */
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

static size_t widen_natively(float *to, const void *from, enum aicpu_element element, size_t count)
{
    return (element == AICPU_E_HALF || element == AICPU_E_INT8) && __builtin_cpu_supports("avx2")
               ? widen_in_eights(to, from, element == AICPU_E_HALF, count)
               : 0;
}
#else
static size_t widen_natively(float *to, const void *from, enum aicpu_element element, size_t count)
{
    if (element != AICPU_E_HALF)
        return 0;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        to[i] = ((const __fp16 *)from)[i];
    return count;
}
#endif

void element_widen(float *to, const void *from, enum aicpu_element element, size_t count)
{
    const size_t done = widen_natively(to, from, element, count);
    const uint16_t *shorts = from;
    if (element == AICPU_E_HALF) {
#pragma omp simd
        for (size_t i = done; i < count; i++)
            to[i] = from_half(shorts[i]);
    } else if (element == AICPU_E_BFLOAT16) {
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            to[i] = (union single){ .bits = (uint32_t)shorts[i] << 16 }.value;
    } else if (element == AICPU_E_INT8) {
#pragma omp simd
        for (size_t i = done; i < count; i++)
            to[i] = ((const int8_t *)from)[i];
    } else if (element == AICPU_E_INT4) {
        for (size_t i = 0; i < count; i++)
            to[i] = (float)(((((const uint8_t *)from)[i / 2] >> i % 2 * 4 & 0xF) ^ 8) - 8);
    } else {
        memmove(to, from, count * sizeof *to);
    }
}

void element_narrow(void *to, const float *from, enum aicpu_element element, size_t count)
{
    uint16_t *shorts = to;
    // NOLINTNEXTLINE(bugprone-branch-clone): it does not look inside an OpenMP loop
    if (element == AICPU_E_HALF) {
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            shorts[i] = to_half(from[i]);
    } else if (element == AICPU_E_BFLOAT16) {
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            shorts[i] = to_bfloat16(from[i]);
    } else {
        memmove(to, from, count * sizeof *from);
    }
}

void element_move(void *to, size_t to_index, const void *from, size_t from_index,
                  enum aicpu_element element)
{
    const size_t size = types[element].bits / 8U;
    if (size) {
        memcpy((char *)to + to_index * size, (const char *)from + from_index * size, size);
        return;
    }
    uint8_t *byte = (uint8_t *)to + to_index / 2;
    const unsigned bits = ((const uint8_t *)from)[from_index / 2] >> from_index % 2 * 4 & 0xFU;
    *byte = (uint8_t)(to_index % 2 ? (*byte & 0x0FU) | bits << 4 : (*byte & 0xF0U) | bits);
}

long double element_get(const void *array, enum aicpu_element element, size_t index)
{
    const unsigned width = types[element].bits;
    uint64_t bits = 0;
    memcpy(&bits, (const char *)array + index * width / 8, element_bytes(element, 1));
    if (element_is_real(element)) {
        float value;
        element_widen(&value, &bits, element, 1);
        return value;
    }
    bits = bits >> index * width % 8 << (64 - width);
    return types[element].is_signed ? (long double)((int64_t)bits >> (64 - width))
                                    : (long double)(bits >> (64 - width));
}

long double element_round(long double value, enum aicpu_rounding rounding)
{
    switch (rounding) {
    case AICPU_ROUND_DOWN:
        return floorl(value);
    case AICPU_ROUND_UP:
        return ceill(value);
    case AICPU_ROUND_AWAY:
        return roundl(value);
    case AICPU_ROUND_TO_ZERO:
        return truncl(value);
    case AICPU_ROUND_ODD:
        return fmodl(floorl(value), 2) != 0 ? floorl(value) : ceill(value);
    default:
        return rintl(value);
    }
}

static void put_real(char *at, enum aicpu_element element, long double value,
                     enum aicpu_rounding rounding)
{
    if (isfinite(value) && value != 0) {
        const int least = types[element].min_exponent;
        const int step =
            (ilogbl(value) > least ? ilogbl(value) : least) + 1 - types[element].precision;
        value = scalbnl(element_round(scalbnl(value, -step), rounding), step);
        /* A rounding that goes toward zero stops at the largest number. */
        const long double largest = scalbnl(2 - scalbnl(2, -types[element].precision), 1 - least);
        if (fabsl(value) > largest && fabsl(element_round(copysignl(1.75L, value), rounding)) == 1)
            value = copysignl(largest, value);
    }
    element_narrow(at, &(float){ (float)value }, element, 1);
}

void element_put(void *array, enum aicpu_element element, size_t index, long double value,
                 enum aicpu_rounding rounding)
{
    const int width = types[element].bits;
    char *at = (char *)array + index * (size_t)width / 8;
    if (element_is_real(element)) {
        put_real(at, element, value, rounding);
        return;
    }
    const long double limit = scalbnl(1, width - types[element].is_signed);
    value = isnan(value) ? 0 : element_round(value, rounding);
    value = fminl(fmaxl(value, types[element].is_signed ? -limit : 0), limit - 1);
    const uint64_t bits = value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
    element_move(array, index, &bits, 0, element);
}
