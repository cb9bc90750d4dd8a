/* tensor_trait.h: TensorTrait, which stands for the element type of a tensor, and may add a
 * position and a layout. */
#ifndef AICPU_ASCEND_C_MEMORY_TENSOR_TRAIT_H
#define AICPU_ASCEND_C_MEMORY_TENSOR_TRAIT_H

#include "../tensor.h"
#include "layout.h"

namespace aicpu_ascendc
{

using no_layout = AscendC::Layout<AscendC::Shape<>, AscendC::Stride<>>;

template <typename T, typename LayoutType>
struct trait_storage {
    LayoutType __layout;

    constexpr trait_storage(const LayoutType &layout = {}) : __layout(layout) {}
};

/* The calls on tensors accept a TensorTrait that has no layout. Such a one has the size of an
 * element and can hold one, so a call's template works for it as it does for the element's type. */
template <typename T>
struct trait_storage<T, no_layout> {
    static inline no_layout __layout;
    T __element;

    constexpr trait_storage(const no_layout & = {}) : __element() {}

    template <typename Number, typename = decltype(T(std::declval<Number>()))>
    constexpr trait_storage(Number value) : __element(T(value))
    {
    }

    constexpr operator T() const { return __element; }
};

} // namespace aicpu_ascendc

namespace AscendC
{

template <typename T, TPosition position = TPosition::GM,
          typename LayoutType = aicpu_ascendc::no_layout>
struct TensorTrait : aicpu_ascendc::trait_storage<T, LayoutType> {
    using LiteType = T;
    using LiteLayoutType = LayoutType;
    static constexpr TPosition tPos = position;

    using aicpu_ascendc::trait_storage<T, LayoutType>::trait_storage;

    LayoutType &GetLayout() { return this->__layout; }
    const LayoutType &GetLayout() const { return this->__layout; }
    void SetLayout(const LayoutType &layout) { this->__layout = layout; }
    auto GetShape() const { return GetLayout().GetShape(); }
    auto GetStride() const { return GetLayout().GetStride(); }

    static constexpr uint32_t __count()
    {
        using Volume = decltype(aicpu_ascendc::layout::volume(LayoutType().GetShape()));
        static_assert(
            std::is_empty_v<Volume> && !std::is_same_v<LayoutType, aicpu_ascendc::no_layout>,
            "a tensor that is made from a TensorTrait needs a shape of Std::Int constants");
        return Volume();
    }
};

template <typename T, TPosition position, typename LayoutType>
constexpr TensorTrait<T, position, LayoutType> MakeTensorTrait(const LayoutType &layout)
{
    return { layout };
}

template <typename T>
struct is_tensorTrait : std::false_type {
};

template <typename T>
struct is_tensorTrait<const T> : is_tensorTrait<T> {
};

template <typename T, TPosition position, typename LayoutType>
struct is_tensorTrait<TensorTrait<T, position, LayoutType>> : std::true_type {
};

} // namespace AscendC

namespace aicpu_ascendc
{

template <typename T, AscendC::TPosition position, typename LayoutType>
struct primitive<AscendC::TensorTrait<T, position, LayoutType>> {
    using type = T;
};

template <typename T, AscendC::TPosition position, typename LayoutType>
struct primitive<const AscendC::TensorTrait<T, position, LayoutType>> {
    using type = T;
};

template <typename T, AscendC::TPosition position>
struct seen_as<AscendC::TensorTrait<T, position, no_layout>> {
    using type = T;
};

} // namespace aicpu_ascendc

#endif
