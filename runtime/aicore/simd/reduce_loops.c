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
#define REPEAT_FLOATS ((size_t)64)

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

SIMD_INLINE vfloat pick_number(enum fold fold, vfloat a, vfloat b)
{
#if defined SIMD_AVX512
    return fold == FOLD_MAX ? _mm512_max_ps(a, b) : _mm512_min_ps(a, b);
#elif defined SIMD_AVX2
    return fold == FOLD_MAX ? _mm256_max_ps(a, b) : _mm256_min_ps(a, b);
#else
    return choose(fold == FOLD_MAX ? a > b : a < b, a, b);
#endif
}

/* Picks from vectors `n` and `n + 1`, and sets bits in `nans` if either has a NaN. */
SIMD_INLINE vfloat pick_at(enum fold fold, const float *from, size_t n, uint32_t *nans)
{
    const vfloat a = load_float(from + n * SIMD_LANES);
    const vfloat b = load_float(from + (n + 1) * SIMD_LANES);
    // NOLINTNEXTLINE(misc-redundant-expression): only a NaN differs from itself
    *nans |= COMPARE_LANES(a, b, _CMP_UNORD_Q, (a != a) | (b != b));
    return pick_number(fold, a, b);
}

/* Picks from the neighbours in two vectors, so that the results fill one. */
SIMD_INLINE vfloat pick_pairs(enum fold fold, vfloat a, vfloat b)
{
    return pick_number(fold, SHUFFLE(a, b, EVERY_OTHER(0)), SHUFFLE(a, b, EVERY_OTHER(1)));
}

/* Picks lane by lane from the vectors of a repeat. */
SIMD_INLINE vfloat pick_in_repeat(enum fold fold, const float *from, uint32_t *nans)
{
    vfloat best = pick_at(fold, from, 0, nans);
#pragma GCC unroll 8
    for (size_t n = 2; n < REPEAT_FLOATS / SIMD_LANES; n += 2)
        best = pick_number(fold, best, pick_at(fold, from, n, nans));
    return best;
}

/* The extremes of SIMD_LANES repeats. The loops unroll, so all values stay in registers. */
SIMD_INLINE vfloat extremes_of_repeats(enum fold fold, const float *from, uint32_t *nans)
{
    vfloat best[SIMD_LANES / 2];
#pragma GCC unroll 8
    for (size_t n = 0; n < SIMD_LANES / 2; n++)
        best[n] = pick_pairs(fold, pick_in_repeat(fold, from + 2 * n * REPEAT_FLOATS, nans),
                             pick_in_repeat(fold, from + (2 * n + 1) * REPEAT_FLOATS, nans));
#pragma GCC unroll 3
    for (size_t left = SIMD_LANES / 4; left; left /= 2)
#pragma GCC unroll 4
        for (size_t n = 0; n < left; n++)
            best[n] = pick_pairs(fold, best[2 * n], best[2 * n + 1]);
    return best[0];
}

SIMD_INLINE bool extremes_of(enum fold fold, float *to, const float *from, size_t groups,
                             size_t width)
{
    uint32_t oddities = 0;
    for (; width == REPEAT_FLOATS && groups >= SIMD_LANES; groups -= SIMD_LANES) {
        const vfloat best = extremes_of_repeats(fold, from, &oddities);
        oddities |= COMPARE_LANES(best, splat(0), _CMP_EQ_OQ, best == 0);
        store_float(to, best);
        to += SIMD_LANES;
        from += SIMD_LANES * REPEAT_FLOATS;
    }
    for (size_t group = 0; group < groups; group++, from += width) {
        vfloat best = load_float(from);
        for (size_t n = 0; n < width / SIMD_LANES; n += 4)
            best = pick_number(fold, best,
                               pick_number(fold, pick_at(fold, from, n, &oddities),
                                           pick_at(fold, from, n + 2, &oddities)));
        store_float(to + group * SIMD_LANES, best);
    }
    for (size_t left = SIMD_LANES, vectors = groups; vectors && left > 1; left /= 2) {
        for (size_t n = 0; n < vectors; n += 2) {
            const vfloat a = load_float(to + n * SIMD_LANES);
            const vfloat b = load_float(to + (n + 1 < vectors ? n + 1 : n) * SIMD_LANES);
            const vfloat best = pick_pairs(fold, a, b);
            if (left == 2)
                oddities |= COMPARE_LANES(best, splat(0), _CMP_EQ_OQ, best == 0);
            store_float(to + n / 2 * SIMD_LANES, best);
        }
        vectors = (vectors + 1) / 2;
    }
    return !oddities;
}

static bool extremes(enum fold fold, float *to, const float *from, size_t groups, size_t width)
{
    return fold == FOLD_MAX ? extremes_of(FOLD_MAX, to, from, groups, width)
                            : extremes_of(FOLD_MIN, to, from, groups, width);
}

SIMD_INLINE size_t place_of(enum fold fold, const float *from, size_t count)
{
    uint32_t nans = 0;
    vfloat best = load_float(from);
    for (size_t n = 0; n < count / SIMD_LANES; n += 2)
        best = pick_number(fold, best, pick_at(fold, from, n, &nans));
#pragma GCC unroll 4
    for (size_t left = SIMD_LANES; left > 1; left /= 2)
        best = pick_pairs(fold, best, best);
    return find(from, nans ? __builtin_nanf("") : best[0]);
}

static size_t find_extreme(enum fold fold, const float *from, size_t count)
{
    return fold == FOLD_MAX ? place_of(FOLD_MAX, from, count) : place_of(FOLD_MIN, from, count);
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

const struct reduce_loops VARIANT(reduce_loops) = { tree, extremes, add_in_order, find,
                                                    find_extreme };
