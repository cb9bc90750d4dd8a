/* operands.h: computes one rectangle of a Matmul's result from its operands, and stores it in C. */
#ifndef AICPU_AICORE_MATMUL_OPERANDS_H
#define AICPU_AICORE_MATMUL_OPERANDS_H

#include <aicpu/aicore/matmul_abi.h>

#include "aicore/cube/product.h"

/* Where the order does not show, IterateAll works in squares of this side. They are large enough
 * for the BLAS to be fast, and bound the memory that it takes. */
#define PANEL 1024

/* A rectangle of this core's part of C. */
struct tile {
    size_t row, column, rows, columns;
};

/* Puts the tile's rows in `sums`, without gaps. With `adds`, `sums` already has a partial result,
 * to which this adds the product but not the bias. */
void matmul_compute(struct aicore *core, const struct aicore_matmul *matmul, struct tile tile,
                    union cube_sum *sums, bool adds);

/* If `packed_pitch` is 0, the tile goes to its own place in C. Otherwise it goes to the start of
 * the tensor, with so many elements from one row to the next. */
void matmul_store(struct aicore *core, const struct aicore_matmul *matmul, struct tile tile,
                  const union cube_sum *sums, const struct aicore_tensor_view *to,
                  size_t packed_pitch, enum aicore_atomic mode);

#endif
