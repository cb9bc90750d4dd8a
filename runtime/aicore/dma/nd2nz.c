/* nd2nz.c: the form of DataCopy that converts row-major (ND) matrices to the cube unit's NZ layout.
 *
 * It cuts each row into data blocks, and puts each block in a different column of blocks. Zeros
 * fill up a row's last block. cube/fractal.h describes NZ.
 */
#include <string.h>

#include "aicore/dma/copy.h"
#include "aicore/dma/transfer.h"
#include "aicore/issue/require.h"
#include "aicore/numeric/integer.h"

#define MAX_NZ_ROWS 16384

void aicpu_abi_core_copy_to_nz(const struct aicore_copy_operands *operands,
                               const struct aicore_nd2nz_params *params)
{
    struct aicore *core = AICORE_ENTER("DataCopy");
    AICORE_REQUIRE(params->ndNum <= DMA_MAX_BURSTS && params->nValue <= MAX_NZ_ROWS,
                   "ndNum is at most %d, and nValue at most %d", DMA_MAX_BURSTS, MAX_NZ_ROWS);
    if (!params->ndNum || !params->nValue || !params->dValue || !dma_runs_on(core, operands))
        return;
    const size_t size = operands->element_size;
    const size_t width = params->dValue * size;
    const size_t from_matrix = params->srcNdMatrixStride * size;
    const size_t from_row = params->srcDValue * size;
    const size_t to_matrix = params->dstNzMatrixStride * size;
    const size_t to_row = (size_t)params->dstNzNStride * DATA_BLOCK_BYTES;
    const size_t to_column = (size_t)params->dstNzC0Stride * DATA_BLOCK_BYTES;
    const size_t matrices = params->ndNum;
    const size_t rows = params->nValue;
    const char *from = tensor_require(core, operands->from, "the source",
                                      (matrices - 1) * from_matrix + (rows - 1) * from_row + width,
                                      dma_alignment(operands->from, 1));
    char *to = tensor_require(core, operands->to, "the destination",
                              (matrices - 1) * to_matrix + (rows - 1) * to_row +
                                  (width - 1) / DATA_BLOCK_BYTES * to_column + DATA_BLOCK_BYTES,
                              DATA_BLOCK_BYTES);
    for (size_t i = 0; i < matrices * rows; i++) {
        const char *row = from + i / rows * from_matrix + i % rows * from_row;
        char *block = to + i / rows * to_matrix + i % rows * to_row;
        dma_observe(core, operands->from, row, width, AICPU_DMA_READ);
        for (size_t done = 0; done < width; done += DATA_BLOCK_BYTES, block += to_column) {
            const size_t part = min_size(width - done, DATA_BLOCK_BYTES);
            memmove(block, row + done, part);
            memset(block + part, 0, DATA_BLOCK_BYTES - part);
        }
    }
}
