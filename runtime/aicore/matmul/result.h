/* result.h: stores the sums of a tile in C, through the epilogue that Fixpipe has too. */
#ifndef AICPU_AICORE_MATMUL_RESULT_H
#define AICPU_AICORE_MATMUL_RESULT_H

#include "aicore/matmul/layout.h"
#include "aicore/matmul/tiles.h"

/* If `packed_pitch` is 0, the tile goes to its own place in C. Otherwise it goes to the start of
 * the tensor, with so many elements from one row to the next, and the tensor then starts after it.
 * `atomic` is the call's enAtomic. */
void matmul_store(struct aicore *core, const struct aicore_matmul *matmul,
                  const struct aicore_matmul_tile *tile, const union cube_sum *sums,
                  struct layout *c, size_t packed_pitch, uint8_t atomic);

#endif
