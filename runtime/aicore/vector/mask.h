/* mask.h: the mask register, and the lanes that a call of the vector unit works on.
 *
 * The vector unit works in steps that are called repeats. A repeat takes 256 bytes of the operand
 * with the widest elements, and each of those elements is a lane. In normal mode, the register has
 * a bit for each lane, and the call says how many repeats there are. In counter mode, the register
 * has the number of lanes in all, and the repeats follow from that.
 */
#ifndef AICPU_AICORE_VECTOR_MASK_H
#define AICPU_AICORE_VECTOR_MASK_H

#include <aicpu/aicore/vector_abi.h>

#include "aicore/state/aicore.h"

#define REPEAT_BYTES 256
#define MAX_REPEATS 255

struct lanes {
    size_t repeats;    /* 0 if the call has nothing to do */
    size_t per_repeat; /* how many lanes a repeat has, whether or not they are enabled */
    size_t used;       /* in each repeat, no lane from this one on is enabled */
    size_t last_used;  /* the same for the last repeat. It is less only in counter mode. */
    bool has_gaps;     /* some lane before `used` is disabled. Only then does `mask` matter. */
    uint64_t mask[2];
};

/* Works out a call's lanes, and leaves the mask register as the device does. `bits` is the size of
 * the widest element. On the cube core of a mixed kernel, there are no repeats. */
struct lanes mask_choose_lanes(struct aicore *core, const struct aicore_lanes *request,
                               size_t bits);

static inline size_t lanes_used_in(const struct lanes *lanes, size_t repeat)
{
    return repeat + 1 == lanes->repeats ? lanes->last_used : lanes->used;
}

/* For a lane before lanes_used_in(). */
static inline bool lane_is_enabled(const struct lanes *lanes, size_t lane)
{
    return !lanes->has_gaps || lanes->mask[lane / 64] >> lane % 64 & 1;
}

#endif
