/* transpose.h: aicpu lacks this built-in operator. A call reports that, and returns null. */
#ifndef AICPU_ACLNN_KERNELS_TRANSPOSE_H
#define AICPU_ACLNN_KERNELS_TRANSPOSE_H

#include "common/aicpu_lacking.h"

AICPU_LACKING_OPERATOR(Transpose)

#endif
