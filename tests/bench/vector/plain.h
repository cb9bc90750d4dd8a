/* plain.h: what the plain loops share with the rows that they are compared with. */
#ifndef AICPU_BENCH_VECTOR_PLAIN_H
#define AICPU_BENCH_VECTOR_PLAIN_H

#include <stdint.h>

/* The elements of each operand. */
#define TILE 2048

/* Declares or defines a plain loop. Its arrays start at a multiple of 64 bytes. */
#define PLAIN_LOOP(name, To, From)                                                                 \
    void name(To *__restrict to, __attribute__((unused)) const From *__restrict a,                 \
              __attribute__((unused)) const From *__restrict b)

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
#define LANES 1
typedef float floats;
#define LOAD_HALVES(from) ((float)*(const _Float16 *)(from))
#define STORE_HALVES(to, values) (*(_Float16 *)(to) = (_Float16)(values))
#endif

#endif

#endif
