/* order.h: sorts any number of runs of scores, by the rules of rearrange/records.h. */
#ifndef AICPU_AICORE_LIB_SHAPES_ORDER_H
#define AICPU_AICORE_LIB_SHAPES_ORDER_H

#include "aicore/rearrange/records.h"
#include "aicore/state/aicore.h"

/* Returns `count` records, whose indices are places in `scores`. The count is a multiple of
 * SORTED_RUN. Unless the sort is full, each run is sorted by itself. This uses SCRATCH_STAGED. */
struct record *order_scores(struct aicore *core, const void *scores, enum aicore_dtype dtype,
                            uint32_t count, bool is_full);

#endif
