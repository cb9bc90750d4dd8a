/* dtype.h: the data types that a tensor's elements can have, and their sizes. */
#ifndef AICPU_AICORE_NUMERIC_DTYPE_H
#define AICPU_AICORE_NUMERIC_DTYPE_H

#include <aicpu/aicore/core_abi.h>
#include <stddef.h>

struct dtype_info {
    const char *name; /* as DumpTensor and error messages print it */
    uint8_t bits;
    bool is_signed;
    /* These two are for floating types only. */
    int precision;    /* the bits of the significand, with the implicit one */
    int min_exponent; /* of the smallest normal number */
};

extern const struct dtype_info dtype_infos[];

static inline const char *dtype_name(enum aicore_dtype dtype)
{
    return dtype_infos[dtype].name;
}

static inline size_t dtype_bits(enum aicore_dtype dtype)
{
    return dtype_infos[dtype].bits;
}

/* The size of `count` elements. Two int4 share a byte, and the first has its low bits. */
static inline size_t dtype_bytes(enum aicore_dtype dtype, size_t count)
{
    return (count * dtype_bits(dtype) + 7) / 8;
}

static inline bool dtype_is_floating(enum aicore_dtype dtype)
{
    return dtype >= AICORE_DTYPE_HALF;
}

/* Copies the bits of one element from an array to another. */
void element_copy(void *to, size_t to_index, const void *from, size_t from_index,
                  enum aicore_dtype dtype);

#endif
