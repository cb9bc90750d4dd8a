/* convert_loops.h: the loops behind convert.h. */
#ifndef AICPU_AICORE_SIMD_CONVERT_LOOPS_H
#define AICPU_AICORE_SIMD_CONVERT_LOOPS_H

#include <stddef.h>

#include "aicore/simd/variant.h"

typedef void convert_loop(void *to, const void *from, size_t count);

struct convert_loops {
    convert_loop *from_half, *from_bfloat16, *from_int8;
    convert_loop *to_half, *to_bfloat16;
};

DECLARE_VARIANTS(struct convert_loops, convert_loops);

#endif
