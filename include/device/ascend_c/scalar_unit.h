/* scalar_unit.h: the scalar unit's calls, which count bits and convert single numbers.
 *
 * All are templates, even where the vendor's are not. So only a program that uses one is told that
 * the product lacks it, and a program's own function of the same name is chosen before ours.
 */
#ifndef AICPU_ASCEND_C_SCALAR_UNIT_H
#define AICPU_ASCEND_C_SCALAR_UNIT_H

#include <aicpu/aicore/cast_abi.h>

#include "dtype.h"

#define __AICORE_HAS_SCALAR_CALLS __AICORE_BY_PRODUCT(true, true, false, true, false)
#define __AICORE_HAS_SCALAR_BFLOAT16 __AICORE_BY_PRODUCT(true, true, false, false, false)

/* Each macro defines a call under its present name or its old one. */

#define __AICORE_BIT_COUNT(name)                                                                   \
    template <int countValue, typename Unused = void>                                              \
    constexpr int64_t name(uint64_t value)                                                         \
    {                                                                                              \
        __AICORE_NEEDS(Unused, __AICORE_HAS_SCALAR_CALLS, #name);                                  \
        static_assert(countValue == 0 || countValue == 1, #name " counts either 0 or 1");          \
        return __builtin_popcountll(countValue ? value : ~value);                                  \
    }

#define __AICORE_FIRST_BIT(name)                                                                   \
    template <int countValue, typename Unused = void>                                              \
    constexpr int64_t name(uint64_t value)                                                         \
    {                                                                                              \
        __AICORE_NEEDS(Unused, __AICORE_HAS_SCALAR_CALLS, #name);                                  \
        static_assert(countValue == 0 || countValue == 1, #name " finds either 0 or 1");           \
        const uint64_t wanted = countValue ? value : ~value;                                       \
        return wanted ? __builtin_ctzll(wanted) : -1;                                              \
    }

#define __AICORE_LEADING_ZEROS(name)                                                               \
    template <typename Unused = void>                                                              \
    constexpr int64_t name(uint64_t value)                                                         \
    {                                                                                              \
        __AICORE_NEEDS(Unused, __AICORE_HAS_SCALAR_CALLS, #name);                                  \
        return value ? __builtin_clzll(value) : 64;                                                \
    }

#define __AICORE_ROUNDING_CAST(name)                                                               \
    template <typename T, typename U, RoundMode mode>                                              \
    inline U name(T value)                                                                         \
    {                                                                                              \
        using aicpu_ascendc::is_in;                                                                \
        __AICORE_NEEDS(T, __AICORE_HAS_SCALAR_CALLS, #name " of a scalar");                        \
        static_assert(is_in<T>(AICORE_F32) &&                                                      \
                          (is_in<U>(AICORE_F16)                                                    \
                               ? mode == RoundMode::CAST_ODD                                       \
                               : is_in<U>(AICORE_I32) && mode >= RoundMode::CAST_RINT &&           \
                                     mode <= RoundMode::CAST_ROUND),                               \
                      #name " converts a float to half with CAST_ODD, or to int32_t with "         \
                            "CAST_RINT, CAST_FLOOR, CAST_CEIL or CAST_ROUND");                     \
        U result;                                                                                  \
        aicpu_abi_core_cast_scalar(&result, aicpu_ascendc::dtype_of<U>(), value,                   \
                                   aicore_rounding(mode));                                         \
        return result;                                                                             \
    }

#define __AICORE_BFLOAT16_CAST(name, To, From)                                                     \
    template <typename Unused = void, typename Result = To>                                        \
    constexpr Result name(const From &value)                                                       \
    {                                                                                              \
        __AICORE_NEEDS(Unused, __AICORE_HAS_SCALAR_BFLOAT16, #name " from " #From " to " #To);     \
        return To(value);                                                                          \
    }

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

__AICORE_BIT_COUNT(GetBitCount)
__AICORE_BIT_COUNT(ScalarGetCountOfValue)
__AICORE_FIRST_BIT(GetSFFValue)
__AICORE_FIRST_BIT(ScalarGetSFFValue)
__AICORE_LEADING_ZEROS(CountLeadingZero)
__AICORE_LEADING_ZEROS(ScalarCountLeadingZero)
__AICORE_ROUNDING_CAST(Cast)
__AICORE_ROUNDING_CAST(ScalarCast)
__AICORE_BFLOAT16_CAST(Cast, bfloat16_t, float)
__AICORE_BFLOAT16_CAST(ToBfloat16, bfloat16_t, float)
__AICORE_BFLOAT16_CAST(Cast, float, bfloat16_t)
__AICORE_BFLOAT16_CAST(ToFloat, float, bfloat16_t)

/* The device converts no integer in this way. */
template <typename T, std::enable_if_t<std::is_integral_v<T>, bool> = true>
void Cast(T integer) = delete;

template <typename Unused = void>
constexpr int64_t CountBitsCntSameAsSignBit(int64_t value)
{
    __AICORE_NEEDS(Unused, __AICORE_HAS_SCALAR_CALLS, "CountBitsCntSameAsSignBit");
    return value == 0 || value == -1 ? -1
                                     : __builtin_clzll(uint64_t(value < 0 ? ~value : value)) - 1;
}

/* It only delays the device, and aicpu does not model time. */
template <int count = 1, typename Unused = void>
inline void Nop()
{
    __AICORE_NEEDS(Unused, __AICPU_ARCH__ == 3510, "Nop");
}

} // namespace AscendC

#endif
