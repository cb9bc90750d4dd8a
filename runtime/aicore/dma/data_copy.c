/* data_copy.c: the two forms of DataCopy that move whole data blocks and keep their order. */
#include "aicore/dma/copy.h"
#include "aicore/memory/buffers.h"

/* Global memory is aligned to an element, except for a copy to L1 or of a large struct. */
static size_t global_alignment(const struct aicore_copy_operands *operands)
{
    const size_t size = operands->element_size;
    return buffer_of(operands->to->position) == BUFFER_L1 || size > 8 ? 1 : size & -size;
}

void aicpu_abi_core_copy(const struct aicore_copy_operands *operands, uint64_t size)
{
    struct aicore *core = AICORE_ENTER("DataCopy");
    if (size >= DATA_BLOCK_BYTES && dma_runs_on(core, operands))
        dma_copy_bursts(core, operands,
                        (struct bursts){ 1, size / DATA_BLOCK_BYTES * DATA_BLOCK_BYTES, 0, 0 },
                        global_alignment(operands));
}

void aicpu_abi_core_copy_blocks(const struct aicore_copy_operands *operands,
                                const struct aicore_copy_params *params)
{
    struct aicore *core = AICORE_ENTER("DataCopy");
    AICORE_REQUIRE(params->blockCount <= DMA_MAX_BURSTS, "blockCount is %d, and at most %d",
                   params->blockCount, DMA_MAX_BURSTS);
    if (!params->blockCount || !params->blockLen || !dma_runs_on(core, operands))
        return;
    const size_t unit = buffer_of(operands->to->position) == BUFFER_BT ? 64 : DATA_BLOCK_BYTES;
    const size_t length = params->blockLen * unit / (operands->widens ? 2 : 1);
    dma_copy_bursts(core, operands,
                    (struct bursts){ params->blockCount, length,
                                     length + (size_t)params->srcGap * DATA_BLOCK_BYTES,
                                     ((size_t)params->blockLen + params->dstGap) * unit },
                    global_alignment(operands));
}
