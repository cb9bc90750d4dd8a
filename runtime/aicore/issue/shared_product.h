/* shared_product.h: notices when both vector cores of a group ask for the same product.
 *
 * A kernel that is written for one Matmul object runs on both of them. On the device their cube
 * core stores the same result twice, one after the other, so that is no race. The checker sees only
 * the stores of the core that comes first, and the other core is ordered after them.
 */
#ifndef AICPU_AICORE_ISSUE_SHARED_PRODUCT_H
#define AICPU_AICORE_ISSUE_SHARED_PRODUCT_H

#include "aicore/issue/instruction.h"

typedef void instruction_observer(struct aicore *core, const struct instruction *instruction);

/* For each instruction with TIMING_MATMUL. Calls `observe`, unless it repeats such a store. */
void shared_product_observe(struct aicore *core, const struct instruction *instruction,
                            instruction_observer *observe);

void shared_products_free(struct aicore_launch *launch);

#endif
