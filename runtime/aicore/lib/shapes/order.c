#include "aicore/lib/shapes/order.h"

#include "aicore/memory/buffers.h"
#include "aicore/numeric/dtype.h"
#include "aicore/numeric/integer.h"

/* Merges each four adjacent lists of this length into one. The last lists may be short or empty. */
static void merge_lists(struct record *to, uint32_t *origins, const struct record *from,
                        enum aicore_dtype dtype, uint32_t count, uint32_t length)
{
    for (uint32_t first = 0; first < count; first += AICORE_MERGE_LISTS * length) {
        struct record_list lists[AICORE_MERGE_LISTS];
        for (uint32_t i = 0, start = first; i < AICORE_MERGE_LISTS; i++, start += length)
            lists[i] = (struct record_list){ start, (uint32_t)min_size(start + length, count) };
        records_merge(to + first, origins, from, lists, AICORE_MERGE_LISTS, dtype, false);
    }
}

struct record *order_scores(struct aicore *core, const void *scores, enum aicore_dtype dtype,
                            uint32_t count, bool is_full)
{
    /* Two arrays of records take turns as the source. The origins after them go unused. */
    struct record *sorted = scratch_array(core, SCRATCH_STAGED, 5 * (size_t)count);
    struct record *spare = sorted + count;
    uint32_t *origins = (uint32_t *)(spare + count);
    for (uint32_t first = 0; first < count; first += SORTED_RUN) {
        uint32_t places[SORTED_RUN];
        for (uint32_t i = 0; i < SORTED_RUN; i++)
            places[i] = first + i;
        records_sort(sorted + first, origins, (const char *)scores + dtype_bytes(dtype, first),
                     places, dtype);
    }
    for (uint32_t length = SORTED_RUN; is_full && length < count; length *= AICORE_MERGE_LISTS) {
        struct record *merged = spare;
        merge_lists(merged, origins, sorted, dtype, count, length);
        spare = sorted;
        sorted = merged;
    }
    return sorted;
}
