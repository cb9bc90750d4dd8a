/* elementwise.h: the calls that work element by element. */
#ifndef AICPU_ASCEND_C_VECTOR_ELEMENTWISE_H
#define AICPU_ASCEND_C_VECTOR_ELEMENTWISE_H

#include <aicpu/aicore/elementwise_abi.h>

#include "forms.h"

/* The body of each call. The last arguments are the element types that it takes. */
#define __AICORE_VECTOR(name, operation, a, b, scalar, ...)                                        \
    {                                                                                              \
        static_assert(aicpu_ascendc::is_among<T, __VA_ARGS__>, #name " takes only " #__VA_ARGS__); \
        const aicore_vector_call call = {                                                          \
            #name, aicpu_ascendc::lanes_of(count), aicpu_ascendc::operand_of(dst), a, b, scalar    \
        };                                                                                         \
        __AICORE_USES(AICORE_USES_VECTOR);                                                         \
        aicpu_abi_core_elementwise(&call, operation);                                              \
    }

#define __AICORE_BINARY(name, operation, ...)                                                      \
    template <typename T>                                                                          \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &a, const LocalTensor<T> &b,         \
              const int32_t &count)                                                                \
        __AICORE_VECTOR(name, operation, aicpu_ascendc::operand_of(a),                             \
                        aicpu_ascendc::operand_of(b), nullptr, __VA_ARGS__)

#define __AICORE_WITH_SCALAR(name, operation, ...)                                                 \
    template <typename T, bool isSetMask = true>                                                   \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &a,                                  \
              const aicpu_ascendc::exactly<T> &scalar, const int32_t &count)                       \
        __AICORE_VECTOR(name, operation, aicpu_ascendc::operand_of(a), {}, &scalar, __VA_ARGS__)

#define __AICORE_UNARY(name, operation, ...)                                                       \
    template <typename T>                                                                          \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &a, const int32_t &count)            \
        __AICORE_VECTOR(name, operation, aicpu_ascendc::operand_of(a), {}, nullptr, __VA_ARGS__)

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
    __AICORE_VECTOR(Duplicate, AICORE_OP_DUPLICATE, {}, {}, &scalar,
                    int16_t, uint16_t, half, bfloat16_t, int32_t, uint32_t, float)

// clang-format on

} // namespace AscendC

#endif
