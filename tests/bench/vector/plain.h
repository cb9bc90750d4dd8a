/* plain.h: what the plain loops share with the rows that they are compared with. */
#ifndef AICPU_BENCH_VECTOR_PLAIN_H
#define AICPU_BENCH_VECTOR_PLAIN_H

#include <stdint.h>

/* The elements of each operand. */
#define TILE 2048

/* Declares or defines a plain loop. Its arrays start at a multiple of 64 bytes. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define PLAIN_LOOP(name, To, From)                                                                 \
    void name(To *__restrict to, __attribute__((unused)) const From *__restrict a,                 \
              __attribute__((unused)) const From *__restrict b)
// NOLINTEND(bugprone-macro-parentheses)

#ifndef __cplusplus

/* GCC 12 does not vectorise conversions of half on x86, so loops over halves use these vectors. */
#if defined __AVX512F__
#include <immintrin.h>
#define LANES 16
typedef __m512 floats;
#define LOAD_HALVES(from) _mm512_cvtph_ps(_mm256_loadu_si256((const void *)(from)))
#define STORE_HALVES(to, values) _mm256_storeu_si256((void *)(to), _mm512_cvtps_ph(values, 0))
#elif defined __F16C__
#include <immintrin.h>
#define LANES 8
typedef __m256 floats;
#define LOAD_HALVES(from) _mm256_cvtph_ps(_mm_loadu_si128((const void *)(from)))
#define STORE_HALVES(to, values) _mm_storeu_si128((void *)(to), _mm256_cvtps_ph(values, 0))
#else
#ifdef __aarch64__
typedef __fp16 host_half;
#define LOAD_HALVES(from) ((float)*(const host_half *)(from))
#define STORE_HALVES(to, values) (*(host_half *)(to) = (host_half)(values))
#else
#include <aicpu/float16.h>
#define LOAD_HALVES(from) aicpu_half_to_float(*(const uint16_t *)(from))
#define STORE_HALVES(to, values) (*(uint16_t *)(to) = aicpu_float_to_half(values))
#endif
#define LANES 1
typedef float floats;
#endif

#endif

#endif
