/* order_loops.h: the loops that compare 32-bit integers, for gathers and sorts. See variant.h. */
#ifndef AICPU_AICORE_SIMD_ORDER_LOOPS_H
#define AICPU_AICORE_SIMD_ORDER_LOOPS_H

#include <stddef.h>

#include "aicore/simd/variant.h"

#define RANKED_KEYS 32

struct value_range {
    uint32_t least, most;
};

struct order_loops {
    /* For at least one value. */
    struct value_range (*find_range)(const uint32_t *values, size_t count);

    /* Gives each of RANKED_KEYS keys its place in a stable sort, the highest first. No key may be
     * INT32_MAX. */
    void (*rank)(int32_t *places, const int32_t *keys);
};

DECLARE_VARIANTS(struct order_loops, order_loops);

#endif
