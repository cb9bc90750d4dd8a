/* cast.h: the calls that convert between types. */
#ifndef AICPU_ASCEND_C_VECTOR_CAST_H
#define AICPU_ASCEND_C_VECTOR_CAST_H

#include <aicpu/aicore/cast_abi.h>

#include "forms.h"

namespace AscendC
{

enum class RoundMode : uint8_t {
    CAST_NONE,
    CAST_RINT,
    CAST_FLOOR,
    CAST_CEIL,
    CAST_ROUND,
    CAST_TRUNC,
    CAST_ODD
};

template <typename T, typename U>
__AICORE_CALL void Cast(const LocalTensor<T> &dst, const LocalTensor<U> &src, const RoundMode &mode,
                        uint32_t count)
{
    using aicpu_ascendc::dtype_of, aicpu_ascendc::lanes_of, aicpu_ascendc::operand_of;
    static_assert(dtype_of<T>() != AICORE_DTYPE_OTHER && dtype_of<U>() != AICORE_DTYPE_OTHER,
                  "Cast takes integers, half, bfloat16_t and float");
    const aicore_vector_call call = { "Cast", lanes_of(count), operand_of(dst), operand_of(src) };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_cast(&call, aicore_rounding(mode));
}

} // namespace AscendC

#endif
