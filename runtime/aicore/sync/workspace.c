#include "aicore/sync/workspace.h"

char *workspace_issue(struct aicore *core, const struct aicore_tensor_view *global, size_t offset,
                      size_t size, const struct aicore_tensor_view *local, size_t local_size)
{
    /* Cores use the global workspace at the same time by design. So the checker does not see those
     * accesses, but only the order that they give. */
    struct footprint operands[] = {
        { "the global workspace", global, ACCESS_UPDATE, IN(GM), .alignment = sizeof(int32_t),
          .may_poll = true, .offset = (int64_t)offset, .run = size },
        { "the local workspace", local, ACCESS_WRITE_UNDEFINED, IN(UB), .run = local_size },
    };
    if (!aicore_issue(core, &(struct instruction){ PIPE_ALL, UNIT_VECTOR, FLOW_UNKNOWN,
                                                   OPERANDS(operands), .timing = TIMING_BARRIER }))
        return NULL;
    return operands[0].data + offset;
}
