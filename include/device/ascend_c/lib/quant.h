/* quant.h: AscendQuant, AscendDequant and AscendAntiQuant. */
#ifndef AICPU_ASCEND_C_LIB_QUANT_H
#define AICPU_ASCEND_C_LIB_QUANT_H

#include <aicpu/aicore/lib/quant_abi.h>

#include "common.h"

namespace AscendC
{

/* A count that is not 0 replaces the argument of that name. */
struct AscendQuantConfig {
    uint32_t calcCount = 0, offsetCount = 0, scaleCount = 0, workLocalSize = 0;
};

inline constexpr AscendQuantConfig ASCEND_QUANT_DEFAULT_CFG = {};

enum DeQuantMode {
    DEQUANT_WITH_SINGLE_ROW,
    DEQUANT_WITH_MULTI_ROW
};

struct DequantParams {
    uint32_t m, n, calCount;
};

struct AntiQuantShapeInfo {
    uint32_t offsetHeight = 0, offsetWidth = 0, scaleHeight = 0, scaleWidth = 0;
};

} // namespace AscendC

namespace aicpu_ascendc
{

/* Adding -0 changes no number, not even the sign of a zero. */
constexpr float no_offset = -0.0f;

constexpr aicore_quant_factor factor_of(float scalar, uint32_t = 0, uint32_t = 0)
{
    return { {}, scalar, 0, 0 };
}

/* A side that is given as 0 comes from the tensor's ShapeInfo. */
template <typename T>
aicore_quant_factor factor_of(const AscendC::LocalTensor<T> &factor, uint32_t height,
                              uint32_t width)
{
    const AscendC::ShapeInfo shape = height && width ? AscendC::ShapeInfo() : factor.GetShapeInfo();
    return { operand_of(factor), 0, height ? height : shape.shape[0],
             width ? width : shape.shape[1] };
}

template <const AscendC::AscendQuantConfig &config, typename T, typename Scale, typename Offset>
__AICORE_CALL void quant(const tensor<int8_t> &dst, const tensor<T> &src, aicore_scratch scratch,
                         const Scale &scale, const Offset &offset, uint32_t scale_count,
                         uint32_t offset_count, uint32_t count)
{
    __AICORE_NEEDS(T, __AICPU_ARCH__ != 3002 && is_in<T>(AICORE_F16 | AICORE_F32),
                   "AscendQuant of this type");
    __AICORE_NEEDS(T, __AICPU_ARCH__ != 1001 || (is_among<Scale, float>),
                   "AscendQuant with a scale for each channel");
    const aicore_quant_call call = {
        operand_of(dst), operand_of(src),
        factor_of(scale, 1, config.scaleCount ? config.scaleCount : scale_count),
        factor_of(offset, 1, config.offsetCount ? config.offsetCount : offset_count), scratch
    };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_quant(&call, config.calcCount ? config.calcCount : count);
}

template <typename T, typename S, typename Scale>
__AICORE_CALL void dequant(const tensor<T> &dst, const tensor<int32_t> &src, const Scale &scale,
                           aicore_scratch scratch, AscendC::DequantParams params,
                           AscendC::DeQuantMode mode)
{
    constexpr uint32_t types =
        __AICORE_BY_PRODUCT(AICORE_BF16 | AICORE_F32, AICORE_BF16 | AICORE_F32, 0, AICORE_F32, 0);
    __AICORE_NEEDS(T,
                   (is_among<Scale, AscendC::LocalTensor<uint64_t>>
                        ? types && is_among<T, half>
                        : is_in<T>(types) && is_in<S>(types)),
                   "AscendDequant with these types");
    const aicore_quant_call call = { operand_of(dst), operand_of(src), factor_of(scale, 1, 1),
                                     factor_of(no_offset), scratch };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_dequant(&call, params.m, params.n, params.calCount,
                           mode == AscendC::DEQUANT_WITH_SINGLE_ROW);
}

template <bool is_transposed, typename To, typename From, typename Offset, typename Scale>
__AICORE_CALL void antiquant(const tensor<To> &dst, const tensor<From> &src, const Offset &offset,
                             const Scale &scale, aicore_scratch scratch, uint32_t k,
                             const AscendC::AntiQuantShapeInfo &shape)
{
    __AICORE_NEEDS(To,
                   is_in<To>(__AICORE_BY_PRODUCT(AICORE_F16 | AICORE_BF16, AICORE_F16 | AICORE_BF16,
                                                 0, AICORE_F16, 0)) &&
                       is_in<From>(__AICPU_ARCH__ == 2201 ? AICORE_I8 | AICORE_I4 : AICORE_I8),
                   "AscendAntiQuant with these types");
    const aicore_quant_call call = { operand_of(dst), operand_of(src),
                                     factor_of(scale, shape.scaleHeight, shape.scaleWidth),
                                     factor_of(offset, shape.offsetHeight, shape.offsetWidth),
                                     scratch };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_antiquant(&call, uint32_t(src.__count), k, is_transposed);
}

} // namespace aicpu_ascendc

/* In each of these, the parameters that differ come last. Most define an overload that takes a
 * sharedTmpBuffer, and one that does not. */

#define __AICORE_UNWRAP(...) __VA_ARGS__

