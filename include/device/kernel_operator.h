/* kernel_operator.h: the Ascend C interface for AI Core kernels. docs/support.md lists what it has.
 *
 * The headers in ascend_c/ only check types. The work is done by the C functions of
 * libaicpu-aicore, which the headers in aicpu/aicore/ declare.
 */
#ifndef AICPU_KERNEL_OPERATOR_H
#define AICPU_KERNEL_OPERATOR_H

/* Existing programs use these headers without including them. */
#ifndef AICPU_NO_STANDARD_HEADERS
#include <stdio.h>
#include <stdlib.h>
#endif

#include "ascend_c/builtins.h"
#include "ascend_c/cache.h"
#include "ascend_c/constants.h"
#include "ascend_c/control.h"
#include "ascend_c/cross_core.h"
#include "ascend_c/cube_group.h"
#include "ascend_c/debug.h"
#include "ascend_c/dma/atomic.h"
#include "ascend_c/dma/copy.h"
#include "ascend_c/dma/fill.h"
#include "ascend_c/dma/pad.h"
#include "ascend_c/fixpipe.h"
#include "ascend_c/image.h"
#include "ascend_c/load.h"
#include "ascend_c/memory/allocator.h"
#include "ascend_c/memory/tensor_list.h"
#include "ascend_c/memory/tensor_trait.h"
#include "ascend_c/mmad.h"
#include "ascend_c/numeric_limits.h"
#include "ascend_c/scalar_unit.h"
#include "ascend_c/std/traits.h"
#include "ascend_c/sync.h"
#include "ascend_c/system.h"
#include "ascend_c/tiling_data.h"
#include "ascend_c/tiling_key.h"
#include "ascend_c/tools.h"
#include "ascend_c/tpipe.h"
#include "ascend_c/vector/cast.h"
#include "ascend_c/vector/cast_compound.h"
#include "ascend_c/vector/elementwise.h"
#include "ascend_c/vector/mask.h"
#include "ascend_c/vector/operators.h"
#include "ascend_c/vector/rearrange.h"
#include "ascend_c/vector/reduce.h"
#include "ascend_c/vector/select.h"
#include "ascend_c/vector/sort.h"
#include "ascend_c/vector/transpose.h"
#include "ascend_c/workspace.h"

/* aicpu-cc leaves these out, to save time, where a file does not need them. */
#ifndef __AICPU_WITHOUT_HIGH_LEVEL__
#include "ascend_c/lib/cumsum.h"
#include "ascend_c/lib/filters.h"
#include "ascend_c/lib/maths.h"
#include "ascend_c/lib/quant.h"
#include "ascend_c/lib/reductions.h"
#include "ascend_c/lib/shapes.h"
#include "ascend_c/lib/softmax_flash.h"
#include "ascend_c/lib/sorting.h"
#include "ascend_c/lib/welford.h"
#endif

#endif
