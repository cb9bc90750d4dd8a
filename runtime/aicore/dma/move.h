/* move.h: a copy as bursts of equal length, which up to three nested loops repeat.
 *
 * Most forms of DataCopy only work out such a move. Its two footprints and its copying then come
 * from the same numbers, so they cannot disagree.
 */
#ifndef AICPU_AICORE_DMA_MOVE_H
#define AICPU_AICORE_DMA_MOVE_H

#include "aicore/dma/path.h"

/* The largest blockCount, and the largest ndNum. */
#define DMA_MAX_BURSTS 4095

struct dma_loop {
    size_t count;                 /* 0 counts as 1 */
    int64_t to_pitch, from_pitch; /* in bytes, from the start of one round to that of the next */
};

struct dma_move {
    size_t length;                          /* of a burst, in bytes; with 0, nothing moves */
    struct dma_loop loops[FOOTPRINT_LOOPS]; /* the innermost one first */
    int64_t to_offset, from_offset;         /* of the first burst, in bytes */
    bool may_poll; /* kernels wait for a flag in global memory by repeating this form */
};

/* The places of a move's footprints in an instruction. Any others follow them. */
enum {
    DMA_SOURCE,
    DMA_DESTINATION,
    DMA_OPERANDS
};

static inline void dma_require_count(const char *field, unsigned count)
{
    AICORE_REQUIRE(count <= DMA_MAX_BURSTS, "%s is %u, and at most %d", field, count,
                   DMA_MAX_BURSTS);
}

/* Issues the move, and makes it. */
void dma_run(struct aicore *core, const struct dma_path *path, const struct dma_move *move);

/* The three steps of dma_run(), for the calls that also write padding or convert. */
void dma_describe(const struct aicore *core, const struct dma_path *path,
                  const struct dma_move *move, struct footprint operands[DMA_OPERANDS]);
void dma_issue(struct aicore *core, const struct dma_path *path, struct footprint *operands,
               size_t count);
void dma_perform(struct aicore *core, const struct dma_move *move,
                 const struct footprint operands[DMA_OPERANDS]);

/* The footprint of `length` bytes of padding, at this distance from each burst that is written. */
static inline struct footprint dma_padding(const struct footprint *destination, enum access access,
                                           int64_t distance, size_t length)
{
    struct footprint padding = *destination;
    padding.access = (uint8_t)access;
    padding.offset += distance;
    padding.run = length;
    return padding;
}

#endif
