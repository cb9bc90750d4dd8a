/* undefined.h: what the tests of undefined data share. They order every call with a barrier. */
#ifndef TESTS_AICORE_CHECKED_UNDEFINED_H
#define TESTS_AICORE_CHECKED_UNDEFINED_H

#include <aicpu/aicore/reduce_abi.h>
#include <aicpu/aicore/select_abi.h>
#include <aicpu/aicore/sync_abi.h>

#include "check/detect/undefined.h"
#include "runtime/aicore/fixture/calls.h"
#include "runtime/aicore/fixture/pipes.h"

#define step(...) (__VA_ARGS__, aicpu_abi_core_barrier(PIPE_ALL))

static inline size_t size_of(struct tensor tensor)
{
    return bytes_of(tensor.dtype, tensor.count);
}

static inline struct tensor viewed_as(struct tensor tensor, enum aicore_dtype dtype)
{
    return (struct tensor){ tensor.view, dtype, 8 * size_of(tensor) / (size_t)bits_of(dtype) };
}

static inline void scalar_call(enum aicore_operation operation, struct tensor to, struct tensor a,
                               long double scalar, int64_t count)
{
    const uint64_t bits = encode(to.dtype, scalar);
    struct aicore_vector_call call = { "Vector", first_elements(count), plain(&to),
                                       .scalar = &bits };
    if (operation != AICORE_OP_DUPLICATE)
        call.a = plain(&a);
    step(aicpu_abi_core_elementwise(&call, operation));
}

/* A new tensor in UB, of which only the first elements are written. */
static inline struct tensor partly_written(enum aicore_dtype dtype, size_t count, int64_t written,
                                           long double value)
{
    const struct tensor tensor = reserve(UB, dtype, count);
    scalar_call(AICORE_OP_DUPLICATE, tensor, tensor, value, written);
    return tensor;
}

/* GetValue, or SetValue with 0, of `size` bytes. */
static inline void touch(struct tensor tensor, size_t index, size_t size, bool is_write)
{
    void *element = aicpu_abi_core_element(is_write ? "SetValue" : "GetValue", &tensor.view, index,
                                           size, is_write);
    step(memset(element, 0, is_write ? size : 0));
}

/* Asks the checker which bytes of a tensor in global memory are undefined. */
static inline void load_causes(aicpu_cause *causes, struct tensor global)
{
    check_undefined_loads(causes, data_of(global.view), size_of(global),
                          (struct aicpu_core_call){ .name = "the test" });
}

#endif
