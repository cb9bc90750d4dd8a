#include "aicore/simd/convert.h"

#include <string.h>

#include "aicore/simd/convert_loops.h"

void convert_to_float(float *to, const void *from, enum aicore_dtype dtype, size_t count)
{
    const struct convert_loops *loops = CHOSEN_VARIANT(convert_loops);
    if (dtype == AICORE_DTYPE_HALF) {
        loops->from_half(to, from, count);
    } else if (dtype == AICORE_DTYPE_BFLOAT16) {
        loops->from_bfloat16(to, from, count);
    } else if (dtype == AICORE_DTYPE_INT8) {
        loops->from_int8(to, from, count);
    } else if (dtype == AICORE_DTYPE_INT4) {
        for (size_t i = 0; i < count; i++)
            to[i] = (float)(((((const uint8_t *)from)[i / 2] >> i % 2 * 4 & 0xF) ^ 8) - 8);
    } else {
        memmove(to, from, count * sizeof *to);
    }
}

void convert_from_float(void *to, const float *from, enum aicore_dtype dtype, size_t count)
{
    if (dtype == AICORE_DTYPE_HALF)
        CHOSEN_VARIANT(convert_loops)->to_half(to, from, count);
    else if (dtype == AICORE_DTYPE_BFLOAT16)
        CHOSEN_VARIANT(convert_loops)->to_bfloat16(to, from, count);
    else
        memmove(to, from, count * sizeof *from);
}
