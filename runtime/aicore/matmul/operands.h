/* matmul.h: between a Matmul object's calls, and the movement of its data. */
#ifndef AICPU_AICORE_MATMUL_H
#define AICPU_AICORE_MATMUL_H

#include "aicore/cube/product.h"

/* A rectangle of this core's part of C. */
struct tile {
    size_t row, column, rows, columns;
};

/* `sums` has the tile's rows, packed. With `adds`, it has a partial sum, and gets no bias. */
void matmul_compute(struct core *core, const struct aicpu_matmul *matmul, struct tile tile,
                    union cube_sum *sums, bool adds);

/* With a pitch, the tile goes to the start of the tensor; with 0, to its place in C. */
void matmul_store(struct core *core, const struct aicpu_matmul *matmul, struct tile tile,
                  const union cube_sum *sums, const struct aicpu_span *to, size_t packed_pitch,
                  enum aicpu_atomic mode);

#endif
