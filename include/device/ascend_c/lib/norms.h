/* norms.h: the layer, RMS, deep, batch and group norms, and the gradients of the first. */
#ifndef AICPU_ASCEND_C_LIB_NORMS_H
#define AICPU_ASCEND_C_LIB_NORMS_H

#include <aicpu/aicore/lib/norm_abi.h>

#include "../../kernel_tiling/norms.h"
#include "../../kernel_tiling/reduce_pattern.h"
#include "overloads.h"

namespace AscendC
{

struct LayerNormConfig {
    bool isNoBeta = false;
    bool isNoGamma = false;
    bool isOnlyOutput = false;
    bool isOutputRstd = true;
};

struct NormalizeConfig {
    ReducePattern reducePattern = ReducePattern::AR;
    int32_t aLength = -1;
    bool isNoBeta = false;
    bool isNoGamma = false;
    bool isOnlyOutput = false;
};

inline constexpr LayerNormConfig LNCFG_NORM = {};
inline constexpr NormalizeConfig NLCFG_NORM = {};
inline constexpr NormalizeConfig NLCFG_NOBETA = { ReducePattern::AR, -1, true, false };
inline constexpr NormalizeConfig NLCFG_NOGAMMA = { ReducePattern::AR, -1, false, true };
inline constexpr NormalizeConfig NLCFG_NOOPT = { ReducePattern::AR, -1, true, true };

#define __AICORE_NORM_PARA(name)                                                                   \
    struct name {                                                                                  \
        uint32_t aLength, rLength, rLengthWithPadding;                                             \
                                                                                                   \
        constexpr name(uint32_t rows = 0, uint32_t columns = 0, uint32_t withPadding = 0)          \
            : aLength(rows), rLength(columns), rLengthWithPadding(withPadding)                     \
        {                                                                                          \
        }                                                                                          \
    }

__AICORE_NORM_PARA(LayerNormPara);
__AICORE_NORM_PARA(NormalizePara);

struct LayerNormGradShapeInfo {
    DataFormat dataFormat = DataFormat::ND;
};

} // namespace AscendC

namespace aicpu_ascendc
{

template <typename T>
constexpr aicore_norm_shape norm_shape(uint64_t rows, uint32_t columns, uint32_t used)
{
    __AICORE_NEEDS(T, __AICORE_BY_PRODUCT(true, true, false, true, false), "this norm");
    __AICORE_NEEDS(T, is_in<T>(AICORE_F16 | AICORE_F32), "a norm of this type");
    return { rows, columns, used };
}

template <typename T, typename Tiling>
constexpr aicore_norm_shape norm_shape(const Tiling &tiling)
{
    return norm_shape<T>(uint64_t(tiling.bLength) * tiling.sLength, tiling.hLength,
                         tiling.originalHLength);
}

/* For the calls on [A, R], whose weights have the type U. A kernel that gives only two lengths
 * means the second as the padded one, and then the tiling has R. */
template <typename U, typename T, typename Para>
constexpr aicore_norm_shape padded_norm_shape(const Para &para, uint32_t tiled_length)
{
    constexpr bool is_bfloat16 = __AICPU_ARCH__ == 3510 && is_among<T, bfloat16_t>;
    constexpr uint32_t unit = 32 / sizeof(T);
    __AICORE_NEEDS(U, (is_among<U, T, float>), "a gamma and a beta of this type");
    const bool is_whole = para.rLengthWithPadding;
    return norm_shape<std::conditional_t<is_bfloat16, half, T>>(
        para.aLength, is_whole ? para.rLengthWithPadding : (para.rLength + unit - 1) / unit * unit,
        is_whole || !tiled_length ? para.rLength : tiled_length);
}

template <typename T>
constexpr aicore_vector_operand operand_if(bool is_used, const tensor<T> &operand)
{
    return is_used ? operand_of(operand) : aicore_vector_operand{};
}

constexpr aicore_scratch reusing(aicore_scratch scratch, bool reuses_source)
{
    return { scratch.view, scratch.bytes, reuses_source };
}

__AICORE_CALL void run_norm(const aicore_norm_call &call)
{
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_norm(&call);
}

} // namespace aicpu_ascendc

