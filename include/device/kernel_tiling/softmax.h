/* softmax.h: the tilings of the softmax family, and the rule that fills them. Both the host and
 * kernels use that rule. */
#ifndef AICPU_KERNEL_TILING_SOFTMAX_H
#define AICPU_KERNEL_TILING_SOFTMAX_H

#include <stdint.h>

// clang-format off
#define __AICPU_SOFTMAX_FIELDS(X) \
    X(srcM) X(srcK) X(srcSize) X(outMaxM) X(outMaxK) X(outMaxSize) X(splitM) X(splitK) X(splitSize) \
    X(reduceM) X(reduceK) X(reduceSize) X(rangeM) X(tailM) X(tailSplitSize) X(tailReduceSize)
// clang-format on

#define __AICPU_ZERO_FIELD(name) uint32_t name = 0;

namespace AscendC
{
namespace tiling
{
struct SoftMaxTiling {
    __AICPU_SOFTMAX_FIELDS(__AICPU_ZERO_FIELD)
};
struct LogSoftMaxTiling {
    __AICPU_SOFTMAX_FIELDS(__AICPU_ZERO_FIELD)
};
} // namespace tiling
} // namespace AscendC

using AscendC::tiling::LogSoftMaxTiling;
using AscendC::tiling::SoftMaxTiling;

#if __cplusplus >= 201402L
#define __AICPU_TILING_RULE constexpr
#else
#define __AICPU_TILING_RULE inline
#endif

namespace aicpu_tiling
{

/* aicpu needs no scratch, so one step takes all the rows, and there is no tail. `statistic_size` is
 * the size of one element of a sum or a maximum. */
template <typename Tiling>
__AICPU_TILING_RULE Tiling softmax_tiling(uint32_t rows, uint32_t columns, uint32_t statistic_size,
                                          bool is_packed)
{
    Tiling tiling;
    tiling.srcM = tiling.outMaxM = tiling.splitM = tiling.reduceM = rows;
    tiling.srcK = tiling.splitK = columns;
    tiling.srcSize = tiling.splitSize = rows * columns;
    tiling.outMaxK = tiling.reduceK = is_packed ? 1 : statistic_size == 2 ? 16 : 8;
    tiling.outMaxSize = tiling.reduceSize = rows * tiling.outMaxK;
    tiling.rangeM = 1;
    return tiling;
}

} // namespace aicpu_tiling

#endif
