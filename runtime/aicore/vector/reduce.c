/* reduce.c: ReduceRepeat, which reduces each repeat to its sum, its maximum or its minimum. */
#include <aicpu/aicore/reduce_abi.h>
#include <string.h>

#include "aicore/simd/elementwise.h"
#include "aicore/vector/walk.h"

/* Combines neighbours in pairs, then pairs of those results, and so on. The order matters, because
 * each step is rounded to the element's type. The result ends up in the first element. */
static void fold(enum aicore_operation operation, enum aicore_dtype dtype, char *values,
                 size_t count)
{
    const size_t unit = dtype_bytes(dtype, 1);
    for (size_t step = 1; step < count; step *= 2)
        for (size_t i = 0; i + step < count; i += 2 * step)
            elementwise_apply(operation, dtype, values + i * unit, values + i * unit,
                              values + (i + step) * unit, 1);
}

void aicpu_abi_core_reduce(const struct aicore_vector_call *call, enum aicore_operation operation)
{
    struct aicore *core = AICORE_ENTER(call->name);
    const size_t bits = dtype_bits(call->a.dtype);
    AICORE_REQUIRE(call->lanes.repeats <= MAX_REPEATS, "repeatTime is at most %d", MAX_REPEATS);
    AICORE_REQUIRE(call->to.repeat_stride >= 0 && call->a.block_stride >= 0 &&
                       call->a.repeat_stride >= 0,
                   "a stride is negative");
    const struct lanes lanes = mask_choose_lanes(core, &call->lanes, bits);
    if (!lanes.repeats)
        return;
    const size_t unit = bits / 8;
    const size_t pitch = (size_t)call->to.repeat_stride * unit;
    struct footprint operands[] = {
        { "the destination", call->to.view, ACCESS_WRITE, IN(UB), (uint16_t)unit, (uint16_t)bits,
          .run = 1, .loops = { { lanes.repeats, (int64_t)pitch } } },
        vector_footprint(&lanes, &call->a, ACCESS_READ, "the source"),
    };
    operands[1].group = lanes.used;
    aicore_issue(core,
                 &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP, OPERANDS(operands) });
    for (size_t repeat = 0; repeat < lanes.repeats; repeat++) {
        struct repeat values;
        vector_load(&lanes, &call->a, operands[1].data, repeat, &values);
        fold(operation, call->a.dtype, values.bytes, lanes_used_in(&lanes, repeat));
        memcpy(operands[0].data + repeat * pitch, values.bytes, unit);
    }
}
