/* norms.h: the host's functions for the norms.
 *
 * aicpu needs no scratch, so each tiling has one round that takes all the rows, and no tail. The
 * fields that place things in the scratch stay 0. A shape that does not suit a call gives an empty
 * tiling, on which the call fails. A class in optiling is also its plain struct, so each function
 * takes both.
 */
#ifndef AICPU_TILING_LIB_NORMS_H
#define AICPU_TILING_LIB_NORMS_H

#include "../../register/tilingdata_base.h"
#include "sizes.h"

#define __AICPU_NORM_CLASS(name, fields)                                                           \
    class name : public ::name                                                                     \
    {                                                                                              \
    public:                                                                                        \
        __AICPU_TILING_METHODS(name)                                                               \
        fields(__AICPU_ACCESSORS, __AICPU_TYPED_ACCESSORS)                                         \
    };

namespace optiling
{
__AICPU_NORM_TILINGS(__AICPU_NORM_CLASS)
}

namespace aicpu_tiling
{

/* A shape as [B, S, H], of whose H only the first `used` are not padding. */
struct norm_shape {
    uint32_t b = 0, s = 0, h = 0, used = 0;

    /* Takes the first `dims` sizes. Missing ones count as 1, and further ones are part of B. */
    norm_shape(const ge::Shape &shape, size_t dims, int64_t original)
    {
        const std::vector<int64_t> all = shape.GetDims();
        const int64_t count = ge::Shape({ all.begin(), all.begin() + dims }).GetShapeSize();
        if (count <= 0 || count > UINT32_MAX || original <= 0 || original > all[dims - 1])
            return;
        h = uint32_t(all[dims - 1]);
        s = dims > 1 ? uint32_t(all[dims - 2]) : 1;
        b = uint32_t(count / h / s);
        used = uint32_t(original);
    }

    /* With the same shape before its padding. */
    norm_shape(const ge::Shape &shape, const ge::Shape &original)
        : norm_shape(shape, shape.GetDimNum(), original.GetDim(original.GetDimNum() - 1))
    {
    }

    /* A fourth size is H before its padding. */
    explicit norm_shape(const ge::Shape &shape)
        : norm_shape(shape, shape.GetDimNum() - (shape.GetDimNum() == 4),
                     shape.GetDim(shape.GetDimNum() - 1))
    {
    }

    uint32_t rows() const { return b * s; }
    uint32_t size() const { return b * s * h; }
    float per_element() const { return used ? 1 / float(used) : 0; }

    bool suits(bool is_basic_block) const
    {
        return h && (!is_basic_block || (rows() % 8 == 0 && h % 64 == 0 && h < 2048 && used == h));
    }

    template <typename Tiling>
    void start(Tiling &tiling) const
    {
        tiling = Tiling();
        tiling.bLength = b, tiling.sLength = s, tiling.hLength = h, tiling.originalHLength = used;
    }
};

template <typename Tiling>
void plan_one_round(Tiling &tiling, uint32_t elements, uint32_t means)
{
    tiling.loopRound = 1;
    tiling.inputXSize = tiling.inputRoundSize = tiling.inputTailPos = elements;
    tiling.meanVarSize = tiling.meanVarRoundSize = tiling.meanVarTailPos = means;
}

template <typename Tiling>
void plan_layer_norm(const norm_shape &shape, Tiling &tiling)
{
    shape.start(tiling);
    plan_one_round(tiling, shape.size(), shape.rows());
    tiling.bshCurLength = shape.size();
    tiling.bsCurLength = shape.rows();
    tiling.lastDimValueBack = shape.per_element();
}

inline bool norm_sizes(bool is_valid, uint32_t &most, uint32_t &least)
{
    most = least = scratch_bytes;
    return is_valid;
}

/* The rows of BatchNorm are the samples before any padding, and its columns are all the rest. */
inline norm_shape batch_shape(const ge::Shape &shape, const ge::Shape &original)
{
    const int64_t samples = original.GetDim(0), stored = shape.GetDim(0);
    const int64_t columns = samples > 0 && samples <= stored ? shape.GetShapeSize() / stored : 0;
    return norm_shape(ge::Shape({ samples, columns }));
}

inline uint32_t padded_length(uint32_t count, uint32_t type_size)
{
    const uint32_t unit = type_size == 2 ? 16 : 8;
    return (count + unit - 1) / unit * unit;
}

} // namespace aicpu_tiling

