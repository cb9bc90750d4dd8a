#include "aicore/dma/move.h"

#include <string.h>

#include "aicore/dma/transfer.h"
#include "aicore/sync/blocking.h"

#define FIXPIPE_BUFFER_ALIGNMENT 128

static uint16_t alignment_in(const struct dma_path *path, enum aicore_buffer buffer)
{
    return buffer == BUFFER_GM   ? path->global_alignment
           : buffer == BUFFER_FB ? FIXPIPE_BUFFER_ALIGNMENT
                                 : 0;
}

/* Every copy comes here, so the fields are set one by one. For an initializer, gcc clears the
 * struct with a string instruction that takes as long as the rest of a short copy. */
static inline void describe_side(struct footprint *side, const struct dma_path *path,
                                 const struct dma_move *move, bool is_destination)
{
    static const struct footprint blanks[] = { { "the source", .access = ACCESS_READ },
                                               { "the destination", .access = ACCESS_WRITE } };
    const enum aicore_buffer buffer = is_destination ? path->to : path->from;
    memcpy(side, &blanks[is_destination], sizeof *side);
    side->view = is_destination ? path->operands->to : path->operands->from;
    side->buffers = (uint8_t)(1U << buffer);
    side->alignment = alignment_in(path, buffer);
    side->offset = is_destination ? move->to_offset : move->from_offset;
    side->run = move->length;
    for (size_t i = 0; i < FOOTPRINT_LOOPS; i++) {
        side->loops[i].count = move->loops[i].count;
        side->loops[i].stride =
            is_destination ? move->loops[i].to_pitch : move->loops[i].from_pitch;
    }
}

void dma_describe(const struct aicore *core, const struct dma_path *path,
                  const struct dma_move *move, struct footprint operands[DMA_OPERANDS])
{
    describe_side(&operands[DMA_SOURCE], path, move, false);
    describe_side(&operands[DMA_DESTINATION], path, move, true);
    operands[DMA_SOURCE].may_poll = move->may_poll && move->loops[0].count <= 1 &&
                                    path->from == BUFFER_GM && path->to == BUFFER_UB;
    if (path->to == BUFFER_GM && core->atomic)
        operands[DMA_DESTINATION].access = ACCESS_UPDATE;
}

void dma_issue(struct aicore *core, const struct dma_path *path, struct footprint *operands,
               size_t count)
{
    aicore_issue(core, &(struct instruction){ path->pipe, path->unit, FLOW_BY_GROUP,
                                              .operands = operands, count });
}

static int64_t rounds_of(struct dma_loop loop)
{
    return loop.count ? (int64_t)loop.count : 1;
}

static void copy_bursts(const struct aicore *core, enum aicore_atomic mode, char *to,
                        const char *from, size_t length, struct dma_loop loop)
{
    for (int64_t i = rounds_of(loop); i--; to += loop.to_pitch, from += loop.from_pitch)
        if (mode)
            dma_write(to, from, length, mode, core->atomic_dtype);
        else if (length == DATA_BLOCK_BYTES)
            dma_copy_block(to, from);
        else
            memmove(to, from, length);
}

/* A core that copies from one address again may be waiting for another core to write there. */
static void note_source(struct aicore *core, const char *from)
{
    if (from == core->last_copied)
        aicore_note_poll(core, from);
    core->last_copied = from;
}

void dma_perform(struct aicore *core, const struct dma_move *move,
                 const struct footprint operands[DMA_OPERANDS])
{
    const struct footprint *source = &operands[DMA_SOURCE];
    const char *from = source->data + move->from_offset;
    char *to = operands[DMA_DESTINATION].data + move->to_offset;
    if (move->may_poll && source->buffer == BUFFER_GM)
        note_source(core, from);
    /* The checker makes a copy that may be a poll itself, since it may deliver an older value. */
    if (source->may_poll && aicore_check_hooks()) {
        /* A polling loop looks at each copy. Two copies into two places, with no look between
         * them, are only two operands, as in add(x, x). */
        const bool may_repeat = !core->unread_copy || core->unread_copy == to;
        core->unread_copy = to;
        aicore_check_hooks()->fetches(to, from, move->length, may_repeat, core->caller);
        return;
    }
    const enum aicore_atomic mode =
        operands[DMA_DESTINATION].access == ACCESS_UPDATE ? core->atomic : AICORE_ATOMIC_NONE;
    const struct dma_loop *loops = move->loops;
    struct dma_loop bursts = loops[0];
    size_t length = move->length;
    if (bursts.count && bursts.to_pitch == (int64_t)length &&
        bursts.from_pitch == (int64_t)length) {
        length *= bursts.count;
        bursts.count = 1;
    }
    for (int64_t k = 0; k < rounds_of(loops[2]); k++)
        for (int64_t j = 0; j < rounds_of(loops[1]); j++)
            copy_bursts(core, mode, to + k * loops[2].to_pitch + j * loops[1].to_pitch,
                        from + k * loops[2].from_pitch + j * loops[1].from_pitch, length, bursts);
}

void dma_run(struct aicore *core, const struct dma_path *path, const struct dma_move *move)
{
    if (!move->length)
        return;
    struct footprint operands[DMA_OPERANDS];
    dma_describe(core, path, move, operands);
    dma_issue(core, path, operands, DMA_OPERANDS);
    dma_perform(core, move, operands);
}
