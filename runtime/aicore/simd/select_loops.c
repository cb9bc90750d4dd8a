#include "aicore/simd/select_loops.h"

#include "aicore/simd/lane_bits.h"

/* The loops take the lanes of one 32-bit word of bits at a time. */
#define WORD_LANES 32

/* Lets one loop serve both kinds of second source: a scalar is a short array that does not move. */
struct stream {
    const char *next;
    size_t step; /* in bytes, for each WORD_LANES lanes */
};

SIMD_INLINE struct stream stream_of(struct second_source source, size_t size,
                                    uint64_t room[WORD_LANES])
{
    if (source.array)
        return (struct stream){ source.array, WORD_LANES * size };
    uint64_t word = source.scalar;
    for (size_t filled = size; filled < sizeof word; filled *= 2)
        word |= word << 8 * filled;
    for (size_t i = 0; i < WORD_LANES; i++)
        room[i] = word;
    return (struct stream){ (const char *)room, 0 };
}

SIMD_INLINE vfloat load_as(enum aicore_dtype dtype, const char *from, size_t lane)
{
    return dtype == AICORE_DTYPE_HALF       ? load_half(from + 2 * lane)
           : dtype == AICORE_DTYPE_BFLOAT16 ? load_bfloat16(from + 2 * lane)
                                            : load_float(from + 4 * lane);
}

/* For LT, LE, EQ and NE. With int32 it is only for EQ. */
SIMD_INLINE uint32_t compare_vectors(enum aicore_comparison mode, enum aicore_dtype dtype, vfloat a,
                                     vfloat b)
{
    if (dtype == AICORE_DTYPE_INT32)
        return lane_bits((vint)a == (vint)b);
    return mode == AICORE_COMPARE_LT   ? COMPARE_LANES(a, b, _CMP_LT_OQ, a < b)
           : mode == AICORE_COMPARE_LE ? COMPARE_LANES(a, b, _CMP_LE_OQ, a <= b)
           : mode == AICORE_COMPARE_EQ ? COMPARE_LANES(a, b, _CMP_EQ_OQ, a == b)
                                       : COMPARE_LANES(a, b, _CMP_NEQ_OQ, (a < b) | (a > b));
}

SIMD_INLINE void compare_as(enum aicore_comparison mode, enum aicore_dtype dtype, uint8_t *to,
                            struct stream a, struct stream b, size_t count)
{
    for (size_t done = 0; done < count; done += WORD_LANES, a.next += a.step, b.next += b.step) {
        uint32_t word = 0;
#pragma GCC unroll 4
        for (size_t lane = 0; lane < WORD_LANES; lane += SIMD_LANES)
            word |= compare_vectors(mode, dtype, load_as(dtype, a.next, lane),
                                    load_as(dtype, b.next, lane))
                    << lane;
        memcpy(to + done / 8, &word, sizeof word);
    }
}

SIMD_INLINE void compare_reals(enum aicore_comparison mode, enum aicore_dtype dtype, uint8_t *to,
                               struct stream a, struct stream b, size_t count)
{
    if (mode == AICORE_COMPARE_LT)
        compare_as(AICORE_COMPARE_LT, dtype, to, a, b, count);
    else if (mode == AICORE_COMPARE_LE)
        compare_as(AICORE_COMPARE_LE, dtype, to, a, b, count);
    else if (mode == AICORE_COMPARE_EQ)
        compare_as(AICORE_COMPARE_EQ, dtype, to, a, b, count);
    else
        compare_as(AICORE_COMPARE_NE, dtype, to, a, b, count);
}

/* dav-2201 has none of these comparisons, so they do not need to be quick. */
static void compare_integers(enum aicore_comparison mode, enum aicore_dtype dtype, uint8_t *to,
                             struct stream a, struct stream b, size_t count)
{
    const size_t size = dtype_bytes(dtype, 1);
    /* With the sign bit flipped, signed numbers are in the order of unsigned ones. */
    const uint64_t sign = (uint64_t)dtype_infos[dtype].is_signed << (8 * size - 1);
    for (size_t done = 0; done < count; done += WORD_LANES, a.next += a.step, b.next += b.step) {
        uint32_t word = 0;
        for (size_t lane = 0; lane < WORD_LANES; lane++) {
            uint64_t x = 0;
            uint64_t y = 0;
            memcpy(&x, a.next + lane * size, size);
            memcpy(&y, b.next + lane * size, size);
            const bool holds = x == y ? mode == AICORE_COMPARE_EQ || mode == AICORE_COMPARE_LE
                               : (x ^ sign) < (y ^ sign) ? mode != AICORE_COMPARE_EQ
                                                         : mode == AICORE_COMPARE_NE;
            word |= (uint32_t)holds << lane;
        }
        memcpy(to + done / 8, &word, sizeof word);
    }
}

