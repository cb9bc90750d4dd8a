/* dtype.h: the element types that C++ lacks (half, bfloat16_t and int4b_t), and helpers that
 * describe any element type to the library. */
#ifndef AICPU_ASCEND_C_DTYPE_H
#define AICPU_ASCEND_C_DTYPE_H

#include "base.h"

#include <aicpu/float16.h>

namespace aicpu_ascendc
{

/* Converts a double to a float that rounds to the same half and the same bfloat16. A plain
 * conversion would round twice, and could turn a value near a tie into a tie. This one keeps 13
 * significant bits, and sets the last of them if any later bit is set ("round to odd"). */
constexpr float shorten(double value)
{
    constexpr uint64_t last_kept = UINT64_C(1) << 40, sign = UINT64_C(1) << 63;
    const uint64_t bits = __builtin_bit_cast(uint64_t, value);
    const uint64_t magnitude = bits & ~sign;
    const uint64_t kept = bits % last_kept ? (bits & -last_kept) | last_kept : bits;
    if (magnitude < __builtin_bit_cast(uint64_t, 0x1p128))
        return float(__builtin_bit_cast(double, kept));
    const uint32_t quiet = magnitude > UINT64_C(0x7FF) << 52 ? 1 << 22 : 0; /* for a NaN */
    return __builtin_bit_cast(float, uint32_t((bits & sign) >> 32) | AICPU_FLOAT_INFINITY | quiet);
}

/* half or bfloat16_t, by the number of bits in its fraction. Arithmetic is done in float. */
template <int FRACTION>
struct short_float {
    static constexpr int bias = (1 << (14 - FRACTION)) - 1;
    static constexpr uint16_t infinity = (2 * bias + 1) << FRACTION;

    uint16_t bits;

    short_float() = default;

    template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
    constexpr short_float(T value) : bits(narrow(aicpu_ascendc::shorten(double(value))))
    {
    }

    template <int OTHER>
    explicit constexpr short_float(short_float<OTHER> other) : short_float(float(other))
    {
    }

    constexpr operator float() const
    {
        return FRACTION == 10 ? aicpu_half_to_float(bits) : aicpu_bfloat16_to_float(bits);
    }

    constexpr short_float operator-() const { return -float(*this); }
    constexpr short_float &operator+=(float other) { return *this = float(*this) + other; }
    constexpr short_float &operator-=(float other) { return *this = float(*this) - other; }
    constexpr short_float &operator*=(float other) { return *this = float(*this) * other; }
    constexpr short_float &operator/=(float other) { return *this = float(*this) / other; }
    constexpr short_float &operator++() { return *this += 1; }
    constexpr short_float &operator--() { return *this -= 1; }

    constexpr short_float operator++(int)
    {
        const short_float old = *this;
        return ++*this, old;
    }

    constexpr short_float operator--(int)
    {
        const short_float old = *this;
        return --*this, old;
    }

    static constexpr uint16_t narrow(float value)
    {
        return FRACTION == 10 ? aicpu_float_to_half(value) : aicpu_float_to_bfloat16(value);
    }
};

#define __AICORE_OPERATOR(op)                                                                      \
    template <int F>                                                                               \
    constexpr short_float<F> operator op(short_float<F> a, short_float<F> b)                       \
    {                                                                                              \
        return float(a) op float(b);                                                               \
    }
__AICORE_OPERATOR(+)
__AICORE_OPERATOR(-)
__AICORE_OPERATOR(*)
__AICORE_OPERATOR(/)

} // namespace aicpu_ascendc

using half = aicpu_ascendc::short_float<10>;
using bfloat16_t = aicpu_ascendc::short_float<7>;

/* A four-bit integer. One variable takes a byte, but in a tensor two elements share a byte. */
struct int4b_t {
    uint8_t bits;

    int4b_t() = default;
    constexpr int4b_t(int value) : bits(value & 0xF) {}
    constexpr operator int() const { return (bits ^ 8) - 8; }
};

namespace AscendC
{
using ::int4b_t;
}

namespace aicpu_ascendc
{

/* The type that a call sees in a tensor of T. memory/tensor_trait.h adds TensorTrait. */
template <typename T>
struct seen_as {
    using type = T;
};

template <typename T>
using seen_as_t = typename seen_as<std::remove_cv_t<T>>::type;

template <typename T, typename... Allowed>
constexpr bool is_among = (std::is_same_v<seen_as_t<T>, seen_as_t<Allowed>> || ...);

/* A parameter of this type takes no part in deducing T, like std::type_identity_t in C++20. */
template <typename T>
using exactly = typename std::enable_if<true, T>::type;

template <typename T>
constexpr aicore_dtype dtype_of()
{
    if constexpr (std::is_integral_v<seen_as_t<T>>)
        return aicore_dtype(AICORE_DTYPE_INT8 + 2 * __builtin_ctz(sizeof(T)) +
                            std::is_unsigned_v<seen_as_t<T>>);
    return is_among<T, int4b_t>      ? AICORE_DTYPE_INT4
           : is_among<T, half>       ? AICORE_DTYPE_HALF
           : is_among<T, bfloat16_t> ? AICORE_DTYPE_BFLOAT16
           : is_among<T, float>      ? AICORE_DTYPE_FLOAT
                                     : AICORE_DTYPE_OTHER;
}

/* Whether T is in a set of types, such as AICORE_F16 | AICORE_F32. */
template <typename T>
constexpr bool is_in(uint32_t types)
{
    return types >> dtype_of<T>() & 1;
}

template <typename T>
constexpr uint64_t bytes_of(uint64_t count)
{
    return is_among<T, int4b_t> ? count / 2 : count * sizeof(T);
}

template <typename T>
constexpr uint64_t count_in(uint64_t bytes)
{
    return is_among<T, int4b_t> ? bytes * 2 : bytes / sizeof(T);
}

} // namespace aicpu_ascendc

#endif
