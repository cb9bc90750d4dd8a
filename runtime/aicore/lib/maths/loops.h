/* loops.h: a loop over floats for each row of maths.def. */
#ifndef AICPU_AICORE_LIB_MATHS_LOOPS_H
#define AICPU_AICORE_LIB_MATHS_LOOPS_H

#include <aicpu/aicore/lib/maths_abi.h>
#include <stddef.h>

#include "aicore/simd/variant.h"

/* The floats in the widest vector of any variant. */
#define MATHS_STEP 16

/* `count` is a multiple of MATHS_STEP. No pointer is NULL, and `to` may be one of the sources. */
typedef void maths_loop(float *to, const float *from_a, const float *from_b, float scalar,
                        size_t count);

struct maths_loops {
    maths_loop *of[AICORE_MATHS_FUNCTIONS];
};

DECLARE_VARIANTS(struct maths_loops, maths_loops);

#endif
