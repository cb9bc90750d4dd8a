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

/* Does the same for the usual operand, which is well inside its tensor in UB. For any other, it
 * returns false and does nothing. A vector call takes some tens of nanoseconds, so this counts. */
static inline bool bounds_check_quickly(const struct aicore *core, struct footprint *operand)
{
    const struct aicore_tensor_view *view = operand->view;
    const size_t alignment = operand->alignment ? operand->alignment : DATA_BLOCK_BYTES;
    if (view->position < AICORE_POSITION_VECIN || view->position > AICORE_POSITION_VECCALC ||
        (operand->buffers && !(operand->buffers & IN(UB))) || view->address & (alignment - 1) ||
        view->address >= core->ub_bytes || operand->offsets)
        return false;
    const struct extent outline = footprint_outline(operand);
    if (outline.start < 0 || outline.end > view->bytes_left ||
        (uint64_t)outline.end > core->ub_bytes - view->address)
        return false;
    operand->buffer = BUFFER_UB;
    operand->data = core->ub + view->address;
    return true;
}

#endif
