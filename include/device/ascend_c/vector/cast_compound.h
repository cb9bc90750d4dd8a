/* cast_compound.h: the calls that compute something and then convert it, and SetDeqScale. */
#ifndef AICPU_ASCEND_C_VECTOR_CAST_COMPOUND_H
#define AICPU_ASCEND_C_VECTOR_CAST_COMPOUND_H

#include <aicpu/aicore/cast_abi.h>

#include "forms.h"

#define __AICORE_HAS_DEQ_SCALE __AICORE_BY_PRODUCT(true, true, false, true, false)

namespace aicpu_ascendc
{

/* The types to which the product's call converts sources of the type U. */
template <typename U>
constexpr uint32_t compound_results(aicore_combination combination, bool has_mask)
{
    if (combination == AICORE_ADD_DEQ_RELU)
        return is_in<U>(AICORE_I32) && __AICORE_HAS_DEQ_SCALE ? AICORE_F16 : 0;
    if (is_in<U>(AICORE_I64) && __AICPU_ARCH__ == 3510)
        return !has_mask                             ? AICORE_F32 | AICORE_I32
               : combination == AICORE_ADD_RELU_CAST ? AICORE_F32
                                                     : 0;
    if (__AICPU_ARCH__ == 1001)
        return 0;
    if (combination == AICORE_MUL_CAST)
        return is_in<U>(AICORE_F16) ? AICORE_I8 | AICORE_U8 : 0;
    return is_in<U>(AICORE_F32)                                               ? AICORE_F16
           : is_in<U>(AICORE_F16 | (__AICPU_ARCH__ == 3002 ? 0 : AICORE_I16)) ? AICORE_I8
                                                                              : 0;
}

template <typename T, typename U, bool uses_table, bool fills_second_half>
__AICORE_CALL void cast_dequant(const aicore_vector_call &call)
{
    __AICORE_NEEDS(T,
                   __AICORE_HAS_DEQ_SCALE &&
                       (is_in<U>(AICORE_I16) ? is_in<T>(AICORE_I8 | AICORE_U8)
                                             : is_in<U>(AICORE_I32) && is_in<T>(AICORE_F16) &&
                                                   __AICPU_ARCH__ != 2002),
                   "CastDequant between these types");
    __AICORE_USES(AICORE_USES_VECTOR);
    if constexpr (is_in<U>(AICORE_I16))
        aicpu_abi_core_cast_dequant(&call, uses_table, fills_second_half);
    else
        aicpu_abi_core_cast(&call, AICORE_ROUND_EVEN);
}

} // namespace aicpu_ascendc

