/* norms.h: what the files of the norms share. */
#ifndef AICPU_AICORE_LIB_NORM_NORMS_H
#define AICPU_AICORE_LIB_NORM_NORMS_H

#include <aicpu/aicore/lib/norm_abi.h>
#include <math.h>

#include "aicore/lib/norm/rows.h"

/* Checks a shape that comes from a tiling, and then is as rows_begin(). */
static inline void norm_begin(struct rows *rows, struct aicore *core,
                              struct aicore_norm_shape shape)
{
    AICORE_REQUIRE(shape.columns, "its rows have no elements; have the host fill in the tiling");
    AICORE_REQUIRE(shape.used <= shape.columns,
                   "its rows have %" PRIu32 " elements, but only %" PRIu32 " with their padding",
                   shape.used, shape.columns);
    rows_begin(rows, core,
               (struct row_shape){ shape.rows, shape.columns,
                                   shape.used ? shape.used : shape.columns, false });
}

/* Starts the moments of elements of which this is one. */
static inline struct moments moments_around(float element)
{
    return (struct moments){ .pivot = isfinite(element) ? element : 0 };
}

static inline double moments_mean(const struct moments *moments, size_t count)
{
    return moments->pivot + moments->sum / (double)count;
}

static inline double moments_variance(const struct moments *moments, size_t count)
{
    return (moments->squares - moments->sum * moments->sum / (double)count) / (double)count;
}

static inline double reciprocal_deviation(double variance, float epsilon)
{
    return 1 / sqrt(variance + epsilon);
}

/* aicpu_abi_core_norm() passes these two kinds on. */
void group_norm(struct rows *rows, const struct aicore_norm_call *call);
void batch_norm(struct rows *rows, const struct aicore_norm_call *call);

#endif
