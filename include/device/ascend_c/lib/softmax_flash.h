/* softmax_flash.h: the forms of softmax that take a row in several parts, as flash attention does.
 */
#ifndef AICPU_ASCEND_C_LIB_SOFTMAX_FLASH_H
#define AICPU_ASCEND_C_LIB_SOFTMAX_FLASH_H

#include "softmax.h"

namespace AscendC
{

struct SoftMaxParams {
    uint32_t srcM, srcK, oriSrcM, oriSrcK, loopCnt, splitMeanCnt;
    float alpha;

    constexpr SoftMaxParams(uint32_t m = 0, uint32_t k = 0, uint32_t originalM = 0,
                            uint32_t originalK = 0, uint32_t loops = 1, uint32_t parts = 8,
                            float weight = 0.9375f)
        : srcM(m), srcK(k), oriSrcM(originalM), oriSrcK(originalK), loopCnt(loops),
          splitMeanCnt(parts), alpha(weight)
    {
    }
};

constexpr SoftMaxTiling SoftMaxFlashV2TilingFunc(const SoftMaxShapeInfo &shape, uint32_t,
                                                 uint32_t dataTypeSize2, uint32_t, bool = false,
                                                 bool = false, bool = false,
                                                 bool isFlashOutputBrc = false)
{
    return aicpu_tiling::softmax_tiling<SoftMaxTiling>(shape.srcM, shape.srcK, dataTypeSize2,
                                                       isFlashOutputBrc);
}

/* The parameters that every flash form has, from the sum on. */
#define __AICORE_FLASH_RESULTS                                                                     \
    const LocalTensor<S> &sum, const LocalTensor<S> &max, const LocalTensor<D> &src,               \
        const LocalTensor<D> &expMax
#define __AICORE_FLASH_GIVEN const LocalTensor<S> &inSum, const LocalTensor<S> &inMax

/* Declares `call`. Without an update, a kernel need not give the last three tensors any memory. */
#define __AICORE_FLASH(...)                                                                        \
    aicore_softmax_call call = { __AICORE_SOFTMAX(__VA_ARGS__), __AICORE_OPERAND(sum),             \
                                 __AICORE_OPERAND(max) };                                          \
    if (isUpdate) {                                                                                \
        call.old_sum = __AICORE_OPERAND(inSum);                                                    \
        call.old_max = __AICORE_OPERAND(inMax);                                                    \
        call.decay = __AICORE_OPERAND(expMax);                                                     \
    }

#define __AICORE_FLASH_OPTIONS                                                                     \
    bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,                  \
         bool isDataFormatNZ = false, const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG

#define __AICORE_FLASH_CALLS(scratch, ...)                                                         \
    template <typename T = void, bool isReuseSource = false, bool isBasicBlock = false,            \
              typename D, typename S>                                                              \
    __AICORE_CALL void SoftmaxFlash(const LocalTensor<D> &dst, __AICORE_FLASH_RESULTS,             \
                                    __AICORE_FLASH_GIVEN, __VA_ARGS__ const SoftMaxTiling &tiling, \
                                    bool isUpdate = false, const SoftMaxShapeInfo &shape = {})     \
    {                                                                                              \
        __AICORE_NEEDS(D, __AICPU_ARCH__ != 3002, "SoftmaxFlash");                                 \
        __AICORE_FLASH("SoftmaxFlash", PLAIN, scratch, S, false, shape, isBasicBlock)              \
        aicpu_ascendc::run_softmax(call);                                                          \
    }                                                                                              \
                                                                                                   \
    template <typename T = void, __AICORE_FLASH_OPTIONS, typename D, typename S>                   \
    __AICORE_CALL void SoftmaxFlashV2(                                                             \
        const LocalTensor<D> &dst, __AICORE_FLASH_RESULTS, __AICORE_FLASH_GIVEN,                   \
        __VA_ARGS__ const SoftMaxTiling &tiling, const SoftMaxShapeInfo &shape = {})               \
    {                                                                                              \
        constexpr bool is_packed = config.mode == SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC;         \
        __AICORE_NEEDS(D, !is_packed || (__AICORE_IS_SPLIT && !isDataFormatNZ),                    \
                       "SOFTMAX_OUTPUT_WITHOUT_BRC in this format");                               \
        __AICORE_FLASH("SoftmaxFlashV2", UNDIVIDED, scratch, S, isDataFormatNZ, shape,             \
                       isBasicBlock, config)                                                       \
        call.is_packed = is_packed;                                                                \
        aicpu_ascendc::run_softmax(call);                                                          \
    }                                                                                              \
                                                                                                   \
    template <typename T, __AICORE_FLASH_OPTIONS, typename D, typename S>                          \
    __AICORE_CALL void SoftmaxFlashV2(const LocalTensor<D> &dst, const LocalTensor<T> &reduceMax,  \
                                      __AICORE_FLASH_RESULTS, __AICORE_FLASH_GIVEN,                \
                                      __VA_ARGS__ const SoftMaxTiling &tiling,                     \
                                      const SoftMaxShapeInfo &shape = {})                          \
    {                                                                                              \
        __AICORE_NEEDS(T, (__AICORE_IS_SPLIT && aicpu_ascendc::is_among<S, D>),                    \
                       "SoftmaxFlashV2 with outReduceMax and these types");                        \
        __AICORE_FLASH("SoftmaxFlashV2", UNDIVIDED, scratch, S, false, shape, isBasicBlock,        \
                       { true, config.oriSrcM, config.oriSrcK })                                   \
        call.is_packed = config.mode == SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC;                   \
        call.has_own_max = true;                                                                   \
        if (isUpdate)                                                                              \
            call.own_max = __AICORE_OPERAND(reduceMax);                                            \
        aicpu_ascendc::run_softmax(call);                                                          \
    }                                                                                              \
                                                                                                   \
    template <typename D, typename S, __AICORE_FLASH_OPTIONS, typename T = D>                      \
    __AICORE_CALL void SoftmaxFlashV3(                                                             \
        const LocalTensor<D> &dst, const LocalTensor<S> &mean, __AICORE_FLASH_RESULTS,             \
        const LocalTensor<S> &inMean, __AICORE_FLASH_GIVEN,                                        \
        __VA_ARGS__ const SoftMaxTiling &tiling, const SoftMaxParams &params)                      \
    {                                                                                              \
        __AICORE_NEEDS(D, (__AICORE_IS_SPLIT && !aicpu_ascendc::is_among<S, D>),                   \
                       "SoftmaxFlashV3 with these types");                                         \
        __AICORE_FLASH("SoftmaxFlashV3", CENTERED, scratch, S, false,                              \
                       { params.srcM, params.srcK, params.oriSrcM, params.oriSrcK })               \
        call.mean = __AICORE_OPERAND(mean);                                                        \
        if (isUpdate)                                                                              \
            call.old_mean = __AICORE_OPERAND(inMean);                                              \
        call.loop_count = params.loopCnt;                                                          \
        call.parts = params.splitMeanCnt;                                                          \
        call.alpha = params.alpha;                                                                 \
        aicpu_ascendc::run_softmax(call);                                                          \
    }

__AICORE_EITHER_SCRATCH(__AICORE_FLASH_CALLS)

} // namespace AscendC

#endif
