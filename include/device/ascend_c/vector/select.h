/* select.h: Select and GatherMask, which choose lanes by bits. */
#ifndef AICPU_ASCEND_C_VECTOR_SELECT_H
#define AICPU_ASCEND_C_VECTOR_SELECT_H

#include "compare.h"

namespace AscendC
{

enum class SELMODE : uint8_t {
    VSEL_CMPMASK_SPR,
    VSEL_TENSOR_SCALAR_MODE,
    VSEL_TENSOR_TENSOR_MODE
};

/* The vendor reserves this parameter, and names no value but the default. */
enum class GatherMaskMode : uint8_t {
};
constexpr GatherMaskMode defaultGatherMaskMode{};

struct GatherMaskParams {
    uint16_t src0BlockStride = 1, repeatTimes = 0, src0RepeatStride = 8, src1RepeatStride = 8;

    constexpr GatherMaskParams() {}

    constexpr GatherMaskParams(uint16_t block, uint16_t repeats, uint16_t repeat, uint16_t pattern)
        : src0BlockStride(block), repeatTimes(repeats), src0RepeatStride(repeat),
          src1RepeatStride(pattern)
    {
    }
};

} // namespace AscendC

namespace aicpu_ascendc
{

/* A parameter of this type takes a tensor or a scalar, so one overload serves all the modes. */
template <typename T>
struct tensor_or_scalar {
    const aicore_tensor_view *view = nullptr;
    T scalar{};

    tensor_or_scalar(const AscendC::LocalTensor<T> &tensor) : view(&tensor.__view) {}

    template <typename Number, typename = decltype(T(std::declval<Number>()))>
    tensor_or_scalar(Number value) : scalar(T(value))
    {
    }
};

template <typename T, typename U, bool has_count>
__AICORE_CALL void select_lanes(const aicore_vector_call &call, const aicore_tensor_view *selector,
                                AscendC::SELMODE mode)
{
    constexpr uint32_t types =
        __AICPU_ARCH__ == 3510 ? selected_types_on_3510(has_count) : AICORE_F16 | AICORE_F32;
    __AICORE_NEEDS(T, is_in<T>(types), "Select of this type");
    __AICORE_NEEDS(U, is_in<U>(AICORE_U8 | AICORE_U16 | AICORE_U32 | AICORE_U64),
                   "a selMask of this type");
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_select(&call, selector, aicore_select_mode(mode));
}

template <typename T, typename U>
__AICORE_CALL void select_repeats(const any_tensor<T> &dst, const aicore_tensor_view *selector,
                                  const any_tensor<T> &a, const aicore_tensor_view *b,
                                  const T *scalar, AscendC::SELMODE mode, aicore_lanes lanes,
                                  const AscendC::BinaryRepeatParams &strides)
{
    select_lanes<T, U, false>(
        { "Select",
          lanes,
          operand_of(dst, strides.dstBlkStride, strides.dstRepStride),
          operand_of(a, strides.src0BlkStride, strides.src0RepStride),
          { b, dtype_of<T>(), true, strides.src1BlkStride, strides.src1RepStride },
          scalar },
        selector, mode);
}

template <typename T>
__AICORE_CALL uint64_t gather_mask(const tensor<T> &dst, const tensor<T> &src,
                                   aicore_vector_operand pattern, uint8_t built_in, bool is_counter,
                                   uint32_t count, const AscendC::GatherMaskParams &params)
{
    constexpr uint32_t common =
        AICORE_I16 | AICORE_U16 | AICORE_F16 | AICORE_I32 | AICORE_U32 | AICORE_F32;
    constexpr uint32_t types = __AICORE_BY_PRODUCT(
        common | AICORE_BF16, common | AICORE_BF16 | AICORE_I8 | AICORE_U8, common, common, 0);
    __AICORE_NEEDS(T, is_in<T>(types), "GatherMask of this type");
    const auto from = operand_of(src, params.src0BlockStride, params.src0RepeatStride);
    const aicore_gather_mask_call call = { operand_of(dst), from,  pattern,           built_in,
                                           is_counter,      count, params.repeatTimes };
    __AICORE_USES(AICORE_USES_VECTOR);
    return aicpu_abi_core_gather_mask(&call);
}

} // namespace aicpu_ascendc

