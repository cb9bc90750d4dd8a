/* traits.h: the type traits and the small functions of AscendC::Std. Most are those of std. */
#ifndef AICPU_ASCEND_C_STD_TRAITS_H
#define AICPU_ASCEND_C_STD_TRAITS_H

#include "../dtype.h"

namespace AscendC::Std
{

using std::add_const, std::add_const_t;
using std::add_cv, std::add_cv_t;
using std::add_lvalue_reference, std::add_lvalue_reference_t;
using std::add_pointer, std::add_pointer_t;
using std::add_rvalue_reference, std::add_rvalue_reference_t;
using std::add_volatile, std::add_volatile_t;
using std::conditional, std::conditional_t;
using std::enable_if, std::enable_if_t;
using std::remove_const, std::remove_const_t;
using std::remove_cv, std::remove_cv_t;
using std::remove_pointer, std::remove_pointer_t;
using std::remove_reference, std::remove_reference_t;
using std::remove_volatile, std::remove_volatile_t;

using std::is_array, std::is_array_v;
using std::is_base_of, std::is_base_of_v;
using std::is_const, std::is_const_v;
using std::is_convertible, std::is_convertible_v;
using std::is_floating_point, std::is_floating_point_v;
using std::is_integral, std::is_integral_v;
using std::is_pointer, std::is_pointer_v;
using std::is_reference, std::is_reference_v;
using std::is_same, std::is_same_v;
using std::is_void, std::is_void_v;

using std::bool_constant, std::index_sequence, std::integer_sequence, std::make_index_sequence;

/* The vendor does not document these two, but kernels use them. */
template <typename A, typename B>
using IsSame = is_same<A, B>;

template <typename T, typename... Types>
constexpr bool is_one_of_v = (is_same_v<T, Types> || ...);

template <typename T, typename U>
constexpr auto(max)(const T &a, const U &b)
{
    static_assert(is_same_v<T, U>, "Std::max takes two numbers of one type");
    return a > b ? a : b;
}

template <typename T, typename U>
constexpr auto(min)(const T &a, const U &b)
{
    static_assert(is_same_v<T, U>, "Std::min takes two numbers of one type");
    return a < b ? a : b;
}

template <typename T>
constexpr T abs(const T value)
{
    static_assert(std::is_signed_v<T>, "Std::abs takes signed integers and float");
    if constexpr (is_integral_v<T>)
        return T(value < 0 ? 0 - uint64_t(value) : uint64_t(value));
    else
        return __builtin_fabs(value);
}

/* A long double holds any int64_t exactly, so an integer's root is never rounded up. */
template <typename T>
T sqrt(const T value)
{
    static_assert(aicpu_ascendc::is_among<T, float, int64_t>, "Std::sqrt takes float and int64_t");
    if constexpr (is_integral_v<T>)
        return value > 0 ? T(__builtin_sqrtl(value)) : 0;
    else
        return __builtin_sqrtf(value);
}

} // namespace AscendC::Std

#endif
