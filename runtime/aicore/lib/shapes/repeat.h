/* repeat.h: fills memory with copies of a pattern. */
#ifndef AICPU_AICORE_LIB_SHAPES_REPEAT_H
#define AICPU_AICORE_LIB_SHAPES_REPEAT_H

#include <string.h>

#include "aicore/numeric/integer.h"

#define REPEAT_AS(type)                                                                            \
    do {                                                                                           \
        type element;                                                                              \
        memcpy(&element, pattern, sizeof element);                                                 \
        _Pragma("omp simd") for (size_t i = 0; i < count; i++)((type *)to)[i] = element;           \
    } while (0)

/* Stores `count` copies, which is at least one, of `size` bytes each. */
static inline void repeat_pattern(char *to, const void *pattern, size_t size, size_t count)
{
    if (size == sizeof(uint32_t)) {
        REPEAT_AS(uint32_t);
    } else if (size == sizeof(uint16_t)) {
        REPEAT_AS(uint16_t);
    } else {
        memmove(to, pattern, size);
        for (size_t done = size; done < size * count; done *= 2)
            memcpy(to + done, to, min_size(done, size * count - done));
    }
}

#endif
