/* sorting_abi.h: the high-level calls that sort.
 * The rules in core_abi.h apply. */
#ifndef AICPU_AICORE_LIB_SORTING_ABI_H
#define AICPU_AICORE_LIB_SORTING_ABI_H

#include <aicpu/aicore/lib/scratch_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

struct aicore_sort_call {
    const struct aicore_tensor_view *to, *scores, *indices;
    enum aicore_dtype dtype;
    struct aicore_scratch scratch;
    int32_t repeats;
    bool is_full; /* otherwise each repeat is sorted by itself */
};

/* Sort. Its result is records, as that of Sort32 is. */
void aicpu_abi_core_sort(const struct aicore_sort_call *call);

/* Extract, which splits records into scores and indices. */
void aicpu_abi_core_extract(const struct aicore_tensor_view *scores,
                            const struct aicore_tensor_view *indices,
                            const struct aicore_tensor_view *records, enum aicore_dtype dtype,
                            int32_t repeats);

struct aicore_value_sort_call {
    const struct aicore_tensor_view *to, *from;
    /* Either both are there, or neither, or only the first. It then has uint32_t. */
    const struct aicore_tensor_view *to_indices, *from_indices;
    enum aicore_dtype dtype, index_dtype;
    struct aicore_scratch scratch;
    uint32_t count;
    bool is_descending;
};

/* Sort with a SortConfig. */
void aicpu_abi_core_sort_values(const struct aicore_value_sort_call *call);

struct aicore_top_k_call {
    const struct aicore_tensor_view *to, *to_indices, *from;
    const struct aicore_tensor_view *from_indices, *finished; /* each may be NULL */
    enum aicore_dtype dtype;
    struct aicore_scratch scratch;
    int32_t k, rows, pitch, columns;
    bool is_small, takes_largest;
};

void aicpu_abi_core_top_k(const struct aicore_top_k_call *call);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
