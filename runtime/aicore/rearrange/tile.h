/* tile.h: transposes a matrix of 16 short rows, as one instruction of the device does. */
#ifndef AICPU_AICORE_REARRANGE_TILE_H
#define AICPU_AICORE_REARRANGE_TILE_H

#include <stddef.h>
#include <stdint.h>

#define TILE_ROWS 16

/* A row has 16 elements of 8 or 16 bits, or 8 elements of 32 bits. No gaps lie between rows. */
union tile {
    _Alignas(64) char bytes[512];
    uint8_t of_8[256];
    uint16_t of_16[256];
    uint32_t of_32[128];
};

static inline size_t tile_columns(size_t element_size)
{
    return element_size == 4 ? 8 : 16;
}

/* Afterwards the tile has the 16 elements of its first column, then those of the next, and so on.
 */
void tile_transpose(union tile *tile, size_t element_size);

#endif
