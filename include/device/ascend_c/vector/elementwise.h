/* elementwise.h: the overloads of each call in aicpu/aicore/elementwise.def.
 *
 * Each form of that table is a macro here. It defines one overload that takes a count, and one that
 * takes either kind of mask.
 */
#ifndef AICPU_ASCEND_C_VECTOR_ELEMENTWISE_H
#define AICPU_ASCEND_C_VECTOR_ELEMENTWISE_H

#include <aicpu/aicore/elementwise_abi.h>

#include "forms.h"
#include "precision.h"

namespace aicpu_ascendc
{

template <typename T>
using element_of = typename AscendC::LocalTensor<T>::PrimType;

/* A call, on the product that is compiled for. */
struct elementwise_row {
    aicore_operation operation;
    uint32_t types;
    uint32_t tolerated_types;

    /* No product has masks for types of 8 or 64 bits. */
    template <typename T, typename From = T>
    constexpr bool takes(bool has_mask) const
    {
        using To = element_of<T>;
        if (!std::is_same_v<To, element_of<From>>)
            return is_among<To, float> && is_among<element_of<From>, half> && types;
        return has_mask ? is_in<To>(types) && (sizeof(To) == 2 || sizeof(To) == 4)
                        : is_in<To>(types | tolerated_types);
    }
};

template <bool keeps_subnormals = false>
__AICORE_CALL void elementwise(aicore_operation operation, const aicore_vector_call &call)
{
    __AICORE_USES(AICORE_USES_VECTOR);
    if (keeps_subnormals)
        aicpu_abi_core_elementwise_with_subnormals(&call, operation);
    else
        aicpu_abi_core_elementwise(&call, operation);
}

/* dav-2201 takes 32-bit tensors in And and Or, but counts their elements as if they had 16 bits. */
template <typename T>
constexpr bool is_counted_in_halves = __AICPU_ARCH__ == 2201 &&
                                      is_in<element_of<T>>(AICORE_I32 | AICORE_U32);

} // namespace aicpu_ascendc

// clang-format off

/* The parts of the overloads. They use the names of the overloads' parameters. */

