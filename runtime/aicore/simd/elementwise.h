/* elementwise.h: applies one arithmetic operation to each element of an array. */
#ifndef AICPU_AICORE_SIMD_ELEMENTWISE_H
#define AICPU_AICORE_SIMD_ELEMENTWISE_H

#include <aicpu/aicore/elementwise_abi.h>

#include "aicore/numeric/dtype.h"

/* Sets to[i] from a[i] and b[i]. The destination may be one of the sources. A unary operation does
 * not use the values of `b`, but it must still be an array of `count` elements. */
void elementwise_apply(enum aicore_operation operation, enum aicore_dtype dtype, void *to,
                       const void *a, const void *b, size_t count);

#endif
