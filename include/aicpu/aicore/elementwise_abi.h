/* elementwise_abi.h: the calls that work element by element. The rules in core_abi.h apply. */
#ifndef AICPU_AICORE_ELEMENTWISE_ABI_H
#define AICPU_AICORE_ELEMENTWISE_ABI_H

#include <aicpu/aicore/vector_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* The traits of a row in elementwise.def. */
enum {
    AICORE_READS_OLD = 1 << 0,   /* it reads the destination before it writes it */
    AICORE_MAY_WIDEN = 1 << 1,   /* it also takes sources of half with a destination of float */
    AICORE_IS_COMPOUND = 1 << 2, /* it has two steps */
    AICORE_IS_BITWISE = 1 << 3,  /* only the size of a type matters to it */
    AICORE_IS_SHIFT = 1 << 4,
    AICORE_MAY_FLUSH = 1 << 5, /* by default, dav-3510 takes its subnormal numbers for 0 */
    AICORE_IS_FOLDED = 1 << 6, /* kernels often fold many rows into one with it */
    /* A release of aicpu ran the form with a count on every product, with the types of dav-2201. */
    AICORE_IS_TOLERATED = 1 << 7,
};

enum aicore_operation {
#define __AICORE_OP(operation, ...) AICORE_OP_##operation,
#define __AICORE_ALSO(...)
#include <aicpu/aicore/elementwise.def>
    AICORE_OPERATIONS
};

/* If the call has a scalar, that is the operation's `b`. */
void aicpu_abi_core_elementwise(const struct aicore_vector_call *call,
                                enum aicore_operation operation);

/* The same, with a config that makes dav-3510 keep subnormal numbers. */
void aicpu_abi_core_elementwise_with_subnormals(const struct aicore_vector_call *call,
                                                enum aicore_operation operation);

/* The Duplicate whose value is the first element of `a`. */
void aicpu_abi_core_duplicate_first(const struct aicore_vector_call *call);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
