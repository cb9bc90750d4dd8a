#include "aicore/simd/order_loops.h"

#include "aicore/simd/simd.h"

static struct value_range find_range(const uint32_t *values, size_t count)
{
    uint32_t least = UINT32_MAX, most = 0;
#pragma omp simd reduction(min : least) reduction(max : most)
    for (size_t i = 0; i < count; i++) {
        least = values[i] < least ? values[i] : least;
        most = values[i] > most ? values[i] : most;
    }
    return (struct value_range){ least, most };
}

/* A key's place is the number of keys that come before it. Counting them compares all pairs, but it
 * has no branches and fills the lanes, and so beats a real sort at this size. */
static void rank(int32_t *places, const int32_t *keys)
{
    static const int32_t first_numbers[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };
    for (int first = 0; first < RANKED_KEYS; first += SIMD_LANES) {
        vint own, numbers, ahead = { 0 };
        memcpy(&own, keys + first, sizeof own);
        memcpy(&numbers, first_numbers, sizeof numbers);
        numbers += first;
        /* A true comparison is -1. So an earlier key grows by 1, which lets it win a tie. */
#pragma GCC unroll 4
        for (int other = 0; other < RANKED_KEYS; other++)
            ahead -= keys[other] - (other < numbers) > own;
        memcpy(places + first, &ahead, sizeof ahead);
    }
}

const struct order_loops VARIANT(order_loops) = { find_range, rank };
