/* scalar.h: small functions on single numbers, such as min, sqrt and AlignUp.
 *
 * Many programs define functions of the same names, and not always with the same meaning. Ours must
 * neither clash with those nor be chosen in their place. So each of ours takes its numbers through
 * a converting constructor, which ranks below every built-in conversion. A kernel may have such a
 * name too, and its launch can tell it from ours only if ours is no template and has a result.
 */
#ifndef AICPU_ASCEND_C_SCALAR_H
#define AICPU_ASCEND_C_SCALAR_H

#include "dtype.h"

namespace aicpu_ascendc
{

/* In arithmetic on two numbers, C++ converts the one of the lower rank to the type of the other. */
template <typename T>
constexpr int rank = std::is_integral_v<T>         ? 2 * (sizeof(T) > 4) + std::is_unsigned_v<T>
                     : std::is_floating_point_v<T> ? 4 + (sizeof(T) > 4)
                                                   : -1;

/* A parameter that takes any number whose rank is within the limits, and holds it as a T. */
template <typename T, int lowest = 0, int highest = rank<T>>
struct number {
    T value;

    template <typename U, typename = std::enable_if_t<std::is_arithmetic_v<U> || std::is_enum_v<U>>,
              int r = rank<decltype(+std::declval<U>())>,
              typename = std::enable_if_t<(r >= lowest && r <= highest)>>
    constexpr number(U given) : value(T(given))
    {
    }
};

template <typename T>
constexpr T smaller(T a, T b)
{
    return b < a ? b : a;
}

template <typename T>
constexpr T larger(T a, T b)
{
    return a < b ? b : a;
}

template <typename T>
constexpr T quotient_up(T a, T b)
{
    return b ? a / b + (a % b != 0 && (a > 0) == (b > 0)) : 0;
}

template <typename T>
constexpr T multiple_up(T a, T b)
{
    return aicpu_ascendc::quotient_up(a, b) * b;
}

} // namespace aicpu_ascendc

/* Defines a function of two numbers whose common type is T. Either the first has the rank of T, or
 * only the second has. The parentheses keep a program's macro of the same name from expanding. */
#define __AICORE_PAIR(name, function, T)                                                           \
    constexpr T(name)(aicpu_ascendc::number<T, aicpu_ascendc::rank<T>> a,                          \
                      aicpu_ascendc::number<T> b)                                                  \
    {                                                                                              \
        return aicpu_ascendc::function(a.value, b.value);                                          \
    }                                                                                              \
    constexpr T(name)(aicpu_ascendc::number<T, 0, aicpu_ascendc::rank<T> - 1> a,                   \
                      aicpu_ascendc::number<T, aicpu_ascendc::rank<T>> b)                          \
    {                                                                                              \
        return aicpu_ascendc::function(a.value, b.value);                                          \
    }

#define __AICORE_INTEGER_PAIRS(name, function)                                                     \
    __AICORE_PAIR(name, function, int32_t)                                                         \
    __AICORE_PAIR(name, function, uint32_t)                                                        \
    __AICORE_PAIR(name, function, int64_t)                                                         \
    __AICORE_PAIR(name, function, uint64_t)

#define __AICORE_NUMBER_PAIRS(name, function)                                                      \
    __AICORE_INTEGER_PAIRS(name, function)                                                         \
    __AICORE_PAIR(name, function, float)                                                           \
    __AICORE_PAIR(name, function, double)

namespace AscendC
{
__AICORE_INTEGER_PAIRS(Ceil, quotient_up)
__AICORE_INTEGER_PAIRS(DivCeil, quotient_up)
__AICORE_INTEGER_PAIRS(CeilDivision, quotient_up)
__AICORE_INTEGER_PAIRS(AlignUp, multiple_up)
__AICORE_INTEGER_PAIRS(CeilAlign, multiple_up)
} // namespace AscendC

/* What the vendor's compiler declares in the global namespace. It has a namespace of its own here,
 * so that a program's function with the same parameters is no redefinition. */
namespace aicpu_builtins
{

__AICORE_NUMBER_PAIRS(min, smaller)
__AICORE_NUMBER_PAIRS(max, larger)

inline float(sqrt)(aicpu_ascendc::number<float> x)
{
    return __builtin_sqrtf(x.value);
}

inline double(sqrt)(aicpu_ascendc::number<double, aicpu_ascendc::rank<double>> x)
{
    return __builtin_sqrt(x.value);
}

constexpr int64_t(clz)(aicpu_ascendc::number<uint64_t> x)
{
    return x.value ? __builtin_clzll(x.value) : 64;
}

} // namespace aicpu_builtins

using namespace aicpu_builtins;

#endif
