/* reductions.h: Sum, Mean, ReduceXorSum, and the reductions that take a pattern. */
#ifndef AICPU_ASCEND_C_LIB_REDUCTIONS_H
#define AICPU_ASCEND_C_LIB_REDUCTIONS_H

#include <aicpu/aicore/lib/reductions_abi.h>

#include "common.h"

namespace AscendC
{

struct SumParams {
    uint32_t outter = 1, inner, n;
};

struct MeanParams {
    uint32_t outter = 1, inner, n;
};

/* A pattern has a letter for each axis. R is the one that is reduced. */
namespace Pattern::Reduce
{
struct AR {
};
struct RA {
};
} // namespace Pattern::Reduce

} // namespace AscendC

namespace aicpu_ascendc
{

template <aicore_axis_reduction kind, typename T, typename Total, typename Params>
__AICORE_CALL void reduce_rows(const char *name, const tensor<T> &dst, const tensor<T> &src,
                               aicore_scratch scratch, const Params &params)
{
    __AICORE_NEEDS(T,
                   __AICORE_BY_PRODUCT(true, true, false, true, false) &&
                       is_in<T>(AICORE_F16 | AICORE_F32) && (is_among<Total, T, float>),
                   "Sum or Mean with this type");
    const aicore_axis_call call = { name,          kind,    &dst.__view,   &src.__view,
                                    dtype_of<T>(), scratch, params.outter, params.inner,
                                    params.n,      false };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_reduce_axis(&call);
}

template <aicore_axis_reduction kind, uint32_t types, typename Axes, typename T>
__AICORE_CALL void reduce_by_pattern(const char *name, const tensor<T> &dst, const tensor<T> &src,
                                     aicore_scratch scratch, const uint32_t *shape, bool is_padded)
{
    constexpr bool is_by_column = std::is_same_v<Axes, AscendC::Pattern::Reduce::RA>;
    constexpr uint32_t per_block = AscendC::ONE_BLK_SIZE / sizeof(T);
    static_assert(is_by_column || std::is_same_v<Axes, AscendC::Pattern::Reduce::AR>,
                  "the pattern of a reduction must be Pattern::Reduce::AR or RA");
    __AICORE_NEEDS(T, is_in<T>(types), "this reduction of this type, with a pattern,");
    const uint32_t pitch = shape[1] + (is_padded ? -shape[1] % per_block : 0);
    const aicore_axis_call call = { name,    kind,     &dst.__view, &src.__view, dtype_of<T>(),
                                    scratch, shape[0], pitch,       shape[1],    is_by_column };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_reduce_axis(&call);
}

template <typename T>
__AICORE_CALL void xor_sum(const tensor<T> &dst, const tensor<T> &a, const tensor<T> &b,
                           aicore_scratch scratch, uint32_t count)
{
    __AICORE_NEEDS(T, __AICORE_BY_PRODUCT(true, true, false, true, false) && is_in<T>(AICORE_I16),
                   "ReduceXorSum with this type");
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_xor_sum(&dst.__view, &a.__view, &b.__view, &scratch, count);
}

} // namespace aicpu_ascendc

namespace AscendC
{

/* Each macro is used twice, for the overloads with and without sharedTmpBuffer. The last arguments
 * are the parameters from the last source to the scratch. */

#define __AICORE_ROW_REDUCTIONS(scratch, ...)                                                      \
    template <typename T, int32_t reduceDim = -1, bool isReuseSource = false,                      \
              bool isBasicBlock = false>                                                           \
    __AICORE_CALL void Sum(const LocalTensor<T> &dst, __VA_ARGS__, const SumParams &params)        \
    {                                                                                              \
        aicpu_ascendc::reduce_rows<AICORE_AXIS_SUM, T, T>("Sum", dst, src, scratch, params);       \
    }                                                                                              \
    template <typename T, typename accType = T, bool isReuseSource = false,                        \
              bool isBasicBlock = false, int32_t reduceDim = -1>                                   \
    __AICORE_CALL void Mean(const LocalTensor<T> &dst, __VA_ARGS__, const MeanParams &params)      \
    {                                                                                              \
        aicpu_ascendc::reduce_rows<AICORE_AXIS_MEAN, T, accType>("Mean", dst, src, scratch,        \
                                                                 params);                          \
    }

#define __AICORE_BY_PATTERN(name, kind, on_2201, on_3510, scratch, ...)                            \
    template <typename T, typename pattern, bool isReuseSource = false>                            \
    __AICORE_CALL void name(const LocalTensor<T> &dst, __VA_ARGS__, const uint32_t srcShape[],     \
                            bool srcInnerPad)                                                      \
    {                                                                                              \
        aicpu_ascendc::reduce_by_pattern<AICORE_AXIS_##kind,                                       \
                                         __AICORE_BY_PRODUCT(0U | on_2201, 0U | on_3510, 0, 0, 0), \
                                         pattern>(#name, dst, src, scratch, srcShape,              \
                                                  srcInnerPad);                                    \
    }

#define __AICORE_REUSING_REDUCTIONS(scratch, ...)                                                  \
    __AICORE_BY_PATTERN(ReduceSum, SUM, AICORE_F32,                                                \
                        AICORE_F32 | aicpu_ascendc::wide_integer_types, scratch, __VA_ARGS__)      \
    __AICORE_BY_PATTERN(ReduceMax, MAX, AICORE_F16 | AICORE_F32, aicpu_ascendc::number_types,      \
                        scratch, __VA_ARGS__)                                                      \
    __AICORE_BY_PATTERN(ReduceMin, MIN, AICORE_F16 | AICORE_F32, aicpu_ascendc::number_types,      \
                        scratch, __VA_ARGS__)                                                      \
    __AICORE_BY_PATTERN(ReduceMean, MEAN, AICORE_F32, AICORE_F32, scratch, __VA_ARGS__)            \
    __AICORE_BY_PATTERN(ReduceProd, PRODUCT, AICORE_F32, AICORE_F32, scratch, __VA_ARGS__)         \
    __AICORE_BY_PATTERN(ReduceAny, ANY, AICORE_U8 | AICORE_F32, AICORE_U8 | AICORE_F32, scratch,   \
                        __VA_ARGS__)                                                               \
    __AICORE_BY_PATTERN(ReduceAll, ALL, AICORE_U8 | AICORE_F32, AICORE_U8 | AICORE_F32, scratch,   \
                        __VA_ARGS__)                                                               \
    template <typename T, bool isReuseSource = false>                                              \
    __AICORE_CALL void ReduceXorSum(const LocalTensor<T> &dst, const LocalTensor<T> &src0,         \
                                    __VA_ARGS__, uint32_t calCount)                                \
    {                                                                                              \
        aicpu_ascendc::xor_sum(dst, src0, src, scratch, calCount);                                 \
    }

__AICORE_ROW_REDUCTIONS(aicpu_ascendc::scratch_from_pipe(), const LocalTensor<T> &src)
__AICORE_ROW_REDUCTIONS(aicpu_ascendc::scratch_of(tmp), const LocalTensor<T> &src,
                        const LocalTensor<uint8_t> &tmp)
__AICORE_REUSING_REDUCTIONS(aicpu_ascendc::scratch_from_pipe(isReuseSource),
                            const LocalTensor<T> &src)
__AICORE_REUSING_REDUCTIONS(aicpu_ascendc::scratch_of(tmp, isReuseSource),
                            const LocalTensor<T> &src, const LocalTensor<uint8_t> &tmp)

} // namespace AscendC

#endif
