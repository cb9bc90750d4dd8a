/* tiles.h: cuts a core's part of C into tiles, in the order in which Matmul computes them. */
#ifndef AICPU_AICORE_MATMUL_TILES_H
#define AICPU_AICORE_MATMUL_TILES_H

#include <aicpu/aicore/matmul_abi.h>

#include "aicore/cube/epilogue.h"
#include "aicore/cube/fractal.h"

/* Fails the task unless the tiling and the core's part can be cut. */
void tiles_validate(const struct aicore *core, const struct aicore_matmul *matmul);

/* The rows of a whole tile, or with `is_n` its columns. */
size_t tile_side(const struct aicore_matmul *matmul, bool is_n);

/* Finds the first tile from this number on, and moves the number past it. Returns false if there is
 * none. If the caller cannot see the tiles, they are much larger, unless something else sees them.
 */
bool tiles_next(const struct aicore_matmul *matmul, size_t *number, bool are_seen,
                struct aicore_matmul_tile *tile);

/* Whether the core's part is a single tile. */
bool tiles_are_one(const struct aicore_matmul *matmul);

/* The elements from one row of a tile's sums to the next. */
static inline size_t sums_pitch(const struct aicore_matmul_tile *tile)
{
    return round_up(tile->columns, FRACTAL_ROWS);
}

/* The scratch array with this number, with room for the tile's sums. After them is room for a
 * word for each row and each column, which undefined_tile.c uses. */
static inline union cube_sum *sums_array(struct aicore *core, unsigned slot,
                                         const struct aicore_matmul_tile *tile)
{
    return scratch_array(core, slot, tile->rows * sums_pitch(tile) + tile->rows + tile->columns);
}

/* Makes this the tile that the object holds. With `adds`, it returns whether there already is a
 * tile to add to. */
bool tile_hold(struct aicore_matmul *matmul, const struct aicore_matmul_tile *tile, bool adds);

#endif
