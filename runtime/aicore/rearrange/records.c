#include "aicore/rearrange/records.h"

#include <string.h>

#include "aicore/simd/order_loops.h"

_Static_assert(SORTED_RUN == RANKED_KEYS, "one call ranks a whole run");

/* How to read a score's bits, once they are shifted to the top of a word. */
struct score_format {
    unsigned shift;
    int32_t infinity;
};

static struct score_format format_of(enum aicore_dtype dtype)
{
    return dtype == AICORE_DTYPE_HALF ? (struct score_format){ 16, 0x7C000000 }
                                      : (struct score_format){ 0, 0x7F800000 };
}

/* An integer that is ordered as the scores are. It is always less than INT32_MAX. */
static inline int32_t key_of(uint32_t score, struct score_format format)
{
    const uint32_t bits = score << format.shift;
    const int32_t magnitude = (int32_t)(bits & INT32_MAX), sign = -(int32_t)(bits >> 31);
    return magnitude > format.infinity ? format.infinity + 1 : (magnitude ^ sign) - sign;
}

static void load_scores(uint32_t *to, const void *scores, enum aicore_dtype dtype)
{
    uint16_t halves[SORTED_RUN];
    if (dtype != AICORE_DTYPE_HALF) {
        memcpy(to, scores, SORTED_RUN * sizeof *to);
        return;
    }
    memcpy(halves, scores, sizeof halves);
    for (int i = 0; i < SORTED_RUN; i++)
        to[i] = halves[i];
}

void records_sort(struct record *to, uint32_t *origins, const void *scores, const uint32_t *indices,
                  enum aicore_dtype dtype)
{
    const struct score_format format = format_of(dtype);
    uint32_t bits[SORTED_RUN];
    int32_t keys[SORTED_RUN], places[SORTED_RUN];
    load_scores(bits, scores, dtype);
#pragma omp simd
    for (int i = 0; i < SORTED_RUN; i++)
        keys[i] = key_of(bits[i], format);
    CHOSEN_VARIANT(order_loops)->rank(places, keys);
    for (uint32_t i = 0; i < SORTED_RUN; i++) {
        to[places[i]] = (struct record){ bits[i], indices[i] };
        origins[places[i]] = i;
    }
}

#define EXHAUSTED INT64_MIN

/* The key of a record in a list. Its lowest bits name the list, and so they settle a tie. */
static inline int64_t key_in_list(const struct record *from, uint32_t at, uint32_t end,
                                  size_t number, struct score_format format)
{
    if (at >= end)
        return EXHAUSTED;
    return (int64_t)key_of(from[at].score, format) * AICORE_MERGE_LISTS +
           (int64_t)(AICORE_MERGE_LISTS - 1 - number);
}

static inline int64_t higher(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

size_t records_merge(struct record *to, uint32_t *origins, const struct record *from,
                     struct record_list *lists, size_t list_count, enum aicore_dtype dtype,
                     bool stops_when_exhausted)
{
    const struct score_format format = format_of(dtype);
    /* The keys of each list's first two records. With the second at hand, choosing the next list
     * need not wait until a new key is computed. */
    int64_t firsts[AICORE_MERGE_LISTS] = { EXHAUSTED, EXHAUSTED, EXHAUSTED, EXHAUSTED };
    int64_t seconds[AICORE_MERGE_LISTS];
    for (size_t i = 0; i < list_count; i++) {
        firsts[i] = key_in_list(from, lists[i].next, lists[i].end, i, format);
        seconds[i] = key_in_list(from, lists[i].next + 1, lists[i].end, i, format);
        if (firsts[i] == EXHAUSTED && stops_when_exhausted)
            return 0;
    }
    for (size_t count = 0;; count++) {
        const int64_t best = higher(higher(firsts[0], firsts[1]), higher(firsts[2], firsts[3]));
        if (best == EXHAUSTED)
            return count;
        const size_t i = ~(uint64_t)best % AICORE_MERGE_LISTS;
        const uint32_t taken = lists[i].next++, end = lists[i].end;
        firsts[i] = seconds[i];
        seconds[i] = key_in_list(from, taken + 2, end, i, format);
        to[count] = from[taken];
        origins[count] = taken;
        if (stops_when_exhausted && taken + 1 == end)
            return count + 1;
    }
}
