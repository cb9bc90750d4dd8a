/* affine.h: scales and shifts each element of a matrix, which is what all quantisation does. */
#ifndef AICPU_AICORE_LIB_QUANT_AFFINE_H
#define AICPU_AICORE_LIB_QUANT_AFFINE_H

#include <aicpu/aicore/lib/quant_abi.h>

#include "aicore/state/aicore.h"

/* A factor that is a tensor has one element for each group of rows or of columns. So its height
 * must divide the rows, and its width the columns, and it has groups along one side at most. */
struct affine {
    size_t rows, columns;
    size_t to_pitch, from_pitch; /* in elements, from one row to the next */
    size_t count;                /* of the elements in all; the last row may be short */
    bool adds_first;             /* the offset comes before the scale */
};

/* The rest of each row of the destination, up to its pitch, is left undefined. */
void affine_apply(struct aicore *core, const struct aicore_quant_call *call,
                  const struct affine *shape);

#endif
