/* tiling_api.h: all that host code uses to plan the high-level calls of a kernel. */
#ifndef AICPU_TILING_API_H
#define AICPU_TILING_API_H

/* Existing tiling code uses std::cout without including this. */
#include <iostream>

#include "../register/tilingdata_base.h"
#include "lib/maths.h"
#include "lib/matmul.h"
#include "lib/norms.h"
#include "lib/quant.h"
#include "lib/shapes.h"
#include "lib/sizes.h"
#include "lib/softmax.h"
#include "platform/platform_ascendc.h"
#include "tensor_shape.h"

#endif
