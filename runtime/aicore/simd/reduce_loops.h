/* reduce_loops.h: the inner loops of reduce.c. They all work on floats. */
#ifndef AICPU_AICORE_SIMD_REDUCE_LOOPS_H
#define AICPU_AICORE_SIMD_REDUCE_LOOPS_H

#include <stddef.h>

#include "aicore/simd/variant.h"

/* How two values become one. */
enum fold {
    FOLD_ADD,
    FOLD_MAX,
    FOLD_MIN,
    FOLD_ADD_HALF,          /* rounds the sum to a half */
    FOLD_ADD_SATURATED_HALF /* and makes that finite */
};

/* The lanes of the widest variant. */
#define FOLD_PADDING 16

struct reduce_loops {
    /* Folds each `width` adjacent values to one, as a tree of pairs. The width is a power of two
     * from 2 on. Both arrays must have room up to a multiple of FOLD_PADDING values, and `to` must
     * have it for count / 2. They may be the same array. */
    void (*tree)(enum fold fold, float *to, const float *from, size_t count, size_t width);

    /* A quicker way to the extreme of each of `groups` runs of `width` values, in no fixed order.
     * The width is a multiple of 64. `to` is apart from `from`, and has room for FOLD_PADDING
     * values for each group. Returns false, with no result, if there is a NaN or a result is zero,
     * since only then does the order matter. */
    bool (*extremes)(enum fold fold, float *to, const float *from, size_t groups, size_t width);

    /* Adds values to `sum`, one after the other. */
    float (*add_in_order)(enum fold fold, float sum, const float *from, size_t count);

    /* The place of the first element that equals `value`, or is a NaN. There must be one, and the
     * array must have room up to a multiple of FOLD_PADDING values. */
    size_t (*find)(const float *from, float value);

    /* The place of the first NaN, or else of the first extreme. The count is a positive multiple of
     * 2 * FOLD_PADDING. */
    size_t (*find_extreme)(enum fold fold, const float *from, size_t count);
};

DECLARE_VARIANTS(struct reduce_loops, reduce_loops);

#endif
