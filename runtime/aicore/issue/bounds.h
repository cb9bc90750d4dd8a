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

/* Whether the first `size` bytes of the view are aligned, in UB, and inside their tensor. Then
 * bounds_check() would have nothing to say. It is false until that has seen an operand in UB. */
static inline bool bounds_are_plain(const struct aicore *core,
                                    const struct aicore_tensor_view *view, size_t alignment,
                                    size_t size)
{
    return view->position >= AICORE_POSITION_VECIN && view->position <= AICORE_POSITION_VECCALC &&
           !(view->address & (alignment - 1)) && view->address < core->ub_bytes &&
           size <= core->ub_bytes - view->address && (int64_t)size <= view->bytes_left;
}

/* Does what bounds_check() does, for such an operand only. Returns false for any other. */
static inline bool bounds_check_quickly(const struct aicore *core, struct footprint *operand)
{
    if ((operand->buffers && !(operand->buffers & IN(UB))) || operand->offsets)
        return false;
    const struct extent outline = footprint_outline(operand);
    const size_t alignment = operand->alignment ? operand->alignment : DATA_BLOCK_BYTES;
    if (outline.start < 0 || !bounds_are_plain(core, operand->view, alignment, (size_t)outline.end))
        return false;
    operand->buffer = BUFFER_UB;
    operand->data = core->ub + operand->view->address;
    return true;
}

#endif
