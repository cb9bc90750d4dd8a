/* softmax_shape.h: finds the shape of a softmax call, which a kernel can give in four ways. */
#ifndef AICPU_AICORE_LIB_NORM_SOFTMAX_SHAPE_H
#define AICPU_AICORE_LIB_NORM_SOFTMAX_SHAPE_H

#include <aicpu/aicore/lib/softmax_abi.h>

#include "aicore/lib/norm/rows.h"

/* `dtype` is the type of the source. */
struct row_shape softmax_shape(const struct aicore_softmax_layout *layout, enum aicore_dtype dtype);

#endif
