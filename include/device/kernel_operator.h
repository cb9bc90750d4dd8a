/* kernel_operator.h: Ascend C, for AI Core kernels. docs/aicore.md lists what it has. */
#ifndef AICPU_KERNEL_OPERATOR_H
#define AICPU_KERNEL_OPERATOR_H

#include "aicore/cache.h"
#include "aicore/copy.h"
#include "aicore/debug.h"
#include "aicore/pipe.h"
#include "aicore/sync.h"
#include "aicore/vector.h"

#endif
