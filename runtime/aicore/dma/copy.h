/* copy.h: what the forms of DataCopy and DataCopyPad share. */
#ifndef AICPU_AICORE_DMA_COPY_H
#define AICPU_AICORE_DMA_COPY_H

#include "aicore/state/aicore.h"

/* The largest blockCount, and the largest ndNum. */
#define DMA_MAX_BURSTS 4095

/* A burst is a stretch of contiguous bytes. A copy moves several of equal length. */
struct bursts {
    size_t count;
    size_t length;     /* in bytes of the source */
    size_t from_pitch; /* in bytes, from the start of one burst to the start of the next */
    size_t to_pitch;
};

/* Whether this is the kind of core that makes the copy. It fails the task if the hardware has no
 * path between the two buffers. */
bool dma_runs_on(const struct aicore *core, const struct aicore_copy_operands *operands);

/* The alignment that the tensor needs: that of its buffer, or `in_global` in global memory. */
size_t dma_alignment(const struct aicore_tensor_view *view, size_t in_global);

/* For each copy from global memory. A core that copies from one address again may be polling. */
void dma_note_source(struct aicore *core, const char *from);

/* Checks the bounds and the alignment of both tensors, and copies. */
void dma_copy_bursts(struct aicore *core, const struct aicore_copy_operands *operands,
                     struct bursts bursts, size_t in_global);

#endif
