/* arithmetic.c: the calls that work element by element, such as Add, Muls, Exp and Duplicate. */
#include <string.h>

#include "aicore/numeric/elementwise.h"
#include "aicore/numeric/integer.h"
#include "aicore/vector/operands.h"

void aicpu_abi_core_vector(const struct aicore_vector_call *call)
{
    struct aicore *core = AICORE_ENTER(call->name);
    if (!vector_has_work(core, call->count))
        return;
    const size_t unit = dtype_bytes(call->dtype, 1);
    const size_t size = unit * (size_t)call->count;
    char *to = vector_require_operand(core, call->to, "the destination", size);
    const char *a =
        call->a ? vector_require_source(core, call->a, "the first source", size, to) : NULL;
    const char *b =
        call->b ? vector_require_source(core, call->b, "the second source", size, to) : a;
    if (!call->scalar) {
        elementwise_apply(call->operation, call->dtype, to, a, b, size / unit);
        return;
    }

    /* A scalar becomes a short array of copies, so that the loops for two arrays serve it too. */
    _Alignas(DATA_BLOCK_BYTES) char scalars[REPEAT_BYTES];
    for (size_t at = 0; at < sizeof scalars; at += unit)
        memcpy(scalars + at, call->scalar, unit);
    for (size_t done = 0; done < size; done += sizeof scalars) {
        const size_t part = min_size(size - done, sizeof scalars);
        if (a)
            elementwise_apply(call->operation, call->dtype, to + done, a + done, scalars,
                              part / unit);
        else
            memcpy(to + done, scalars, part);
    }
}
