/* operators.h: arithmetic and logic on whole tensors, as in `z = x - y`. */
#ifndef AICPU_ASCEND_C_VECTOR_OPERATORS_H
#define AICPU_ASCEND_C_VECTOR_OPERATORS_H

#include "elementwise.h"

/* An operator only keeps its operands. LocalTensor's operator= then makes the call, for every
 * element of the destination. `scale` is the number of lanes that one element takes. */
#define __AICORE_TENSOR_OPERATOR(symbol, call, scale)                                              \
    template <typename T>                                                                          \
    struct __##call##Expression {                                                                  \
        LocalTensor<T> __a, __b;                                                                   \
        __AICORE_CALL void __assign_to(const LocalTensor<T> &dst) const                            \
        {                                                                                          \
            call(dst, __a, __b, int32_t(dst.GetSize()) * (scale));                                 \
        }                                                                                          \
    };                                                                                             \
    template <typename T>                                                                          \
    __##call##Expression<T> operator symbol(const LocalTensor<T> &a, const LocalTensor<T> &b)      \
    {                                                                                              \
        return { a, b };                                                                           \
    }

namespace AscendC
{

__AICORE_TENSOR_OPERATOR(+, Add, 1)
__AICORE_TENSOR_OPERATOR(-, Sub, 1)
__AICORE_TENSOR_OPERATOR(*, Mul, 1)
__AICORE_TENSOR_OPERATOR(/, Div, 1)
__AICORE_TENSOR_OPERATOR(&, And, aicpu_ascendc::is_counted_in_halves<T> ? 2 : 1)
__AICORE_TENSOR_OPERATOR(|, Or, aicpu_ascendc::is_counted_in_halves<T> ? 2 : 1)

} // namespace AscendC

#endif
