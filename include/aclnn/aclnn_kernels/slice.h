/* slice.h: aicpu lacks this built-in operator. A call reports that, and returns null. */
#ifndef AICPU_ACLNN_KERNELS_SLICE_H
#define AICPU_ACLNN_KERNELS_SLICE_H

#include "common/aicpu_lacking.h"

AICPU_LACKING_OPERATOR(Slice)

#endif
