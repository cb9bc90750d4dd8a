/* compare.h: the calls that give a bit for each lane, and the compare register. */
#ifndef AICPU_ASCEND_C_VECTOR_COMPARE_H
#define AICPU_ASCEND_C_VECTOR_COMPARE_H

#include <aicpu/aicore/select_abi.h>

#include "forms.h"

namespace AscendC
{

enum class CMPMODE : uint8_t {
    LT,
    GT,
    EQ,
    LE,
    GE,
    NE
};

} // namespace AscendC

namespace aicpu_ascendc
{

constexpr bool has_compare_register = __AICORE_BY_PRODUCT(true, true, false, true, false);

/* The types that Compare and Select take on dav-3510. */
constexpr uint32_t selected_types_on_3510(bool has_count)
{
    return AICORE_I16 | AICORE_U16 | AICORE_F16 | AICORE_BF16 | AICORE_I32 | AICORE_U32 |
           AICORE_F32 | (has_count ? AICORE_I8 | AICORE_U8 | AICORE_I64 | AICORE_U64 : 0);
}

template <typename T, typename U, bool has_count, bool has_scalar>
__AICORE_CALL void compare(const aicore_vector_call &call, AscendC::CMPMODE mode)
{
    constexpr uint32_t reals = AICORE_F16 | AICORE_F32;
    constexpr uint32_t integers = AICORE_I16 | AICORE_U16 | AICORE_I32 | AICORE_U32;
    constexpr uint32_t types =
        __AICORE_BY_PRODUCT(reals | AICORE_I32, selected_types_on_3510(has_count),
                            reals | (has_scalar ? integers : 0), reals, has_scalar ? 0 : reals);
    static_assert(!is_among<T, double> || __AICPU_ARCH__ != 3510,
                  "aicpu lacks the comparisons of double");
    __AICORE_NEEDS(T, is_in<T>(types), "a comparison of this type");
    __AICORE_NEEDS(U, is_in<U>(AICORE_U8 | (has_scalar ? 0 : AICORE_I8)),
                   "a comparison into this type");
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_compare(&call, aicore_comparison(mode));
}

/* The value of `a < b`, which is computed when it is assigned to a tensor. */
template <typename T>
struct comparison {
    AscendC::LocalTensor<T> a, b;
    AscendC::CMPMODE mode;

    template <typename U>
    __AICORE_CALL void __assign_to(const AscendC::LocalTensor<U> &dst) const
    {
        __AICORE_NEEDS(U, __AICPU_ARCH__ != 3002, "a comparison operator on tensors");
        compare<T, U, true, false>(
            { "Compare", lanes_of(a.GetSize()), operand_of(dst), operand_of(a), operand_of(b) },
            mode);
    }
};

} // namespace aicpu_ascendc

