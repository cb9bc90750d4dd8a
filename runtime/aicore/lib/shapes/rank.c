/* This is a radix sort, from the lowest byte of a key to the highest. */
#include "aicore/lib/shapes/rank.h"

#include <string.h>

#include "aicore/memory/buffers.h"
#include "aicore/numeric/dtype.h"

/* Unsigned integers that grow in the wanted order. Only as many bits count as a value has. */
static void make_keys(uint64_t *keys, const char *values, enum aicore_dtype dtype, size_t count,
                      enum direction direction)
{
    const struct dtype_info type = dtype_infos[dtype];
    const uint64_t sign = UINT64_C(1) << (type.bits - 1);
    const uint64_t infinity =
        dtype_is_floating(dtype) ? sign - (UINT64_C(1) << (type.precision - 1)) : 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t key = 0;
        memcpy(&key, values + i * type.bits / 8, type.bits / 8);
        const uint64_t magnitude = key & ~sign;
        if (!infinity)
            key ^= type.is_signed ? sign : 0;
        else if (magnitude > infinity)
            key = direction == UPWARDS_AFTER_NAN ? 0 : UINT64_MAX;
        else
            key = key & sign ? sign - magnitude : sign + magnitude;
        keys[i] = direction == DOWNWARDS ? ~key : key;
    }
}

static void order_by_byte(uint32_t *to, const uint32_t *from, const uint64_t *keys, size_t count,
                          size_t shift)
{
    uint32_t starts[UINT8_MAX + 1] = { 0 };
    for (size_t i = 0; i < count; i++)
        starts[(uint8_t)(keys[i] >> shift)]++;
    for (uint32_t byte = 0, total = 0; byte <= UINT8_MAX; byte++) {
        total += starts[byte];
        starts[byte] = total - starts[byte];
    }
    for (size_t i = 0; i < count; i++)
        to[starts[(uint8_t)(keys[from[i]] >> shift)]++] = from[i];
}

uint32_t *rank_values(struct aicore *core, const char *values, enum aicore_dtype dtype,
                      size_t count, enum direction direction)
{
    uint64_t *keys = scratch_array(core, SCRATCH_STAGED, 2 * count);
    uint32_t *places = scratch_array(core, SCRATCH_OFFSETS, 2 * count), *spare = places + count;
    make_keys(keys, values, dtype, count, direction);
    for (uint32_t i = 0; i < count; i++)
        places[i] = i;
    for (size_t shift = 0; shift < dtype_bits(dtype); shift += 8) {
        uint32_t *ordered = spare;
        order_by_byte(ordered, places, keys, count, shift);
        spare = places;
        places = ordered;
    }
    return places;
}
