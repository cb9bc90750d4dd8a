/* data_copy_pad.c: DataCopyPad, whose bursts may have any length in bytes.
 *
 * In UB, each burst is padded to whole data blocks. In global memory it has its exact length.
 */
#include <string.h>

#include "aicore/dma/move.h"
#include "aicore/dma/nd2nz.h"
#include "aicore/dma/transfer.h"
#include "aicore/numeric/integer.h"
#include "aicore/state/warning.h"

#define MAX_PADDING_BYTES 32

/* What a copy into UB puts around its bursts. */
struct filler {
    enum access access;
    bool is_first_element; /* of each burst; if not, it is the pattern */
    uint64_t pattern;
};

static struct filler choose_filler(const struct aicore *core, const struct aicore_padding *padding,
                                   size_t size, bool is_compact)
{
    /* The vendor's samples for dav-3510 get their value even where they ask for no padding. */
    if (!padding->left && !padding->right && !is_compact &&
        !(padding->is_given && core->arch == 3510))
        return (struct filler){ ACCESS_WRITE_CONSTANT, .is_first_element = true };
    if (!padding->is_given && core->has_pad_value)
        return (struct filler){ ACCESS_WRITE_CONSTANT, .pattern = core->pad_pattern };
    if (!padding->is_given) {
        struct filler undefined = { .access = ACCESS_WRITE_UNDEFINED };
        fill_as_fresh(&undefined.pattern, sizeof undefined.pattern);
        return undefined;
    }
    const uint64_t pattern = dma_pattern(padding->value, size);
    if (size == sizeof(uint64_t) && pattern)
        aicore_warn(RISK_WRONG_RESULT, "paddingValue must be 0 for a type of 64 bits; write any "
                                       "other value after the copy");
    return (struct filler){ ACCESS_WRITE_CONSTANT, .pattern = pattern };
}

/* Pads each burst that `bursts` describes, with `left` bytes before it and `right` after it. */
static void write_padding(const struct footprint *bursts, struct filler filler, size_t size,
                          size_t left, size_t right)
{
    char *burst = bursts->data + bursts->offset;
    for (size_t i = 0; i < bursts->loops[0].count; i++, burst += bursts->loops[0].stride) {
        const uint64_t pattern =
            filler.is_first_element ? dma_pattern(burst, size) : filler.pattern;
        dma_spread(burst - left, left, pattern);
        dma_spread(burst + bursts->run, right, pattern);
    }
}

static void copy_in(struct aicore *core, const struct dma_path *path,
                    const struct aicore_copy_ext_params *params,
                    const struct aicore_padding *padding)
{
    const size_t size = path->operands->element_size;
    const size_t length = params->blockLen;
    const bool is_compact = params->is_compact;
    AICORE_REQUIRE(is_compact || (padding->left * size <= MAX_PADDING_BYTES &&
                                  padding->right * size <= MAX_PADDING_BYTES),
                   "each padding is at most 32 bytes");
    const size_t left = is_compact ? 0 : padding->left * size;
    const size_t data = is_compact ? params->blockCount * length : length;
    const size_t padded =
        round_up(left + data + (is_compact ? 0 : padding->right * size), DATA_BLOCK_BYTES);
    const size_t right = padded - left - data;
    const int64_t to_pitch =
        is_compact ? (int64_t)length : (int64_t)padded + params->dstStride * DATA_BLOCK_BYTES;
    const struct dma_move move = {
        length,
        { { params->blockCount, to_pitch, (int64_t)length + params->srcStride } },
        .to_offset = (int64_t)left,
        .may_poll = true,
    };
    if (!left && !right) {
        dma_run(core, path, &move);
        return;
    }
    struct footprint operands[DMA_OPERANDS + 2];
    dma_describe(core, path, &move, operands);
    /* A compact copy is padded as one long burst. */
    struct footprint bursts = operands[DMA_DESTINATION];
    bursts.run = data;
    bursts.loops[0].count = is_compact ? 1 : params->blockCount;
    const struct filler filler = choose_filler(core, padding, size, is_compact);
    operands[DMA_OPERANDS] = dma_padding(&bursts, filler.access, (int64_t)data, right);
    operands[DMA_OPERANDS + 1] = dma_padding(&bursts, filler.access, -(int64_t)left, left);
    dma_issue(core, path, operands, DMA_OPERANDS + 2);
    dma_perform(core, &move, operands);
    bursts.data = operands[DMA_DESTINATION].data;
    write_padding(&bursts, filler, size, left, right);
}

static struct dma_move move_out(const struct aicore_copy_ext_params *params)
{
    const int64_t length = params->blockLen;
    const int64_t padded = (int64_t)round_up(params->blockLen, DATA_BLOCK_BYTES);
    return (struct dma_move){
        params->blockLen,
        .loops = { { params->blockCount, length + params->dstStride,
                     params->is_compact ? length
                                        : padded + params->srcStride * DATA_BLOCK_BYTES } },
    };
}

