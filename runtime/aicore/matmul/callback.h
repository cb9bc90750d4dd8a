/* callback.h: calls the functions of a MatmulCallBackFunc, which replace Matmul's own copies.
 *
 * Each call gets one base tile, in a part of L1 or L0C that the kernel has not claimed. The tile is
 * in NZ layout there, with its rows padded to a multiple of 16.
 */
#ifndef AICPU_AICORE_MATMUL_CALLBACK_H
#define AICPU_AICORE_MATMUL_CALLBACK_H

#include "aicore/cube/epilogue.h"
#include "aicore/matmul/layout.h"

/* Has the callback for A or B load the block that this tile needs. The tile is at most baseK deep.
 * Returns the layout of the block. */
struct layout callback_load(struct aicore *core, const struct aicore_matmul *matmul, int which,
                            const struct aicore_matmul_tile *tile);

/* Has the callback for C store the tile at this element of C. `table` has the tile's quantisation
 * words, or is NULL. */
void callback_store(struct aicore *core, const struct aicore_matmul *matmul,
                    const struct aicore_matmul_tile *tile, const union cube_sum *sums,
                    const struct layout *c, size_t element, const char *table);

/* Between a tile's sums and a tensor in L0C, which holds them as Mmad would. */
void l0c_write(struct aicore *core, const struct aicore_tensor_view *to,
               const struct aicore_matmul_tile *tile, const union cube_sum *sums);
void l0c_read(struct aicore *core, const struct aicore_tensor_view *from,
              const struct aicore_matmul_tile *tile, union cube_sum *sums);

#endif