#define __AICORE_COMBINE(name, combination, has_mask, ...)                                         \
    {                                                                                              \
        using aicpu_ascendc::lanes_of, aicpu_ascendc::operand_of;                                  \
        constexpr uint32_t results = aicpu_ascendc::compound_results<U>(combination, has_mask);    \
        __AICORE_NEEDS(T, aicpu_ascendc::is_in<T>(results),                                        \
                       "This form of " #name " with these types");                                 \
        const aicore_vector_call call = { #name, __VA_ARGS__ };                                    \
        __AICORE_USES(AICORE_USES_VECTOR);                                                         \
        aicpu_abi_core_combine_and_cast(&call, combination);                                       \
    }

// clang-format off
#define __AICORE_COMPOUND_CAST(name, combination, Count)                                           \
    template <typename T, typename U>                                                              \
    __AICORE_CALL void name(const LocalTensor<T> &dst, const LocalTensor<U> &a,                    \
                            const LocalTensor<U> &b, Count count)                                  \
        __AICORE_COMBINE(name, combination, false, lanes_of(count), operand_of(dst),               \
                         operand_of(a), operand_of(b))                                             \
                                                                                                   \
    template <typename T, typename U, bool isSetMask = true>                                       \
    __AICORE_CALL void name(const LocalTensor<T> &dst, const LocalTensor<U> &a,                    \
                            const LocalTensor<U> &b, aicpu_ascendc::mask_argument mask,            \
                            uint8_t repeatTime, const BinaryRepeatParams &params)                  \
        __AICORE_COMBINE(name, combination, true, lanes_of(mask, repeatTime, isSetMask),           \
                         operand_of(dst, params.dstBlkStride, params.dstRepStride),                \
                         operand_of(a, params.src0BlkStride, params.src0RepStride),                \
                         operand_of(b, params.src1BlkStride, params.src1RepStride))
// clang-format on

#define __AICORE_CAST_DEQUANT(name)                                                                \
    template <typename T, typename U, bool isVecDeq = true, bool halfBlock = true>                 \
    __AICORE_CALL void name(const LocalTensor<T> &dst, const LocalTensor<U> &src, uint32_t count)  \
    {                                                                                              \
        using aicpu_ascendc::lanes_of, aicpu_ascendc::operand_of;                                  \
        aicpu_ascendc::cast_dequant<T, U, isVecDeq, halfBlock>(                                    \
            { #name, lanes_of(count), operand_of(dst), operand_of(src) });                         \
    }                                                                                              \
                                                                                                   \
    template <typename T, typename U, bool isSetMask = true, bool isVecDeq = true,                 \
              bool halfBlock = true>                                                               \
    __AICORE_CALL void name(const LocalTensor<T> &dst, const LocalTensor<U> &src,                  \
                            aicpu_ascendc::mask_argument mask, uint8_t repeatTime,                 \
                            const UnaryRepeatParams &params)                                       \
    {                                                                                              \
        using aicpu_ascendc::lanes_of, aicpu_ascendc::operand_of;                                  \
        aicpu_ascendc::cast_dequant<T, U, isVecDeq, halfBlock>(                                    \
            { #name, lanes_of(mask, repeatTime, isSetMask),                                        \
              operand_of(dst, params.dstBlkStride, params.dstRepStride),                           \
              operand_of(src, params.srcBlkStride, params.srcRepStride) });                        \
    }

namespace AscendC
{

__AICORE_COMPOUND_CAST(AddReluCast, AICORE_ADD_RELU_CAST, uint32_t)
__AICORE_COMPOUND_CAST(SubReluCast, AICORE_SUB_RELU_CAST, uint32_t)
__AICORE_COMPOUND_CAST(MulCast, AICORE_MUL_CAST, uint32_t)
__AICORE_COMPOUND_CAST(AddDeqRelu, AICORE_ADD_DEQ_RELU, int32_t)
__AICORE_CAST_DEQUANT(CastDequant)
__AICORE_CAST_DEQUANT(CastDeq)

template <bool isSetMask, typename T, typename U>
__AICORE_CALL void AddDeqRelu(const LocalTensor<T> &dst, const LocalTensor<U> &a,
                              const LocalTensor<U> &b, aicpu_ascendc::mask_argument mask,
                              uint8_t repeatTime, const BinaryRepeatParams &params)
{
    AscendC::AddDeqRelu<T, U, isSetMask>(dst, a, b, mask, repeatTime, params);
}

struct VdeqInfo {
    float vdeqScale[AICORE_DEQ_TABLE_LENGTH] = {};
    int16_t vdeqOffset[AICORE_DEQ_TABLE_LENGTH] = {};
    bool vdeqSignMode[AICORE_DEQ_TABLE_LENGTH] = {};

    VdeqInfo() = default;

    VdeqInfo(const float *scales, const int16_t *offsets, const bool *signModes)
    {
        __builtin_memcpy(vdeqScale, scales, sizeof vdeqScale);
        __builtin_memcpy(vdeqOffset, offsets, sizeof vdeqOffset);
        __builtin_memcpy(vdeqSignMode, signModes, sizeof vdeqSignMode);
    }
};

template <typename Unused = void>
__AICORE_CALL void SetDeqScale(half scale)
{
    __AICORE_NEEDS(Unused, __AICORE_HAS_DEQ_SCALE, "SetDeqScale");
    aicpu_abi_core_set_deq_half(scale.bits);
}

template <typename Unused = void>
__AICORE_CALL void SetDeqScale(float scale, int16_t offset, bool signMode)
{
    __AICORE_NEEDS(Unused, __AICORE_HAS_DEQ_SCALE, "SetDeqScale");
    aicpu_abi_core_set_deq_entry(scale, offset, signMode);
}

template <typename T>
__AICORE_CALL void SetDeqScale(const LocalTensor<T> &vdeq, const VdeqInfo &info)
{
    __AICORE_NEEDS(T, __AICORE_HAS_DEQ_SCALE, "SetDeqScale");
    static_assert(aicpu_ascendc::is_in<T>(AICORE_U64), "SetDeqScale takes a tensor of uint64_t");
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_set_deq_table(&vdeq.__view, info.vdeqScale, info.vdeqOffset, info.vdeqSignMode);
}

} // namespace AscendC

#endif
