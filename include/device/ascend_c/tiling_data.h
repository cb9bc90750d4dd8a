/* tiling_data.h: the macros with which a kernel reads the tiling that the host has passed to it. */
#ifndef AICPU_ASCEND_C_TILING_DATA_H
#define AICPU_ASCEND_C_TILING_DATA_H

#include "../kernel_tiling/kernel_tiling.h"
#include "../kernel_tiling/registration.h"
#include "base.h"

/* REGISTER_TILING_DEFAULT declares a variable of this name, which hides this class. So the
 * expression
 * __aicpu_default_tiling() is valid with and without a registration, and its type tells which. */
struct __aicpu_default_tiling {
};

namespace aicpu_tiling
{

template <typename T>
struct registered {
    T *operator()() const;
};

/* A function cannot return an array, but it can return this. */
template <typename T>
struct copy {
    T value;
};

template <typename T>
copy<std::remove_cv_t<T>> read(const volatile void *from)
{
    copy<std::remove_cv_t<T>> result;
    __builtin_memcpy((void *)&result.value, const_cast<const void *>(from), sizeof(T));
    return result;
}

/* The two parameters are what the kernel and the host have registered. The kernel's wins. */
template <typename OfKernel, typename OfHost>
auto read_default(const volatile void *from)
{
    using T =
        std::remove_pointer_t<std::conditional_t<std::is_pointer_v<OfKernel>, OfKernel, OfHost>>;
    static_assert(
        !std::is_void_v<T>,
        "GET_TILING_DATA does not know the tiling's type: put REGISTER_TILING_DEFAULT before "
        "it, or include the header that has REGISTER_TILING_DATA_CLASS");
    if constexpr (!std::is_void_v<T>)
        return aicpu_tiling::read<T>(from).value;
}

/* The COPY_TILING macros take a member, or a pointer to one. */
template <typename T>
const volatile void *address_of(const T &source)
{
    if constexpr (std::is_pointer_v<T>)
        return source;
    else
        return __builtin_addressof(source);
}

} // namespace aicpu_tiling

#define __tiling_data_ptr__

#define REGISTER_TILING_DEFAULT(...)                                                               \
    [[maybe_unused]] constexpr ::aicpu_tiling::registered<__VA_ARGS__> __aicpu_default_tiling = {}

/* These two only tell the vendor's framework how much memory a tiling needs. In a direct launch,
 * the host allocates that memory itself. */
#define REGISTER_TILING_FOR_TILINGKEY(expression, ...)                                             \
    static_assert(sizeof(__VA_ARGS__) != 0, expression)
#define REGISTER_NONE_TILING static_assert(true)

#define GET_TILING_DATA(name, from)                                                                \
    [[maybe_unused]] auto name =                                                                   \
        ::aicpu_tiling::read_default<decltype(__aicpu_default_tiling()),                           \
                                     decltype(__aicpu_registered_tiling(                           \
                                         ::optiling::__aicpu_lookup<true>()))>(from)

#define GET_TILING_DATA_WITH_STRUCT(type, name, from)                                              \
    [[maybe_unused]] auto name = ::aicpu_tiling::read<type>(from).value

#define GET_TILING_DATA_MEMBER(type, member, name, from)                                           \
    auto __aicpu_copy_of_##name =                                                                  \
        ::aicpu_tiling::read<decltype(((type *)0)->member)>(&((const type *)(from))->member);      \
    [[maybe_unused]] auto &name = __aicpu_copy_of_##name.value

#define GET_TILING_DATA_PTR_WITH_STRUCT(type, name, from)                                          \
    [[maybe_unused]] type *name = (type *)(from)

#define COPY_TILING_WITH_STRUCT(type, from, name)                                                  \
    auto __aicpu_copy_of_##name = ::aicpu_tiling::read<type>(::aicpu_tiling::address_of(from));    \
    [[maybe_unused]] auto *name = &__aicpu_copy_of_##name.value

#define COPY_TILING_WITH_ARRAY(type, count, from, name)                                            \
    COPY_TILING_WITH_STRUCT(type[count], from, name)

#endif
