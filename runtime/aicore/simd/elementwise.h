/* elementwise.h: applies an operation of elementwise.def to each element of some arrays. */
#ifndef AICPU_AICORE_SIMD_ELEMENTWISE_H
#define AICPU_AICORE_SIMD_ELEMENTWISE_H

#include <aicpu/aicore/elementwise_abi.h>

#include "aicore/numeric/dtype.h"
#include "aicore/simd/variant.h"

/* Sets to[i] from a[i] and b[i], and touches nothing after `count` elements. The destination may be
 * one of the sources. A source that the operation does not use may be NULL. The operation must have
 * the type on some product. */
void elementwise_apply(enum aicore_operation operation, enum aicore_dtype dtype, void *to,
                       const void *a, const void *b, size_t count);

/* The same, with one element in the place of every b[i]. */
void elementwise_apply_scalar(enum aicore_operation operation, enum aicore_dtype dtype, void *to,
                              const void *a, const void *scalar, size_t count);

/* The general form of those two. */

enum b_shape {
    B_IS_ARRAY,
    B_IS_SCALAR, /* its pitch is 0 */
    B_IS_BLOCK,  /* each row of `b` is 32 bytes, which repeat */
};

/* The rows are computed in order. Each row of `to` is that same row of a source, or lies apart from
 * all of that source. */
struct elementwise_job {
    enum aicore_operation operation;
    enum aicore_dtype to_dtype, from_dtype; /* they differ only with AICORE_MAY_WIDEN */
    enum b_shape b_shape;
    bool saturates; /* for half: an infinity becomes the largest number, and a NaN becomes 0 */
    char *to;
    const char *a, *b;                 /* never NULL */
    size_t count;                      /* of the elements in a row */
    size_t rows;                       /* at least 1 */
    size_t to_pitch, a_pitch, b_pitch; /* in bytes, from one row to the next */
};

struct elementwise_loops {
    /* Returns false, and does nothing, if no product has the operation for these types. */
    bool (*run)(const struct elementwise_job *job);
};

DECLARE_VARIANTS(struct elementwise_loops, elementwise_loops);

static inline bool elementwise_run(const struct elementwise_job *job)
{
    return CHOSEN_VARIANT(elementwise_loops)->run(job);
}

struct operation_info {
    const char *name; /* of its first call */
    unsigned traits;
};

extern __attribute__((visibility("hidden"))) const struct operation_info operation_infos[];

#endif
