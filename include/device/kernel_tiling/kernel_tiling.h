/* kernel_tiling.h: the plain structs in which the host passes the tilings of high-level calls to a
 * kernel. Host code includes this too, so it is plain C++. */
#ifndef AICPU_KERNEL_TILING_H
#define AICPU_KERNEL_TILING_H

#include <aicpu/aicore/matmul_abi.h>

#include "norms.h"
#include "shapes.h"
#include "softmax.h"

#endif
