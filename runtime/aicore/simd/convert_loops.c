#include "aicore/simd/convert_loops.h"

#include "aicore/simd/rounding.h"

typedef uint8_t vbyte __attribute__((vector_size(SIMD_LANES)));

/* A NaN becomes 0. */
SIMD_INLINE vfloat confine(vfloat values, float least, float most)
{
#if defined SIMD_AVX512
    return _mm512_maskz_min_ps(_mm512_cmp_ps_mask(values, values, _CMP_ORD_Q),
                               _mm512_max_ps(values, splat(least)), splat(most));
#elif defined SIMD_AVX2
    return _mm256_and_ps(_mm256_cmp_ps(values, values, _CMP_ORD_Q),
                         _mm256_min_ps(_mm256_max_ps(values, splat(least)), splat(most)));
#else
    const vfloat low = (vfloat)((values < least) & (vint)splat(least));
    return choose(values > most, splat(most), choose(values >= least, values, low));
#endif
}

SIMD_INLINE vint to_integers(vfloat values, float least, float most, enum aicore_rounding rounding)
{
    const vfloat confined = confine(values, least, most);
    return __builtin_convertvector(
        rounding == AICORE_ROUND_TO_ZERO ? confined : round_to_whole(confined, rounding), vint);
}

/* These store the low bits of each lane, side by side. */

SIMD_INLINE void store_16_bits(void *to, vint values)
{
    const vushort narrow = __builtin_convertvector(values, vushort);
    memcpy(to, &narrow, sizeof narrow);
}

SIMD_INLINE void store_8_bits(void *to, vint values)
{
#if defined SIMD_AVX512
    const __m128i narrow = _mm512_maskz_cvtepi32_epi8(0xFFFF, (__m512i)values);
#elif defined SIMD_AVX2
    const __m128i shorts = (__m128i) __builtin_convertvector(values & 0xFF, vushort);
    const __m128i narrow = _mm_packus_epi16(shorts, shorts);
#else
    const vbyte narrow = __builtin_convertvector(__builtin_convertvector(values, vushort), vbyte);
#endif
    memcpy(to, &narrow, SIMD_LANES);
}

SIMD_INLINE void store_4_bits(void *to, vint values)
{
    typedef uint64_t vpair __attribute__((vector_size(sizeof(vint))));
    typedef uint8_t vpacked __attribute__((vector_size(SIMD_LANES / 2)));
    const vpair pairs = (vpair)(values & 0xF);
    const vpacked narrow = __builtin_convertvector(pairs | pairs >> 28, vpacked);
    memcpy(to, &narrow, sizeof narrow);
}

/* Each step converts one vector whose source has 32 bits. */

#define INTEGER_STEP(name, store, least, most)                                                     \
    SIMD_INLINE void name(void *to, vfloat values, enum aicore_rounding rounding)                  \
    {                                                                                              \
        store(to, to_integers(values, least, most, rounding));                                     \
    }

INTEGER_STEP(to_int4, store_4_bits, -8, 7)
INTEGER_STEP(to_int8, store_8_bits, INT8_MIN, INT8_MAX)
INTEGER_STEP(to_uint8, store_8_bits, 0, UINT8_MAX)
INTEGER_STEP(to_int16, store_16_bits, INT16_MIN, INT16_MAX)

SIMD_INLINE void to_int32(void *to, vfloat values, enum aicore_rounding rounding)
{
#if defined SIMD_AVX512
    /* The instruction rounds to the nearest, and gives INT32_MIN for all that is out of range. */
    const __m512i nearest = _mm512_maskz_cvtps_epi32(
        _mm512_cmp_ps_mask(values, values, _CMP_ORD_Q),
        rounding == AICORE_ROUND_EVEN ? values : round_to_whole(values, rounding));
    const vint integers =
        (vint)_mm512_mask_mov_epi32(nearest, _mm512_cmp_ps_mask(values, splat(0x1p31F), _CMP_GE_OQ),
                                    _mm512_set1_epi32(INT32_MAX));
#else
    /* The last float in range lacks the 7 low bits of INT32_MAX. */
    const vint integers =
        to_integers(values, -0x1p31F, 0x1p31F - 128, rounding) | ((values >= 0x1p31F) & 0x7F);
#endif
    store_float(to, (vfloat)integers);
}

SIMD_INLINE void to_half(void *to, vfloat values, enum aicore_rounding rounding)
{
    if (rounding == AICORE_ROUND_EVEN)
        store_half(to, values);
    else if (rounding == AICORE_ROUND_AWAY) /* Setting the last bit moves a tie just past it. */
        store_half(to, (vfloat)((vint)values | ((without_sign(values) < 0x1p16F) & 1)));
    else
        store_16_bits(to, round_to_half(values, rounding));
}

SIMD_INLINE void to_bfloat16(void *to, vfloat values, enum aicore_rounding rounding)
{
    if (rounding == AICORE_ROUND_EVEN)
        store_bfloat16(to, values);
    else
        store_16_bits(to, round_to_bfloat16(values, rounding));
}

SIMD_INLINE void to_whole(void *to, vfloat values, enum aicore_rounding rounding)
{
    /* Adding zero turns -0 into +0. */
    store_float(to, round_to_whole(values, rounding) + 0.0F);
}

