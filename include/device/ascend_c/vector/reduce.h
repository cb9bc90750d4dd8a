/* reduce.h: the reductions of the vector unit. */
#ifndef AICPU_ASCEND_C_VECTOR_REDUCE_H
#define AICPU_ASCEND_C_VECTOR_REDUCE_H

#include <aicpu/aicore/reduce_abi.h>

#include "forms.h"

namespace AscendC
{

enum class ReduceType : uint8_t {
    SUM = AICORE_OP_ADD,
    MAX = AICORE_OP_MAX,
    MIN = AICORE_OP_MIN
};

template <ReduceType type, typename T, typename U>
void ReduceRepeat(const LocalTensor<T> &dst, const LocalTensor<U> &src, int32_t mask,
                  int32_t repeatTime, int32_t dstRepStride, int32_t srcBlkStride,
                  int32_t srcRepStride)
{
    static_assert(aicpu_ascendc::is_among<T, half, float> && std::is_same_v<T, U>,
                  "ReduceRepeat takes only half, float");
    const aicore_vector_call call = { "ReduceRepeat",
                                      aicpu_ascendc::lanes_of(mask, repeatTime, true),
                                      aicpu_ascendc::operand_of(dst, 0, dstRepStride),
                                      aicpu_ascendc::operand_of(src, srcBlkStride, srcRepStride) };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_reduce(&call, aicore_operation(type));
}

} // namespace AscendC

#endif
