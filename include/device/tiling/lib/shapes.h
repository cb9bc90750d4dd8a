/* shapes.h: the tilings and scratch sizes of the calls that sort, reduce, filter and reshape. */
#ifndef AICPU_TILING_LIB_SHAPES_H
#define AICPU_TILING_LIB_SHAPES_H

#include "../../kernel_tiling/reduce_pattern.h"
#include "../../kernel_tiling/shapes.h"
#include "../../register/tilingdata_base.h"
#include "../platform/platform_ascendc.h"
#include "sizes.h"

#define __AICPU_OPAQUE_TILING(name)                                                                \
    class name : public ::name                                                                     \
    {                                                                                              \
    public:                                                                                        \
        __AICPU_TILING_METHODS(name)                                                               \
    };

/* Each is also its plain struct, so one function fills both sorts. */
namespace optiling
{

class TopkTiling : public ::TopkTiling
{
public:
    __AICPU_TILING_METHODS(TopkTiling)
    __AICPU_TOP_K_FIELDS(__AICPU_TYPED_ACCESSORS)
};

__AICPU_OPAQUE_TILING(ConfusionTransposeTiling)
__AICPU_OPAQUE_TILING(PadTiling)
__AICPU_OPAQUE_TILING(UnPadTiling)

} // namespace optiling

namespace aicpu_tiling
{

/* It is 0 unless the shape is a matrix. The kernel's call then fails, and says why. */
inline uint32_t side_of(const ge::Shape &matrix, size_t axis)
{
    return matrix.GetDimNum() == 2 ? uint32_t(matrix.GetDim(axis)) : 0;
}

constexpr bool is_top_k_shape(int32_t inner, int32_t outter, AscendC::TopKMode mode, uint32_t size)
{
    return outter > 0 && size >= 1 && size <= 8 &&
           (mode == AscendC::TopKMode::TOPK_NSMALL ? inner == 32 : inner > 0 && inner % 32 == 0);
}

} // namespace aicpu_tiling

#define __AICPU_PLATFORM const platform_ascendc::PlatformAscendC &

