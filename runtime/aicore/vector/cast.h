/* cast.h: what Cast shares with the calls that end in a conversion. */
#ifndef AICPU_AICORE_VECTOR_CAST_H
#define AICPU_AICORE_VECTOR_CAST_H

#include "aicore/simd/convert.h"
#include "aicore/state/aicore.h"

/* How many lanes go through an array on the stack at a time. */
#define CAST_CHUNK 512

struct cast {
    enum aicore_dtype to, from;
    enum aicore_rounding rounding;
    uint64_t control; /* the control register, which says what an overflow gives */
    float scale;      /* from int32 to half; the two functions below do not apply it */
};

void cast_values(const struct cast *cast, void *to, const void *from, size_t count);

/* The same for floats, whatever `cast->from` is. */
void cast_floats(const struct cast *cast, void *to, const float *from, size_t count);

/* The scale of a conversion from int32 to half. If there is none, it warns and returns 1. */
float cast_half_scale(const struct aicore *core);

#endif
