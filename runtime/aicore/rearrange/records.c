#include "aicore/rearrange/records.h"

#include <string.h>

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

/* A record's place is the number of records that come before it. Counting them compares all pairs,
 * but it has no branches and fills the SIMD lanes, and so beats a real sort at this size. */
void records_sort(struct record *to, uint32_t *origins, const void *scores, const uint32_t *indices,
                  enum aicore_dtype dtype)
{
    const struct score_format format = format_of(dtype);
    uint32_t bits[SORTED_RUN];
    int32_t keys[SORTED_RUN];
    load_scores(bits, scores, dtype);
#pragma omp simd
    for (int i = 0; i < SORTED_RUN; i++)
        keys[i] = key_of(bits[i], format);
    for (int i = 0; i < SORTED_RUN; i++) {
        int32_t place = 0;
        /* Adding 1 to the key of an earlier record lets that one win a tie. */
#pragma omp simd reduction(+ : place)
        for (int j = 0; j < SORTED_RUN; j++)
            place += keys[j] + (j < i) > keys[i];
        to[place] = (struct record){ bits[i], indices[i] };
        origins[place] = (uint32_t)i;
    }
}

#define EXHAUSTED INT64_MIN

/* The key of a list's next record. Its lowest bits name the list, and so they settle a tie. */
static inline int64_t head_of(const struct record *from, struct record_list list, size_t number,
                              struct score_format format)
{
    if (list.next == list.end)
        return EXHAUSTED;
    return (int64_t)key_of(from[list.next].score, format) * AICORE_MERGE_LISTS +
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
    int64_t heads[AICORE_MERGE_LISTS] = { EXHAUSTED, EXHAUSTED, EXHAUSTED, EXHAUSTED };
    for (size_t i = 0; i < list_count; i++) {
        heads[i] = head_of(from, lists[i], i, format);
        if (heads[i] == EXHAUSTED && stops_when_exhausted)
            return 0;
    }
    for (size_t count = 0;; count++) {
        const int64_t best = higher(higher(heads[0], heads[1]), higher(heads[2], heads[3]));
        if (best == EXHAUSTED)
            return count;
        const size_t i = ~(uint64_t)best % AICORE_MERGE_LISTS;
        const struct record_list rest = { lists[i].next + 1, lists[i].end };
        to[count] = from[rest.next - 1];
        origins[count] = rest.next - 1;
        lists[i].next = rest.next;
        heads[i] = head_of(from, rest, i, format);
        if (rest.next == rest.end && stops_when_exhausted)
            return count + 1;
    }
}
