/* mask.h: the calls that set the mask register. */
#ifndef AICPU_ASCEND_C_VECTOR_MASK_H
#define AICPU_ASCEND_C_VECTOR_MASK_H

#include "forms.h"

namespace AscendC
{

enum class MaskMode : uint8_t {
    NORMAL,
    COUNTER
};

__AICORE_CALL void SetMaskCount()
{
    aicpu_abi_core_set_mask_mode(true);
}

__AICORE_CALL void SetMaskNorm()
{
    aicpu_abi_core_set_mask_mode(false);
}

__AICORE_CALL void ResetMask()
{
    aicpu_abi_core_set_mask(UINT64_MAX, UINT64_MAX);
}

template <typename T, MaskMode mode = MaskMode::NORMAL>
__AICORE_CALL void SetVectorMask(uint64_t maskHigh, uint64_t maskLow)
{
    aicpu_abi_core_set_mask(maskHigh, maskLow);
}

template <typename T, MaskMode mode = MaskMode::NORMAL>
__AICORE_CALL void SetVectorMask(int32_t len)
{
    if (mode == MaskMode::COUNTER)
        aicpu_abi_core_set_mask(0, uint64_t(len));
    else
        aicpu_abi_core_set_mask_length(len, aicpu_ascendc::bytes_of<T>(8));
}

} // namespace AscendC

#endif