namespace AscendC
{

template <typename T, typename U>
__AICORE_CALL void Compare(const LocalTensor<U> &dst, const LocalTensor<T> &src0,
                           const LocalTensor<T> &src1, CMPMODE cmpMode, uint32_t count)
{
    using aicpu_ascendc::compare, aicpu_ascendc::lanes_of, aicpu_ascendc::operand_of;
    compare<T, U, true, false>(
        { "Compare", lanes_of(count), operand_of(dst), operand_of(src0), operand_of(src1) },
        cmpMode);
}

/* isSetMask has no effect on this form. */
template <typename T, typename U, bool isSetMask = true>
__AICORE_CALL void Compare(const LocalTensor<U> &dst, const LocalTensor<T> &src0,
                           const LocalTensor<T> &src1, CMPMODE cmpMode,
                           aicpu_ascendc::mask_argument mask, uint8_t repeatTime,
                           const BinaryRepeatParams &strides)
{
    using aicpu_ascendc::compare, aicpu_ascendc::lanes_of, aicpu_ascendc::operand_of;
    compare<T, U, false, false>({ "Compare", lanes_of(mask, repeatTime, true), operand_of(dst),
                                  operand_of(src0, strides.src0BlkStride, strides.src0RepStride),
                                  operand_of(src1, strides.src1BlkStride, strides.src1RepStride) },
                                cmpMode);
}

template <typename T, bool isSetMask = true>
__AICORE_CALL void Compare(const LocalTensor<T> &src0, const LocalTensor<T> &src1, CMPMODE cmpMode,
                           aicpu_ascendc::mask_argument mask, const BinaryRepeatParams &strides)
{
    using aicpu_ascendc::compare, aicpu_ascendc::lanes_of, aicpu_ascendc::operand_of;
    __AICORE_NEEDS(T,
                   (aicpu_ascendc::has_compare_register && aicpu_ascendc::is_among<T, half, float>),
                   "a comparison of this type into the register");
    compare<T, uint8_t, false, false>({ "Compare",
                                        lanes_of(mask, 1, isSetMask),
                                        {},
                                        operand_of(src0, strides.src0BlkStride, 0),
                                        operand_of(src1, strides.src1BlkStride, 0) },
                                      cmpMode);
}

#define __AICORE_COMPARE_SCALAR(name)                                                              \
    template <typename T, typename U>                                                              \
    __AICORE_CALL void name(const LocalTensor<U> &dst, const LocalTensor<T> &src0,                 \
                            aicpu_ascendc::exactly<T> src1Scalar, CMPMODE cmpMode, uint32_t count) \
    {                                                                                              \
        using aicpu_ascendc::compare, aicpu_ascendc::lanes_of, aicpu_ascendc::operand_of;          \
        compare<T, U, true, true>(                                                                 \
            { #name, lanes_of(count), operand_of(dst), operand_of(src0), {}, &src1Scalar },        \
            cmpMode);                                                                              \
    }                                                                                              \
    template <typename T, typename U, bool isSetMask = true>                                       \
    __AICORE_CALL void name(const LocalTensor<U> &dst, const LocalTensor<T> &src0,                 \
                            aicpu_ascendc::exactly<T> src1Scalar, CMPMODE cmpMode,                 \
                            aicpu_ascendc::mask_argument mask, uint8_t repeatTime,                 \
                            const UnaryRepeatParams &strides)                                      \
    {                                                                                              \
        using aicpu_ascendc::compare, aicpu_ascendc::lanes_of, aicpu_ascendc::operand_of;          \
        const auto source = operand_of(src0, strides.srcBlkStride, strides.srcRepStride);          \
        const auto lanes = lanes_of(mask, repeatTime, isSetMask);                                  \
        compare<T, U, false, true>({ #name, lanes, operand_of(dst), source, {}, &src1Scalar },     \
                                   cmpMode);                                                       \
    }

__AICORE_COMPARE_SCALAR(Compares)
__AICORE_COMPARE_SCALAR(CompareScalar)
#undef __AICORE_COMPARE_SCALAR

#define __AICORE_COMPARISON(op, mode)                                                              \
    template <typename T>                                                                          \
    aicpu_ascendc::comparison<T> operator op(const LocalTensor<T> &a, const LocalTensor<T> &b)     \
    {                                                                                              \
        return { a, b, CMPMODE::mode };                                                            \
    }

__AICORE_COMPARISON(<, LT)
__AICORE_COMPARISON(>, GT)
__AICORE_COMPARISON(==, EQ)
__AICORE_COMPARISON(<=, LE)
__AICORE_COMPARISON(>=, GE)
__AICORE_COMPARISON(!=, NE)
#undef __AICORE_COMPARISON

template <typename T>
__AICORE_CALL void GetCmpMask(const LocalTensor<T> &dst)
{
    __AICORE_NEEDS(T, aicpu_ascendc::has_compare_register, "GetCmpMask");
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_get_compare_register(&dst.__view);
}

template <typename T>
__AICORE_CALL void SetCmpMask(const LocalTensor<T> &src)
{
    __AICORE_NEEDS(T, aicpu_ascendc::has_compare_register, "SetCmpMask");
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_set_compare_register(&src.__view);
}

} // namespace AscendC

#endif
