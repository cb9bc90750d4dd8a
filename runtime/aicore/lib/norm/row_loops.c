#include "aicore/lib/norm/row_loops.h"

#include <math.h>

#include "aicore/simd/maths.h"

/* Fewer floats than a vector has. The other lanes get `filler`. */
SIMD_INLINE vfloat load_tail(const float *x, size_t count, float filler)
{
    vfloat values = splat(filler);
    memcpy(&values, x, count * sizeof *x);
    return values;
}

/* A NaN in `y` stays. One in `x` may be lost. */
SIMD_INLINE vfloat simd_greater(vfloat x, vfloat y)
{
#ifdef X86
    return X86(max)(x, y);
#else
    return simd_max(x, y);
#endif
}

static float max_of(const float *x, size_t count)
{
    const size_t whole = count - count % SIMD_LANES;
    vfloat best = whole < count ? load_tail(x + whole, count - whole, x[0]) : splat(-INFINITY);
    /* Keeping NaNs apart makes the chain of dependent instructions shorter than simd_max() does. */
    vint nans = { 0 };
    for (size_t i = 0; i < whole; i += SIMD_LANES) {
        const vfloat values = load_float(x + i);
        nans |= (vint)simd_abs(values) > (vint)splat(INFINITY);
        best = simd_greater(values, best);
    }
    best = (vfloat)((vint)best | nans);
    float max = best[0];
    for (int i = 1; i < SIMD_LANES; i++)
        max = best[i] > max || isnan(best[i]) ? best[i] : max;
    return max;
}

static double sum_of(const float *x, size_t count)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++)
        sum += x[i];
    return sum;
}

static double dot(const float *x, const float *y, size_t count)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++)
        sum += (double)x[i] * y[i];
    return sum;
}

static void add_moments(struct moments *moments, const float *x, size_t count)
{
    const double pivot = moments->pivot;
    double sum = 0, squares = 0;
#pragma omp simd reduction(+ : sum, squares)
    for (size_t i = 0; i < count; i++) {
        sum += x[i] - pivot;
        squares += (x[i] - pivot) * (x[i] - pivot);
    }
    moments->sum += sum;
    moments->squares += squares;
}

static void shifted_exp(float *to, const float *x, size_t count, float shift)
{
    const size_t whole = count - count % SIMD_LANES;
    for (size_t i = 0; i < whole; i += SIMD_LANES)
        store_float(to + i, simd_exp(load_float(x + i) - shift));
    if (whole < count) {
        const vfloat tail = simd_exp(load_tail(x + whole, count - whole, shift) - shift);
        memcpy(to + whole, &tail, (count - whole) * sizeof *to);
    }
}

static void affine(float *to, const float *x, size_t count, float shift, float factor, float offset)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        to[i] = (x[i] - shift) * factor + offset;
}

static void multiply(float *to, const float *x, const float *y, size_t count)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        to[i] = x[i] * y[i];
}

static void add_scaled(float *to, const float *x, const float *y, size_t count, float factor)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        to[i] = x[i] * factor + y[i];
}

static void normalize(float *to, const float *x, size_t count, float shift, float factor,
                      const float *gamma, const float *beta)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        to[i] = (x[i] - shift) * factor * gamma[i] + beta[i];
}

const struct row_loops VARIANT(row_loops) = {
    max_of, sum_of, dot, add_moments, shifted_exp, affine, multiply, add_scaled, normalize,
};
