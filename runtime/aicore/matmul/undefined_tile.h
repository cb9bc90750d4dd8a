/* undefined_tile.h: follows undefined data through a Matmul. A sum is undefined if its row of A,
 * its column of B, or its bias has an element that is. So a tile has a cause for each row and each
 * column, which are kept after its sums. Call these functions only under the checker. */
#ifndef AICPU_AICORE_MATMUL_UNDEFINED_TILE_H
#define AICPU_AICORE_MATMUL_UNDEFINED_TILE_H

#include "aicore/matmul/layout.h"
#include "aicore/matmul/tiles.h"

/* A tile, and its array from sums_array(). */
struct tile_sums {
    const struct aicore_matmul_tile *tile;
    const union cube_sum *sums;
};

/* What a tile needs of A, B or the bias. */
struct tile_source {
    const struct layout *layout;
    struct area area;
    bool is_left;    /* it is A, and so decides about the tile's rows */
    bool has_k_down; /* as it is stored */
    /* The other factor's values, or NULL for the bias. */
    const struct aicore_float_matrix *other;
};

/* Makes all sums defined. */
void undefined_tile_clear(struct tile_sums sums);

/* Call these two after the access has been issued. `area` has the shape of the tile. */
void undefined_tile_add(struct aicore *core, struct tile_sums sums,
                        const struct tile_source *source);
void undefined_tile_store(struct aicore *core, struct tile_sums sums, const struct layout *c,
                          struct area area, enum access access);

#endif
