/* softmax.h: SoftMax, its simple and log forms, its gradients, and AdjustSoftMaxRes.
 *
 * Several calls have one overload for a single type, and one for half with statistics in float.
 * Here the last template parameters deduce both types, so that one overload serves for the two.
 */
#ifndef AICPU_ASCEND_C_LIB_SOFTMAX_H
#define AICPU_ASCEND_C_LIB_SOFTMAX_H

#include <aicpu/aicore/lib/softmax_abi.h>

#include "../../kernel_tiling/softmax.h"
#include "overloads.h"

namespace AscendC
{

struct SoftMaxShapeInfo {
    uint32_t srcM, srcK, oriSrcM, oriSrcK;

    constexpr SoftMaxShapeInfo(uint32_t m = 0, uint32_t k = 0, uint32_t originalM = 0,
                               uint32_t originalK = 0)
        : srcM(m), srcK(k), oriSrcM(originalM), oriSrcK(originalK)
    {
    }
};

enum class SoftmaxMode {
    SOFTMAX_NORMAL,
    SOFTMAX_OUTPUT_WITHOUT_BRC
};

struct SoftmaxConfig {
    bool isCheckTiling = true;
    uint32_t oriSrcM = 0;
    uint32_t oriSrcK = 0;
    SoftmaxMode mode = SoftmaxMode::SOFTMAX_NORMAL;
};

inline constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG = {};

} // namespace AscendC

namespace aicpu_ascendc
{

/* T is the type that the program names, or void. D is the source's, and S that of its statistics.
 */
template <typename T, typename D, typename S, bool is_nz, typename Tiling>
constexpr aicore_softmax_layout
softmax_layout(const tensor<D> &src, const Tiling &tiling, const AscendC::SoftMaxShapeInfo &shape,
               bool is_basic_block = false, const AscendC::SoftmaxConfig &config = {})
{
    __AICORE_NEEDS(D, __AICPU_ARCH__ != 1001, "softmax");
    __AICORE_NEEDS(D, __AICPU_ARCH__ != 3002 || !is_nz, "softmax in the NZ format");
    __AICORE_NEEDS(D,
                   (is_in<D>(AICORE_F16 | AICORE_F32) && is_among<S, D> && is_among<T, D, void>) ||
                       (is_among<D, half> && is_among<S, float>),
                   "softmax with these types");
    return { { shape.srcM, shape.srcK },
             shape.oriSrcK,
             { config.oriSrcM, config.oriSrcK },
             src.__shape,
             { tiling.srcM, tiling.srcK },
             is_nz,
             is_basic_block,
             !config.isCheckTiling };
}

__AICORE_CALL void run_softmax(const aicore_softmax_call &call)
{
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_softmax(&call);
}

__AICORE_CALL void run_softmax_grad(const aicore_softmax_grad_call &call)
{
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_softmax_grad(&call);
}

} // namespace aicpu_ascendc

