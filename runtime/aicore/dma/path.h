/* path.h: the pairs of buffers between which DataCopy and DataCopyPad can move data. */
#ifndef AICPU_AICORE_DMA_PATH_H
#define AICPU_AICORE_DMA_PATH_H

#include "aicore/issue/instruction.h"

enum dma_form {
    DMA_PLAIN,  /* DataCopy with a count, or with DataCopyParams */
    DMA_PADDED, /* DataCopyPad */
    DMA_TO_NZ,
    DMA_FROM_NZ,
    DMA_SLICES,
    DMA_FORMS
};

/* The way that one call's data takes. */
struct dma_path {
    const struct aicore_copy_operands *operands;
    enum aicore_buffer from, to;
    enum pipe pipe;
    enum aicore_unit unit;
    uint16_t global_alignment; /* of an operand in global memory, in bytes */
};

/* Fills in the path, and returns whether this is the kind of core that makes the copy. It fails the
 * task if no product has the path, and warns if this product lacks the form on it. */
bool dma_find_path(const struct aicore *core, const struct aicore_copy_operands *operands,
                   enum dma_form form, struct dma_path *path);

#endif
