/* reduce_abi.h: the reductions of the vector unit. The rules in core_abi.h apply. */
#ifndef AICPU_AICORE_REDUCE_ABI_H
#define AICPU_AICORE_REDUCE_ABI_H

#include <aicpu/aicore/vector_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* The values are those of AscendC::ReduceType. */
enum aicore_reduction {
    AICORE_REDUCE_SUM,
    AICORE_REDUCE_MAX,
    AICORE_REDUCE_MIN
};

/* The lanes that give one result. */
enum aicore_reduce_group {
    AICORE_GROUP_PAIR,
    AICORE_GROUP_BLOCK,
    AICORE_GROUP_REPEAT
};

/* What is stored for a repeat's maximum or minimum. The values are those of ReduceOrder. */
enum aicore_reduce_order {
    AICORE_ORDER_VALUE_INDEX,
    AICORE_ORDER_INDEX_VALUE,
    AICORE_ORDER_ONLY_VALUE,
    AICORE_ORDER_ONLY_INDEX
};

/* ReducePairElem, ReduceDataBlock and ReduceRepeat. The unit of the destination's repeat stride is
 * the size of all the results of one repeat. */
void aicpu_abi_core_reduce(const struct aicore_vector_call *call, enum aicore_reduction kind,
                           enum aicore_reduce_group group, enum aicore_reduce_order order);

/* ReduceSum, ReduceMax and ReduceMin. The operand `b` is the work tensor. */
void aicpu_abi_core_reduce_all(const struct aicore_vector_call *call, enum aicore_reduction kind,
                               bool stores_index);

/* These read the result registers. `value` and `index` have the size of one element. */
void aicpu_abi_core_get_sum(const char *call, enum aicore_dtype dtype, void *value);
void aicpu_abi_core_get_extreme(const char *call, enum aicore_dtype dtype, void *value,
                                void *index);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
