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

template <typename T = void>
__AICORE_CALL void SetMaskCount()
{
    __AICORE_NEEDS(T, __AICPU_ARCH__ != 1001, "SetMaskCount");
    aicpu_abi_core_set_mask_mode(true);
}

template <typename T = void>
__AICORE_CALL void SetMaskNorm()
{
    __AICORE_NEEDS(T, __AICPU_ARCH__ != 1001, "SetMaskNorm");
    aicpu_abi_core_set_mask_mode(false);
}

template <typename T = void>
__AICORE_CALL void ResetMask()
{
    __AICORE_NEEDS(T, __AICPU_ARCH__ != 1001, "ResetMask");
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

/* The vendor's manual does not have this, but kernels use it. */
struct AscendCUtils {
    template <typename T>
    __AICORE_CALL static void SetMask(int32_t len)
    {
        SetVectorMask<T>(len);
    }

    template <typename T>
    __AICORE_CALL static void SetMask(uint64_t maskHigh, uint64_t maskLow)
    {
        SetVectorMask<T>(maskHigh, maskLow);
    }

    /* While this bit of the control register is clear, results of half saturate. */
    __AICORE_CALL static void SetOverflow(uint64_t mode)
    {
        aicpu_abi_core_set_control(48, 48, mode != 0);
    }
};

} // namespace AscendC

#endif