/* Only dav-3510 has signed strides. A negative one there makes bursts of a source overlap. */
static void require_stride(const char *field, int64_t stride, int64_t least)
{
    const int64_t most = (INT64_C(1) << 40) - 1;
    AICORE_REQUIRE(stride >= least && stride <= most,
                   "%s is %" PRId64 ", and must be from %" PRId64 " to %" PRId64, field, stride,
                   least, most);
}

/* Returns whether this core has anything to do. */
static bool begin(const struct aicore *core, const struct aicore_copy_operands *operands,
                  const struct aicore_copy_ext_params *params, struct dma_path *path)
{
    dma_require_count("blockCount", params->blockCount);
    AICORE_REQUIRE(operands->element_size <= sizeof(uint64_t), "an element has at most 8 bytes");
    if (!params->blockCount || !params->blockLen ||
        !dma_find_path(core, operands, DMA_PADDED, path))
        return false;
    if (params->blockCount > 1) {
        require_stride("srcStride", params->srcStride,
                       path->from == BUFFER_GM ? -(int64_t)params->blockLen : 0);
        require_stride("dstStride", params->dstStride, 0);
    }
    if (params->blockLen % operands->element_size)
        aicore_warn(RISK_WRONG_RESULT,
                    "blockLen is %" PRIu32 " bytes, and must be a multiple of an element's %" PRIu32
                    "; multiply the count of elements by their size",
                    params->blockLen, operands->element_size);
    return true;
}

void aicpu_abi_core_copy_padded(const struct aicore_copy_operands *operands,
                                const struct aicore_copy_ext_params *params,
                                const struct aicore_padding *padding)
{
    struct aicore *core = AICORE_ENTER("DataCopyPad");
    struct dma_path path;
    if (!begin(core, operands, params, &path))
        return;
    if (!padding) {
        const struct dma_move move = move_out(params);
        dma_run(core, &path, &move);
        return;
    }
    AICORE_REQUIRE(path.to == BUFFER_UB || core->arch != 3510,
                   "aicpu lacks the form that copies from GM to L1");
    AICORE_REQUIRE(path.to == BUFFER_UB, "the destination is in L1, and must be in UB");
    copy_in(core, &path, params, padding);
}

/* Reads a part of what a move would leave in global memory. Its gaps hold no defined value. */
static void read_staged(char *to, const char *source, const struct dma_move *move, size_t start,
                        size_t size)
{
    const struct dma_loop bursts = move->loops[0];
    const size_t pitch = bursts.count > 1 ? (size_t)bursts.to_pitch : move->length;
    for (size_t done = 0, part; done < size; done += part) {
        const size_t burst = (start + done) / pitch;
        const size_t within = (start + done) % pitch;
        const bool is_data = burst < bursts.count && within < move->length;
        part = min_size(size - done, (is_data ? move->length : pitch) - within);
        if (is_data)
            memcpy(to + done, source + (int64_t)burst * bursts.from_pitch + within, part);
        else
            fill_as_fresh(to + done, part);
    }
}

/* The device copies out to a workspace, and from there to NZ. Here each block goes directly. */
void aicpu_abi_core_copy_padded_to_nz(const struct aicore_copy_operands *operands,
                                      const struct aicore_copy_ext_params *params,
                                      const struct aicore_nd2nz_params *layout)
{
    struct aicore *core = AICORE_ENTER("DataCopyPad");
    struct dma_path path;
    if (!begin(core, operands, params, &path) || !layout->nValue || !layout->dValue)
        return;
    AICORE_REQUIRE(path.from == BUFFER_UB && path.to == BUFFER_L1, "this form goes from UB to L1");
    AICORE_REQUIRE(layout->ndNum == 1, "ndNum is %d, and must be 1", layout->ndNum);
    const size_t width = (size_t)layout->dValue * operands->element_size;
    const struct dma_move out = move_out(params);
    const struct dma_move in =
        nd2nz_move(layout, operands->element_size, divide_up(width, DATA_BLOCK_BYTES));
    struct footprint first[DMA_OPERANDS];
    struct footprint second[DMA_OPERANDS];
    dma_describe(core, &path, &out, first);
    dma_describe(core, &path, &in, second);
    struct footprint ends[] = { first[DMA_SOURCE], second[DMA_DESTINATION] };
    aicore_issue(core, &(struct instruction){ path.pipe, path.unit, FLOW_UNKNOWN, OPERANDS(ends) });
    for (int64_t row = 0; row < layout->nValue; row++) {
        char *block = ends[DMA_DESTINATION].data + row * in.loops[1].to_pitch;
        for (size_t done = 0; done < width; done += DATA_BLOCK_BYTES) {
            memset(block, 0, DATA_BLOCK_BYTES);
            read_staged(block, ends[DMA_SOURCE].data, &out,
                        (size_t)(row * in.loops[1].from_pitch) + done,
                        min_size(width - done, DATA_BLOCK_BYTES));
            block += in.loops[0].to_pitch;
        }
    }
}

void aicpu_abi_core_set_pad_value(const void *value, uint32_t size)
{
    struct aicore *core = AICORE_ENTER("SetPadValue");
    core->pad_pattern = dma_pattern(value, size);
    core->has_pad_value = true;
}
