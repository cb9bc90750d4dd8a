/* control.h: the calls that read and write a core's control register. */
#ifndef AICPU_ASCEND_C_CONTROL_H
#define AICPU_ASCEND_C_CONTROL_H

#include "base.h"

namespace aicpu_ascendc
{

/* Whether a kernel may write all of these bits. dav-3510 has 6 to 10, 45, 48, 50, 53, 59 and 60. */
constexpr bool is_control_field(int first, int last)
{
    constexpr uint64_t bits = __AICORE_BY_PRODUCT(1ULL << 48, 0x18252000000007C0, 0, 0, 0);
    return first >= 0 && first <= last && last < 64 &&
           !(UINT64_MAX >> (63 - (last - first)) << first & ~bits);
}

} // namespace aicpu_ascendc

namespace AscendC
{

template <int8_t startBit, int8_t endBit, typename None = void>
__AICORE_CALL void SetCtrlSpr(int64_t value)
{
    __AICORE_NEEDS(None, aicpu_ascendc::is_control_field(startBit, endBit),
                   "SetCtrlSpr of these bits");
    aicpu_abi_core_set_control(startBit, endBit, uint64_t(value));
}

template <int8_t startBit, int8_t endBit, typename None = void>
__AICORE_CALL void ResetCtrlSpr()
{
    __AICORE_NEEDS(None, __AICPU_ARCH__ == 3510, "ResetCtrlSpr");
    static_assert(aicpu_ascendc::is_control_field(startBit, endBit) && startBit != 45,
                  "ResetCtrlSpr cannot reset these bits");
    aicpu_abi_core_reset_control(startBit, endBit);
}

template <int8_t startBit, int8_t endBit, typename None = void>
__AICORE_CALL int64_t GetCtrlSpr()
{
    __AICORE_NEEDS(None, __AICORE_IS_SPLIT, "GetCtrlSpr");
    static_assert(startBit >= 0 && startBit <= endBit && endBit < 64,
                  "GetCtrlSpr takes a range of bits within 0 to 63");
    return int64_t(aicpu_abi_core_control(startBit, endBit));
}

enum class SaturationMode : uint8_t {
    FLOAT,
    CAST
};

/* Each of the two bits turns saturation off. */
#define __AICORE_SATURATION_BIT (mode == SaturationMode::FLOAT ? 48 : 59)

template <SaturationMode mode, typename None = void>
__AICORE_CALL void SetSaturationFlag(bool enableSat)
{
    __AICORE_NEEDS(None, __AICPU_ARCH__ == 2201, "SetSaturationFlag");
    aicpu_abi_core_set_control(__AICORE_SATURATION_BIT, __AICORE_SATURATION_BIT, !enableSat);
}

template <SaturationMode mode, typename None = void>
__AICORE_CALL bool GetSaturationFlag()
{
    __AICORE_NEEDS(None, __AICPU_ARCH__ == 2201, "GetSaturationFlag");
    return !aicpu_abi_core_control(__AICORE_SATURATION_BIT, __AICORE_SATURATION_BIT);
}

} // namespace AscendC

#endif