SIMD_INLINE void from_int32(void *to, vfloat bits, enum aicore_rounding rounding)
{
    store_float(to, round_int32_to_float((vint)bits, rounding));
}

#define ROUNDING_LOOP(step, bits, mode)                                                            \
    static void step##_##mode(void *to, const void *from, size_t count)                            \
    {                                                                                              \
        char *results = to;                                                                        \
        for (const float *at = from, *end = at + count; at < end; at += SIMD_LANES) {              \
            step(results, load_float(at), AICORE_ROUND_##mode);                                    \
            results += SIMD_LANES * (bits) / 8;                                                    \
        }                                                                                          \
    }

/* A loop for each mode, around a step whose results have this many bits. */
#define ROUNDING_LOOPS(step, bits)                                                                 \
    ROUNDING_LOOP(step, bits, EVEN)                                                                \
    ROUNDING_LOOP(step, bits, DOWN)                                                                \
    ROUNDING_LOOP(step, bits, UP)                                                                  \
    ROUNDING_LOOP(step, bits, AWAY)                                                                \
    ROUNDING_LOOP(step, bits, TO_ZERO)                                                             \
    ROUNDING_LOOP(step, bits, ODD)

ROUNDING_LOOPS(to_int4, 4)
ROUNDING_LOOPS(to_int8, 8)
ROUNDING_LOOPS(to_uint8, 8)
ROUNDING_LOOPS(to_int16, 16)
ROUNDING_LOOPS(to_int32, 32)
ROUNDING_LOOPS(to_half, 16)
ROUNDING_LOOPS(to_bfloat16, 16)
ROUNDING_LOOPS(to_whole, 32)
ROUNDING_LOOPS(from_int32, 32)

/* The rest never round. */

#define WIDENING_LOOP(name, load)                                                                  \
    static void name(void *to, const void *from, size_t count)                                     \
    {                                                                                              \
        for (size_t i = 0; i < count; i += SIMD_LANES)                                             \
            store_float((float *)to + i, load((const uint16_t *)from + i));                        \
    }

WIDENING_LOOP(from_half, load_half)
WIDENING_LOOP(from_bfloat16, load_bfloat16)

/* The compiler vectorises these. */
#define PLAIN_LOOP(name, To, From, result)                                                         \
    static void name(void *to, const void *from, size_t count)                                     \
    {                                                                                              \
        _Pragma("omp simd") for (size_t i = 0; i < count; i++)                                     \
        {                                                                                          \
            const From x = ((const From *)from)[i];                                                \
            ((To *)to)[i] = (To)(result);                                                          \
        }                                                                                          \
    }

PLAIN_LOOP(from_int8, float, int8_t, x)
PLAIN_LOOP(from_uint8, float, uint8_t, x)
PLAIN_LOOP(from_int16, float, int16_t, x)
PLAIN_LOOP(int32_to_int64, int64_t, int32_t, x)
PLAIN_LOOP(int64_to_int32, int32_t, int64_t, x<INT32_MIN ? INT32_MIN : x> INT32_MAX ? INT32_MAX : x)

static void from_int4(void *to, const void *from, size_t count)
{
#pragma omp simd
    for (size_t i = 0; i < count / 2; i++) {
        const int pair = ((const uint8_t *)from)[i] ^ 0x88;
        ((float *)to)[2 * i] = (float)((pair & 0xF) - 8);
        ((float *)to)[2 * i + 1] = (float)((pair >> 4) - 8);
    }
}

// clang-format off
#define BY_MODE(step) \
    { step##_EVEN, step##_EVEN, step##_DOWN, step##_UP, step##_AWAY, step##_TO_ZERO, step##_ODD }
#define EXACT(loop) { loop, loop, loop, loop, loop, loop, loop }
// clang-format on

const struct convert_loops VARIANT(convert_loops) = {
    .to_float = {
        [AICORE_DTYPE_INT4] = EXACT(from_int4),
        [AICORE_DTYPE_INT8] = EXACT(from_int8),
        [AICORE_DTYPE_UINT8] = EXACT(from_uint8),
        [AICORE_DTYPE_INT16] = EXACT(from_int16),
        [AICORE_DTYPE_INT32] = BY_MODE(from_int32),
        [AICORE_DTYPE_HALF] = EXACT(from_half),
        [AICORE_DTYPE_BFLOAT16] = EXACT(from_bfloat16),
    },
    .from_float = {
        [AICORE_DTYPE_INT4] = BY_MODE(to_int4),
        [AICORE_DTYPE_INT8] = BY_MODE(to_int8),
        [AICORE_DTYPE_UINT8] = BY_MODE(to_uint8),
        [AICORE_DTYPE_INT16] = BY_MODE(to_int16),
        [AICORE_DTYPE_INT32] = BY_MODE(to_int32),
        [AICORE_DTYPE_HALF] = BY_MODE(to_half),
        [AICORE_DTYPE_BFLOAT16] = BY_MODE(to_bfloat16),
    },
    .to_whole = BY_MODE(to_whole),
    .int32_to_int64 = int32_to_int64,
    .int64_to_int32 = int64_to_int32,
};
