/* row_loops.h: the inner loops of the softmax family and the norms, each over one row of floats.
 *
 * A result may be in the very place of a source. Sums are kept as doubles, so that the length of a
 * row costs no precision.
 */
#ifndef AICPU_AICORE_LIB_NORM_ROW_LOOPS_H
#define AICPU_AICORE_LIB_NORM_ROW_LOOPS_H

#include <stddef.h>

#include "aicore/simd/variant.h"

/* The sums of x - pivot and of its square give a mean and a variance in one pass. With one of the
 * elements as the pivot, a mean that is far from 0 costs the variance no precision. */
struct moments {
    double pivot, sum, squares;
};

struct row_loops {
    /* It is NaN if any element is. */
    float (*max)(const float *x, size_t count);
    double (*sum)(const float *x, size_t count);
    double (*dot)(const float *x, const float *y, size_t count);
    void (*add_moments)(struct moments *moments, const float *x, size_t count);

    /* e to the power of x - shift. */
    void (*exp)(float *to, const float *x, size_t count, float shift);
    /* (x - shift) * factor + offset. */
    void (*affine)(float *to, const float *x, size_t count, float shift, float factor,
                   float offset);
    /* x * y. */
    void (*multiply)(float *to, const float *x, const float *y, size_t count);
    /* x * factor + y. */
    void (*add_scaled)(float *to, const float *x, const float *y, size_t count, float factor);
    /* (x - shift) * factor * gamma + beta. */
    void (*normalize)(float *to, const float *x, size_t count, float shift, float factor,
                      const float *gamma, const float *beta);
};

DECLARE_VARIANTS(struct row_loops, row_loops);

#endif
