/* maths.h: the scratch sizes of the calls in aicpu/aicore/lib/maths.def, and of CumSum. sizes.h
 * says how they are chosen. */
#ifndef AICPU_TILING_LIB_MATHS_H
#define AICPU_TILING_LIB_MATHS_H

#include "../../ascend_c/lib/maths_config.h"
#include "../platform/platform_ascendc.h"
#include "sizes.h"

/* The shape, the size of an element, and isReuseSource. */
#define __AICPU_SOURCE const TensorShape &, uint32_t, bool

#define __AICPU_SIZES_OWN(call)
#define __AICPU_SIZES_RANGE(call) __AICPU_SCRATCH_RANGE(Get##call##MaxMinTmpSize, __AICPU_SOURCE)
#define __AICPU_SIZES_BOTH(call)                                                                   \
    __AICPU_SIZES_RANGE(call) __AICPU_SCRATCH_FACTOR(Get##call##TmpBufferFactorSize, uint32_t)

namespace AscendC
{

#define __AICORE_MATHS(call, form, sizes, ...) __AICPU_SIZES_##sizes(call)
#include <aicpu/aicore/lib/maths.def>

// clang-format off
__AICPU_SIZES_BOTH(Clamp)
__AICPU_SCRATCH_RANGE(GetCosMaxMinTmpSize, const CosConfig &, __AICPU_SOURCE)
__AICPU_SCRATCH_RANGE(GetCumSumMaxMinTmpSize, __AICPU_SOURCE, bool)
__AICPU_SCRATCH_RANGE(GetGeluMaxMinTmpSize, const TensorShape &, uint32_t)
__AICPU_SCRATCH_RANGE(GetPowerMaxMinTmpSize, const TensorShape &, const TensorShape &, bool, uint32_t, bool)
__AICPU_SCRATCH_RANGE(GetRoundMaxMinTmpSize, const platform_ascendc::PlatformAscendC &, __AICPU_SOURCE)
__AICPU_SCRATCH_RANGE(GetSiluTmpSize, __AICPU_SOURCE)
__AICPU_SCRATCH_RANGE(GetSinMaxMinTmpSize, const SinConfig &, __AICPU_SOURCE)
__AICPU_SCRATCH_RANGE(GetSwishTmpSize, __AICPU_SOURCE)
__AICPU_SCRATCH_FACTOR(GetCosTmpBufferFactorSize, const CosConfig &, uint32_t)
__AICPU_SCRATCH_FACTOR(GetExpTmpBufferFactorSize, uint32_t)
__AICPU_SCRATCH_FACTOR(GetPowerTmpBufferFactorSize, bool, bool, bool, uint32_t)
__AICPU_SCRATCH_FACTOR(GetRoundTmpBufferFactorSize, const platform_ascendc::PlatformAscendC &, uint32_t)
__AICPU_SCRATCH_FACTOR(GetSinTmpBufferFactorSize, const SinConfig &, uint32_t)
__AICPU_SCRATCH_FACTOR(GetSwiGLUTmpBufferFactorSize, uint32_t)
// clang-format on

/* Returns false for a size that no type of Exp has. */
inline bool GetExpMaxMinTmpSize(const TensorShape &, uint32_t typeSize, bool, uint32_t &maxValue,
                                uint32_t &minValue)
{
    maxValue = minValue = aicpu_tiling::scratch_bytes;
    return typeSize == 2 || typeSize == 4;
}

inline void GetSwiGLUMaxMinTmpSize(const TensorShape &, uint32_t, uint32_t &maxValue,
                                   uint32_t &minValue, bool)
{
    maxValue = minValue = aicpu_tiling::scratch_bytes;
}

inline uint32_t GetGeluMaxTmpSize(const TensorShape &, uint32_t)
{
    return aicpu_tiling::scratch_bytes;
}

inline uint32_t GetGeluMinTmpSize(const TensorShape &, uint32_t)
{
    return aicpu_tiling::scratch_bytes;
}

} // namespace AscendC

#endif
