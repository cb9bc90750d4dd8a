/* reduce.h: sums, maximums and minimums of plain arrays. Every CPU gives the same results.
 *
 * A sum is rounded to the element's type after each addition. An extreme, which is a maximum or a
 * minimum, is the first NaN if there is one, and otherwise the first of the equal candidates.
 */
#ifndef AICPU_AICORE_SIMD_REDUCE_H
#define AICPU_AICORE_SIMD_REDUCE_H

#include <aicpu/aicore/reduce_abi.h>

#include "aicore/numeric/dtype.h"

/* The sum, maximum or minimum of one or more floats. A sum has the order of ReduceSum with a count
 * on dav-2201: a tree of pairs in each 64 elements, and then those sums from first to last. */
float reduce_floats(enum aicore_reduction kind, const float *from, size_t count);

/* The place of an array's extreme. The array must have room up to a multiple of 16 floats. */
size_t reduce_find_float(const float *from, float extreme);

struct reduction {
    enum aicore_reduction kind;
    enum aicore_dtype dtype;  /* half, float, or an integer of 16 bits or more */
    enum aicore_dtype result; /* the same, except that a sum of integers may be wider */
    bool saturates;           /* only for half; see CONTROL_KEEPS_INF_NAN */
};

/* The bits of the element that changes no result, repeated to fill a word. */
uint64_t reduce_identity(const struct reduction *how);

/* Reduces each `width` adjacent elements to one, as a tree of pairs. The width is a power of two up
 * to 512, and the elements fill a multiple of 256 bytes. If `indexes` is not NULL, it gets the
 * place of each extreme in its group. `to` may be `from`. */
void reduce_groups(const struct reduction *how, void *to, uint32_t *indexes, const void *from,
                   size_t count, size_t width);

/* Reduces one or more earlier results, from first to last. Returns the place of an extreme. */
size_t reduce_in_order(const struct reduction *how, void *to, const void *from, size_t count);

#endif
