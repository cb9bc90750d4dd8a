/* aicpu_operator_log.h: gives the arguments of a log macro their types, and sends the message. */
#ifndef AICPU_OPERATOR_LOG_H
#define AICPU_OPERATOR_LOG_H
#pragma GCC system_header

#include "aicpu_operator_base.h"

namespace aicpu
{
namespace op_detail
{

template <bool condition>
using ValueIf = typename std::enable_if<condition, aicpu_op_value>::type;

template <class T>
ValueIf<std::is_integral<T>::value> Describe(T integer)
{
    return { std::is_signed<T>::value ? AICPU_OP_SIGNED : AICPU_OP_UNSIGNED, sizeof(T),
             static_cast<unsigned long long>(integer), 0 };
}

template <class T>
ValueIf<std::is_enum<T>::value> Describe(T constant)
{
    return Describe(static_cast<typename std::underlying_type<T>::type>(constant));
}

template <class T>
aicpu_op_value Describe(T *pointer)
{
    const bool is_text = std::is_same<typename std::remove_cv<T>::type, char>::value;
    return { is_text ? AICPU_OP_TEXT : AICPU_OP_POINTER, sizeof pointer,
             reinterpret_cast<uintptr_t>(pointer), 0 };
}

inline aicpu_op_value Describe(const std::string &text)
{
    return Describe(text.c_str());
}

template <class T>
using IsOther =
    std::integral_constant<bool, !std::is_integral<T>::value && !std::is_enum<T>::value &&
                                     !std::is_pointer<T>::value && !std::is_array<T>::value>;

/* This takes half-precision classes too. */
template <class T>
ValueIf<IsOther<T>::value && std::is_constructible<double, const T &>::value>
Describe(const T &real)
{
    return { AICPU_OP_REAL, sizeof(double), 0, static_cast<double>(real) };
}

/* g++ passes anything to a printf, so operators do. */
template <class T>
ValueIf<IsOther<T>::value && !std::is_constructible<double, const T &>::value> Describe(const T &)
{
    return Describe("(an object)");
}

/* `code` is a log level, or whatever else `send` takes. */
template <class Code>
struct Message {
    void (*send)(Code, const aicpu_op_message *);
    Code code;
    const char *file;
    unsigned line;

    /* It takes values, as printf does. A reference to a `static const` member would not link unless
     * the class also defines that member. */
    template <class... Args>
    void operator()(const char *format = "a check has failed", Args... args) const
    {
        const aicpu_op_value values[sizeof...(Args) + 1] = { Describe(args)... };
        const aicpu_op_message message = { file, line, format, values, sizeof...(Args) };
        send(code, &message);
    }
};

} // namespace op_detail
} // namespace aicpu

/* The arguments are evaluated only if the level is printed. */
#define AICPU_OP_LOG(level, ...)                                                                   \
    (aicpu_abi_op_logs(level)                                                                      \
         ? ::aicpu::op_detail::Message<aicpu_op_level>{ aicpu_abi_op_log, level, __FILE__,         \
                                                        __LINE__ }(__VA_ARGS__)                    \
         : (void)0)

#endif
