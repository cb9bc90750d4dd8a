/* bounds.h: the rules that every operand must keep.
 *
 * The device knows nothing of a tensor's declared size. So the task fails only where the device
 * faults or loses data: outside a hardware buffer or an allocation, and for a write that runs into
 * memory which has been handed out for something else. Any other overrun draws a warning.
 */
#ifndef AICPU_AICORE_ISSUE_BOUNDS_H
#define AICPU_AICORE_ISSUE_BOUNDS_H

#include "aicore/issue/footprint.h"

/* Checks the operand's buffer, alignment and bounds, and sets its `buffer` and `data`. */
void bounds_check(struct aicore *core, struct footprint *operand);

#endif
