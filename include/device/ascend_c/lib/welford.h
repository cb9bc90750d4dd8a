/* welford.h: the two steps of Welford's algorithm for a mean and a variance. */
#ifndef AICPU_ASCEND_C_LIB_WELFORD_H
#define AICPU_ASCEND_C_LIB_WELFORD_H

#include "norms.h"

namespace AscendC
{

struct WelfordUpdateConfig {
    bool isInplace = false;
};

struct WelfordUpdateParam {
    uint32_t rnLength, abLength, abComputeLength;
    float nRec;
};

struct WelfordFinalizeConfig {
    bool isCorrection = false;
};

/* Programs leave out the last field, which only dav-3510 uses. */
struct WelfordFinalizePara {
    uint32_t rnLength, abLength, headCount, headCountLength, tailCount, tailCountLength;
    float abRec, rRec, rRecWithCorrection = 0;
};

inline constexpr WelfordUpdateConfig WFUPDATE_DEFAULT_CFG = {};
inline constexpr WelfordFinalizeConfig WFFINALIZE_DEFAULT_CFG = {};

} // namespace AscendC

namespace aicpu_ascendc
{

template <bool is_corrected, typename T>
__AICORE_CALL void welford_finalize(aicore_scratch scratch, const tensor<T> &mean,
                                    const tensor<T> &variance, const tensor<T> &means,
                                    const tensor<T> &squares, aicore_vector_operand counts,
                                    const AscendC::WelfordFinalizePara &para)
{
    __AICORE_NEEDS(T, __AICORE_BY_PRODUCT(true, true, false, true, false), "WelfordFinalize");
    __AICORE_NEEDS(T, !is_corrected || __AICPU_ARCH__ == 3510, "isCorrection");
    aicore_welford_finalize_call call = {
        scratch,           operand_of(mean),    operand_of(variance),
        operand_of(means), operand_of(squares), counts
    };
    call.updates = para.rnLength, call.columns = para.abLength;
    call.head_count = para.headCount, call.head_columns = para.headCountLength;
    call.tail_count = para.tailCount, call.tail_columns = para.tailCountLength;
    call.per_column = para.abRec, call.per_element = para.rRec;
    call.variance_factor = is_corrected ? para.rRecWithCorrection : para.rRec;
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_welford_finalize(&call);
}

} // namespace aicpu_ascendc

namespace AscendC
{

#define __AICORE_WELFORD_TENSORS(U)                                                                \
    const LocalTensor<U> &mean, const LocalTensor<U> &variance, const LocalTensor<U> &inMean,      \
        const LocalTensor<U> &inVariance

#define __AICORE_WELFORD_CALLS(scratch, ...)                                                       \
    template <typename T, typename U, bool isReuseSource = false,                                  \
              const WelfordUpdateConfig &config = WFUPDATE_DEFAULT_CFG>                            \
    __AICORE_CALL void WelfordUpdate(__AICORE_WELFORD_TENSORS(U), const LocalTensor<T> &x,         \
                                     __VA_ARGS__ const WelfordUpdateParam &para)                   \
    {                                                                                              \
        constexpr uint32_t reals = AICORE_F16 | AICORE_F32;                                        \
        __AICORE_NEEDS(T,                                                                          \
                       aicpu_ascendc::is_in<U>(AICORE_F32) &&                                      \
                           aicpu_ascendc::is_in<T>(                                                \
                               __AICORE_BY_PRODUCT(reals, reals | AICORE_BF16, 0, reals, 0)),      \
                       "WelfordUpdate with these types");                                          \
        const aicore_welford_update_call call = { aicpu_ascendc::reusing(scratch, isReuseSource),  \
                                                  __AICORE_OPERAND(mean),                          \
                                                  __AICORE_OPERAND(variance),                      \
                                                  __AICORE_OPERAND(inMean),                        \
                                                  __AICORE_OPERAND(inVariance),                    \
                                                  __AICORE_OPERAND(x),                             \
                                                  para.rnLength,                                   \
                                                  para.abLength,                                   \
                                                  para.abComputeLength,                            \
                                                  para.nRec,                                       \
                                                  config.isInplace };                              \
        __AICORE_USES(AICORE_USES_VECTOR);                                                         \
        aicpu_abi_core_welford_update(&call);                                                      \
    }                                                                                              \
                                                                                                   \
    template <bool isReuseSource = false,                                                          \
              const WelfordFinalizeConfig &config = WFFINALIZE_DEFAULT_CFG, typename U>            \
    __AICORE_CALL void WelfordFinalize(__AICORE_WELFORD_TENSORS(U),                                \
                                       __VA_ARGS__ const WelfordFinalizePara &para)                \
    {                                                                                              \
        aicpu_ascendc::welford_finalize<config.isCorrection, float>(scratch, mean, variance,       \
                                                                    inMean, inVariance, {}, para); \
    }                                                                                              \
                                                                                                   \
    template <bool isReuseSource = false,                                                          \
              const WelfordFinalizeConfig &config = WFFINALIZE_DEFAULT_CFG, typename U>            \
    __AICORE_CALL void WelfordFinalize(__AICORE_WELFORD_TENSORS(U),                                \
                                       const LocalTensor<int32_t> &counts,                         \
                                       __VA_ARGS__ const WelfordFinalizePara &para)                \
    {                                                                                              \
        aicpu_ascendc::welford_finalize<config.isCorrection, float>(                               \
            scratch, mean, variance, inMean, inVariance, __AICORE_OPERAND(counts), para);          \
    }

__AICORE_EITHER_SCRATCH(__AICORE_WELFORD_CALLS)

} // namespace AscendC

#endif
