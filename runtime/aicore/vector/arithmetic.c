/* arithmetic.c: the calls that work element by element, such as Add, Muls, Exp and Duplicate. */
#include <aicpu/aicore/elementwise_abi.h>
#include <string.h>

#include "aicore/numeric/integer.h"
#include "aicore/simd/elementwise.h"
#include "aicore/vector/walk.h"

struct arithmetic {
    enum aicore_operation operation;
    const struct aicore_vector_call *call;
};

static void compute(void *to, const void *a, const void *b, size_t count, const void *context)
{
    const struct arithmetic *arithmetic = context;
    const struct aicore_vector_call *call = arithmetic->call;
    if (!call->scalar) {
        elementwise_apply(arithmetic->operation, call->to.dtype, to, a, b ? b : a, count);
        return;
    }

    /* A scalar becomes a short array of copies, so that the loops for two arrays serve it too. */
    const size_t unit = dtype_bytes(call->to.dtype, 1);
    const size_t size = unit * count;
    _Alignas(DATA_BLOCK_BYTES) char scalars[REPEAT_BYTES];
    for (size_t at = 0; at < sizeof scalars; at += unit)
        memcpy(scalars + at, call->scalar, unit);
    for (size_t done = 0; done < size; done += sizeof scalars) {
        const size_t part = min_size(size - done, sizeof scalars);
        if (a)
            elementwise_apply(arithmetic->operation, call->to.dtype, (char *)to + done,
                              (const char *)a + done, scalars, part / unit);
        else
            memcpy((char *)to + done, scalars, part);
    }
}

void aicpu_abi_core_elementwise(const struct aicore_vector_call *call,
                                enum aicore_operation operation)
{
    vector_map(AICORE_ENTER(call->name), call,
               (struct lane_job){ compute, &(struct arithmetic){ operation, call }, false });
}
