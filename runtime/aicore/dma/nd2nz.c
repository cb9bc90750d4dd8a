/* nd2nz.c: the forms of DataCopy between row-major (ND) matrices and the cube unit's NZ layout.
 *
 * The way to NZ cuts each row into data blocks, and puts each block in a different column of
 * blocks. Zeros fill up a row's last block. cube/fractal.h describes NZ.
 */
#include "aicore/dma/nd2nz.h"

#include <string.h>

#include "aicore/dma/transfer.h"
#include "aicore/state/warning.h"

#define MAX_NZ_ROWS 16384

/* On the way back from NZ, a column is this many elements wide, whatever their size is. */
#define NZ_COLUMN_ELEMENTS INT64_C(16)

/* The rows of a large matrix are too far apart for the host to see the pattern and load them early.
 * So we ask for the row that is this many ahead. */
#define PREFETCH_ROWS 8

struct dma_move nd2nz_move(const struct aicore_nd2nz_params *params, int64_t element_size,
                           size_t columns)
{
    AICORE_REQUIRE(params->nValue <= MAX_NZ_ROWS, "nValue is %d, and at most %d", params->nValue,
                   MAX_NZ_ROWS);
    if ((params->nValue > 1 && !params->dstNzNStride) ||
        (params->dValue * element_size > DATA_BLOCK_BYTES && !params->dstNzC0Stride))
        aicore_warn(RISK_WRONG_RESULT, "blocks overwrite each other, in no defined order; make "
                                       "dstNzC0Stride and dstNzNStride at least 1");
    const int64_t block = DATA_BLOCK_BYTES;
    return (struct dma_move){
        columns ? DATA_BLOCK_BYTES : 0,
        .loops = { { columns, params->dstNzC0Stride * block, block },
                   { params->nValue, params->dstNzNStride * block,
                     params->srcDValue * element_size },
                   { params->ndNum, params->dstNzMatrixStride * element_size,
                     params->srcNdMatrixStride * element_size } },
    };
}

/* Two rows go at a time, because their blocks share the host's cache lines in the destination. */
static void copy_whole_blocks(char *to, const char *from, struct dma_loop columns,
                              struct dma_loop rows)
{
    const int64_t count = (int64_t)columns.count;
    for (size_t left = rows.count; left > 1; left -= 2) {
        for (int64_t i = 0; i < count; i++) {
            const char *block = from + i * DATA_BLOCK_BYTES;
            __builtin_prefetch(block + (PREFETCH_ROWS + i % 2) * rows.from_pitch);
            dma_copy_block(to + i * columns.to_pitch, block);
            dma_copy_block(to + i * columns.to_pitch + rows.to_pitch, block + rows.from_pitch);
        }
        to += 2 * rows.to_pitch;
        from += 2 * rows.from_pitch;
    }
    for (int64_t i = 0; rows.count % 2 && i < count; i++)
        dma_copy_block(to + i * columns.to_pitch, from + i * DATA_BLOCK_BYTES);
}

static void run_whole_blocks(struct aicore *core, const struct dma_path *path,
                             const struct dma_move *move)
{
    struct footprint operands[DMA_OPERANDS];
    dma_describe(core, path, move, operands);
    dma_issue(core, path, operands, DMA_OPERANDS);
    const struct dma_loop matrices = move->loops[2];
    for (int64_t i = 0; i < (int64_t)matrices.count; i++)
        copy_whole_blocks(operands[DMA_DESTINATION].data + i * matrices.to_pitch,
                          operands[DMA_SOURCE].data + i * matrices.from_pitch, move->loops[0],
                          move->loops[1]);
}

static void clear_span(const struct footprint *footprint, struct span span, void *context)
{
    (void)context;
    memset(footprint->data + span.first_bit / 8, 0, span.count);
}

/* The last column, of which each row has only `length` bytes. It is an instruction of its own,
 * because a footprint's runs all have one length. */
static void run_last_column(struct aicore *core, const struct dma_path *path,
                            const struct dma_move *whole, size_t length)
{
    const struct dma_loop columns = whole->loops[0];
    const struct dma_move move = { length,
                                   { whole->loops[1], whole->loops[2] },
                                   .to_offset = (int64_t)columns.count * columns.to_pitch,
                                   .from_offset = (int64_t)columns.count * columns.from_pitch };
    struct footprint operands[DMA_OPERANDS + 1];
    dma_describe(core, path, &move, operands);
    operands[DMA_OPERANDS] = dma_padding(&operands[DMA_DESTINATION], ACCESS_WRITE_CONSTANT,
                                         (int64_t)length, DATA_BLOCK_BYTES - length);
    dma_issue(core, path, operands, DMA_OPERANDS + 1);
    dma_perform(core, &move, operands);
    footprint_walk(&operands[DMA_OPERANDS], clear_span, NULL);
}

void aicpu_abi_core_copy_to_nz(const struct aicore_copy_operands *operands,
                               const struct aicore_nd2nz_params *params)
{
    struct aicore *core = AICORE_ENTER("DataCopy");
    dma_require_count("ndNum", params->ndNum);
    struct dma_path path;
    if (!params->ndNum || !params->nValue || !params->dValue ||
        !dma_find_path(core, operands, DMA_TO_NZ, &path))
        return;
    const size_t width = (size_t)params->dValue * operands->element_size;
    const struct dma_move whole =
        nd2nz_move(params, operands->element_size, width / DATA_BLOCK_BYTES);
    if (whole.length)
        run_whole_blocks(core, &path, &whole);
    if (width % DATA_BLOCK_BYTES)
        run_last_column(core, &path, &whole, width % DATA_BLOCK_BYTES);
}

void aicpu_abi_core_copy_from_nz(const struct aicore_copy_operands *operands,
                                 const struct aicore_nz2nd_params *params)
{
    struct aicore *core = AICORE_ENTER("DataCopy");
    dma_require_count("ndNum", params->ndNum);
    struct dma_path path;
    if (!params->ndNum || !params->nValue || !dma_find_path(core, operands, DMA_FROM_NZ, &path))
        return;
    if (params->dValue % NZ_COLUMN_ELEMENTS)
        aicore_warn(RISK_WRONG_RESULT,
                    "dValue is %d, and must be a multiple of 16; pad the rows to such a length",
                    params->dValue);
    const int64_t size = operands->element_size;
    const int64_t width = NZ_COLUMN_ELEMENTS * size;
    const size_t columns = (size_t)(params->dValue / NZ_COLUMN_ELEMENTS);
    const struct dma_move move = {
        columns ? (size_t)width : 0,
        .loops = { { columns, width, params->srcNStride * width },
                   { params->nValue, params->dstDStride * size, width },
                   { params->ndNum, params->dstNdMatrixStride * size,
                     params->srcNdMatrixStride * NZ_COLUMN_ELEMENTS * width } },
    };
    dma_run(core, &path, &move);
}
