/* shapes.h: Broadcast, Arange, the high-level Transpose, TransData, Pad and UnPad. */
#ifndef AICPU_ASCEND_C_LIB_SHAPES_H
#define AICPU_ASCEND_C_LIB_SHAPES_H

#include <aicpu/aicore/lib/shapes_abi.h>

#include "../../kernel_tiling/shapes.h"
#include "../memory/layout.h"
#include "../vector/transpose.h"
#include "common.h"

namespace AscendC
{

struct BroadcastTiling {
    uint32_t rank = 0;
};

struct PadParams {
    uint16_t leftPad, rightPad;
    int32_t padValue;

    constexpr PadParams(uint16_t left = 0, uint16_t right = 0, int32_t value = 0)
        : leftPad(left), rightPad(right), padValue(value)
    {
    }
};

struct UnPadParams {
    uint16_t leftPad, rightPad;

    constexpr UnPadParams(uint16_t left = 0, uint16_t right = 0) : leftPad(left), rightPad(right) {}
};

template <typename T, typename U>
struct TransDataParams {
    T srcLayout;
    U dstLayout;
};

} // namespace AscendC

namespace aicpu_ascendc
{

/* Those of Transpose, Pad and UnPad. */
constexpr uint32_t movable_types =
    AICORE_I16 | AICORE_U16 | AICORE_F16 | AICORE_I32 | AICORE_U32 | AICORE_F32;

template <uint32_t on_2201, uint32_t on_3510, uint32_t on_2002 = on_2201, typename T>
__AICORE_CALL aicore_move_call move_of(const tensor<T> &dst, const tensor<T> &src,
                                       aicore_scratch scratch)
{
    __AICORE_NEEDS(T, is_in<T>(__AICORE_BY_PRODUCT(on_2201, on_3510, 0, on_2002, 0)),
                   "this high-level call with this type");
    __AICORE_USES(AICORE_USES_VECTOR);
    return { &dst.__view, &src.__view, dtype_of<T>(), scratch };
}

template <int32_t rank, int32_t axis, typename T>
__AICORE_CALL void broadcast_axis(const tensor<T> &dst, const tensor<T> &src,
                                  aicore_scratch scratch, const uint32_t *to_shape,
                                  const uint32_t *from_shape)
{
    constexpr uint32_t usual = AICORE_I8 | AICORE_U8 | AICORE_F16 | AICORE_F32;
    static_assert((rank == 1 || rank == 2) && (axis == 0 || axis == 1),
                  "Broadcast takes a dim of 1 or 2, and an axis of 0 or 1");
    const auto call = move_of<usual, number_types>(dst, src, scratch);
    aicpu_abi_core_broadcast_axis(&call, to_shape, from_shape, rank, axis);
}

template <typename T>
__AICORE_CALL void permute(const tensor<T> &dst, const tensor<T> &src, aicore_scratch scratch,
                           AscendC::TransposeType type, const ConfusionTransposeTiling &tiling)
{
    const auto call = move_of<movable_types, movable_types | AICORE_I8 | AICORE_U8 | AICORE_BF16>(
        dst, src, scratch);
    const uint32_t sides[4] = { tiling.param1, tiling.param2 };
    const bool is_by_hand = !tiling.rank && tiling.param1;
    aicpu_abi_core_permute(&call, uint32_t(type), is_by_hand ? sides : tiling.shape,
                           is_by_hand ? 2 : tiling.rank);
}

template <typename Sizes, size_t... axes>
void copy_sizes(uint32_t *to, const Sizes &shape, std::index_sequence<axes...>)
{
    static_assert(layout::rank<Sizes> == sizeof...(axes),
                  "TransData: a shape has the wrong number of dimensions for its format");
    ((to[axes] = uint32_t(AscendC::Std::get<axes>(shape))), ...);
}

template <AscendC::DataFormat from, AscendC::DataFormat to, typename T, typename Params>
__AICORE_CALL void change_format(const tensor<T> &dst, const tensor<T> &src, aicore_scratch scratch,
                                 const Params &params)
{
    using Format = AscendC::DataFormat;
    constexpr uint32_t types = AICORE_I16 | AICORE_U16 | AICORE_F16 | AICORE_BF16;
    constexpr bool is_to_plain = to == Format::NCDHW;
    constexpr bool is_fractal = (is_to_plain ? from : to) == Format::FRACTAL_Z_3D;
    static_assert((is_to_plain || from == Format::NCDHW) &&
                      (is_fractal || (is_to_plain ? from : to) == Format::NDC1HWC0),
                  "TransData goes between NCDHW, and NDC1HWC0 or FRACTAL_Z_3D");
    constexpr size_t blocked_rank = is_fractal ? 7 : 6;
    aicore_format_change change = { is_fractal, is_to_plain, {}, {} };
    aicpu_ascendc::copy_sizes(is_to_plain ? change.blocked_shape : change.plain_shape,
                              params.srcLayout.GetShape(),
                              std::make_index_sequence<(is_to_plain ? blocked_rank : 5)>());
    aicpu_ascendc::copy_sizes(is_to_plain ? change.plain_shape : change.blocked_shape,
                              params.dstLayout.GetShape(),
                              std::make_index_sequence<(is_to_plain ? 5 : blocked_rank)>());
    const auto call = move_of<types, types, 0>(dst, src, scratch);
    aicpu_abi_core_change_format(&call, &change);
}

template <typename T>
__AICORE_CALL void pad_rows(const tensor<T> &dst, const tensor<T> &src, aicore_scratch scratch,
                            const AscendC::PadParams &params, const PadTiling &tiling)
{
    const auto call = move_of<movable_types, movable_types>(dst, src, scratch);
    const aicore_row_padding padding = { tiling.srcHeight, tiling.srcWidth, tiling.srcOriWidth,
                                         params.leftPad, params.rightPad };
    const T value = T(params.padValue);
    aicpu_abi_core_pad_rows(&call, &padding, &value);
}

template <typename T>
__AICORE_CALL void unpad_rows(const tensor<T> &dst, const tensor<T> &src, aicore_scratch scratch,
                              const AscendC::UnPadParams &params, const UnPadTiling &tiling)
{
    const auto call = move_of<movable_types, movable_types>(dst, src, scratch);
    const aicore_row_padding padding = { tiling.srcHeight, tiling.srcWidth, 0, params.leftPad,
                                         params.rightPad };
    aicpu_abi_core_unpad_rows(&call, &padding);
}

} // namespace aicpu_ascendc

