/* records.h: sorts and merges records of a score and an index, in plain memory.
 *
 * The highest score comes first, and equal scores keep their order. The two zeros are equal. Every
 * NaN is higher than infinity, and equal to every other NaN. A score is a half or a float.
 */
#ifndef AICPU_AICORE_REARRANGE_RECORDS_H
#define AICPU_AICORE_REARRANGE_RECORDS_H

#include <aicpu/aicore/sort_abi.h>
#include <stddef.h>

#define SORTED_RUN 32

/* As the device lays it out. A half is in the low bits of `score`. */
struct record {
    uint32_t score, index;
};

/* Makes SORTED_RUN sorted records. `origins` gets the place that each one had in the two arrays. */
void records_sort(struct record *to, uint32_t *origins, const void *scores, const uint32_t *indices,
                  enum aicore_dtype dtype);

/* The records from `next` up to `end`, as indices into one array. */
struct record_list {
    uint32_t next, end;
};

/* Merges sorted lists of the array `from`, and moves each list's `next` past what it takes. Of
 * equal scores, the one in the earlier list comes first. `origins` gets each record's index in
 * `from`. Returns the number of records. `to` must be apart from the lists. */
size_t records_merge(struct record *to, uint32_t *origins, const struct record *from,
                     struct record_list *lists, size_t list_count, enum aicore_dtype dtype,
                     bool stops_when_exhausted);

#endif