namespace AscendC
{

/* The start of a call's description, up to its source. */
#define __AICORE_SOFTMAX(name, kind, scratch, S, is_nz, ...)                                       \
    name, AICORE_SOFTMAX_##kind,                                                                   \
        aicpu_ascendc::softmax_layout<T, D, S, is_nz>(src, tiling, __VA_ARGS__), scratch,          \
        __AICORE_OPERAND(dst), __AICORE_OPERAND(src)

#define __AICORE_SOFTMAX_CALLS(scratch, ...)                                                       \
    template <typename T = void, bool isReuseSource = false, bool isBasicBlock = false,            \
              bool isDataFormatNZ = false, const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG,      \
              typename D, typename S>                                                              \
    __AICORE_CALL void SoftMax(const LocalTensor<D> &dst, const LocalTensor<S> &sum,               \
                               const LocalTensor<S> &max, const LocalTensor<D> &src,               \
                               __VA_ARGS__ const SoftMaxTiling &tiling,                            \
                               const SoftMaxShapeInfo &shape = {})                                 \
    {                                                                                              \
        aicpu_ascendc::run_softmax(                                                                \
            { __AICORE_SOFTMAX("SoftMax", PLAIN, scratch, S, isDataFormatNZ, shape, isBasicBlock,  \
                               config),                                                            \
              __AICORE_OPERAND(sum), __AICORE_OPERAND(max) });                                     \
    }                                                                                              \
                                                                                                   \
    template <typename T = void, bool isReuseSource = false, bool isBasicBlock = false,            \
              const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG, typename D>                       \
    __AICORE_CALL void SoftMax(const LocalTensor<D> &dst, const LocalTensor<D> &src,               \
                               __VA_ARGS__ const SoftMaxTiling &tiling,                            \
                               const SoftMaxShapeInfo &shape = {})                                 \
    {                                                                                              \
        aicpu_ascendc::run_softmax({ __AICORE_SOFTMAX("SoftMax", PLAIN, scratch, D, false, shape,  \
                                                      isBasicBlock, config) });                    \
    }                                                                                              \
                                                                                                   \
    template <typename T = void, bool isReuseSource = false, bool isBasicBlock = false,            \
              bool isDataFormatNZ = false, const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG,      \
              typename D, typename S>                                                              \
    __AICORE_CALL void SimpleSoftMax(const LocalTensor<D> &dst, const LocalTensor<S> &inSum,       \
                                     const LocalTensor<S> &inMax, const LocalTensor<D> &src,       \
                                     __VA_ARGS__ const SoftMaxTiling &tiling,                      \
                                     const SoftMaxShapeInfo &shape = {})                           \
    {                                                                                              \
        aicore_softmax_call call = { __AICORE_SOFTMAX(                                             \
            "SimpleSoftMax", SIMPLE, scratch, S, isDataFormatNZ, shape, isBasicBlock, config) };   \
        call.old_sum = __AICORE_OPERAND(inSum);                                                    \
        call.old_max = __AICORE_OPERAND(inMax);                                                    \
        aicpu_ascendc::run_softmax(call);                                                          \
    }                                                                                              \
                                                                                                   \
    template <typename T, bool isReuseSource = false, bool isDataFormatNZ = false>                 \
    __AICORE_CALL void SoftmaxGrad(const LocalTensor<T> &dst, const LocalTensor<T> &grad,          \
                                   const LocalTensor<T> &src,                                      \
                                   __VA_ARGS__ const SoftMaxTiling &tiling, bool isFront = false,  \
                                   const SoftMaxShapeInfo &shape = {})                             \
    {                                                                                              \
        aicpu_ascendc::run_softmax_grad(                                                           \
            { "SoftmaxGrad",                                                                       \
              aicpu_ascendc::softmax_layout<T, T, T, isDataFormatNZ>(src, tiling, shape), scratch, \
              __AICORE_OPERAND(dst), __AICORE_OPERAND(grad), __AICORE_OPERAND(src), isFront });    \
    }                                                                                              \
                                                                                                   \
    template <typename T, bool isBasicBlock = false, bool isDataFormatNZ = false>                  \
    __AICORE_CALL void SoftmaxGradFront(                                                           \
        const LocalTensor<T> &dst, const LocalTensor<T> &grad, const LocalTensor<T> &src,          \
        __VA_ARGS__ const SoftMaxTiling &tiling, const SoftMaxShapeInfo &shape = {})               \
    {                                                                                              \
        aicpu_ascendc::run_softmax_grad({ "SoftmaxGradFront",                                      \
                                          aicpu_ascendc::softmax_layout<T, T, T, isDataFormatNZ>(  \
                                              src, tiling, shape, isBasicBlock),                   \
                                          scratch, __AICORE_OPERAND(dst), __AICORE_OPERAND(grad),  \
                                          __AICORE_OPERAND(src), true });                          \
    }

__AICORE_EITHER_SCRATCH(__AICORE_SOFTMAX_CALLS)

template <typename T, bool isReuseSource = false, bool isDataFormatNZ = false, typename D = T>
__AICORE_CALL void LogSoftMax(const LocalTensor<T> &dst, const LocalTensor<T> &sum,
                              const LocalTensor<T> &max, const LocalTensor<T> &src,
                              const LocalTensor<uint8_t> &sharedTmpBuffer,
                              const LogSoftMaxTiling &tiling, const SoftMaxShapeInfo &shape = {})
{
    __AICORE_NEEDS(T, __AICPU_ARCH__ != 3002, "LogSoftMax");
    aicpu_ascendc::run_softmax(
        { __AICORE_SOFTMAX("LogSoftMax", LOG, aicpu_ascendc::scratch_of(sharedTmpBuffer), T,
                           isDataFormatNZ, shape),
          __AICORE_OPERAND(sum), __AICORE_OPERAND(max) });
}

template <typename T1, typename T2, bool isDataFormatNZ = false, uint8_t stepSizeMode = 0>
__AICORE_CALL bool AdjustSoftMaxRes(const LocalTensor<T1> &softMaxRes,
                                    const LocalTensor<T2> &maxTensor, uint32_t from,
                                    aicpu_ascendc::exactly<T1> to, const SoftMaxShapeInfo &shape)
{
    __AICORE_NEEDS(T2, __AICPU_ARCH__ != 3002 && aicpu_ascendc::is_in<T2>(AICORE_F16 | AICORE_F32),
                   "AdjustSoftMaxRes with this type");
    const aicore_softmax_adjust_call call = {
        aicpu_ascendc::softmax_layout<T1, T1, T1, isDataFormatNZ>(softMaxRes, SoftMaxTiling(),
                                                                  shape),
        __AICORE_OPERAND(softMaxRes),
        __AICORE_OPERAND(maxTensor),
        stepSizeMode != 0,
        from,
        &to
    };
    __AICORE_USES(AICORE_USES_VECTOR);
    return aicpu_abi_core_softmax_adjust(&call);
}

} // namespace AscendC

#endif
