/* constants.h: sizes and type traits that kernels use, although the vendor does not document them.
 */
#ifndef AICPU_ASCEND_C_CONSTANTS_H
#define AICPU_ASCEND_C_CONSTANTS_H

#include "dtype.h"

namespace AscendC
{

/* A program may have a macro of one of these names. */
#ifndef DEFAULT_REPEAT_STRIDE
constexpr uint8_t DEFAULT_REPEAT_STRIDE = 8;
#endif
#ifndef ONE_REPEAT_BYTE_SIZE
constexpr uint16_t ONE_REPEAT_BYTE_SIZE = 256;
#endif
#ifndef CACHE_LINE_SIZE
constexpr uint32_t CACHE_LINE_SIZE = 64;
#endif
#ifndef TOTAL_UB_SIZE
constexpr uint32_t TOTAL_UB_SIZE = ASC_UB_SIZE > 192 * 1024 ? 248 * 1024 : 192 * 1024;
#endif
#ifndef F32_NEG_INF
constexpr uint32_t F32_NEG_INF = 0xFF800000; /* the bits of the float */
#endif

namespace Impl
{
constexpr int32_t QUEUE_DEPTH = 1;
}

template <bool condition, typename IfTrue, typename IfFalse>
using Conditional = std::conditional<condition, IfTrue, IfFalse>;

/* The type in which the cube unit sums products of T. */
template <typename T>
struct GetMmDstType {
    using Type =
        std::conditional_t<aicpu_ascendc::is_among<T, int8_t, uint8_t, int4b_t>, int32_t, float>;
};

} // namespace AscendC

#endif
