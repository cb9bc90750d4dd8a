/* data_copy.c: the two forms of DataCopy that move whole data blocks and keep their order. */
#include "aicore/dma/move.h"
#include "aicore/memory/buffers.h"
#include "aicore/simd/convert.h"
#include "aicore/state/warning.h"

/* A copy to the bias table that turns 16-bit numbers into floats. */
static void run_widening(struct aicore *core, const struct dma_path *path,
                         const struct dma_move *move)
{
    struct footprint operands[DMA_OPERANDS];
    dma_describe(core, path, move, operands);
    struct footprint *from = &operands[DMA_SOURCE];
    struct footprint *to = &operands[DMA_DESTINATION];
    from->bits = 16;
    to->bits = 32;
    from->run = to->run = move->length / 2;
    dma_issue(core, path, operands, DMA_OPERANDS);
    const struct dma_loop bursts = move->loops[0];
    for (int64_t i = 0; i < (int64_t)bursts.count; i++)
        convert_to_float((float *)(to->data + i * bursts.to_pitch),
                         from->data + i * bursts.from_pitch, path->operands->widened, from->run);
}

static void copy_bursts(struct aicore *core, const struct dma_path *path, size_t length,
                        struct dma_loop bursts)
{
    const struct aicore_copy_operands *operands = path->operands;
    const struct dma_move move = { length, { bursts }, .may_poll = true };
    if (operands->widened) {
        run_widening(core, path, &move);
        return;
    }
    if (path->to == BUFFER_BT && operands->element_size != sizeof(float))
        aicore_warn(RISK_WRONG_RESULT, "the bias table holds only int32_t and float; give the "
                                       "destination one of those types");
    if (path->to == BUFFER_FB && operands->element_size != sizeof(uint64_t))
        aicore_warn(RISK_NONE, "the Fixpipe buffer is documented only for uint64_t; give both "
                               "tensors that type");
    dma_run(core, path, &move);
}

void aicpu_abi_core_copy(const struct aicore_copy_operands *operands, uint64_t size)
{
    struct aicore *core = AICORE_ENTER("DataCopy");
    struct dma_path path;
    if (!size || !dma_find_path(core, operands, DMA_PLAIN, &path))
        return;
    const size_t length = size - size % DATA_BLOCK_BYTES;
    /* Many right programs rely on this, so a plain run says nothing. */
    if (length != size && aicore_check_hooks())
        aicore_warn(RISK_NONE,
                    "the count is %" PRIu64 " bytes, which is no multiple of 32, so only %zu are "
                    "copied; use DataCopyPad if you need the rest",
                    size, length);
    if (length)
        copy_bursts(core, &path, length, (struct dma_loop){ .count = 1 });
}

/* The bytes that blockLen counts. */
static int64_t length_unit(const struct aicore *core, enum aicore_buffer to)
{
    const int64_t unit = to == BUFFER_BT ? 64 : to == BUFFER_FB ? 128 : DATA_BLOCK_BYTES;
    return core->arch == 3510 && unit > DATA_BLOCK_BYTES ? unit / 2 : unit;
}

/* blockLen measures the source. An earlier release took it to measure the destination of a copy
 * that widens, so that reading still holds if only it fits. */
static int64_t source_length(const struct aicore *core, const struct aicore_copy_operands *operands,
                             int64_t length)
{
    const int64_t in_table =
        (int64_t)(buffer_capacity(core->arch, BUFFER_BT) - operands->to->address);
    const int64_t room = in_table < operands->to->bytes_left ? in_table : operands->to->bytes_left;
    if (!operands->widened || 2 * length <= room || length > room)
        return length;
    aicore_warn(RISK_NONE, "blockLen is too large if it measures the source, so it is taken to "
                           "measure the destination; give the length of the 16-bit numbers");
    return length / 2;
}

void aicpu_abi_core_copy_blocks(const struct aicore_copy_operands *operands,
                                const struct aicore_copy_params *params)
{
    struct aicore *core = AICORE_ENTER("DataCopy");
    dma_require_count("blockCount", params->blockCount);
    struct dma_path path;
    if (!params->blockCount || !params->blockLen ||
        !dma_find_path(core, operands, DMA_PLAIN, &path))
        return;
    const int64_t unit = length_unit(core, path.to);
    const int64_t length = source_length(core, operands, params->blockLen * unit);
    const int64_t stored = operands->widened ? 2 * length : length;
    const int64_t from_gap = (int64_t)params->srcGap * DATA_BLOCK_BYTES;
    if (path.to == BUFFER_BT && stored % 64)
        aicore_warn(RISK_WRONG_RESULT,
                    "blockLen is %d, and must be even for the bias table; round it up",
                    params->blockLen);
    struct dma_loop bursts = { params->blockCount, stored + params->dstGap * unit,
                               length + from_gap };
    /* On this path alone, a gap goes from the start of one burst to the start of the next. */
    if (path.to == BUFFER_FB)
        bursts = (struct dma_loop){ params->blockCount, (int64_t)params->dstGap * 128, from_gap };
    copy_bursts(core, &path, (size_t)length, bursts);
}
