/* kernel_tiling.h: TCubeTiling, as kernels take it. */
#ifndef AICPU_KERNEL_TILING_H
#define AICPU_KERNEL_TILING_H

#include <aicpu/aicore/cube_abi.h>

namespace AscendC
{
namespace tiling
{
using ::TCubeTiling;
}
} // namespace AscendC

#endif
