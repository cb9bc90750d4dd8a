/* transdata.h: aicpu lacks this built-in operator. A call reports that, and returns null. */
#ifndef AICPU_ACLNN_KERNELS_TRANSDATA_H
#define AICPU_ACLNN_KERNELS_TRANSDATA_H

#include "common/aicpu_lacking.h"

AICPU_LACKING_OPERATOR(TransData)
AICPU_LACKING_OPERATOR(TransDataSpecial)
AICPU_LACKING_OPERATOR(ReFormat)

#endif
