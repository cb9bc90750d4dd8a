/* softmax.h: the host's functions for the softmax family. A class in optiling is also its plain
 * struct, so each function takes both. */
#ifndef AICPU_TILING_LIB_SOFTMAX_H
#define AICPU_TILING_LIB_SOFTMAX_H

#include "../../register/tilingdata_base.h"
#include "sizes.h"

namespace optiling
{

class LogSoftMaxTiling : public ::LogSoftMaxTiling
{
public:
    __AICPU_TILING_METHODS(LogSoftMaxTiling)
    __AICPU_SOFTMAX_FIELDS(__AICPU_ACCESSORS)
};

} // namespace optiling

namespace aicpu_tiling
{

/* The last dimension is a row. A shape with no elements, or too many, gives an empty tiling. */
template <typename Tiling>
void plan_softmax(const ge::Shape &shape, uint32_t statistic_size, Tiling &tiling,
                  bool is_packed = false)
{
    const int64_t count = shape.GetShapeSize(), columns = shape.GetDim(shape.GetDimNum() - 1);
    tiling = count <= 0 || count > UINT32_MAX
                 ? Tiling()
                 : softmax_tiling<Tiling>(uint32_t(count / columns), uint32_t(columns),
                                          statistic_size, is_packed);
}

} // namespace aicpu_tiling

namespace AscendC
{

/* The last arguments are the parameters after the shape and the first size of a type. */
#define __AICPU_SOFTMAX_SIZES(family, ...)                                                         \
    inline uint32_t Get##family##MinTmpSize(const TensorShape &, uint32_t, __VA_ARGS__)            \
    {                                                                                              \
        return aicpu_tiling::scratch_bytes;                                                        \
    }                                                                                              \
    inline uint32_t Get##family##MaxTmpSize(const TensorShape &, uint32_t, __VA_ARGS__)            \
    {                                                                                              \
        return aicpu_tiling::scratch_bytes;                                                        \
    }

__AICPU_SOFTMAX_SIZES(SoftMax, bool)
__AICPU_SOFTMAX_SIZES(LogSoftMax, bool)
__AICPU_SOFTMAX_SIZES(SoftMaxGrad, bool, bool)
__AICPU_SOFTMAX_SIZES(SoftMaxFlash, bool, bool)
__AICPU_SOFTMAX_SIZES(SoftMaxFlashV2, uint32_t, bool, bool = false, bool = false)

inline void GetSoftMaxFlashV3MaxMinTmpSize(const TensorShape &, uint32_t, uint32_t,
                                           uint32_t &maxValue, uint32_t &minValue, bool,
                                           bool = false)
{
    maxValue = minValue = aicpu_tiling::scratch_bytes;
}

inline void SoftMaxTilingFunc(const TensorShape &srcShape, uint32_t dataTypeSize, uint32_t,
                              tiling::SoftMaxTiling &result)
{
    aicpu_tiling::plan_softmax(srcShape, dataTypeSize, result);
}

inline void LogSoftMaxTilingFunc(const TensorShape &srcShape, uint32_t dataTypeSize, uint32_t,
                                 tiling::LogSoftMaxTiling &result)
{
    aicpu_tiling::plan_softmax(srcShape, dataTypeSize, result);
}

inline void SoftMaxGradTilingFunc(const TensorShape &srcShape, uint32_t dataTypeSize, uint32_t,
                                  tiling::SoftMaxTiling &result, bool = false)
{
    aicpu_tiling::plan_softmax(srcShape, dataTypeSize, result);
}

inline void SoftMaxFlashTilingFunc(const TensorShape &srcShape, uint32_t dataTypeSize, uint32_t,
                                   tiling::SoftMaxTiling &result, bool = false)
{
    aicpu_tiling::plan_softmax(srcShape, dataTypeSize, result);
}

inline void SoftMaxFlashV2TilingFunc(const TensorShape &srcShape, uint32_t, uint32_t dataTypeSize2,
                                     uint32_t, tiling::SoftMaxTiling &result, bool, bool = false,
                                     bool isFlashOutputBrc = false)
{
    aicpu_tiling::plan_softmax(srcShape, dataTypeSize2, result, isFlashOutputBrc);
}

inline void SoftMaxFlashV3TilingFunc(const TensorShape &srcShape, uint32_t, uint32_t dataTypeSize2,
                                     uint32_t, tiling::SoftMaxTiling &result, bool, bool = false)
{
    aicpu_tiling::plan_softmax(srcShape, dataTypeSize2, result);
}

inline bool IsBasicBlockInSoftMax(const tiling::SoftMaxTiling &plan, uint32_t dataTypeSize = 2)
{
    return plan.splitM % 8 == 0 && plan.tailM % 8 == 0 && plan.srcK % 64 == 0 && plan.srcK < 2048 &&
           plan.srcK * dataTypeSize >= 256;
}

} // namespace AscendC

#endif
