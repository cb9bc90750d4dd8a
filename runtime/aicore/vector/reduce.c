/* reduce.c: ReduceRepeat, which reduces each repeat to its sum, its maximum or its minimum. */
#include <string.h>

#include "aicore/numeric/elementwise.h"
#include "aicore/numeric/integer.h"
#include "aicore/vector/operands.h"

#define MAX_REPEATS 255

/* Combines neighbours in pairs, then pairs of those results, and so on. The order matters, because
 * each step is rounded to the element's type. The result ends up in the first element. */
static void fold(const struct aicore_vector_call *call, char *values, size_t count)
{
    const size_t unit = dtype_bytes(call->dtype, 1);
    for (size_t step = 1; step < count; step *= 2)
        for (size_t i = 0; i + step < count; i += 2 * step)
            elementwise_apply(call->operation, call->dtype, values + i * unit, values + i * unit,
                              values + (i + step) * unit, 1);
}

void aicpu_abi_core_reduce(const struct aicore_vector_call *call,
                           const struct aicore_reduction *how)
{
    struct aicore *core = AICORE_ENTER(call->name);
    const size_t unit = dtype_bytes(call->dtype, 1);
    AICORE_REQUIRE(how->mask >= 0 && (size_t)how->mask * unit <= REPEAT_BYTES,
                   "the mask, %" PRId32 ", is out of range: it is at most %zu", how->mask,
                   REPEAT_BYTES / unit);
    AICORE_REQUIRE(how->repeats <= MAX_REPEATS, "repeatTime is at most %d", MAX_REPEATS);
    AICORE_REQUIRE(how->to_stride >= 0 && how->block_stride >= 0 && how->from_stride >= 0,
                   "a stride is negative");
    if (!how->mask || !vector_has_work(core, how->repeats))
        return;
    const size_t size = (size_t)how->mask * unit;
    const size_t blocks = divide_up(size, DATA_BLOCK_BYTES);
    const size_t last = (size_t)how->repeats - 1;
    const size_t to_pitch = (size_t)how->to_stride * unit;
    const size_t from_pitch = (size_t)how->from_stride * DATA_BLOCK_BYTES;
    const size_t block_pitch = (size_t)how->block_stride * DATA_BLOCK_BYTES;
    char *to = tensor_require_in(core, call->to, BUFFER_UB, "the destination",
                                 last * to_pitch + unit, unit);
    const char *from =
        vector_require_operand(core, call->a, "the source",
                               last * from_pitch + (blocks - 1) * block_pitch + DATA_BLOCK_BYTES);
    for (size_t repeat = 0; repeat <= last; repeat++) {
        _Alignas(DATA_BLOCK_BYTES) char values[REPEAT_BYTES];
        for (size_t block = 0; block < blocks; block++)
            memcpy(values + block * DATA_BLOCK_BYTES,
                   from + repeat * from_pitch + block * block_pitch, DATA_BLOCK_BYTES);
        fold(call, values, (size_t)how->mask);
        memcpy(to + repeat * to_pitch, values, unit);
    }
}
