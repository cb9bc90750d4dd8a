/* sort_abi.h: the calls that sort and merge records of a score and an index. The rules in
 * core_abi.h apply. */
#ifndef AICPU_AICORE_SORT_ABI_H
#define AICPU_AICORE_SORT_ABI_H

#include <aicpu/aicore/vector_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Sort32. */
void aicpu_abi_core_sort32(const struct aicore_tensor_view *to,
                           const struct aicore_tensor_view *scores,
                           const struct aicore_tensor_view *indices, enum aicore_dtype dtype,
                           int32_t repeats);

#define AICORE_MERGE_LISTS 4

struct aicore_merge_call {
    const struct aicore_tensor_view *to, *lists[AICORE_MERGE_LISTS];
    const uint16_t *lengths; /* of each list, in records */
    enum aicore_dtype dtype;
    bool stops_when_exhausted;
    uint16_t valid_bits; /* a bit for each list that takes part */
    uint16_t repeats;
};

/* MrgSort. */
void aicpu_abi_core_merge(const struct aicore_merge_call *call);

/* GetMrgSortResult: how many records the latest merge took from each list. */
void aicpu_abi_core_merge_result(uint16_t taken[AICORE_MERGE_LISTS]);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
