#include "aicore/simd/reduce_loops.h"

#include "aicore/simd/lane_bits.h"

#if SIMD_LANES == 16
#define EVERY_OTHER(n) EIGHT(n), EIGHT((n) + 16)
#elif SIMD_LANES == 8
#define EVERY_OTHER(n) EIGHT(n)
#else
#define EVERY_OTHER(n) FOUR(n)
#endif
#define FOUR(n) n, (n) + 2, (n) + 4, (n) + 6
#define EIGHT(n) FOUR(n), FOUR((n) + 8)

/* GCC has had Clang's form only since version 12. */
#ifdef __clang__
#define SHUFFLE(a, b, lanes) __builtin_shufflevector(a, b, lanes)
#else
#define SHUFFLE(a, b, lanes) __builtin_shuffle(a, b, (vint){ lanes })
#endif

#define LARGEST_HALF 65504.0F

// NOLINTBEGIN(misc-redundant-expression): only a NaN differs from itself
SIMD_INLINE vfloat add(enum fold fold, vfloat a, vfloat b)
{
    vfloat sum = a + b;
    if (fold == FOLD_ADD)
        return sum;
    if (fold == FOLD_ADD_SATURATED_HALF) {
        sum = choose(sum > LARGEST_HALF, splat(LARGEST_HALF), sum);
        sum = choose(sum < -LARGEST_HALF, splat(-LARGEST_HALF), sum);
        sum = choose(sum == sum, sum, splat(0));
    }
    vushort halves;
    store_half(&halves, sum);
    return load_half(&halves);
}

/* The earlier value stays if it is a NaN, and also if the two are equal. */
SIMD_INLINE vfloat pick(enum fold fold, vfloat earlier, vfloat later)
{
    const vfloat high = fold == FOLD_MAX ? earlier : later;
    const vfloat low = fold == FOLD_MAX ? later : earlier;
#ifdef SIMD_AVX512
    const __mmask16 is_number = _mm512_cmp_ps_mask(earlier, earlier, _CMP_ORD_Q);
    return _mm512_mask_blend_ps(_mm512_mask_cmp_ps_mask(is_number, high, low, _CMP_NGE_UQ), earlier,
                                later);
#else
    return choose((high >= low) | (earlier != earlier), earlier, later);
#endif
}

static size_t find(const float *from, float value)
{
    const vfloat wanted = splat(value);
    for (size_t first = 0;; first += SIMD_LANES) {
        const vfloat values = load_float(from + first);
        const uint32_t bits = value == value
                                  ? COMPARE_LANES(values, wanted, _CMP_EQ_OQ, values == wanted)
                                  : COMPARE_LANES(values, values, _CMP_UNORD_Q, values != values);
        if (bits)
            return first + (size_t)__builtin_ctz(bits);
    }
}
// NOLINTEND(misc-redundant-expression)

/* Folds the neighbours in two vectors, so that the results fill one. */
SIMD_INLINE vfloat pairs(enum fold fold, vfloat first, vfloat second)
{
    const vfloat even = SHUFFLE(first, second, EVERY_OTHER(0));
    const vfloat odd = SHUFFLE(first, second, EVERY_OTHER(1));
    return fold == FOLD_MAX || fold == FOLD_MIN ? pick(fold, even, odd) : add(fold, even, odd);
}

/* The pairs of vectors `n` and `n + 1`. The last vector stands in for any that is after it. */
SIMD_INLINE vfloat pairs_at(enum fold fold, const float *from, size_t n, size_t last)
{
    return pairs(fold, load_float(from + SIMD_LANES * (n < last ? n : last)),
                 load_float(from + SIMD_LANES * (n + 1 < last ? n + 1 : last)));
}

/* Three levels of the tree at once, which keeps the values between them in registers. */
SIMD_INLINE vfloat eights(enum fold fold, const float *from, size_t last)
{
    return pairs(fold, pairs(fold, pairs_at(fold, from, 0, last), pairs_at(fold, from, 2, last)),
                 pairs(fold, pairs_at(fold, from, 4, last), pairs_at(fold, from, 6, last)));
}

SIMD_INLINE void tree_of(enum fold fold, float *to, const float *from, size_t count, size_t width)
{
    size_t vectors = (count + SIMD_LANES - 1) / SIMD_LANES;
    for (; width >= 8; width /= 8, from = to, vectors = (vectors + 7) / 8) {
        size_t n = 0;
        for (; n + 8 <= vectors; n += 8)
            store_float(to + n / 8 * SIMD_LANES, eights(fold, from + n * SIMD_LANES, 7));
        if (n < vectors)
            store_float(to + n / 8 * SIMD_LANES,
                        eights(fold, from + n * SIMD_LANES, vectors - n - 1));
    }
    for (; width >= 2; width /= 2, from = to, vectors = (vectors + 1) / 2)
        for (size_t n = 0; n < vectors; n += 2)
            store_float(to + n / 2 * SIMD_LANES, pairs_at(fold, from, n, vectors - 1));
}

static void tree(enum fold fold, float *to, const float *from, size_t count, size_t width)
{
    switch (fold) {
    case FOLD_ADD:
        tree_of(FOLD_ADD, to, from, count, width);
        break;
    case FOLD_MAX:
        tree_of(FOLD_MAX, to, from, count, width);
        break;
    case FOLD_MIN:
        tree_of(FOLD_MIN, to, from, count, width);
        break;
    case FOLD_ADD_HALF:
        tree_of(FOLD_ADD_HALF, to, from, count, width);
        break;
    case FOLD_ADD_SATURATED_HALF:
        tree_of(FOLD_ADD_SATURATED_HALF, to, from, count, width);
        break;
    }
}

static float add_in_order(enum fold fold, float sum, const float *from, size_t count)
{
    if (fold == FOLD_ADD) {
        for (size_t i = 0; i < count; i++)
            sum += from[i];
        return sum;
    }
    vfloat sums = splat(sum);
    for (size_t i = 0; i < count; i++)
        sums = add(fold, sums, splat(from[i]));
    return sums[0];
}

const struct reduce_loops VARIANT(reduce_loops) = { tree, add_in_order, find };