namespace AscendC
{

#define __AICORE_ARANGE(name)                                                                      \
    template <typename T>                                                                          \
    __AICORE_CALL void name(const LocalTensor<T> &dst, aicpu_ascendc::exactly<T> firstValue,       \
                            aicpu_ascendc::exactly<T> diffValue, int32_t count)                    \
    {                                                                                              \
        constexpr uint32_t types = AICORE_I16 | AICORE_F16 | AICORE_I32 | AICORE_F32;              \
        const auto call = aicpu_ascendc::move_of<types, types | AICORE_I64>(dst, dst, {});         \
        aicpu_abi_core_arange(call.to, call.dtype, &firstValue, &diffValue, count);                \
    }

__AICORE_ARANGE(Arange)
__AICORE_ARANGE(ArithProgression)

template <typename T, int constRank = -1, uint32_t *constDstShape = nullptr,
          uint32_t *constSrcShape = nullptr>
void GetBroadcastTilingInfo(uint32_t rank, const uint32_t *, const uint32_t *, bool,
                            BroadcastTiling &tiling)
{
    __AICORE_NEEDS(T, __AICPU_ARCH__ == 3510, "GetBroadcastTilingInfo");
    tiling.rank = rank;
}

template <typename T, int constRank = -1, uint32_t *constDstShape = nullptr,
          uint32_t *constSrcShape = nullptr, bool constSrcInnerPad = false>
__AICORE_CALL void Broadcast(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                             const uint32_t *dstShape, const uint32_t *srcShape,
                             const BroadcastTiling *tiling)
{
    const auto call = aicpu_ascendc::move_of<0, aicpu_ascendc::number_types>(dst, src, {});
    aicpu_abi_core_broadcast_axes(&call, dstShape, srcShape, tiling->rank);
}

/* The last arguments of these macros are parameters, which end with the scratch if there is one. */

#define __AICORE_BROADCAST(name, scratch, ...)                                                     \
    template <typename T, int32_t dim, int32_t axis, bool isReuseSource = false>                   \
    __AICORE_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,                  \
                            const uint32_t *dstShape, __VA_ARGS__)                                 \
    {                                                                                              \
        aicpu_ascendc::broadcast_axis<dim, axis>(dst, src, aicpu_ascendc::scratch, dstShape,       \
                                                 srcShape);                                        \
    }

