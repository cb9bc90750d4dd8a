/* bursts.h: a quick walk over the bytes of a footprint, for those who do not need their order. */
#ifndef AICPU_AICORE_ISSUE_BURSTS_H
#define AICPU_AICORE_ISSUE_BURSTS_H

#include "aicore/issue/footprint.h"

/* The addresses are those of the operand's view: in a local buffer they are offsets. A dense
 * operand takes one visit of one burst, whatever its layout, and a tile of a matrix one visit. */
typedef void burst_visitor(const struct footprint *footprint, const struct aicpu_bursts *bursts,
                           void *context);
void footprint_walk_bursts(const struct footprint *footprint, burst_visitor *visit, void *context);

#endif
