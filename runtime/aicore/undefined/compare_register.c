#include "aicore/undefined/compare_register.h"

#include "aicore/undefined/flow.h"
#include "aicore/undefined/shadow.h"

struct footprint in_compare_register(struct aicore *core, struct footprint footprint)
{
    static const struct aicore_tensor_view start = { 0 };
    footprint.view = &start;
    footprint.buffer = SHADOW_COMPARE_REGISTER;
    footprint.data = (char *)core->results.compare;
    return footprint;
}

void undefined_write_compare_register(struct aicore *core, struct footprint bits,
                                      const struct footprint *sources, size_t count)
{
    if (!aicore_check_hooks())
        return;
    local_fill_causes(core, (struct local_range){ SHADOW_COMPARE_REGISTER, 0, DATA_BLOCK_BYTES },
                      0);
    struct footprint operands[3] = { in_compare_register(core, bits) };
    operands[0].access = ACCESS_WRITE;
    for (size_t i = 0; i < count; i++)
        operands[1 + i] = sources[i];
    undefined_follow(core, &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP,
                                                  .operands = operands, 1 + count });
}

void undefined_read_compare_register(struct aicore *core, const struct footprint *to)
{
    if (!aicore_check_hooks())
        return;
    struct footprint operands[] = {
        *to, in_compare_register(core, (struct footprint){ .run = sizeof core->results.compare })
    };
    operands[0].access = ACCESS_WRITE;
    undefined_follow(
        core, &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP, OPERANDS(operands) });
}
