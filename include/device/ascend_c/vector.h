/* vector.h: the vector unit's operations, in the form that takes a count. */
#ifndef AICPU_ASCEND_C_VECTOR_H
#define AICPU_ASCEND_C_VECTOR_H

#include "tensor.h"

#define __AICORE_VECTOR(name, operation, a, b, scalar, ...)                                        \
    {                                                                                              \
        static_assert(aicpu_ascendc::is_among<T, __VA_ARGS__>, #name " takes only " #__VA_ARGS__); \
        const aicpu_vector_call call = { #name,       operation, aicpu_ascendc::element_of<T>(),   \
                                         &dst.__span, a,         b,                                \
                                         scalar,      count };                                     \
        aicpu_abi_core_vector(&call);                                                              \
    }

#define __AICORE_BINARY(name, operation, ...)                                                      \
    template <typename T>                                                                          \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &a, const LocalTensor<T> &b,         \
              const int32_t &count)                                                                \
        __AICORE_VECTOR(name, operation, &a.__span, &b.__span, nullptr, __VA_ARGS__)

#define __AICORE_WITH_SCALAR(name, operation, ...)                                                 \
    template <typename T, bool isSetMask = true>                                                   \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &a,                                  \
              const aicpu_ascendc::exactly<T> &scalar, const int32_t &count)                       \
        __AICORE_VECTOR(name, operation, &a.__span, nullptr, &scalar, __VA_ARGS__)

#define __AICORE_UNARY(name, operation, ...)                                                       \
    template <typename T>                                                                          \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &a, const int32_t &count)            \
        __AICORE_VECTOR(name, operation, &a.__span, nullptr, nullptr, __VA_ARGS__)

namespace AscendC
{

// clang-format off
__AICORE_BINARY(Add, AICPU_ADD, int16_t, half, int32_t, float)
__AICORE_BINARY(Sub, AICPU_SUB, int16_t, half, int32_t, float)
__AICORE_BINARY(Mul, AICPU_MUL, int16_t, half, int32_t, float)
__AICORE_BINARY(Div, AICPU_DIV, half, float)
__AICORE_BINARY(Max, AICPU_MAX, int16_t, half, int32_t, float)
__AICORE_BINARY(Min, AICPU_MIN, int16_t, half, int32_t, float)
__AICORE_WITH_SCALAR(Adds, AICPU_ADD, int16_t, half, int32_t, float)
__AICORE_WITH_SCALAR(Muls, AICPU_MUL, int16_t, half, int32_t, float)
__AICORE_WITH_SCALAR(Maxs, AICPU_MAX, int16_t, half, int32_t, float)
__AICORE_WITH_SCALAR(Mins, AICPU_MIN, int16_t, half, int32_t, float)
__AICORE_WITH_SCALAR(LeakyRelu, AICPU_LEAKY_RELU, half, float)
__AICORE_UNARY(Abs, AICPU_ABS, half, float)
__AICORE_UNARY(Relu, AICPU_RELU, half, int32_t, float)
__AICORE_UNARY(Exp, AICPU_EXP, half, float)
__AICORE_UNARY(Ln, AICPU_LN, half, float)
__AICORE_UNARY(Sqrt, AICPU_SQRT, half, float)
__AICORE_UNARY(Reciprocal, AICPU_RECIPROCAL, half, float)

template <typename T, bool isSetMask = true>
void Duplicate(const LocalTensor<T> &dst, const aicpu_ascendc::exactly<T> &scalar, const int32_t &count)
    __AICORE_VECTOR(Duplicate, AICPU_DUPLICATE, nullptr, nullptr, &scalar,
                    int16_t, uint16_t, half, bfloat16_t, int32_t, uint32_t, float)

enum class RoundMode : uint8_t {
    CAST_NONE, CAST_RINT, CAST_FLOOR, CAST_CEIL, CAST_ROUND, CAST_TRUNC, CAST_ODD
};
// clang-format on

template <typename T, typename U>
void Cast(const LocalTensor<T> &dst, const LocalTensor<U> &src, const RoundMode &mode,
          uint32_t count)
{
    using aicpu_ascendc::element_of;
    static_assert(element_of<T>() != AICPU_E_OTHER && element_of<U>() != AICPU_E_OTHER,
                  "Cast takes integers, half, bfloat16_t and float");
    const aicpu_vector_call call = { "Cast",      AICPU_DUPLICATE, element_of<T>(), &dst.__span,
                                     &src.__span, nullptr,         nullptr,         count };
    aicpu_abi_core_cast(&call, element_of<U>(), aicpu_rounding(mode));
}

enum class ReduceType : uint8_t {
    SUM = AICPU_ADD,
    MAX = AICPU_MAX,
    MIN = AICPU_MIN
};

template <ReduceType type, typename T, typename U>
void ReduceRepeat(const LocalTensor<T> &dst, const LocalTensor<U> &src, int32_t mask,
                  int32_t repeatTime, int32_t dstRepStride, int32_t srcBlkStride,
                  int32_t srcRepStride)
{
    static_assert(aicpu_ascendc::is_among<T, half, float> && std::is_same_v<T, U>,
                  "ReduceRepeat takes only half, float");
    const aicpu_vector_call call = { "ReduceRepeat", aicpu_operation(type),
                                     aicpu_ascendc::element_of<T>(), &dst.__span, &src.__span };
    const aicpu_reduction how = { mask, repeatTime, dstRepStride, srcBlkStride, srcRepStride };
    aicpu_abi_core_reduce(&call, &how);
}

} // namespace AscendC

#endif