#define __AICORE_QUANT_FORM(scratch, arguments, ...)                                               \
    template <typename T, bool isReuseSource = false,                                              \
              const AscendQuantConfig &config = ASCEND_QUANT_DEFAULT_CFG>                          \
    __AICORE_CALL void AscendQuant(const LocalTensor<int8_t> &dst, const LocalTensor<T> &src,      \
                                   __VA_ARGS__)                                                    \
    {                                                                                              \
        aicpu_ascendc::quant<config>(dst, src, aicpu_ascendc::scratch, __AICORE_UNWRAP arguments); \
    }
#define __AICORE_QUANT(arguments, ...)                                                             \
    __AICORE_QUANT_FORM(scratch_from_pipe(), arguments, __VA_ARGS__)                               \
    __AICORE_QUANT_FORM(scratch_of(work), arguments, const LocalTensor<uint8_t> &work, __VA_ARGS__)

#define __AICORE_DEQUANT(scratch, params, ...)                                                     \
    template <typename T, typename S, DeQuantMode mode = DEQUANT_WITH_SINGLE_ROW>                  \
    __AICORE_CALL void AscendDequant(const LocalTensor<T> &dst, const LocalTensor<int32_t> &src,   \
                                     __VA_ARGS__)                                                  \
    {                                                                                              \
        aicpu_ascendc::dequant<T, S>(dst, src, scale, aicpu_ascendc::scratch,                      \
                                     { __AICORE_UNWRAP params }, mode);                            \
    }

#define __AICORE_ANTIQUANT(scratch, offset, ...)                                                   \
    template <typename From, typename To, bool isTranspose>                                        \
    __AICORE_CALL void AscendAntiQuant(const LocalTensor<To> &dst, const LocalTensor<From> &src,   \
                                       __VA_ARGS__, uint32_t k,                                    \
                                       const AntiQuantShapeInfo &shape = {})                       \
    {                                                                                              \
        aicpu_ascendc::antiquant<isTranspose>(dst, src, offset, scale, aicpu_ascendc::scratch, k,  \
                                              shape);                                              \
    }

namespace AscendC
{

// clang-format off
__AICORE_QUANT((scale, offset, 0, 0, count), float scale, float offset, uint32_t count)
__AICORE_QUANT((scale, offset, 0, 0, src.GetSize()), float scale, float offset)
__AICORE_QUANT((scale, offset, scales, 0, count),
               const LocalTensor<T> &scale, T offset, uint32_t scales, uint32_t count)
__AICORE_QUANT((scale, offset, scale.GetSize(), 0, src.GetSize()),
               const LocalTensor<T> &scale, T offset)
__AICORE_QUANT((scale, offset, scales, offsets, count), const LocalTensor<T> &scale,
               const LocalTensor<T> &offset, uint32_t scales, uint32_t offsets, uint32_t count)
__AICORE_QUANT((scale, offset, scale.GetSize(), offset.GetSize(), src.GetSize()),
               const LocalTensor<T> &scale, const LocalTensor<T> &offset)

__AICORE_DEQUANT(scratch_from_pipe(), (params), const LocalTensor<S> &scale, DequantParams params)
__AICORE_DEQUANT(scratch_from_pipe(), (params), const S scale, DequantParams params)
__AICORE_DEQUANT(scratch_from_pipe(), (1, src.GetSize(), count),
                 const LocalTensor<S> &scale, uint32_t count)
__AICORE_DEQUANT(scratch_from_pipe(), (1, src.GetSize(), scale.GetSize()),
                 const LocalTensor<S> &scale)
__AICORE_DEQUANT(scratch_of(work), (params),
                 const LocalTensor<S> &scale, const LocalTensor<uint8_t> &work, DequantParams params)
__AICORE_DEQUANT(scratch_of(work), (params),
                 const S scale, const LocalTensor<uint8_t> &work, DequantParams params)
__AICORE_DEQUANT(scratch_of(work), (1, src.GetSize(), count),
                 const LocalTensor<S> &scale, const LocalTensor<uint8_t> &work, uint32_t count)
__AICORE_DEQUANT(scratch_of(work), (1, src.GetSize(), scale.GetSize()),
                 const LocalTensor<S> &scale, const LocalTensor<uint8_t> &work)

__AICORE_ANTIQUANT(scratch_from_pipe(), offset,
                   const LocalTensor<To> &offset, const LocalTensor<To> &scale)
__AICORE_ANTIQUANT(scratch_from_pipe(), offset, To offset, To scale)
__AICORE_ANTIQUANT(scratch_of(work), offset, const LocalTensor<To> &offset,
                   const LocalTensor<To> &scale, const LocalTensor<uint8_t> &work)
__AICORE_ANTIQUANT(scratch_of(work), offset, To offset, To scale, const LocalTensor<uint8_t> &work)
__AICORE_ANTIQUANT(scratch_of(work), aicpu_ascendc::no_offset,
                   const LocalTensor<To> &scale, const LocalTensor<uint8_t> &work)
__AICORE_ANTIQUANT(scratch_of(work), aicpu_ascendc::no_offset,
                   To scale, const LocalTensor<uint8_t> &work)
// clang-format on

} // namespace AscendC

#endif
