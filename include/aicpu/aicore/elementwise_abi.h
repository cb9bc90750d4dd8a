/* elementwise_abi.h: the calls that work element by element. The rules in core_abi.h apply. */
#ifndef AICPU_AICORE_ELEMENTWISE_ABI_H
#define AICPU_AICORE_ELEMENTWISE_ABI_H

#include <aicpu/aicore/vector_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

enum aicore_operation {
    AICORE_OP_ADD,
    AICORE_OP_SUB,
    AICORE_OP_MUL,
    AICORE_OP_DIV,
    AICORE_OP_MAX,
    AICORE_OP_MIN,
    AICORE_OP_LEAKY_RELU,
    AICORE_OP_ABS,
    AICORE_OP_RELU,
    AICORE_OP_EXP,
    AICORE_OP_SQRT,
    AICORE_OP_LN,
    AICORE_OP_RECIPROCAL,
    AICORE_OP_DUPLICATE
};

void aicpu_abi_core_elementwise(const struct aicore_vector_call *call,
                                enum aicore_operation operation);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