namespace AscendC
{

/* The tensors that four of the norms have, and the description of a call up to them. */
#define __AICORE_NORM_RESULTS                                                                      \
    const LocalTensor<T> &dst, const LocalTensor<T> &mean, const LocalTensor<T> &variance,         \
        const LocalTensor<T> &src
#define __AICORE_NORM_WEIGHTS(U) const LocalTensor<U> &gamma, const LocalTensor<U> &beta
#define __AICORE_NORM(name, kind, shape, scratch, reuses_source)                                   \
    name, AICORE_NORM_##kind, shape, aicpu_ascendc::reusing(scratch, reuses_source),               \
        float(epsilon), __AICORE_OPERAND(dst), __AICORE_OPERAND(src), __AICORE_OPERAND(gamma),     \
        __AICORE_OPERAND(beta), __AICORE_OPERAND(mean), __AICORE_OPERAND(variance)

#define __AICORE_TILED_NORMS(scratch, ...)                                                         \
    template <typename T, bool isReuseSource = false>                                              \
    __AICORE_CALL void LayerNorm(__AICORE_NORM_RESULTS, __AICORE_NORM_WEIGHTS(T),                  \
                                 __VA_ARGS__ T epsilon, const LayerNormTiling &tiling)             \
    {                                                                                              \
        aicpu_ascendc::run_norm({ __AICORE_NORM(                                                   \
            "LayerNorm", LAYER, aicpu_ascendc::norm_shape<T>(tiling), scratch, isReuseSource) });  \
    }                                                                                              \
                                                                                                   \
    template <typename T, bool isBasicBlock = false>                                               \
    __AICORE_CALL void RmsNorm(const LocalTensor<T> &dst, const LocalTensor<T> &src,               \
                               const LocalTensor<T> &gamma, __VA_ARGS__ T epsilon,                 \
                               const RmsNormTiling &tiling)                                        \
    {                                                                                              \
        aicore_norm_call call = { "RmsNorm",                                                       \
                                  AICORE_NORM_RMS,                                                 \
                                  aicpu_ascendc::norm_shape<T>(tiling),                            \
                                  scratch,                                                         \
                                  float(epsilon),                                                  \
                                  __AICORE_OPERAND(dst),                                           \
                                  __AICORE_OPERAND(src),                                           \
                                  __AICORE_OPERAND(gamma) };                                       \
        call.is_basic_block = isBasicBlock;                                                        \
        aicpu_ascendc::run_norm(call);                                                             \
    }                                                                                              \
                                                                                                   \
    template <typename T, bool isReuseSrc = false, bool isBasicBlock = false>                      \
    __AICORE_CALL void DeepNorm(__AICORE_NORM_RESULTS, const LocalTensor<T> &gx,                   \
                                const LocalTensor<T> &beta, const LocalTensor<T> &gamma,           \
                                __VA_ARGS__ T alpha, T epsilon, const DeepNormTiling &tiling)      \
    {                                                                                              \
        aicore_norm_call call = { __AICORE_NORM(                                                   \
            "DeepNorm", DEEP, aicpu_ascendc::norm_shape<T>(tiling), scratch, isReuseSrc) };        \
        call.is_basic_block = isBasicBlock;                                                        \
        call.addend = __AICORE_OPERAND(gx);                                                        \
        call.alpha = alpha;                                                                        \
        aicpu_ascendc::run_norm(call);                                                             \
    }                                                                                              \
                                                                                                   \
    template <typename T, bool isReuseSource = false, bool isBasicBlock = false>                   \
    __AICORE_CALL void BatchNorm(__AICORE_NORM_RESULTS, __AICORE_NORM_WEIGHTS(T),                  \
                                 __VA_ARGS__ T epsilon, const BatchNormTiling &tiling)             \
    {                                                                                              \
        const auto shape =                                                                         \
            aicpu_ascendc::norm_shape<T>(tiling.originalBLength, tiling.meanVarSize, 0);           \
        aicore_norm_call call = { __AICORE_NORM("BatchNorm", BATCH, shape, scratch, false) };      \
        call.is_basic_block = isBasicBlock;                                                        \
        aicpu_ascendc::run_norm(call);                                                             \
    }                                                                                              \
                                                                                                   \
    template <typename T, bool isReuseSource = false>                                              \
    __AICORE_CALL void GroupNorm(__AICORE_NORM_RESULTS, __AICORE_NORM_WEIGHTS(T),                  \
                                 __VA_ARGS__ T epsilon, const GroupNormTiling &tiling)             \
    {                                                                                              \
        __AICORE_NEEDS(T, __AICORE_IS_SPLIT, "GroupNorm");                                         \
        const auto shape = aicpu_ascendc::norm_shape<T>(uint64_t(tiling.n) * tiling.c,             \
                                                        tiling.hwAlignSize, tiling.hw);            \
        aicore_norm_call call = { __AICORE_NORM("GroupNorm", GROUP, shape, scratch,                \
                                                isReuseSource) };                                  \
        call.channels = tiling.c;                                                                  \
        call.groups = tiling.g;                                                                    \
        aicpu_ascendc::run_norm(call);                                                             \
    }

#define __AICORE_PADDED_NORMS(scratch, ...)                                                        \
    template <typename U, typename T, bool isReuseSource = false,                                  \
              const LayerNormConfig &config = LNCFG_NORM>                                          \
    __AICORE_CALL void LayerNorm(                                                                  \
        const LocalTensor<T> &dst, const LocalTensor<float> &mean, const LocalTensor<float> &rstd, \
        const LocalTensor<T> &src, __AICORE_NORM_WEIGHTS(U), float epsilon,                        \
        __VA_ARGS__ const LayerNormPara &para, const LayerNormSeparateTiling &tiling)              \
    {                                                                                              \
        using aicpu_ascendc::operand_if;                                                           \
        __AICORE_NEEDS(T, !config.isOnlyOutput, "isOnlyOutput");                                   \
        __AICORE_NEEDS(T, config.isOutputRstd || __AICPU_ARCH__ == 3510,                           \
                       "LayerNorm without isOutputRstd");                                          \
        aicpu_ascendc::run_norm(                                                                   \
            { "LayerNorm", AICORE_NORM_SEPARATE,                                                   \
              aicpu_ascendc::padded_norm_shape<U, T>(para, tiling.rLength), scratch, epsilon,      \
              __AICORE_OPERAND(dst), __AICORE_OPERAND(src), operand_if(!config.isNoGamma, gamma),  \
              operand_if(!config.isNoBeta, beta), __AICORE_OPERAND(mean),                          \
              operand_if(!config.isOutputRstd, rstd), operand_if(config.isOutputRstd, rstd) });    \
    }                                                                                              \
                                                                                                   \
    template <typename U, typename T, bool isReuseSource = false,                                  \
              const NormalizeConfig &config = NLCFG_NORM>                                          \
    __AICORE_CALL void Normalize(                                                                  \
        const LocalTensor<T> &dst, const LocalTensor<float> &rstd, const LocalTensor<float> &mean, \
        const LocalTensor<float> &variance, const LocalTensor<T> &src, __AICORE_NORM_WEIGHTS(U),   \
        __VA_ARGS__ float epsilon, const NormalizePara &para)                                      \
    {                                                                                              \
        using aicpu_ascendc::operand_if;                                                           \
        __AICORE_NEEDS(T, !config.isOnlyOutput, "isOnlyOutput");                                   \
        __AICORE_NEEDS(T, config.reducePattern == ReducePattern::AR, "this reducePattern");        \
        aicpu_ascendc::run_norm(                                                                   \
            { "Normalize", AICORE_NORM_GIVEN, aicpu_ascendc::padded_norm_shape<U, T>(para, 0),     \
              scratch, epsilon, __AICORE_OPERAND(dst), __AICORE_OPERAND(src),                      \
              operand_if(!config.isNoGamma, gamma), operand_if(!config.isNoBeta, beta),            \
              __AICORE_OPERAND(mean), __AICORE_OPERAND(variance), __AICORE_OPERAND(rstd), false,   \
              config.aLength });                                                                   \
    }

#define __AICORE_NORM_GRADIENTS(scratch, ...)                                                      \
    template <typename T, bool isReuseSource = false>                                              \
    __AICORE_CALL void LayerNormGrad(                                                              \
        const LocalTensor<T> &dx, const LocalTensor<T> &resForGamma, const LocalTensor<T> &dy,     \
        const LocalTensor<T> &x, const LocalTensor<T> &variance, const LocalTensor<T> &mean,       \
        const LocalTensor<T> &gamma, __VA_ARGS__ T epsilon, const LayerNormGradTiling &tiling,     \
        const LayerNormGradShapeInfo &shapeInfo = {})                                              \
    {                                                                                              \
        const aicore_norm_grad_call call = { aicpu_ascendc::norm_shape<T>(tiling),                 \
                                             aicpu_ascendc::reusing(scratch, isReuseSource),       \
                                             float(epsilon),                                       \
                                             __AICORE_OPERAND(dx),                                 \
                                             __AICORE_OPERAND(resForGamma),                        \
                                             __AICORE_OPERAND(dy),                                 \
                                             __AICORE_OPERAND(x),                                  \
                                             __AICORE_OPERAND(variance),                           \
                                             __AICORE_OPERAND(mean),                               \
                                             __AICORE_OPERAND(gamma) };                            \
        __AICORE_TOLERATES(shapeInfo.dataFormat == DataFormat::ND, "LayerNormGrad",                \
                           "a format other than ND");                                              \
        __AICORE_USES(AICORE_USES_VECTOR);                                                         \
        aicpu_abi_core_layer_norm_grad(&call);                                                     \
    }                                                                                              \
                                                                                                   \
    template <typename T, bool isReuseSource = false>                                              \
    __AICORE_CALL void LayerNormGradBeta(                                                          \
        const LocalTensor<T> &dgamma, const LocalTensor<T> &dbeta,                                 \
        const LocalTensor<T> &resForGamma, const LocalTensor<T> &dy,                               \
        __VA_ARGS__ const LayerNormGradBetaTiling &tiling)                                         \
    {                                                                                              \
        const aicore_norm_grad_beta_call call = { aicpu_ascendc::norm_shape<T>(tiling),            \
                                                  aicpu_ascendc::reusing(scratch, isReuseSource),  \
                                                  __AICORE_OPERAND(dgamma),                        \
                                                  __AICORE_OPERAND(dbeta),                         \
                                                  __AICORE_OPERAND(resForGamma),                   \
                                                  __AICORE_OPERAND(dy) };                          \
        __AICORE_USES(AICORE_USES_VECTOR);                                                         \
        aicpu_abi_core_layer_norm_grad_beta(&call);                                                \
    }

__AICORE_EITHER_SCRATCH(__AICORE_TILED_NORMS)
__AICORE_EITHER_SCRATCH(__AICORE_PADDED_NORMS)
__AICORE_EITHER_SCRATCH(__AICORE_NORM_GRADIENTS)

} // namespace AscendC

#endif
