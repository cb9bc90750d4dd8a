/* evaluate.h: applies a function of maths.def to arrays of any type and length. */
#ifndef AICPU_AICORE_LIB_MATHS_EVALUATE_H
#define AICPU_AICORE_LIB_MATHS_EVALUATE_H

#include <aicpu/aicore/lib/maths_abi.h>

/* Where a call's operands are on the host. The destination may be one of the sources. */
struct maths_arrays {
    char *to;
    const char *a, *b; /* NULL for a source that the call does not have */
    enum aicore_dtype b_dtype;
    bool scalar_is_source; /* it takes the place of a source that is NULL */
};

/* Touches nothing after the call's count. */
void maths_evaluate(const struct aicore_maths_call *call, const struct maths_arrays *arrays);

#endif
