/* quant.h: the scratch sizes of AscendQuant, AscendDequant and AscendAntiQuant. */
#ifndef AICPU_TILING_LIB_QUANT_H
#define AICPU_TILING_LIB_QUANT_H

#include "sizes.h"

#define __AICPU_ANTIQUANT_PARAMETERS                                                               \
    const TensorShape &, const TensorShape &, bool, TensorDataType, TensorDataType

namespace AscendC
{

__AICPU_SCRATCH_RANGE(GetAscendQuantMaxMinTmpSize, const TensorShape &, uint32_t)
__AICPU_SCRATCH_RANGE(GetAscendDequantMaxMinTmpSize, const TensorShape &, uint32_t)
__AICPU_SCRATCH_RANGE(GetAscendAntiQuantMaxMinTmpSize, __AICPU_ANTIQUANT_PARAMETERS)
__AICPU_SCRATCH_FACTOR(GetAscendDequantTmpBufferFactorSize, const TensorShape &)
__AICPU_SCRATCH_FACTOR(GetAscendAntiQuantTmpBufferFactorSize, __AICPU_ANTIQUANT_PARAMETERS)

inline void GetAscendQuantTmpBufferFactorSize(uint32_t &maxLiveNodeCount, uint32_t &extraBuf)
{
    GetAscendDequantTmpBufferFactorSize({}, maxLiveNodeCount, extraBuf);
}

inline uint32_t GetAscendAntiQuantMaxTmpSize(__AICPU_ANTIQUANT_PARAMETERS)
{
    return aicpu_tiling::scratch_bytes;
}

inline uint32_t GetAscendAntiQuantMinTmpSize(__AICPU_ANTIQUANT_PARAMETERS)
{
    return aicpu_tiling::scratch_bytes;
}

} // namespace AscendC

#endif
