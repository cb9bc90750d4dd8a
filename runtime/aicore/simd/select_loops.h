/* select_loops.h: the inner loops that compare lanes to get bits, and that choose lanes by bits.
 * Lane 0 has the lowest bit of the first byte. */
#ifndef AICPU_AICORE_SIMD_SELECT_LOOPS_H
#define AICPU_AICORE_SIMD_SELECT_LOOPS_H

#include <aicpu/aicore/select_abi.h>

#include "aicore/numeric/dtype.h"
#include "aicore/simd/variant.h"

/* The second source of a loop. */
struct second_source {
    const void *array; /* NULL for a scalar */
    uint64_t scalar;   /* the bits of one element */
};

struct select_loops {
    /* The count is a multiple of 32. A NaN makes every comparison false, even NE. `to` may be where
     * a source starts. */
    void (*compare)(enum aicore_comparison mode, enum aicore_dtype dtype, uint8_t *to,
                    const void *a, struct second_source b, size_t count);

    /* Takes an element of `size` bytes from `a` where the bit is 1. `bits` must have room up to a
     * multiple of 4 bytes. `to` is equal to a source, or apart from it. */
    void (*select)(size_t size, void *to, const uint8_t *bits, const void *a,
                   struct second_source b, size_t count);
};

DECLARE_VARIANTS(struct select_loops, select_loops);

#endif
