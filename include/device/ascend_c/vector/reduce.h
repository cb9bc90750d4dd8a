/* reduce.h: the reductions of the vector unit, under their present and their old names. */
#ifndef AICPU_ASCEND_C_VECTOR_REDUCE_H
#define AICPU_ASCEND_C_VECTOR_REDUCE_H

#include <aicpu/aicore/reduce_abi.h>

#include "forms.h"

namespace AscendC
{

enum class ReduceType : uint8_t {
    SUM,
    MAX,
    MIN
};

enum class ReduceOrder : uint8_t {
    ORDER_VALUE_INDEX,
    ORDER_INDEX_VALUE,
    ORDER_ONLY_VALUE,
    ORDER_ONLY_INDEX
};

} // namespace AscendC

namespace aicpu_ascendc
{

/* The types that the product can reduce, given the integers that dav-3510 adds for the call. */
constexpr uint32_t reduced_types(uint32_t integers)
{
    constexpr uint32_t reals = AICORE_F16 | AICORE_F32;
    return __AICORE_BY_PRODUCT(reals, reals | integers, reals, reals, uint32_t(AICORE_F16));
}

template <aicore_reduce_group group, AscendC::ReduceType type, typename T, typename U>
__AICORE_CALL void reduce_groups(const char *name, const tensor<T> &dst, const tensor<U> &src,
                                 aicore_lanes lanes, int32_t dst_stride, int32_t block_stride,
                                 int32_t repeat_stride, AscendC::ReduceOrder order = {})
{
    constexpr bool is_whole = group == AICORE_GROUP_REPEAT;
    constexpr uint32_t types =
        reduced_types(is_whole ? AICORE_I16 | AICORE_U16 | AICORE_I32 | AICORE_U32 : 0);
    /* A sum of 16-bit integers has 32 bits. */
    constexpr bool widens = type == AscendC::ReduceType::SUM && is_in<U>(AICORE_I16 | AICORE_U16);
    __AICORE_NEEDS(U, is_in<U>(types | (is_whole ? AICORE_F32 : 0)), "a reduction of this type");
    __AICORE_NEEDS(T, dtype_of<T>() == dtype_of<U>() + (widens ? 2 : 0),
                   "a reduction into this type");
    __AICORE_TOLERATES(is_in<U>(types), name, "float");
    const aicore_vector_call call = { name, lanes, operand_of(dst, 0, dst_stride),
                                      operand_of(src, block_stride, repeat_stride) };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_reduce(&call, aicore_reduction(type), group, aicore_reduce_order(order));
}

template <aicore_reduction kind, bool has_count, typename T>
__AICORE_CALL void reduce_all(const char *name, const tensor<T> &dst, aicore_vector_operand src,
                              const tensor<T> &work, aicore_lanes lanes, bool stores_index)
{
    constexpr uint32_t integers = AICORE_I32 | AICORE_U32 |
                                  (kind == AICORE_REDUCE_SUM ? 0 : AICORE_I16 | AICORE_U16) |
                                  (has_count ? AICORE_I64 | AICORE_U64 : 0);
    __AICORE_NEEDS(T, is_in<T>(reduced_types(integers)), "a reduction of this type");
    const aicore_vector_call call = { name, lanes, operand_of(dst), src, operand_of(work) };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_reduce_all(&call, kind, stores_index);
}

} // namespace aicpu_ascendc

namespace AscendC
{

/* The calls that give a result for each repeat, data block or pair. */

#define __AICORE_MASK_FIRST aicpu_ascendc::mask_argument mask, int32_t repeatTime
#define __AICORE_REPEATS_FIRST int32_t repeatTime, aicpu_ascendc::mask_argument mask
#define __AICORE_STRIDES int32_t dstRepStride, int32_t srcBlkStride, int32_t srcRepStride
#define __AICORE_ORDER ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX
#define __AICORE_REDUCE(name, group, type, order)                                                  \
    aicpu_ascendc::reduce_groups<AICORE_GROUP_##group, type>(                                      \
        #name, dst, src, aicpu_ascendc::lanes_of(mask, repeatTime, isSetMask), dstRepStride,       \
        srcBlkStride, srcRepStride, order)

