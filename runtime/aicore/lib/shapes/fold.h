/* fold.h: reduces the rows or the columns of a matrix in plain memory. */
#ifndef AICPU_AICORE_LIB_SHAPES_FOLD_H
#define AICPU_AICORE_LIB_SHAPES_FOLD_H

#include <aicpu/aicore/lib/reductions_abi.h>

#include "aicore/state/aicore.h"

/* `to` gets one element for each row or column. It may overlap the matrix. */
void fold_matrix(struct aicore *core, const struct aicore_axis_call *call, void *to,
                 const char *from);

#endif
