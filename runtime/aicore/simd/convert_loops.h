/* convert_loops.h: the loops behind convert.h. A pair of types that has no loop here is NULL. */
#ifndef AICPU_AICORE_SIMD_CONVERT_LOOPS_H
#define AICPU_AICORE_SIMD_CONVERT_LOOPS_H

#include <aicpu/aicore/cast_abi.h>
#include <stddef.h>

#include "aicore/simd/variant.h"

/* A loop's count is a multiple of this, so no loop needs code for a partial vector. */
#define CONVERT_STEP 16

typedef void convert_loop(void *to, const void *from, size_t count);

struct convert_loops {
    convert_loop *to_float[AICORE_DTYPE_FLOAT + 1][AICORE_ROUND_ODD + 1];
    convert_loop *from_float[AICORE_DTYPE_FLOAT + 1][AICORE_ROUND_ODD + 1];
    convert_loop *to_whole[AICORE_ROUND_ODD + 1];
    convert_loop *int32_to_int64, *int64_to_int32;
};

DECLARE_VARIANTS(struct convert_loops, convert_loops);

#endif
