/* pad.h: aicpu lacks this built-in operator. A call reports that, and returns null. */
#ifndef AICPU_ACLNN_KERNELS_PAD_H
#define AICPU_ACLNN_KERNELS_PAD_H

#include "common/aicpu_lacking.h"

AICPU_LACKING_OPERATOR(Pad)

#endif
