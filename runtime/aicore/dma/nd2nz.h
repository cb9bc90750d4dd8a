/* nd2nz.h: where the data blocks of row-major matrices go in the NZ layout. */
#ifndef AICPU_AICORE_DMA_ND2NZ_H
#define AICPU_AICORE_DMA_ND2NZ_H

#include "aicore/dma/move.h"

/* Checks the parameters, and returns the move of the first `columns` data blocks of each row. Its
 * loops go over those blocks, over the rows, and over the matrices. */
struct dma_move nd2nz_move(const struct aicore_nd2nz_params *params, int64_t element_size,
                           size_t columns);

#endif
