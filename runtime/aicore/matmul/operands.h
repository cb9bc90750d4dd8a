/* operands.h: computes the sums of one tile from a Matmul's operands. */
#ifndef AICPU_AICORE_MATMUL_OPERANDS_H
#define AICPU_AICORE_MATMUL_OPERANDS_H

#include "aicore/matmul/layout.h"
#include "aicore/matmul/tiles.h"

/* The layouts of A, B and the bias, at their usual indices. A batch moves them from one matrix to
 * the next. */
struct operands {
    struct layout of[AICORE_MATRICES];
};

/* Fails the task unless the kernel has set A and B. */
struct operands matmul_operands(const struct aicore_matmul *matmul);

/* With `adds`, `sums` already has a partial result, to which this adds the product but not the
 * bias. */
void matmul_compute(struct aicore *core, const struct aicore_matmul *matmul,
                    const struct operands *operands, const struct aicore_matmul_tile *tile,
                    union cube_sum *sums, bool adds);

#endif