template <ReduceType reduceType, typename T, typename U, bool isSetMask = true>
__AICORE_CALL void ReduceRepeat(const LocalTensor<T> &dst, const LocalTensor<U> &src,
                                __AICORE_MASK_FIRST, __AICORE_STRIDES, __AICORE_ORDER)
{
    __AICORE_REDUCE(ReduceRepeat, REPEAT, reduceType, order);
}

template <ReduceType reduceType, typename T, typename U, bool isSetMask = true>
__AICORE_CALL void ReduceDataBlock(const LocalTensor<T> &dst, const LocalTensor<U> &src,
                                   __AICORE_MASK_FIRST, __AICORE_STRIDES)
{
    __AICORE_REDUCE(ReduceDataBlock, BLOCK, reduceType, {});
}

template <ReduceType reduceType, typename T, typename U, bool isSetMask = true>
__AICORE_CALL void ReducePairElem(const LocalTensor<T> &dst, const LocalTensor<U> &src,
                                  __AICORE_MASK_FIRST, __AICORE_STRIDES)
{
    __AICORE_NEEDS(T, reduceType == ReduceType::SUM, "ReducePairElem other than a sum");
    __AICORE_REDUCE(ReducePairElem, PAIR, reduceType, {});
}

/* Their old names. The last arguments are the parameters after the two tensors. */
#define __AICORE_OLD_NAME(name, group, type, order, ...)                                           \
    template <typename T, bool isSetMask = true, typename U = T>                                   \
    __AICORE_CALL void name(const LocalTensor<U> &dst, const LocalTensor<T> &src, __VA_ARGS__)     \
    {                                                                                              \
        __AICORE_REDUCE(name, group, ReduceType::type, order);                                     \
    }

__AICORE_OLD_NAME(WholeReduceSum, REPEAT, SUM, {}, __AICORE_MASK_FIRST, __AICORE_STRIDES)
__AICORE_OLD_NAME(WholeReduceMax, REPEAT, MAX, order, __AICORE_MASK_FIRST, __AICORE_STRIDES,
                  __AICORE_ORDER)
__AICORE_OLD_NAME(WholeReduceMin, REPEAT, MIN, order, __AICORE_MASK_FIRST, __AICORE_STRIDES,
                  __AICORE_ORDER)
__AICORE_OLD_NAME(BlockReduceSum, BLOCK, SUM, {}, __AICORE_REPEATS_FIRST, __AICORE_STRIDES)
__AICORE_OLD_NAME(BlockReduceMax, BLOCK, MAX, {}, __AICORE_REPEATS_FIRST, __AICORE_STRIDES)
__AICORE_OLD_NAME(BlockReduceMin, BLOCK, MIN, {}, __AICORE_REPEATS_FIRST, __AICORE_STRIDES)
__AICORE_OLD_NAME(PairReduceSum, PAIR, SUM, {}, __AICORE_REPEATS_FIRST, __AICORE_STRIDES)
__AICORE_OLD_NAME(RepeatReduceSum, REPEAT, SUM, {}, __AICORE_REPEATS_FIRST,
                  int32_t /* dstBlkStride */, int32_t srcBlkStride, int32_t dstRepStride,
                  int32_t srcRepStride)

/* The calls that give one result. */

#define __AICORE_TENSORS                                                                           \
    const LocalTensor<T> &dst, const LocalTensor<T> &src, const LocalTensor<T> &sharedTmpBuffer

template <typename T, bool isSetMask = true>
__AICORE_CALL void ReduceSum(__AICORE_TENSORS, int32_t count)
{
    aicpu_ascendc::reduce_all<AICORE_REDUCE_SUM, true>(
        "ReduceSum", dst, aicpu_ascendc::operand_of(src), sharedTmpBuffer,
        aicpu_ascendc::lanes_of(count, isSetMask || __AICPU_ARCH__ != 2201), false);
}

