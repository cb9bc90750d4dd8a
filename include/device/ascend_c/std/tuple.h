/* tuple.h: Std::tuple, and the integer constants that layouts keep in tuples. */
#ifndef AICPU_ASCEND_C_STD_TUPLE_H
#define AICPU_ASCEND_C_STD_TUPLE_H

#include <cstddef>
#include <type_traits>
#include <utility>

namespace aicpu_ascendc
{

/* A tuple has one of these bases for each element, so it needs no recursion. */
template <size_t index, typename T>
struct tuple_slot {
    T __value;
};

template <typename Indices, typename... Types>
struct tuple_slots;

template <size_t... indices, typename... Types>
struct tuple_slots<std::index_sequence<indices...>, Types...> : tuple_slot<indices, Types>... {
    constexpr tuple_slots() : tuple_slot<indices, Types>()... {}

    template <bool has_any = sizeof...(Types) != 0, typename = std::enable_if_t<has_any>>
    constexpr tuple_slots(const Types &...values) : tuple_slot<indices, Types>{ values }...
    {
    }

    template <typename... Others>
    constexpr void __assign(const tuple_slots<std::index_sequence<indices...>, Others...> &other)
    {
        ((tuple_slot<indices, Types>::__value =
              static_cast<const tuple_slot<indices, Others> &>(other).__value),
         ...);
    }
};

template <size_t index, typename T>
T type_in_slot(const tuple_slot<index, T> &);

} // namespace aicpu_ascendc

namespace AscendC::Std
{

using std::false_type, std::integral_constant, std::true_type;

template <size_t value>
using Int = integral_constant<size_t, value>;

template <typename... Types>
class tuple : public aicpu_ascendc::tuple_slots<std::index_sequence_for<Types...>, Types...>
{
public:
    using aicpu_ascendc::tuple_slots<std::index_sequence_for<Types...>, Types...>::tuple_slots;

    template <typename... Others,
              typename = std::enable_if_t<sizeof...(Others) == sizeof...(Types)>>
    constexpr tuple(const tuple<Others...> &other)
    {
        this->__assign(other);
    }

    template <typename... Others>
    constexpr tuple &operator=(const tuple<Others...> &other)
    {
        this->__assign(other);
        return *this;
    }
};

template <size_t index, typename T>
constexpr T &get(aicpu_ascendc::tuple_slot<index, T> &slot)
{
    return slot.__value;
}

template <size_t index, typename T>
constexpr const T &get(const aicpu_ascendc::tuple_slot<index, T> &slot)
{
    return slot.__value;
}

template <typename... Types>
constexpr tuple<std::decay_t<Types>...> make_tuple(Types &&...values)
{
    return { values... };
}

template <typename... Types>
constexpr tuple<Types &...> tie(Types &...variables)
{
    return { variables... };
}

template <typename Tuple>
struct tuple_size;

template <typename... Types>
struct tuple_size<tuple<Types...>> : Int<sizeof...(Types)> {
};

template <typename Tuple>
struct tuple_size<const Tuple> : tuple_size<Tuple> {
};

template <size_t index, typename Tuple>
struct tuple_element {
    using type = decltype(aicpu_ascendc::type_in_slot<index>(std::declval<Tuple>()));
};

} // namespace AscendC::Std

#endif
