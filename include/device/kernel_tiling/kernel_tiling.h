/* kernel_tiling.h: the plain structs in which the host passes the tilings of high-level calls to a
 * kernel. Host code includes this too, so it is plain C++. */
#ifndef AICPU_KERNEL_TILING_H
#define AICPU_KERNEL_TILING_H

#include <aicpu/aicore/matmul_abi.h>

// clang-format off
#define __AICPU_SOFTMAX_FIELDS(X) \
    X(srcM) X(srcK) X(srcSize) X(outMaxM) X(outMaxK) X(outMaxSize) X(splitM) X(splitK) X(splitSize) \
    X(reduceM) X(reduceK) X(reduceSize) X(rangeM) X(tailM) X(tailSplitSize) X(tailReduceSize)
// clang-format on

#define __AICPU_UNSIGNED_FIELD(name) uint32_t name;

namespace AscendC
{
namespace tiling
{
struct SoftMaxTiling {
    __AICPU_SOFTMAX_FIELDS(__AICPU_UNSIGNED_FIELD)
};
} // namespace tiling
} // namespace AscendC

using AscendC::tiling::SoftMaxTiling;

#endif