#define __AICORE_COUNT aicpu_ascendc::lanes_of(count)
#define __AICORE_MASK aicpu_ascendc::lanes_of(mask, repeatTime, isSetMask)
#define __AICORE_MASK_PARAMETERS aicpu_ascendc::mask_argument mask, int32_t repeatTime
#define __AICORE_PLAIN(tensor) aicpu_ascendc::operand_of(tensor)
#define __AICORE_STRIDED(tensor)                                                                   \
    aicpu_ascendc::operand_of(tensor, repeatParams.tensor##BlkStride, repeatParams.tensor##RepStride)

/* The body of an overload. Its last arguments are the fields of aicore_vector_call. */
#define __AICORE_BODY(call, From, has_mask, keeps_subnormals, ...)                                 \
    constexpr aicpu_ascendc::elementwise_row row = aicpu_ascendc::row_of_##call;                   \
    __AICORE_NEEDS(T, (row.takes<T, From>(has_mask)), #call " with this type, in this form,");     \
    if constexpr (!aicpu_ascendc::is_in<aicpu_ascendc::element_of<T>>(row.types))                  \
        __AICORE_TOLERATES(false, #call, "this type");                                             \
    aicpu_ascendc::elementwise<keeps_subnormals>(row.operation, { #call, __VA_ARGS__ });

/* The three shapes of call. `head` is the end of the template's parameters, in parentheses. `From`
 * is the type of the sources. */

#define __AICORE_OPEN(...) __VA_ARGS__

#define __AICORE_UNARY_CALL(call, head, keeps)                                                     \
    template <typename T __AICORE_OPEN head>                                                       \
    __AICORE_CALL void call(const LocalTensor<T> &dst, const LocalTensor<T> &src, int32_t count)   \
    {                                                                                              \
        __AICORE_BODY(call, T, false, keeps, __AICORE_COUNT, __AICORE_PLAIN(dst),                  \
                      __AICORE_PLAIN(src), {}, nullptr)                                            \
    }                                                                                              \
    template <typename T, bool isSetMask = true __AICORE_OPEN head>                                \
    __AICORE_CALL void call(const LocalTensor<T> &dst, const LocalTensor<T> &src,                  \
                            __AICORE_MASK_PARAMETERS, const UnaryRepeatParams &repeatParams)       \
    {                                                                                              \
        __AICORE_BODY(call, T, true, keeps, __AICORE_MASK, __AICORE_STRIDED(dst),                  \
                      __AICORE_STRIDED(src), {}, nullptr)                                          \
    }

#define __AICORE_BINARY_WITH_COUNT(call, head, From, keeps)                                        \
    template <typename T __AICORE_OPEN head>                                                       \
    __AICORE_CALL void call(const LocalTensor<T> &dst, const LocalTensor<From> &src0,              \
                            const LocalTensor<From> &src1, int32_t count)                          \
    {                                                                                              \
        __AICORE_BODY(call, From, false, keeps, __AICORE_COUNT, __AICORE_PLAIN(dst),               \
                      __AICORE_PLAIN(src0), __AICORE_PLAIN(src1), nullptr)                         \
    }

#define __AICORE_BINARY_WITH_MASK(call, head, From, keeps)                                         \
    template <typename T __AICORE_OPEN head>                                                       \
    __AICORE_CALL void call(const LocalTensor<T> &dst, const LocalTensor<From> &src0,              \
                            const LocalTensor<From> &src1, __AICORE_MASK_PARAMETERS,               \
                            const BinaryRepeatParams &repeatParams)                                \
    {                                                                                              \
        __AICORE_BODY(call, From, true, keeps, __AICORE_MASK, __AICORE_STRIDED(dst),               \
                      __AICORE_STRIDED(src0), __AICORE_STRIDED(src1), nullptr)                     \
    }

/* With a count, dav-3510 and dav-3002 ignore isSetMask. */
#define __AICORE_SCALAR_CALL(call, head, From)                                                     \
    template <typename T __AICORE_OPEN head, bool isSetMask = true>                                \
    __AICORE_CALL void call(const LocalTensor<T> &dst, const LocalTensor<From> &src,               \
                            aicpu_ascendc::element_of<From> scalar, int32_t count)                 \
    {                                                                                              \
        constexpr bool sets_mask = isSetMask || __AICPU_ARCH__ > 3000;                             \
        __AICORE_BODY(call, From, false, false, aicpu_ascendc::lanes_of(count, sets_mask),         \
                      __AICORE_PLAIN(dst), __AICORE_PLAIN(src), {}, &scalar)                       \
    }                                                                                              \
    template <typename T __AICORE_OPEN head, bool isSetMask = true>                                \
    __AICORE_CALL void call(const LocalTensor<T> &dst, const LocalTensor<From> &src,               \
                            aicpu_ascendc::element_of<From> scalar, __AICORE_MASK_PARAMETERS,      \
                            const UnaryRepeatParams &repeatParams)                                 \
    {                                                                                              \
        __AICORE_BODY(call, From, true, false, __AICORE_MASK, __AICORE_STRIDED(dst),               \
                      __AICORE_STRIDED(src), {}, &scalar)                                          \
    }

/* The overloads in which a program names the scalar's type too. They cannot deduce U, so no other
 * call matches them. `rest` has the last parameters, in parentheses, and their names follow. */
#define __AICORE_NAMING_THE_SCALAR(call, rest, ...)                                                \
    template <typename T, typename U, bool isSetMask = true>                                       \
    __AICORE_CALL void call(const LocalTensor<T> &dst, const LocalTensor<T> &src,                  \
                            aicpu_ascendc::exactly<U> scalar, __AICORE_OPEN rest)                  \
    {                                                                                              \
        static_assert(aicpu_ascendc::is_among<U, T>, "the scalar must have the elements' type");   \
        AscendC::call<T, isSetMask>(dst, src, scalar, __VA_ARGS__);                                \
    }

/* The forms. */

#define __AICORE_FORM_NO_OVERLOADS(call, default_config)
#define __AICORE_FORM_UNARY(call, default_config) __AICORE_UNARY_CALL(call, (), false)
#define __AICORE_FORM_WIDENING_SCALAR(call, default_config) __AICORE_SCALAR_CALL(call, (, typename U), U)

#define __AICORE_FORM_SCALAR(call, default_config)                                                 \
    __AICORE_SCALAR_CALL(call, (), T)                                                              \
    __AICORE_NAMING_THE_SCALAR(call, (int32_t count), count)                                       \
    __AICORE_NAMING_THE_SCALAR(call, (__AICORE_MASK_PARAMETERS, const UnaryRepeatParams &strides), \
                               mask, repeatTime, strides)

#define __AICORE_FORM_BINARY(call, default_config)                                                 \
    __AICORE_BINARY_WITH_COUNT(call, (), T, false)                                                 \
    __AICORE_BINARY_WITH_MASK(call, (, bool isSetMask = true), T, false)

#define __AICORE_FORM_WIDENING_BINARY(call, default_config)                                        \
    __AICORE_BINARY_WITH_COUNT(call, (, typename U), U, false)                                     \
    __AICORE_BINARY_WITH_MASK(call, (, typename U, bool isSetMask = true), U, false)

#define __AICORE_KEEPS aicpu_ascendc::keeps_subnormals<int(config.algo), config.__keeps_subnormals()>()

#define __AICORE_FORM_TUNED_UNARY(call, default_config)                                            \
    __AICORE_UNARY_CALL(call, (, const call##Config &config = default_config), (__AICORE_KEEPS))

#define __AICORE_FORM_TUNED_BINARY(call, default_config)                                           \
    __AICORE_BINARY_WITH_COUNT(call, (, const call##Config &config = default_config), T,           \
                               (__AICORE_KEEPS))                                                   \
    __AICORE_BINARY_WITH_MASK(call, (, bool isSetMask = true,                                      \
                                     const call##Config &config = default_config), T,              \
                              (__AICORE_KEEPS))

#define __AICORE_FORM_LOGIC(call, default_config)                                                  \
    template <typename T>                                                                          \
    __AICORE_CALL void call(const LocalTensor<T> &dst, const LocalTensor<T> &src0,                 \
                            const LocalTensor<T> &src1, int32_t count)                             \
    {                                                                                              \
        if constexpr (aicpu_ascendc::is_counted_in_halves<T>) {                                    \
            call(dst.template ReinterpretCast<uint16_t>(), src0.template ReinterpretCast<uint16_t>(), \
                 src1.template ReinterpretCast<uint16_t>(), count);                                \
        } else {                                                                                   \
            __AICORE_BODY(call, T, false, false, __AICORE_COUNT, __AICORE_PLAIN(dst),              \
                          __AICORE_PLAIN(src0), __AICORE_PLAIN(src1), nullptr)                     \
        }                                                                                          \
    }                                                                                              \
    __AICORE_BINARY_WITH_MASK(call, (, bool isSetMask = true), T, false)

/* roundEn has no effect on unsigned types. Only dav-2201 has it. */
#define __AICORE_FORM_ROUNDING_SHIFT(call, default_config)                                         \
    __AICORE_FORM_SCALAR(call, )                                                                   \
    template <typename T, bool isSetMask = true>                                                   \
    __AICORE_CALL void call(const LocalTensor<T> &dst, const LocalTensor<T> &src,                  \
                            aicpu_ascendc::element_of<T> scalar, __AICORE_MASK_PARAMETERS,         \
                            const UnaryRepeatParams &repeatParams, bool roundEn)                   \
    {                                                                                              \
        __AICORE_TOLERATES(!roundEn || __AICPU_ARCH__ == 2201, #call, "roundEn");                  \
        if (!roundEn || std::is_unsigned_v<decltype(scalar)>)                                      \
            return call<T, isSetMask>(dst, src, scalar, mask, repeatTime, repeatParams);           \
        aicpu_ascendc::elementwise(AICORE_OP_SHIFT_AND_ROUND,                                      \
            { #call, __AICORE_MASK, __AICORE_STRIDED(dst), __AICORE_STRIDED(src), {}, &scalar });  \
    }                                                                                              \
    __AICORE_NAMING_THE_SCALAR(call, (__AICORE_MASK_PARAMETERS, const UnaryRepeatParams &strides,  \
                                      bool roundEn), mask, repeatTime, strides, roundEn)

/* The vendor's overload with a count has no isSetMask, but a release of aicpu had it. */
#define __AICORE_FORM_FILL(call, default_config)                                                   \
    template <typename T, bool isSetMask = true>                                                   \
    __AICORE_CALL void call(const LocalTensor<T> &dst, aicpu_ascendc::element_of<T> scalar,        \
                            int32_t count)                                                         \
    {                                                                                              \
        __AICORE_TOLERATES(isSetMask, #call, "isSetMask together with a count");                   \
        __AICORE_BODY(call, T, false, false, __AICORE_COUNT, __AICORE_PLAIN(dst), {}, {}, &scalar) \
    }                                                                                              \
    template <typename T, bool isSetMask = true>                                                   \
    __AICORE_CALL void call(const LocalTensor<T> &dst, aicpu_ascendc::element_of<T> scalar,        \
                            __AICORE_MASK_PARAMETERS, uint16_t blockStride, uint8_t repeatStride)  \
    {                                                                                              \
        __AICORE_BODY(call, T, true, false, __AICORE_MASK,                                         \
                      aicpu_ascendc::operand_of(dst, blockStride, repeatStride), {}, {}, &scalar)  \
    }

/* The names in a row are pasted here and not passed on, since a program may have a macro like ADD.
 */
#define __AICORE_ROW(row, operation, traits, on_2201, ...)                                         \
    constexpr elementwise_row row = { operation, __AICORE_BY_PRODUCT(on_2201, __VA_ARGS__),        \
                                      (traits) & AICORE_IS_TOLERATED ? (on_2201) : 0 };
// clang-format on

namespace aicpu_ascendc
{

template <int algorithm, bool keeps_them>
constexpr bool keeps_subnormals()
{
    static_assert(!algorithm || __AICPU_ARCH__ == 3510,
                  "this config is not supported on " __AICORE_PRODUCT);
    return keeps_them;
}

#define __AICORE_OP(operation, real, integer, traits, call, form, ...)                             \
    __AICORE_ROW(row_of_##call, AICORE_OP_##operation, traits, __VA_ARGS__)
#define __AICORE_ALSO(operation, traits, call, form, ...)                                          \
    __AICORE_ROW(row_of_##call, AICORE_OP_##operation, traits, __VA_ARGS__)
#include <aicpu/aicore/elementwise.def>

} // namespace aicpu_ascendc

namespace AscendC
{

#define __AICORE_OP(operation, real, integer, traits, call, form, ...)                             \
    __AICORE_FORM_##form(call, DEFAULT_##operation##_CONFIG)
#define __AICORE_ALSO(operation, traits, call, form, ...) __AICORE_FORM_##form(call, )
#include <aicpu/aicore/elementwise.def>

template <typename T>
__AICORE_CALL void Duplicate(const LocalTensor<T> &dst, const LocalTensor<T> &src, int32_t count)
{
    __AICORE_NEEDS(T, __AICPU_ARCH__ == 3510 && aicpu_ascendc::row_of_Duplicate.takes<T>(false),
                   "Duplicate from a tensor of this type");
    const aicore_vector_call call = {
        "Duplicate", __AICORE_COUNT, __AICORE_PLAIN(dst), __AICORE_PLAIN(src), {}, nullptr
    };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_duplicate_first(&call);
}

} // namespace AscendC

#endif
