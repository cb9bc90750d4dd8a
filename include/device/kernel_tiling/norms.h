/* norms.h: the tilings of the norms. Each list gives its uint32_t fields to X, and others to Y. */
#ifndef AICPU_KERNEL_TILING_NORMS_H
#define AICPU_KERNEL_TILING_NORMS_H

#include <stdint.h>

// clang-format off
#define __AICPU_BSH_FIELDS(X) X(bLength) X(sLength) X(hLength) X(originalHLength)

#define __AICPU_ROUND_FIELDS(X) \
    X(varianceTmpTensorPos) X(varianceTmpTensorSize) X(tmpBufSize) X(oneTmpSize) \
    X(firstTmpStartPos) X(secondTmpStartPos) X(thirdTmpStartPos) X(loopRound) X(inputRoundSize) \
    X(inputTailSize) X(inputTailPos) X(meanVarRoundSize) X(meanVarTailSize) X(meanVarTailPos)

#define __AICPU_MEAN_FIELDS(X) \
    X(inputXSize) X(meanVarSize) X(numberOfTmpBuf) X(meanTmpTensorPos) X(meanTmpTensorSize) \
    __AICPU_ROUND_FIELDS(X) X(bshCurLength) X(bsCurLength)

#define __AICPU_LAYER_NORM_FIELDS(X, Y) \
    __AICPU_BSH_FIELDS(X) __AICPU_MEAN_FIELDS(X) Y(float, lastDimValueBack)

#define __AICPU_SEPARATE_FIELDS(X, Y) \
    X(aLength) X(rLength) X(halfAddRepeatTimes) X(rHeadLength) Y(float, k2Rec) Y(float, k2RRec) \
    X(inputXSize) X(meanVarSize) X(numberOfTmpBuf) __AICPU_ROUND_FIELDS(X) X(arCurLength) \
    X(aCurLength) Y(float, rValueBack)

#define __AICPU_GRAD_FIELDS(X, Y) \
    X(stackBufferSize) __AICPU_BSH_FIELDS(X) X(oneCalSize) X(nohCalSize) X(loopNum) X(tailSize) \
    X(nohTailSize) X(tmpTensorBSHPos) X(tmpTensorBSHSize) X(pdVarTensorPos) X(pdVarTensorSize) \
    X(pdMeanTensorPos) X(pdMeanTensorSize) X(x1TensorPos) X(x1TensorSize) X(x2TensorPos) \
    X(x2TensorSize) X(x3TensorPos) X(x3TensorSize) X(tmpTensorPos) X(tmpTensorSize) \
    X(tmpTensor1Pos) X(tmpTensor1Size) X(tmpTensor2Pos) X(tmpTensor2Size) X(lastDimValueBack) \
    X(lastDimValueBackMulTwo)

#define __AICPU_GRAD_BETA_FIELDS(X, Y) \
    X(stackBufferSize) __AICPU_BSH_FIELDS(X) X(bshLength) X(bsLength) X(oneCalSize) \
    X(numberOfTmpBuf) X(loopRound) X(inputTailSize) X(inputTailPos) X(bsTailSize) X(bshCurLength) \
    X(bsCurLength) X(gammaTempTensorPos) X(betaTempTensorPos) X(inputDyTmpTensorPos) \
    X(resForGammaTmpTensorPos) X(reserved)

#define __AICPU_RMS_NORM_FIELDS(X, Y) \
    __AICPU_BSH_FIELDS(X) Y(float, reciprocalOfHLength) X(mainBshLength) X(mainBsLength) \
    X(mainBsLengthAlign) X(loopRound) X(inputTailPos) X(tailBshLength) X(tailBsLength)

#define __AICPU_BATCH_NORM_FIELDS(X, Y) \
    X(originalBLength) X(meanVarSize) X(meanTmpTensorPos) X(varianceTmpTensorPos) X(tmpBufSize) \
    X(oneTmpSize) X(firstTmpStartPos) X(secondTmpStartPos) X(thirdTmpStartPos) X(loopRound) \
    X(inputTailSize) X(inputTailPos) X(meanVarTailSize) X(meanVarTailPos) X(bshCurLength) \
    X(shCurLength) Y(float, firstDimValueBack) X(castHalfRepStride) X(shCurLengthBlockNum) \
    X(castHalfOutRepStride)

#define __AICPU_GROUP_NORM_FIELDS(X, Y) \
    X(n) X(c) X(hw) X(g) X(d) X(hwAlignSize) X(dhwAlignSize) __AICPU_MEAN_FIELDS(X) \
    Y(float, factor) Y(bool, smallShape)

#define __AICPU_NORM_TILINGS(X) \
    X(LayerNormTiling, __AICPU_LAYER_NORM_FIELDS) \
    X(LayerNormSeparateTiling, __AICPU_SEPARATE_FIELDS) \
    X(LayerNormGradTiling, __AICPU_GRAD_FIELDS) \
    X(LayerNormGradBetaTiling, __AICPU_GRAD_BETA_FIELDS) \
    X(RmsNormTiling, __AICPU_RMS_NORM_FIELDS) \
    X(DeepNormTiling, __AICPU_LAYER_NORM_FIELDS) \
    X(BatchNormTiling, __AICPU_BATCH_NORM_FIELDS) \
    X(GroupNormTiling, __AICPU_GROUP_NORM_FIELDS)
// clang-format on

#define __AICPU_NORM_FIELD(type, name) type name = 0;
#define __AICPU_NORM_COUNT(name) uint32_t name = 0;

#define __AICPU_NORM_TILING(name, fields)                                                          \
    namespace AscendC                                                                              \
    {                                                                                              \
    namespace tiling                                                                               \
    {                                                                                              \
    struct name {                                                                                  \
        fields(__AICPU_NORM_COUNT, __AICPU_NORM_FIELD)                                             \
    };                                                                                             \
    }                                                                                              \
    }                                                                                              \
    using AscendC::tiling::name;

__AICPU_NORM_TILINGS(__AICPU_NORM_TILING)

#endif