namespace AscendC
{

template <typename T, typename U>
__AICORE_CALL void Select(const LocalTensor<T> &dst, const LocalTensor<U> &selMask,
                          const LocalTensor<T> &src0,
                          aicpu_ascendc::exactly<aicpu_ascendc::tensor_or_scalar<T>> src1,
                          SELMODE selMode, uint32_t count)
{
    using aicpu_ascendc::dtype_of, aicpu_ascendc::lanes_of, aicpu_ascendc::operand_of;
    const aicore_vector_operand second = { src1.view, dtype_of<T>(), false, 0, 0 };
    aicpu_ascendc::select_lanes<T, U, true>(
        { "Select", lanes_of(count), operand_of(dst), operand_of(src0), second, &src1.scalar },
        &selMask.__view, selMode);
}

/* isSetMask has no effect. The two forms after this one are for a mask that is already set. */
template <typename T, typename U, bool isSetMask = true>
__AICORE_CALL void
Select(const LocalTensor<T> &dst, const LocalTensor<U> &selMask, const LocalTensor<T> &src0,
       aicpu_ascendc::exactly<aicpu_ascendc::tensor_or_scalar<T>> src1, SELMODE selMode,
       aicpu_ascendc::mask_argument mask, uint8_t repeatTime, const BinaryRepeatParams &strides)
{
    aicpu_ascendc::select_repeats<T, U>(dst, &selMask.__view, src0, src1.view, &src1.scalar,
                                        selMode, aicpu_ascendc::lanes_of(mask, repeatTime, true),
                                        strides);
}

/* The compare register holds the scalar. */
template <typename T, typename U>
__AICORE_CALL void Select(const LocalTensor<T> &dst, const LocalTensor<U> &selMask,
                          const LocalTensor<T> &src0, uint8_t repeatTime,
                          const BinaryRepeatParams &strides)
{
    __AICORE_NEEDS(T, aicpu_ascendc::has_compare_register, "Select without a mask");
    aicpu_ascendc::select_repeats<T, U>(dst, &selMask.__view, src0, nullptr, nullptr,
                                        SELMODE::VSEL_TENSOR_SCALAR_MODE,
                                        aicpu_ascendc::lanes_of(0, repeatTime, false), strides);
}

/* The compare register holds the bits, or their address. */
template <typename T, SELMODE selMode>
__AICORE_CALL void Select(const LocalTensor<T> &dst, const LocalTensor<T> &src0,
                          const LocalTensor<T> &src1, uint8_t repeatTime,
                          const BinaryRepeatParams &strides)
{
    __AICORE_NEEDS(T, aicpu_ascendc::has_compare_register, "Select without a mask");
    static_assert(selMode != SELMODE::VSEL_TENSOR_SCALAR_MODE,
                  "a Select between two tensors cannot have VSEL_TENSOR_SCALAR_MODE");
    aicpu_ascendc::select_repeats<T, uint8_t>(dst, nullptr, src0, &src1.__view, nullptr, selMode,
                                              aicpu_ascendc::lanes_of(0, repeatTime, false),
                                              strides);
}

template <typename T, typename U, GatherMaskMode mode = defaultGatherMaskMode>
__AICORE_CALL void GatherMask(const LocalTensor<T> &dst, const LocalTensor<T> &src0,
                              const LocalTensor<U> &src1Pattern, bool reduceMode, uint32_t mask,
                              const GatherMaskParams &params, uint64_t &rsvdCnt)
{
    static_assert(std::is_unsigned_v<PrimT<U>> && sizeof(U) == sizeof(T),
                  "the pattern of GatherMask must be unsigned, and as wide as the source");
    rsvdCnt = aicpu_ascendc::gather_mask(
        dst, src0, aicpu_ascendc::operand_of(src1Pattern, 1, params.src1RepeatStride), 0,
        reduceMode, mask, params);
}

template <typename T, GatherMaskMode mode = defaultGatherMaskMode>
__AICORE_CALL void GatherMask(const LocalTensor<T> &dst, const LocalTensor<T> &src0,
                              uint8_t src1Pattern, bool reduceMode, uint32_t mask,
                              const GatherMaskParams &params, uint64_t &rsvdCnt)
{
    rsvdCnt = aicpu_ascendc::gather_mask(dst, src0, {}, src1Pattern, reduceMode, mask, params);
}

} // namespace AscendC

#endif
