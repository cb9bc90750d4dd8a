/* dtype.h: the element types that C++ lacks (half, bfloat16_t and int4b_t), and helpers that
 * describe any element type to the library. */
#ifndef AICPU_ASCEND_C_DTYPE_H
#define AICPU_ASCEND_C_DTYPE_H

#include "base.h"

namespace aicpu_ascendc
{

/* Sixteen bits, laid out as IEEE 754 does it. Conversions are here so that they are constexpr. */
template <int FRACTION>
struct short_float {
    static constexpr int bias = (1 << (14 - FRACTION)) - 1;
    static constexpr uint16_t infinity = (2 * bias + 1) << FRACTION;

    uint16_t bits;

    short_float() = default;

    template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
    constexpr short_float(T value) : bits(narrow(__builtin_bit_cast(uint64_t, double(value))))
    {
    }

    template <int OTHER>
    explicit constexpr short_float(short_float<OTHER> other) : short_float(float(other))
    {
    }

    constexpr operator float() const
    {
        const uint32_t magnitude = uint32_t(bits & 0x7FFF) << (23 - FRACTION);
        const float scale = __builtin_bit_cast(float, uint32_t(254 - bias) << 23);
        const float value = (bits & infinity) == infinity
                                ? __builtin_bit_cast(float, magnitude | 0x7F800000)
                                : __builtin_bit_cast(float, magnitude) * scale;
        return bits >> 15 ? -value : value;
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

    /* To the nearest, ties to even. */
    static constexpr uint16_t narrow(uint64_t wide)
    {
        const uint16_t sign = wide >> 48 & 0x8000;
        const int exponent = int(wide >> 52 & 0x7FF) - 1023 + bias;
        if (wide << 1 > UINT64_C(0x7FF) << 53)
            return sign | infinity | 1 << (FRACTION - 1);
        if (exponent > 2 * bias || exponent < -FRACTION)
            return exponent > 0 ? sign | infinity : sign;
        const int shift = 52 - FRACTION + (exponent < 1 ? 1 - exponent : 0);
        const uint64_t whole = wide << 12 >> 12 | UINT64_C(1) << 52;
        const uint64_t rounded =
            (whole + (UINT64_C(1) << (shift - 1)) - 1 + (whole >> shift & 1)) >> shift;
        return sign | (((exponent < 1 ? 0 : exponent - 1) << FRACTION) + rounded);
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

template <typename T, typename... Allowed>
constexpr bool is_among = (std::is_same_v<std::remove_cv_t<T>, Allowed> || ...);

/* A parameter of this type takes no part in deducing T, like std::type_identity_t in C++20. */
template <typename T>
using exactly = typename std::enable_if<true, T>::type;

template <typename T>
constexpr aicore_dtype dtype_of()
{
    if constexpr (std::is_integral_v<T>)
        return aicore_dtype(AICORE_DTYPE_INT8 + 2 * __builtin_ctz(sizeof(T)) +
                            std::is_unsigned_v<T>);
    return is_among<T, int4b_t>      ? AICORE_DTYPE_INT4
           : is_among<T, half>       ? AICORE_DTYPE_HALF
           : is_among<T, bfloat16_t> ? AICORE_DTYPE_BFLOAT16
           : is_among<T, float>      ? AICORE_DTYPE_FLOAT
                                     : AICORE_DTYPE_OTHER;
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
