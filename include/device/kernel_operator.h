/* kernel_operator.h: Ascend C, for AI Core kernels. docs/aicore.md lists what it has. */
#ifndef AICPU_KERNEL_OPERATOR_H
#define AICPU_KERNEL_OPERATOR_H

/* Programs count on getting these with this header. */
#include <stdio.h>
#include <stdlib.h>

#include "ascend_c/cache.h"
#include "ascend_c/copy.h"
#include "ascend_c/debug.h"
#include "ascend_c/load.h"
#include "ascend_c/mmad.h"
#include "ascend_c/tpipe.h"
#include "ascend_c/sync.h"
#include "ascend_c/vector.h"

#endif
