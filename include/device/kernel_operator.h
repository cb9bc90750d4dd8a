/* kernel_operator.h: Ascend C, for AI Core kernels. docs/aicore.md lists what it has. */
#ifndef AICPU_KERNEL_OPERATOR_H
#define AICPU_KERNEL_OPERATOR_H

#include "ascendc/cache.h"
#include "ascendc/copy.h"
#include "ascendc/debug.h"
#include "ascendc/pipe.h"
#include "ascendc/sync.h"
#include "ascendc/vector.h"

#endif
