/* lifetime.h: under the checker, finds a tensor that is used after its FreeTensor.
 *
 * A view carries the number of the AllocTensor that made it. The core keeps the latest such number
 * for each buffer of its queues, and whether that tensor has been freed.
 */
#ifndef AICPU_AICORE_MEMORY_LIFETIME_H
#define AICPU_AICORE_MEMORY_LIFETIME_H

#include "aicore/state/aicore.h"

/* AllocTensor has made this view of a whole buffer. */
void lifetime_begin(struct aicore *core, struct aicore_tensor_view view);

void lifetime_end(struct aicore *core, uint32_t allocation);

/* The running call accesses the view, whose `allocation` is not 0. */
void lifetime_check(struct aicore *core, const struct aicore_tensor_view *view, const char *role,
                    bool is_write);

#endif
