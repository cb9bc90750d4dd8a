/* maths.h: a short form of the calls in maths.def. */
#ifndef TESTS_AICORE_LIB_MATHS_H
#define TESTS_AICORE_LIB_MATHS_H

#include <aicpu/aicore/lib/maths_abi.h>

#include "runtime/aicore/fixture/calls.h"

/* The last arguments set fields of the call. The count is that of the source by default. */
#define maths(id, to, a, ...) MATHS_WITH(id, to, a, __VA_ARGS__, .function = 0)
#define MATHS_WITH(id, to, a, b, ...)                                                              \
    call_maths(id, to, a, b, (struct aicore_maths_call){ __VA_ARGS__ })

static inline void call_maths(enum aicore_maths_function id, struct tensor to,
                              const struct tensor *a, const struct tensor *b,
                              struct aicore_maths_call call)
{
    const struct tensor *from = a ? a : b;
    call.function = id;
    call.to_dtype = to.dtype;
    call.from_dtype = from->dtype;
    call.to = &to.view;
    call.a = a ? &a->view : NULL;
    call.b = b ? &b->view : NULL;
    call.count = call.count ? call.count : (uint32_t)from->count;
    aicpu_abi_core_maths(&call);
}

#endif