namespace AscendC
{

__AICPU_SCRATCH_RANGE(GetLayerNormMaxMinTmpSize, const TensorShape &, uint32_t, bool)
__AICPU_SCRATCH_RANGE(GetLayerNormMaxMinTmpSize, const TensorShape &, uint32_t, bool, bool, bool)
__AICPU_SCRATCH_RANGE(GetLayerNormGradMaxMinTmpSize, const TensorShape &, uint32_t, bool)
__AICPU_SCRATCH_RANGE(GetLayerNormGradBetaMaxMinTmpSize, const TensorShape &, uint32_t, bool)
__AICPU_SCRATCH_RANGE(GetGroupNormMaxMinTmpSize, const TensorShape &, uint32_t, bool, uint32_t)
__AICPU_SCRATCH_RANGE(GetNormalizeMaxMinTmpSize, const TensorShape &, uint32_t, uint32_t, bool,
                      bool, bool)
__AICPU_SCRATCH_RANGE(GetWelfordUpdateMaxMinTmpSize, const TensorShape &, uint32_t, uint32_t, bool,
                      bool)
__AICPU_SCRATCH_RANGE(GetWelfordFinalizeMaxMinTmpSize, const TensorShape &, uint32_t, bool)

inline bool GetRmsNormMaxMinTmpSize(const TensorShape &srcShape, uint32_t, uint32_t &maxValue,
                                    uint32_t &minValue, bool isBasicBlock = false)
{
    const aicpu_tiling::norm_shape shape(srcShape, srcShape);
    return aicpu_tiling::norm_sizes(shape.suits(isBasicBlock), maxValue, minValue);
}

inline bool GetDeepNormMaxMinTmpSize(const TensorShape &srcShape, uint32_t typeSize, bool,
                                     bool isBasicBlock, uint32_t &maxValue, uint32_t &minValue)
{
    return GetRmsNormMaxMinTmpSize(srcShape, typeSize, maxValue, minValue, isBasicBlock);
}

inline bool GetBatchNormMaxMinTmpSize(const TensorShape &srcShape,
                                      const TensorShape &originSrcShape, uint32_t, bool,
                                      uint32_t &maxValue, uint32_t &minValue,
                                      bool isBasicBlock = false)
{
    const aicpu_tiling::norm_shape shape = aicpu_tiling::batch_shape(srcShape, originSrcShape);
    return aicpu_tiling::norm_sizes(shape.suits(isBasicBlock), maxValue, minValue);
}

inline void GetLayerNormNDTilingInfo(const TensorShape &srcShape, uint32_t, uint32_t, bool,
                                     tiling::LayerNormTiling &result)
{
    aicpu_tiling::plan_layer_norm(aicpu_tiling::norm_shape(srcShape), result);
}

inline void GetLayerNormNDTillingInfo(const TensorShape &srcShape, uint32_t, uint32_t, bool,
                                      tiling::LayerNormTiling &result)
{
    aicpu_tiling::plan_layer_norm(aicpu_tiling::norm_shape(srcShape), result);
}

inline void GetLayerNormNDTilingInfo(const TensorShape &srcShape, uint32_t, uint32_t typeSize, bool,
                                     bool, tiling::LayerNormSeparateTiling &result)
{
    const aicpu_tiling::norm_shape shape(srcShape, srcShape);
    result = {};
    result.aLength = result.aCurLength = shape.rows();
    result.rLength = shape.h;
    result.arCurLength = shape.rows() * aicpu_tiling::padded_length(shape.h, typeSize);
    result.rValueBack = shape.per_element();
    aicpu_tiling::plan_one_round(result, result.arCurLength, shape.rows());
}

inline void GetLayerNormGradNDTilingInfo(const TensorShape &srcShape, uint32_t stackBufferSize,
                                         uint32_t, bool, tiling::LayerNormGradTiling &result)
{
    const aicpu_tiling::norm_shape shape(srcShape);
    shape.start(result);
    result.stackBufferSize = stackBufferSize;
    result.loopNum = 1;
    result.oneCalSize = shape.size();
    result.nohCalSize = shape.rows();
}

inline void GetLayerNormGradBetaNDTilingInfo(const TensorShape &srcShape, uint32_t stackBufferSize,
                                             uint32_t, bool,
                                             tiling::LayerNormGradBetaTiling &result)
{
    const aicpu_tiling::norm_shape shape(srcShape);
    shape.start(result);
    result.stackBufferSize = stackBufferSize;
    result.loopRound = 1;
    result.bshLength = result.bshCurLength = result.oneCalSize = result.inputTailPos = shape.size();
    result.bsLength = result.bsCurLength = shape.rows();
}

inline bool GetRmsNormTilingInfo(const TensorShape &srcShape, const TensorShape &originSrcShape,
                                 uint32_t, uint32_t, tiling::RmsNormTiling &result,
                                 bool isBasicBlock = false)
{
    const aicpu_tiling::norm_shape shape(srcShape, originSrcShape);
    shape.start(result);
    result.reciprocalOfHLength = shape.per_element();
    result.loopRound = 1;
    result.mainBshLength = result.inputTailPos = shape.size();
    result.mainBsLength = shape.rows();
    result.mainBsLengthAlign = aicpu_tiling::padded_length(shape.rows(), sizeof(float));
    return shape.suits(isBasicBlock);
}

inline bool GetDeepNormTilingInfo(const TensorShape &srcShape, const TensorShape &originSrcShape,
                                  uint32_t, uint32_t, bool, bool isBasicBlock,
                                  tiling::DeepNormTiling &result)
{
    const aicpu_tiling::norm_shape shape(srcShape, originSrcShape);
    aicpu_tiling::plan_layer_norm(shape, result);
    return shape.suits(isBasicBlock);
}

inline bool GetBatchNormNDTilingInfo(const TensorShape &srcShape, const TensorShape &originSrcShape,
                                     uint32_t, uint32_t, bool, tiling::BatchNormTiling &result,
                                     bool isBasicBlock = false)
{
    const aicpu_tiling::norm_shape shape = aicpu_tiling::batch_shape(srcShape, originSrcShape);
    result = {};
    result.originalBLength = shape.rows();
    result.loopRound = 1;
    result.meanVarSize = result.shCurLength = result.meanVarTailPos = shape.h;
    result.bshCurLength = shape.size();
    result.firstDimValueBack = shape.h ? 1 / float(shape.rows()) : 0;
    return shape.suits(isBasicBlock);
}

inline void GetGroupNormNDTilingInfo(const TensorShape &srcShape, uint32_t, uint32_t typeSize, bool,
                                     uint32_t groupNum, tiling::GroupNormTiling &result)
{
    const int64_t count = srcShape.GetShapeSize();
    result = {};
    if (count <= 0 || count > UINT32_MAX || srcShape.GetDimNum() < 2)
        return;
    result.n = uint32_t(srcShape.GetDim(0));
    result.c = uint32_t(srcShape.GetDim(1));
    result.hw = uint32_t(count) / result.n / result.c;
    result.g = groupNum;
    result.d = groupNum ? result.c / groupNum : 0;
    result.hwAlignSize = aicpu_tiling::padded_length(result.hw, typeSize);
    result.dhwAlignSize = result.d * result.hwAlignSize;
    result.bshCurLength = result.n * result.c * result.hwAlignSize;
    result.bsCurLength = result.n * groupNum;
    result.factor = result.d ? 1 / float(result.d * result.hw) : 0;
    aicpu_tiling::plan_one_round(result, result.bshCurLength, result.bsCurLength);
}

} // namespace AscendC

#endif
