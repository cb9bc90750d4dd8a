/* vector.h: the vector unit's calls, in the form that takes a count of elements. */
#ifndef AICPU_ASCEND_C_VECTOR_H
#define AICPU_ASCEND_C_VECTOR_H

#include <aicpu/aicore/vector_abi.h>

#include "tensor.h"

/* The body of each call. The last arguments are the element types that it takes. */
#define __AICORE_VECTOR(name, operation, a, b, scalar, ...)                                        \
    {                                                                                              \
        static_assert(aicpu_ascendc::is_among<T, __VA_ARGS__>, #name " takes only " #__VA_ARGS__); \
        const aicore_vector_call call = { #name,       operation, aicpu_ascendc::dtype_of<T>(),    \
                                          &dst.__view, a,         b,                               \
                                          scalar,      count };                                    \
        __AICORE_USES(AICORE_USES_VECTOR);                                                         \
        aicpu_abi_core_vector(&call);                                                              \
    }

#define __AICORE_BINARY(name, operation, ...)                                                      \
    template <typename T>                                                                          \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &a, const LocalTensor<T> &b,         \
              const int32_t &count)                                                                \
        __AICORE_VECTOR(name, operation, &a.__view, &b.__view, nullptr, __VA_ARGS__)

#define __AICORE_WITH_SCALAR(name, operation, ...)                                                 \
    template <typename T, bool isSetMask = true>                                                   \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &a,                                  \
              const aicpu_ascendc::exactly<T> &scalar, const int32_t &count)                       \
        __AICORE_VECTOR(name, operation, &a.__view, nullptr, &scalar, __VA_ARGS__)

#define __AICORE_UNARY(name, operation, ...)                                                       \
    template <typename T>                                                                          \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &a, const int32_t &count)            \
        __AICORE_VECTOR(name, operation, &a.__view, nullptr, nullptr, __VA_ARGS__)

namespace AscendC
{

// clang-format off
__AICORE_BINARY(Add, AICORE_OP_ADD, int16_t, half, int32_t, float)
__AICORE_BINARY(Sub, AICORE_OP_SUB, int16_t, half, int32_t, float)
__AICORE_BINARY(Mul, AICORE_OP_MUL, int16_t, half, int32_t, float)
__AICORE_BINARY(Div, AICORE_OP_DIV, half, float)
__AICORE_BINARY(Max, AICORE_OP_MAX, int16_t, half, int32_t, float)
__AICORE_BINARY(Min, AICORE_OP_MIN, int16_t, half, int32_t, float)
__AICORE_WITH_SCALAR(Adds, AICORE_OP_ADD, int16_t, half, int32_t, float)
__AICORE_WITH_SCALAR(Muls, AICORE_OP_MUL, int16_t, half, int32_t, float)
__AICORE_WITH_SCALAR(Maxs, AICORE_OP_MAX, int16_t, half, int32_t, float)
__AICORE_WITH_SCALAR(Mins, AICORE_OP_MIN, int16_t, half, int32_t, float)
__AICORE_WITH_SCALAR(LeakyRelu, AICORE_OP_LEAKY_RELU, half, float)
__AICORE_UNARY(Abs, AICORE_OP_ABS, half, float)
__AICORE_UNARY(Relu, AICORE_OP_RELU, half, int32_t, float)
__AICORE_UNARY(Exp, AICORE_OP_EXP, half, float)
__AICORE_UNARY(Ln, AICORE_OP_LN, half, float)
__AICORE_UNARY(Sqrt, AICORE_OP_SQRT, half, float)
__AICORE_UNARY(Reciprocal, AICORE_OP_RECIPROCAL, half, float)

template <typename T, bool isSetMask = true>
void Duplicate(const LocalTensor<T> &dst, const aicpu_ascendc::exactly<T> &scalar, const int32_t &count)
    __AICORE_VECTOR(Duplicate, AICORE_OP_DUPLICATE, nullptr, nullptr, &scalar,
                    int16_t, uint16_t, half, bfloat16_t, int32_t, uint32_t, float)

enum class RoundMode : uint8_t {
    CAST_NONE, CAST_RINT, CAST_FLOOR, CAST_CEIL, CAST_ROUND, CAST_TRUNC, CAST_ODD
};
// clang-format on

template <typename T, typename U>
void Cast(const LocalTensor<T> &dst, const LocalTensor<U> &src, const RoundMode &mode,
          uint32_t count)
{
    using aicpu_ascendc::dtype_of;
    static_assert(dtype_of<T>() != AICORE_DTYPE_OTHER && dtype_of<U>() != AICORE_DTYPE_OTHER,
                  "Cast takes integers, half, bfloat16_t and float");
    const aicore_vector_call call = { "Cast",        AICORE_OP_DUPLICATE,
                                      dtype_of<T>(), &dst.__view,
                                      &src.__view,   nullptr,
                                      nullptr,       count };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_cast(&call, dtype_of<U>(), aicore_rounding(mode));
}

enum class ReduceType : uint8_t {
    SUM = AICORE_OP_ADD,
    MAX = AICORE_OP_MAX,
    MIN = AICORE_OP_MIN
};

template <ReduceType type, typename T, typename U>
void ReduceRepeat(const LocalTensor<T> &dst, const LocalTensor<U> &src, int32_t mask,
                  int32_t repeatTime, int32_t dstRepStride, int32_t srcBlkStride,
                  int32_t srcRepStride)
{
    static_assert(aicpu_ascendc::is_among<T, half, float> && std::is_same_v<T, U>,
                  "ReduceRepeat takes only half, float");
    const aicore_vector_call call = { "ReduceRepeat", aicore_operation(type),
                                      aicpu_ascendc::dtype_of<T>(), &dst.__view, &src.__view };
    const aicore_reduction how = { mask, repeatTime, dstRepStride, srcBlkStride, srcRepStride };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_reduce(&call, &how);
}

} // namespace AscendC

#endif
