/* workspace.h: what the calls share that order vector cores through global memory. */
#ifndef AICPU_AICORE_SYNC_WORKSPACE_H
#define AICPU_AICORE_SYNC_WORKSPACE_H

#include "aicore/issue/instruction.h"

/* How many cores run these calls. The others skip them. */
static inline uint32_t workspace_core_count(const struct aicore_launch *launch)
{
    return launch->groups * (launch->has_both_units ? 1 : launch->vectors);
}

/* Issues such a call, which waits for all of the core's pipes. It uses `size` bytes of the global
 * workspace from `offset` on, and spoils the start of the local one. Returns the first of those
 * global bytes, or NULL on a cube core. */
char *workspace_issue(struct aicore *core, const struct aicore_tensor_view *global, size_t offset,
                      size_t size, const struct aicore_tensor_view *local, size_t local_size);

#endif
