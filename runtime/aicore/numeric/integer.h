/* integer.h: arithmetic on sizes, counts and hashes. */
#ifndef AICPU_AICORE_NUMERIC_INTEGER_H
#define AICPU_AICORE_NUMERIC_INTEGER_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t divide_up(uint64_t value, uint64_t unit)
{
    return (value + unit - 1) / unit;
}

static inline uint64_t round_up(uint64_t value, uint64_t unit)
{
    return divide_up(value, unit) * unit;
}

static inline size_t min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline uint64_t hash_add(uint64_t hash, uint64_t value)
{
    return (hash ^ hash >> 29 ^ value) * UINT64_C(0x9E3779B97F4A7C15);
}

#endif
