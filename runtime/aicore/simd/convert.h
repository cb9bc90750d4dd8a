/* convert.h: converts whole arrays to float and back, quickly. */
#ifndef AICPU_AICORE_SIMD_CONVERT_H
#define AICPU_AICORE_SIMD_CONVERT_H

#include "aicore/numeric/dtype.h"

/* From any floating type, int8 or int4. Every result is exact. */
void convert_to_float(float *to, const void *from, enum aicore_dtype dtype, size_t count);

/* To any floating type. It rounds to the nearest value, and a tie goes to the even one. */
void convert_from_float(void *to, const float *from, enum aicore_dtype dtype, size_t count);

#endif
