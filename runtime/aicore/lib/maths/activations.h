/* activations.h: the sigmoid of a vfloat, and the activations that are made from it.
 *
 * These have an exponential of their own, for two reasons. An exponential multiplies the relative
 * error of its argument by up to 100, so the argument needs more bits than one float has. And a
 * call to SLEEF for each vector takes longer than all of this.
 */
#ifndef AICPU_AICORE_LIB_MATHS_ACTIVATIONS_H
#define AICPU_AICORE_LIB_MATHS_ACTIVATIONS_H

#include "aicore/simd/maths.h"

#define LN_2 0.69314718055994530942

/* a * b + c, where the product is not rounded. */
SIMD_INLINE vfloat fused(vfloat a, vfloat b, vfloat c)
{
#if defined SIMD_AVX512 || defined SIMD_AVX2
    return X86(fmadd)(a, b, c);
#elif defined __aarch64__
    return vfmaq_f32(c, a, b);
#else
    typedef double vdouble __attribute__((vector_size(8 * SIMD_LANES)));
    return __builtin_convertvector(__builtin_convertvector(a, vdouble) *
                                           __builtin_convertvector(b, vdouble) +
                                       __builtin_convertvector(c, vdouble),
                                   vfloat);
#endif
}

/* A number as the sum of two floats, of which the second is much the smaller. */
struct two_floats {
    vfloat high, low;
};

SIMD_INLINE struct two_floats split(double value)
{
    return (struct two_floats){ splat((float)value), splat((float)(value - (float)value)) };
}

/* 2 to the power of x, for x from -0.5 to 0.5, by Taylor's series. The higher terms are summed in
 * pairs, because the loops wait on their longest chain of operations. */
SIMD_INLINE vfloat exp2_of_fraction(vfloat x)
{
    const vfloat square = x * x;
    vfloat sum = fused(x, splat(1.52527338e-5F), splat(1.54035304e-4F));
    sum = fused(sum, square, fused(x, splat(1.33335581e-3F), splat(9.61812911e-3F)));
    sum = fused(sum, square, fused(x, splat(5.55041087e-2F), splat(2.40226507e-1F)));
    return 1 + fused(sum, square, x * (float)LN_2);
}

/* 2 to the power of x * y, where that product is not positive. */
SIMD_INLINE vfloat exp2_of_product(vfloat x, struct two_floats y)
{
    /* Adding this rounds a small number, and leaves it as an integer in the sum's low bits. */
    const float shift = 0x1.8p23F;
    const vfloat shifted = fused(x, y.high, splat(shift));
    const vfloat fraction = fused(x, y.low, fused(x, y.high, shift - shifted));
    /* The factor is 2^64 too large, so that it is a normal number even if the result is not. */
    const vfloat factor = (vfloat)(((vuint)shifted + 127 + 64) << 23);
    return choose(x * y.high < -160, splat(0), exp2_of_fraction(fraction) * factor * 0x1p-64F);
}

/* 1 / (1 + 2^(-x * y)), where y is not negative. The power that it takes cannot overflow. */
SIMD_INLINE vfloat sigmoid_in_base_2(vfloat x, struct two_floats y)
{
    const vfloat power = exp2_of_product(-simd_abs(x), y);
    return choose(x < 0, power, splat(1)) / (1 + power);
}

SIMD_INLINE vfloat sigmoid(vfloat x)
{
    return sigmoid_in_base_2(x, split(1 / LN_2));
}

SIMD_INLINE vfloat swish(vfloat x, double beta)
{
    return x * sigmoid_in_base_2(beta < 0 ? -x : x, split(__builtin_fabs(beta) / LN_2));
}

/* The usual approximation by tanh, which is x * sigmoid(sqrt(8 / pi) * x * (1 + 0.044715 * x^2)).
 */
SIMD_INLINE vfloat gelu(vfloat x)
{
    const double linear = 1.5957691216057308 / LN_2;
    const struct two_floats cubic = split(linear * 0.044715);
    /* This has so few bits that subtracting the sum from it is exact. */
    const vfloat short_linear = splat((float)(int)(linear * 0x1p16) * 0x1p-16F);
    const vfloat square = x * x, sum = fused(cubic.high, square, short_linear);
    vfloat rest = fused(cubic.low, square, splat((float)(linear - short_linear[0])));
    rest = fused(cubic.high, fused(x, x, -square), rest);
    rest += fused(cubic.high, square, short_linear - sum);
    return x * sigmoid_in_base_2(x, (struct two_floats){ sum, rest });
}

/* Here two parabolas stand in for the normal distribution, and beyond their tops it is 0 or 1. */
SIMD_INLINE vfloat parabolic_gelu(vfloat x)
{
    const struct two_floats top = split(1.769 / 0.7071);
    const vfloat distance = top.high - simd_abs(x) + top.low;
    const vfloat tail =
        choose(distance > 0, (float)(0.1444 * 0.7071 * 0.7071) * distance * distance, splat(0));
    return x * choose(x < 0, tail, 1 - tail);
}

#endif
