/* undefined_sums.h: follows undefined data through a Mmad. An element of C is undefined if its row
 * of A, its column of B, or its bias has an element that is. Only the first k of each count. */
#ifndef AICPU_AICORE_CUBE_UNDEFINED_SUMS_H
#define AICPU_AICORE_CUBE_UNDEFINED_SUMS_H

#include "aicore/cube/panels.h"

struct product_operands {
    const struct footprint *c, *a, *b, *bias;
};

/* Call it under the checker, after issuing the Mmad with FLOW_UNKNOWN. */
void undefined_follow_product(struct aicore *core, const struct fractal_product *product,
                              struct product_operands operands);

#endif
