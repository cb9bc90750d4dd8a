#include "aicore/simd/elementwise.h"

#include <stdio.h>
#include <stdlib.h>

const struct operation_info operation_infos[AICORE_OPERATIONS] = {
#define __AICORE_OP(operation, real, integer, traits, call, ...) { #call, traits },
#define __AICORE_ALSO(...)
#include <aicpu/aicore/elementwise.def>
};

static void apply(enum aicore_operation operation, enum aicore_dtype dtype, void *to, const void *a,
                  const void *b, enum b_shape b_shape, size_t count)
{
    const struct elementwise_job job = { operation,  dtype, dtype, b_shape, false, to, a ? a : to,
                                         b ? b : to, count, 1,     0,       0,     0 };
    if (elementwise_run(&job))
        return;
    (void)fprintf(stderr, "aicpu: internal error: there is no %s for %s\n",
                  operation_infos[operation].name, dtype_name(dtype));
    abort();
}

void elementwise_apply(enum aicore_operation operation, enum aicore_dtype dtype, void *to,
                       const void *a, const void *b, size_t count)
{
    apply(operation, dtype, to, a, b, B_IS_ARRAY, count);
}

void elementwise_apply_scalar(enum aicore_operation operation, enum aicore_dtype dtype, void *to,
                              const void *a, const void *scalar, size_t count)
{
    apply(operation, dtype, to, a, scalar, B_IS_SCALAR, count);
}
