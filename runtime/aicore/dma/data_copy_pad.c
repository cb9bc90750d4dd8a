/* data_copy_pad.c: DataCopyPad, whose bursts may have any length in bytes.
 *
 * In UB, each burst is padded to whole data blocks. In global memory it has its exact length.
 */
#include <string.h>

#include "aicore/dma/copy.h"
#include "aicore/dma/transfer.h"
#include "aicore/issue/require.h"
#include "aicore/numeric/integer.h"

static void fill(char *to, size_t bytes, const void *element, size_t element_size)
{
    for (size_t i = 0; i < bytes; i++)
        to[i] = ((const char *)element)[i % element_size];
}

static void copy_in_padded(struct aicore *core, const struct aicore_copy_operands *operands,
                           const struct aicore_copy_ext_params *params,
                           const struct aicore_padding *padding)
{
    const size_t size = operands->element_size;
    const size_t left = padding->left * size;
    const size_t end = left + params->blockLen;
    AICORE_REQUIRE(left <= DATA_BLOCK_BYTES && padding->right * size <= DATA_BLOCK_BYTES,
                   "each padding is at most 32 bytes");
    const size_t padded = round_up(end + padding->right * size, DATA_BLOCK_BYTES);
    const size_t from_pitch = (size_t)params->blockLen + params->srcStride;
    const size_t to_pitch = padded + (size_t)params->dstStride * DATA_BLOCK_BYTES;
    const size_t gaps = params->blockCount - 1U;
    const char *from =
        tensor_require(core, operands->from, "the source", gaps * from_pitch + params->blockLen, 1);
    char *to = tensor_require_in(core, operands->to, BUFFER_UB, "the destination",
                                 gaps * to_pitch + padded, DATA_BLOCK_BYTES);
    char arbitrary[sizeof(uint64_t)];
    memset(arbitrary, AICPU_FRESH_BYTE, sizeof arbitrary);
    dma_note_source(core, from);
    for (size_t i = 0; i <= gaps; i++, from += from_pitch, to += to_pitch) {
        if (aicore_check_hooks() && !gaps && buffer_of(operands->from->position) == BUFFER_GM) {
            aicore_check_hooks()->fetches(to + left, from, params->blockLen, core->caller);
        } else {
            dma_observe(core, operands->from, from, params->blockLen, AICPU_DMA_READ);
            memcpy(to + left, from, params->blockLen);
        }
        /* If no padding was asked for, the burst's first element fills its last block. */
        const void *filler = !padding->left && !padding->right ? to
                             : padding->is_given               ? padding->value
                                                               : arbitrary;
        fill(to, left, filler, size);
        fill(to + end, padded - end, filler, size);
    }
}

void aicpu_abi_core_copy_padded(const struct aicore_copy_operands *operands,
                                const struct aicore_copy_ext_params *params,
                                const struct aicore_padding *padding)
{
    struct aicore *core = AICORE_ENTER("DataCopyPad");
    AICORE_REQUIRE(params->blockCount <= DMA_MAX_BURSTS, "blockCount is %d, and at most %d",
                   params->blockCount, DMA_MAX_BURSTS);
    AICORE_REQUIRE(operands->element_size <= sizeof(uint64_t), "an element has at most 8 bytes");
    if (!params->blockCount || !params->blockLen || !dma_runs_on(core, operands))
        return;
    if (padding)
        copy_in_padded(core, operands, params, padding);
    else
        dma_copy_bursts(core, operands,
                        (struct bursts){ params->blockCount, params->blockLen,
                                         round_up(params->blockLen, DATA_BLOCK_BYTES) +
                                             (size_t)params->srcStride * DATA_BLOCK_BYTES,
                                         (size_t)params->blockLen + params->dstStride },
                        1);
}
