/* aicpu_printf.h: AscendC::printf, for AI CPU and AI Core kernels. It passes each argument to the
 * runtime together with its type, and the runtime formats the text. This header needs C++11. */
#ifndef AICPU_DEVICE_PRINTF_H
#define AICPU_DEVICE_PRINTF_H

#include <aicpu/abi.h>
#include <stddef.h>
#include <stdint.h>

/* Users may include this header inside an extern "C" block. */
extern "C++" {

#include <type_traits>

namespace aicpu_printf
{

template <bool condition>
using value_if = typename std::enable_if<condition, aicpu_abi_value>::type;

template <typename T>
value_if<std::is_integral<T>::value> describe(T integer)
{
    static_assert(sizeof(T) <= 8, "AscendC::printf takes integers of up to 64 bits");
    return { std::is_signed<T>::value ? AICPU_ABI_SIGNED : AICPU_ABI_UNSIGNED, sizeof(T),
             static_cast<unsigned long long>(integer), 0 };
}

template <typename T>
value_if<std::is_enum<T>::value> describe(T constant)
{
    return describe(static_cast<typename std::underlying_type<T>::type>(constant));
}

template <typename T>
value_if<std::is_pointer<T>::value> describe(T pointer)
{
    using target = typename std::remove_cv<typename std::remove_pointer<T>::type>::type;
    const bool is_text = std::is_void<target>::value || std::is_same<target, char>::value ||
                         std::is_same<target, signed char>::value ||
                         std::is_same<target, unsigned char>::value;
    return { is_text ? AICPU_ABI_TEXT : AICPU_ABI_POINTER, sizeof(T),
             reinterpret_cast<uintptr_t>(pointer), 0 };
}

inline aicpu_abi_value describe(decltype(nullptr))
{
    return { AICPU_ABI_TEXT, sizeof(void *), 0, 0 };
}

/* This takes all other types, because std::is_floating_point is false for half and bfloat16_t. */
template <typename T>
value_if<!std::is_integral<T>::value && !std::is_enum<T>::value && !std::is_pointer<T>::value>
describe(T real)
{
    static_assert(std::is_constructible<long double, T>::value,
                  "AscendC::printf takes numbers, pointers and C strings; for a std::string, pass "
                  "its c_str()");
    return { AICPU_ABI_REAL, sizeof(T), 0, static_cast<long double>(real) };
}

} // namespace aicpu_printf

namespace AscendC
{

/* Like C's printf, but an integer is printed at the size of its own type. So a plain %d also
 * prints 64 bits. */
template <typename... Args>
void printf(const char *format, Args... args)
{
    const aicpu_abi_value values[sizeof...(Args) + 1] = { aicpu_printf::describe(args)... };
    aicpu_abi_printf(format, values, sizeof...(Args));
}

} // namespace AscendC

} // extern "C++"

#endif