static void compare(enum aicore_comparison mode, enum aicore_dtype dtype, uint8_t *to,
                    const void *a, struct second_source b, size_t count)
{
    _Alignas(64) uint64_t room[WORD_LANES];
    const size_t size = dtype_bytes(dtype, 1);
    struct stream left = { a, WORD_LANES * size };
    struct stream right = stream_of(b, size, room);
    if (mode == AICORE_COMPARE_GT || mode == AICORE_COMPARE_GE) {
        const struct stream first = left;
        left = right;
        right = first;
        mode = mode == AICORE_COMPARE_GT ? AICORE_COMPARE_LT : AICORE_COMPARE_LE;
    }
    if (dtype == AICORE_DTYPE_FLOAT)
        compare_reals(mode, AICORE_DTYPE_FLOAT, to, left, right, count);
    else if (dtype == AICORE_DTYPE_HALF)
        compare_reals(mode, AICORE_DTYPE_HALF, to, left, right, count);
    else if (dtype == AICORE_DTYPE_BFLOAT16)
        compare_reals(mode, AICORE_DTYPE_BFLOAT16, to, left, right, count);
    else if (dtype == AICORE_DTYPE_INT32 && mode == AICORE_COMPARE_EQ)
        compare_as(AICORE_COMPARE_EQ, AICORE_DTYPE_INT32, to, left, right, count);
    else
        compare_integers(mode, dtype, to, left, right, count);
}

/* One register of elements that have 2 or 4 bytes, by the lowest of the bits. */
SIMD_INLINE vfloat blend(size_t size, uint32_t bits, vfloat a, vfloat b)
{
#ifdef SIMD_AVX512
    return size == 4 ? (vfloat)_mm512_mask_blend_ps((__mmask16)bits, b, a)
                     : (vfloat)_mm512_mask_blend_epi16(bits, (__m512i)b, (__m512i)a);
#else
    const vint weights = lane_weights();
    if (size == 4)
        return choose(((int32_t)(bits & 0xFF) & weights) != 0, a, b);
    /* Each 32-bit lane holds two elements. */
    const vint lower = ((int32_t)(bits & 0xFFFF) & weights * weights) != 0;
    const vint upper = ((int32_t)(bits >> 1 & 0xFFFF) & weights * weights) != 0;
    return choose((lower & 0xFFFF) | (upper & ~0xFFFF), a, b);
#endif
}

/* Returns how many lanes it has done. */
SIMD_INLINE size_t select_words(size_t size, char *to, const uint8_t *bits, const char *a,
                                struct stream b, size_t count)
{
    size_t done = 0;
    for (; done + WORD_LANES <= count; done += WORD_LANES, b.next += b.step) {
        uint32_t word;
        memcpy(&word, bits + done / 8, sizeof word);
#pragma GCC unroll 8
        for (size_t at = 0; at < WORD_LANES * size; at += sizeof(vfloat))
            store_float(to + done * size + at,
                        blend(size, word >> at / size, load_float(a + done * size + at),
                              load_float(b.next + at)));
    }
    return done;
}

static void select_lanes(size_t size, void *to, const uint8_t *bits, const void *a,
                         struct second_source b, size_t count)
{
    _Alignas(64) uint64_t room[WORD_LANES];
    const struct stream other = stream_of(b, size, room);
    size_t lane = size == 4   ? select_words(4, to, bits, a, other, count)
                  : size == 2 ? select_words(2, to, bits, a, other, count)
                              : 0;
    for (; lane < count; lane++) {
        const char *from = bits[lane / 8] >> lane % 8 & 1 ? (const char *)a + lane * size
                           : b.array                      ? other.next + lane * size
                                                          : other.next;
        memmove((char *)to + lane * size, from, size);
    }
}

const struct select_loops VARIANT(select_loops) = { compare, select_lanes };
