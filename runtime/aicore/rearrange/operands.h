/* operands.h: describes the kinds of operand that several of this folder's calls have.
 *
 * Many of these calls must read an operand before they know their footprints, as a gather reads
 * its offsets. They pass that operand to bounds_check() first, and issue all footprints afterwards
 * as one instruction. They copy the offsets, because the call's own result may overwrite them.
 */
#ifndef AICPU_AICORE_REARRANGE_OPERANDS_H
#define AICPU_AICORE_REARRANGE_OPERANDS_H

#include "aicore/issue/bounds.h"
#include "aicore/issue/instruction.h"
#include "aicore/vector/mask.h"

#define BLOCKS_PER_REPEAT (REPEAT_BYTES / DATA_BLOCK_BYTES)

/* A view whose offsets are addresses in UB, for an operand that lies in several tensors. */
extern const struct aicore_tensor_view whole_ub;

/* A destination that gets all the data blocks of each repeat, whatever the mask register has. */
struct footprint whole_blocks_footprint(const struct aicore_vector_operand *to,
                                        int32_t block_stride, size_t repeats);

/* Where a destination from whole_blocks_footprint() has its nth block, once it is issued. */
static inline char *whole_block(const struct footprint *to, size_t n)
{
    return to->data + (int64_t)(n / BLOCKS_PER_REPEAT) * to->loops[1].stride +
           (int64_t)(n % BLOCKS_PER_REPEAT) * to->loops[0].stride;
}

/* Checks `offsets`, whose runs are repeated by its second loop, and copies its values. Returns the
 * footprint of the data blocks of `from` that they choose. */
struct footprint chosen_blocks_footprint(struct aicore *core, const struct aicore_tensor_view *from,
                                         size_t bits, struct footprint *offsets);

/* The space that a kernel lends to a call. It warns if the tensor is smaller than `size`. */
struct footprint temporary_footprint(const struct aicore_tensor_view *view, size_t size);

/* The device leaves its own values there, so this overwrites what the kernel had. */
void temporary_overwrite(const struct footprint *temporary);

#endif
