/* tiling.h: kernels include lib/matmul_intf.h by this name. Plain C++ gets only the structs. */
#include "../../../kernel_tiling/kernel_tiling.h"

#ifdef AICPU_LANGUAGE_H
#include "../../matmul_intf.h"
#endif