/* Defines a Get...MaxMinTmpSize, and the two functions that each return one of its results. */
#define __AICPU_SCRATCH_ENDS(call, ...)                                                            \
    __AICPU_SCRATCH_RANGE(Get##call##MaxMinTmpSize, __VA_ARGS__)                                   \
    inline uint32_t Get##call##MaxTmpSize(__VA_ARGS__)                                             \
    {                                                                                              \
        return aicpu_tiling::scratch_bytes;                                                        \
    }                                                                                              \
    inline uint32_t Get##call##MinTmpSize(__VA_ARGS__)                                             \
    {                                                                                              \
        return aicpu_tiling::scratch_bytes;                                                        \
    }

#define __AICPU_PATTERN_SCRATCH(call)                                                              \
    __AICPU_SCRATCH_RANGE(Get##call##MaxMinTmpSize, const TensorShape &, TensorDataType,           \
                          ReducePattern, bool, bool)

#define __AICPU_SELECT_PARAMETERS                                                                  \
    const TensorShape &, const TensorShape &, uint32_t, const TensorShape &, uint32_t, bool

namespace AscendC
{

__AICPU_PATTERN_SCRATCH(ReduceSum)
__AICPU_PATTERN_SCRATCH(ReduceMax)
__AICPU_PATTERN_SCRATCH(ReduceMin)
__AICPU_PATTERN_SCRATCH(ReduceMean)
__AICPU_PATTERN_SCRATCH(ReduceProd)
__AICPU_PATTERN_SCRATCH(ReduceAny)
__AICPU_PATTERN_SCRATCH(ReduceAll)
__AICPU_SCRATCH_RANGE(GetSumMaxMinTmpSize, uint32_t, uint32_t, bool)
__AICPU_SCRATCH_RANGE(GetMeanMaxMinTmpSize, uint32_t, uint32_t, uint32_t, bool)
__AICPU_SCRATCH_FACTOR(GetMeanTmpBufferFactorSize, uint32_t)
__AICPU_SCRATCH_RANGE(GetReduceXorSumMaxMinTmpSize, const TensorShape &, uint32_t, bool)
__AICPU_SCRATCH_RANGE(GetBroadCastMaxMinTmpSize, __AICPU_PLATFORM, const TensorShape &,
                      const TensorShape &, uint32_t, bool)
__AICPU_SCRATCH_RANGE(GetPadMaxMinTmpSize, const TensorShape &, uint32_t)
__AICPU_SCRATCH_RANGE(GetUnPadMaxMinTmpSize, __AICPU_PLATFORM, const TensorShape &, uint32_t)
__AICPU_SCRATCH_RANGE(GetTransposeMaxMinTmpSize, const TensorShape &, uint32_t, uint32_t)
__AICPU_SCRATCH_RANGE(GetConfusionTransposeMaxMinTmpSize, const TensorShape &, uint32_t, uint32_t)
__AICPU_SCRATCH_RANGE(GetSortMaxMinTmpSize, const TensorShape &, TensorDataType, TensorDataType,
                      bool, const SortConfig &)
__AICPU_SCRATCH_ENDS(DropOut, const TensorShape &, uint32_t, bool)
__AICPU_SCRATCH_ENDS(Select, __AICPU_SELECT_PARAMETERS)
__AICPU_SCRATCH_ENDS(SelectWithBytesMask, __AICPU_SELECT_PARAMETERS)

/* The vendor documents these zeros. */
inline void GetArangeMaxMinTmpSize(uint32_t &maxValue, uint32_t &minValue)
{
    maxValue = minValue = 0;
}

inline void GetArithProgressionMaxMinTmpSize(uint32_t &maxValue, uint32_t &minValue)
{
    GetArangeMaxMinTmpSize(maxValue, minValue);
}

inline uint32_t GetConcatTmpSize(__AICPU_PLATFORM, uint32_t, uint32_t)
{
    return aicpu_tiling::whole_blocks(0);
}

/* Room for all the records, because kernels also merge into this tensor themselves. */
inline uint32_t GetSortTmpSize(__AICPU_PLATFORM, uint32_t elemCount, uint32_t)
{
    return aicpu_tiling::whole_blocks(8 * uint64_t(elemCount));
}

inline bool GetTopKMaxMinTmpSize(__AICPU_PLATFORM, int32_t inner, int32_t outter, bool, bool,
                                 TopKMode mode, bool, uint32_t dataTypeSize, uint32_t &maxValue,
                                 uint32_t &minValue)
{
    maxValue = minValue = aicpu_tiling::scratch_bytes;
    return aicpu_tiling::is_top_k_shape(inner, outter, mode, dataTypeSize);
}

inline bool GetTopKMaxMinTmpSize(int32_t inner, int32_t outter, int32_t k, bool, bool,
                                 TopKMode mode, bool, TensorDataType, const TopKConfig &,
                                 uint32_t &maxValue, uint32_t &minValue)
{
    maxValue = minValue = aicpu_tiling::scratch_bytes;
    return aicpu_tiling::is_top_k_shape(inner, outter, mode, 1) && k >= 1 && k <= inner;
}

/* TopK itself reads none of the fields. These are the ones that a kernel can have a use for. */
inline bool TopKTilingFunc(__AICPU_PLATFORM, int32_t inner, int32_t outter, int32_t k,
                           uint32_t dataTypeSize, bool, TopKMode mode, bool, ::TopkTiling &tiling)
{
    if (!aicpu_tiling::is_top_k_shape(inner, outter, mode, dataTypeSize) || k < 1 || k > inner ||
        outter > INT32_MAX / inner)
        return false;
    tiling = {};
    tiling.tmpLocalSize = int32_t(aicpu_tiling::scratch_bytes / dataTypeSize);
    tiling.allDataSize = inner * outter;
    tiling.sortRepeat = uint32_t(inner / 32);
    tiling.kAlignFourBytes = (k + 7) / 8 * 8;
    tiling.kAlignTwoBytes = (k + 15) / 16 * 16;
    return true;
}

inline bool GetTransDataMaxMinTmpSize(__AICPU_PLATFORM, const TensorShape &srcShape,
                                      const TensorShape &dstShape, TensorDataType,
                                      const TransDataConfig &config, uint32_t &maxValue,
                                      uint32_t &minValue)
{
    const auto rank = [](DataFormat format) -> size_t {
        return format == DataFormat::NCDHW          ? 5
               : format == DataFormat::NDC1HWC0     ? 6
               : format == DataFormat::FRACTAL_Z_3D ? 7
                                                    : SIZE_MAX;
    };
    maxValue = minValue = aicpu_tiling::scratch_bytes;
    return (config.srcFormat == DataFormat::NCDHW) != (config.dstFormat == DataFormat::NCDHW) &&
           srcShape.GetDimNum() == rank(config.srcFormat) &&
           dstShape.GetDimNum() == rank(config.dstFormat);
}

inline void GetConfusionTransposeOnlyTilingInfo(const TensorShape &srcShape, uint32_t, uint32_t,
                                                ::ConfusionTransposeTiling &tiling)
{
    tiling.rank = uint32_t(srcShape.GetDimNum());
    for (size_t i = 0; i < 4; i++)
        tiling.shape[i] = uint32_t(srcShape.GetDim(i));
}

#define __AICPU_TRANSPOSE_TILING(function)                                                         \
    inline void function(const TensorShape &srcShape, uint32_t, uint32_t, uint32_t,                \
                         ::ConfusionTransposeTiling &tiling)                                       \
    {                                                                                              \
        GetConfusionTransposeOnlyTilingInfo(srcShape, 0, 0, tiling);                               \
    }

__AICPU_TRANSPOSE_TILING(GetTransposeTilingInfo)
__AICPU_TRANSPOSE_TILING(GetConfusionTransposeTilingInfo)

inline void PadTilingFunc(const TensorShape &srcShape, const TensorShape &oriSrcShape, uint32_t,
                          uint32_t, ::PadTiling &tiling)
{
    tiling.srcHeight = aicpu_tiling::side_of(srcShape, 0);
    tiling.srcWidth = aicpu_tiling::side_of(srcShape, 1);
    tiling.srcOriWidth = aicpu_tiling::side_of(oriSrcShape, 1);
}

inline void UnPadTilingFunc(const TensorShape &srcShape, uint32_t, uint32_t, ::UnPadTiling &tiling)
{
    tiling.srcHeight = aicpu_tiling::side_of(srcShape, 0);
    tiling.srcWidth = aicpu_tiling::side_of(srcShape, 1);
}

} // namespace AscendC

#endif
