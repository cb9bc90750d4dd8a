/* reduce_pattern.h: names the axes of a shape. A call keeps each A, and reduces each R. */
#ifndef AICPU_KERNEL_TILING_REDUCE_PATTERN_H
#define AICPU_KERNEL_TILING_REDUCE_PATTERN_H

#include <stdint.h>

namespace AscendC
{

enum class ReducePattern : uint32_t {
    AR,
    RA,
    R,
    ARA,
    ARAR,
    ARARA,
    ARARAR,
    ARARARA,
    ARARARAR,
    ARARARARA,
    RAR,
    RARA,
    RARAR,
    RARARA,
    RARARAR,
    RARARARA
};

} // namespace AscendC

#endif
