/* moves.h: rearranges a tensor by a list of moves, each of which copies a run of elements.
 *
 * The list serves as the footprints too. So any layout is one instruction, and the checker follows
 * each element.
 */
#ifndef AICPU_AICORE_LIB_SHAPES_MOVES_H
#define AICPU_AICORE_LIB_SHAPES_MOVES_H

#include <aicpu/aicore/lib/shapes_abi.h>

#include "aicore/state/aicore.h"

struct moves {
    size_t count, run;
    uint32_t *to, *from; /* the byte offsets of each run */
    size_t to_size;      /* the elements of the destination, with those that no move writes */
    const void *padding; /* one element for those. With NULL, they become undefined. */
    bool needs_scratch, forbids_overlap; /* on the device */
};

/* The caller fills in the offsets, which are in SCRATCH_OFFSETS, and the later fields. */
struct moves moves_begin(struct aicore *core, size_t count, size_t run);

/* It reads the whole source before it writes. */
void moves_apply(struct aicore *core, const struct aicore_move_call *call,
                 const struct moves *moves);

#endif
