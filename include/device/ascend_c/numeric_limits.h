/* numeric_limits.h: NumericLimits, which gives the extreme and special values of a type. */
#ifndef AICPU_ASCEND_C_NUMERIC_LIMITS_H
#define AICPU_ASCEND_C_NUMERIC_LIMITS_H

#include "vector/elementwise.h"

/* Defines a limit by its bits. One form returns it, and the other fills a tensor with it. */
#define __AICORE_LIMIT(name, is_for_integers, bits)                                                \
    static constexpr T name()                                                                      \
    {                                                                                              \
        static_assert(is_for_integers || fraction,                                                 \
                      #name " takes only half, bfloat16_t and float");                             \
        return __builtin_bit_cast(T, Bits(bits));                                                  \
    }                                                                                              \
                                                                                                   \
    static __AICORE_CALL void name(const LocalTensor<T> &dst, uint32_t count)                      \
    {                                                                                              \
        AscendC::Duplicate(dst, name(), int32_t(count));                                           \
    }

namespace AscendC
{

template <typename T>
class NumericLimits
{
    __AICORE_NEEDS(T, __AICPU_ARCH__ == 3510, "NumericLimits");
    static_assert(!aicpu_ascendc::is_in<T>(1 << AICORE_DTYPE_OTHER | AICORE_I4) && sizeof(T) <= 4,
                  "NumericLimits takes only half, bfloat16_t, float, and integers of 8 to 32 bits");

    using Bits = std::conditional_t<sizeof(T) == 4, uint32_t,
                                    std::conditional_t<sizeof(T) == 2, uint16_t, uint8_t>>;

    /* How many bits the fraction has, and then the bits of some values. */
    static constexpr int fraction = aicpu_ascendc::is_in<T>(AICORE_F32)    ? 23
                                    : aicpu_ascendc::is_in<T>(AICORE_F16)  ? 10
                                    : aicpu_ascendc::is_in<T>(AICORE_BF16) ? 7
                                                                           : 0;
    static constexpr uint32_t sign = std::is_unsigned_v<T> ? 0 : 1U << (8 * sizeof(T) - 1);
    static constexpr uint32_t least_normal = 1U << fraction, infinity = sign - least_normal;

public:
    __AICORE_LIMIT(Max, true, (fraction ? infinity : sign) - 1)
    __AICORE_LIMIT(Lowest, true, fraction ? sign | (infinity - 1) : sign)
    __AICORE_LIMIT(Min, true, fraction ? least_normal : sign)
    __AICORE_LIMIT(Infinity, false, infinity)
    __AICORE_LIMIT(NegativeInfinity, false, sign | infinity)
    __AICORE_LIMIT(QuietNaN, false, infinity | least_normal / 2)
    __AICORE_LIMIT(SignalingNaN, false, infinity | least_normal / 4)
    __AICORE_LIMIT(DeNormMin, false, 1)
};

} // namespace AscendC

#endif
