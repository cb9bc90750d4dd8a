/* reduce_abi.h: the reductions of the vector unit. The rules in core_abi.h apply. */
#ifndef AICPU_AICORE_REDUCE_ABI_H
#define AICPU_AICORE_REDUCE_ABI_H

#include <aicpu/aicore/elementwise_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* The operation is ADD, MAX or MIN. The destination's repeat stride is in elements. */
void aicpu_abi_core_reduce(const struct aicore_vector_call *call, enum aicore_operation operation);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
