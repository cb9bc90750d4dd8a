/* kernel_tiling.h: TCubeTiling, the struct in which the host passes a Matmul's tiling to a kernel.
 */
#ifndef AICPU_KERNEL_TILING_H
#define AICPU_KERNEL_TILING_H

#include <aicpu/aicore/matmul_abi.h>

namespace AscendC
{
namespace tiling
{
using ::TCubeTiling;
}
} // namespace AscendC

#endif
