/* layout.h: a Layout maps the coordinates of an element to its index in memory. Shapes, strides and
 * coordinates are tuples, whose elements are numbers, Std::Int constants or further tuples. */
#ifndef AICPU_ASCEND_C_MEMORY_LAYOUT_H
#define AICPU_ASCEND_C_MEMORY_LAYOUT_H

#include "../std/tuple.h"

namespace aicpu_ascendc::layout
{

using AscendC::Std::get, AscendC::Std::Int;

/* The number of elements in a tuple, and -1 for anything else. */
template <typename T>
inline constexpr int rank = -1;
template <typename... Types>
inline constexpr int rank<AscendC::Std::tuple<Types...>> = sizeof...(Types);

/* Arithmetic on two constants gives a constant. */
#define __AICORE_LAYOUT_OPERATION(name, op)                                                        \
    template <typename A, typename B>                                                              \
    constexpr auto name(A a, B b)                                                                  \
    {                                                                                              \
        if constexpr (std::is_empty_v<A> && std::is_empty_v<B>)                                    \
            return std::integral_constant<decltype(A::value op B::value), A::value op B::value>(); \
        else                                                                                       \
            return a op b;                                                                         \
    }
__AICORE_LAYOUT_OPERATION(sum, +)
__AICORE_LAYOUT_OPERATION(product, *)
__AICORE_LAYOUT_OPERATION(quotient, /)
__AICORE_LAYOUT_OPERATION(rest, %)

/* How many elements a shape has in its dimensions from `first` on. */
template <int first = 0, typename Sizes>
constexpr auto volume(const Sizes &shape)
{
    if constexpr (rank<Sizes> < 0)
        return shape;
    else if constexpr (first == rank<Sizes>)
        return Int<1>();
    else
        return layout::product(layout::volume(get<first>(shape)), layout::volume<first + 1>(shape));
}

/* What the dimensions from `first` on add to an index. A single number for several dimensions is
 * spread over them, the first one fastest, and the last one takes all that is left. */
template <int first = 0, typename At, typename Sizes, typename Steps>
constexpr auto offset(const At &at, const Sizes &shape, const Steps &stride)
{
    static_assert(rank<Steps> == rank<Sizes> && (rank<At> < 0 || rank<At> == rank<Sizes>),
                  "Crd2Idx: the coordinate, the shape and the stride have different dimensions");
    if constexpr (rank<Sizes> < 0) {
        return layout::product(at, stride);
    } else if constexpr (first == rank<Sizes>) {
        return Int<0>();
    } else if constexpr (rank<At> >= 0) {
        return layout::sum(layout::offset(get<first>(at), get<first>(shape), get<first>(stride)),
                           layout::offset<first + 1>(at, shape, stride));
    } else if constexpr (first + 1 == rank<Sizes>) {
        return layout::offset(at, get<first>(shape), get<first>(stride));
    } else {
        const auto size = layout::volume(get<first>(shape));
        return layout::sum(
            layout::offset(layout::rest(at, size), get<first>(shape), get<first>(stride)),
            layout::offset<first + 1>(layout::quotient(at, size), shape, stride));
    }
}

} // namespace aicpu_ascendc::layout

namespace AscendC
{

#define __AICORE_LAYOUT_TUPLE(name)                                                                \
    template <typename... Types>                                                                   \
    using name = Std::tuple<Types...>;                                                             \
    template <typename... Types>                                                                   \
    constexpr name<Types...> Make##name(const Types &...values)                                    \
    {                                                                                              \
        return { values... };                                                                      \
    }
__AICORE_LAYOUT_TUPLE(Shape)
__AICORE_LAYOUT_TUPLE(Stride)
__AICORE_LAYOUT_TUPLE(Coord)

template <typename ShapeType, typename StrideType>
struct Layout {
    ShapeType __shape;
    StrideType __stride;

    constexpr Layout(const ShapeType &shape = {}, const StrideType &stride = {})
        : __shape(shape), __stride(stride)
    {
    }

    constexpr Layout &layout() { return *this; }
    constexpr const Layout &layout() const { return *this; }
    constexpr ShapeType &GetShape() { return __shape; }
    constexpr const ShapeType &GetShape() const { return __shape; }
    constexpr StrideType &GetStride() { return __stride; }
    constexpr const StrideType &GetStride() const { return __stride; }

    template <typename CoordType>
    constexpr auto operator()(const CoordType &coord) const
    {
        return aicpu_ascendc::layout::offset(coord, __shape, __stride);
    }
};

template <typename ShapeType, typename StrideType>
constexpr Layout<ShapeType, StrideType> MakeLayout(const ShapeType &shape, const StrideType &stride)
{
    return { shape, stride };
}

template <typename T>
struct is_layout : std::false_type {
};

template <typename T>
struct is_layout<const T> : is_layout<T> {
};

template <typename ShapeType, typename StrideType>
struct is_layout<Layout<ShapeType, StrideType>> : std::true_type {
};

template <typename CoordType, typename ShapeType, typename StrideType>
constexpr auto Crd2Idx(const CoordType &coord, const ShapeType &shape, const StrideType &stride)
{
    return aicpu_ascendc::layout::offset(coord, shape, stride);
}

template <typename CoordType, typename ShapeType, typename StrideType>
constexpr auto Crd2Idx(const CoordType &coord, const Layout<ShapeType, StrideType> &layout)
{
    return layout(coord);
}

} // namespace AscendC

#endif
