/* reductions_abi.h: the high-level calls that reduce the rows or the columns of a matrix.
 * The rules in core_abi.h apply. */
#ifndef AICPU_AICORE_LIB_REDUCTIONS_ABI_H
#define AICPU_AICORE_LIB_REDUCTIONS_ABI_H

#include <aicpu/aicore/lib/scratch_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* The first three are those of enum aicore_reduction. */
enum aicore_axis_reduction {
    AICORE_AXIS_SUM,
    AICORE_AXIS_MAX,
    AICORE_AXIS_MIN,
    AICORE_AXIS_MEAN,
    AICORE_AXIS_PRODUCT,
    AICORE_AXIS_ANY,
    AICORE_AXIS_ALL
};

struct aicore_axis_call {
    const char *name;
    enum aicore_axis_reduction kind;
    const struct aicore_tensor_view *to, *from;
    enum aicore_dtype dtype;
    struct aicore_scratch scratch;
    uint32_t rows, pitch, columns; /* the pitch is in elements */
    bool is_by_column;             /* one result for each column, and not for each row */
};

/* Sum, Mean, and the reductions that take a pattern. */
void aicpu_abi_core_reduce_axis(const struct aicore_axis_call *call);

/* ReduceXorSum, of int16_t. */
void aicpu_abi_core_xor_sum(const struct aicore_tensor_view *to, const struct aicore_tensor_view *a,
                            const struct aicore_tensor_view *b,
                            const struct aicore_scratch *scratch, uint32_t count);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