#define __AICORE_LAYOUT_CALLS(scratch, ...)                                                        \
    template <typename T>                                                                          \
    __AICORE_CALL void Transpose(const LocalTensor<T> &dst, __VA_ARGS__, TransposeType type,       \
                                 const ConfusionTransposeTiling &tiling)                           \
    {                                                                                              \
        aicpu_ascendc::permute(dst, src, aicpu_ascendc::scratch, type, tiling);                    \
    }                                                                                              \
    template <const TransDataConfig &config, typename T, typename U, typename S>                   \
    __AICORE_CALL void TransData(const LocalTensor<T> &dst, __VA_ARGS__,                           \
                                 const TransDataParams<U, S> &params)                              \
    {                                                                                              \
        aicpu_ascendc::change_format<config.srcFormat, config.dstFormat>(                          \
            dst, src, aicpu_ascendc::scratch, params);                                             \
    }

#define __AICORE_PADDING_CALL(name, function, scratch, ...)                                        \
    template <typename T>                                                                          \
    __AICORE_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src, __VA_ARGS__,     \
                            const name##Tiling &tiling)                                            \
    {                                                                                              \
        aicpu_ascendc::function(dst, src, aicpu_ascendc::scratch, params, tiling);                 \
    }

#define __AICORE_SCRATCH_TENSOR const LocalTensor<uint8_t> &tmp

__AICORE_BROADCAST(Broadcast, scratch_from_pipe(), const uint32_t *srcShape)
__AICORE_BROADCAST(Broadcast, scratch_of(tmp), const uint32_t *srcShape, __AICORE_SCRATCH_TENSOR)
__AICORE_BROADCAST(BroadCast, scratch_from_pipe(), const uint32_t *srcShape)
__AICORE_BROADCAST(BroadCast, scratch_of(tmp), const uint32_t *srcShape, __AICORE_SCRATCH_TENSOR)
__AICORE_LAYOUT_CALLS(scratch_from_pipe(), const LocalTensor<T> &src)
__AICORE_LAYOUT_CALLS(scratch_of(tmp), const LocalTensor<T> &src, __AICORE_SCRATCH_TENSOR)
__AICORE_PADDING_CALL(Pad, pad_rows, scratch_from_pipe(), const PadParams &params)
__AICORE_PADDING_CALL(Pad, pad_rows, scratch_of(tmp), const PadParams &params,
                      __AICORE_SCRATCH_TENSOR)
__AICORE_PADDING_CALL(UnPad, unpad_rows, scratch_from_pipe(), const UnPadParams &params)
__AICORE_PADDING_CALL(UnPad, unpad_rows, scratch_of(tmp), const UnPadParams &params,
                      __AICORE_SCRATCH_TENSOR)

#undef __AICORE_SCRATCH_TENSOR

} // namespace AscendC

#endif
