/* sizes.h: what the host's functions for scratch sizes share.
 *
 * aicpu keeps no values in a call's scratch, so any size works. A program reserves what these
 * functions return, and a size above the vendor's could overflow UB where the device does not. So
 * the sizes are small, unless the vendor's manual gives a formula. They are never 0, because they
 * go on to InitBuffer.
 *
 * A shape is a `const AscendC::TensorShape &`, which is the same type as ge::Shape.
 */
#ifndef AICPU_TILING_LIB_SIZES_H
#define AICPU_TILING_LIB_SIZES_H

#include "../tensor_shape.h"

namespace aicpu_tiling
{

/* One repeat of the vector unit. */
constexpr uint32_t scratch_bytes = 256;

/* For a size that has a formula: whole data blocks, and at least one. */
constexpr uint32_t whole_blocks(uint64_t bytes)
{
    return bytes > UINT32_MAX - 31 ? UINT32_MAX - 31 : bytes ? uint32_t(bytes + 31) / 32 * 32 : 32;
}

} // namespace aicpu_tiling

/* Defines a Get...MaxMinTmpSize. The types of the parameters before the two results follow. */
#define __AICPU_SCRATCH_RANGE(function, ...)                                                       \
    inline void function(__VA_ARGS__, uint32_t &maxValue, uint32_t &minValue)                      \
    {                                                                                              \
        maxValue = minValue = aicpu_tiling::scratch_bytes;                                         \
    }

/* The same for a Get...TmpBufferFactorSize. Programs divide by the first result. */
#define __AICPU_SCRATCH_FACTOR(function, ...)                                                      \
    inline void function(__VA_ARGS__, uint32_t &maxLiveNodeCount, uint32_t &extraBuf)              \
    {                                                                                              \
        maxLiveNodeCount = 1;                                                                      \
        extraBuf = 0;                                                                              \
    }

#endif