template <typename T>
__AICORE_CALL void ReduceSum(__AICORE_TENSORS, __AICORE_MASK_FIRST, int32_t srcRepStride)
{
    aicpu_ascendc::reduce_all<AICORE_REDUCE_SUM, false>(
        "ReduceSum", dst, aicpu_ascendc::operand_of(src, 1, srcRepStride), sharedTmpBuffer,
        aicpu_ascendc::lanes_of(mask, repeatTime, true), false);
}

#define __AICORE_EXTREME(name, kind)                                                               \
    template <typename T>                                                                          \
    __AICORE_CALL void name(__AICORE_TENSORS, int32_t count, bool calIndex = false)                \
    {                                                                                              \
        aicpu_ascendc::reduce_all<kind, true>(#name, dst, aicpu_ascendc::operand_of(src),          \
                                              sharedTmpBuffer, aicpu_ascendc::lanes_of(count),     \
                                              calIndex);                                           \
    }                                                                                              \
    template <typename T>                                                                          \
    __AICORE_CALL void name(__AICORE_TENSORS, __AICORE_MASK_FIRST, int32_t srcRepStride,           \
                            bool calIndex = false)                                                 \
    {                                                                                              \
        aicpu_ascendc::reduce_all<kind, false>(                                                    \
            #name, dst, aicpu_ascendc::operand_of(src, 1, srcRepStride), sharedTmpBuffer,          \
            aicpu_ascendc::lanes_of(mask, repeatTime, true), calIndex);                            \
    }

__AICORE_EXTREME(ReduceMax, AICORE_REDUCE_MAX)
__AICORE_EXTREME(ReduceMin, AICORE_REDUCE_MIN)

/* The result registers. */

#define __AICORE_REGISTERS(get_sum, get_extreme)                                                   \
    template <typename T>                                                                          \
    __AICORE_CALL T get_sum()                                                                      \
    {                                                                                              \
        __AICORE_NEEDS(T, __AICPU_ARCH__ == 2201 || __AICPU_ARCH__ == 3510, #get_sum);             \
        static_assert(aicpu_ascendc::is_among<T, half, float>, #get_sum " takes half and float");  \
        T sum;                                                                                     \
        aicpu_abi_core_get_sum(#get_sum, aicpu_ascendc::dtype_of<T>(), &sum);                      \
        __AICORE_USES(AICORE_USES_VECTOR);                                                         \
        return sum;                                                                                \
    }                                                                                              \
    template <typename T, unsigned product = 2201>                                                 \
    __AICORE_CALL void get_extreme(T &maxMinValue, T &maxMinIndex)                                 \
    {                                                                                              \
        __AICORE_NEEDS(T, __AICPU_ARCH__ == product, "this form of " #get_extreme);                \
        static_assert(aicpu_ascendc::is_among<T, half, float>,                                     \
                      #get_extreme " takes half and float");                                       \
        __AICORE_USES(AICORE_USES_VECTOR);                                                         \
        aicpu_abi_core_get_extreme(#get_extreme, aicpu_ascendc::dtype_of<T>(), &maxMinValue,       \
                                   &maxMinIndex);                                                  \
    }                                                                                              \
    template <typename T>                                                                          \
    __AICORE_CALL void get_extreme(T &maxMinValue)                                                 \
    {                                                                                              \
        T unused;                                                                                  \
        get_extreme<T, 2002>(maxMinValue, unused);                                                 \
    }

__AICORE_REGISTERS(GetReduceRepeatSumSpr, GetReduceRepeatMaxMinSpr)
__AICORE_REGISTERS(GetAccVal, GetReduceMaxMinCount)

#undef __AICORE_EXTREME
#undef __AICORE_MASK_FIRST
#undef __AICORE_OLD_NAME
#undef __AICORE_ORDER
#undef __AICORE_REDUCE
#undef __AICORE_REGISTERS
#undef __AICORE_REPEATS_FIRST
#undef __AICORE_STRIDES
#undef __AICORE_TENSORS

} // namespace AscendC

#endif
