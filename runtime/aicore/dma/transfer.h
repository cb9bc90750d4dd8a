/* transfer.h: stores of contiguous bytes, from which copies and fills are made. */
#ifndef AICPU_AICORE_DMA_TRANSFER_H
#define AICPU_AICORE_DMA_TRANSFER_H

#include <string.h>

#include "aicore/memory/buffers.h"

/* Stores `size` bytes at `at`, or with an atomic mode combines them with what is there, as elements
 * of the given type. The caller has issued the instruction, so this tells the checker nothing. Pass
 * AICORE_ATOMIC_NONE for local memory, which has no atomic stores. */
void dma_write(char *at, const void *from, size_t size, enum aicore_atomic mode,
               enum aicore_dtype dtype);

/* Copies one data block, with a few of the host's instructions. The two may overlap. */
static inline void dma_copy_block(char *to, const char *from)
{
    typedef char half_block __attribute__((vector_size(DATA_BLOCK_BYTES / 2)));
    half_block low;
    half_block high;
    memcpy(&low, from, sizeof low);
    memcpy(&high, from + sizeof low, sizeof high);
    memcpy(to, &low, sizeof low);
    memcpy(to + sizeof low, &high, sizeof high);
}

/* Repeats an element of at most 8 bytes until it fills a word. */
uint64_t dma_pattern(const void *element, size_t size);

/* Fills `size` bytes with such a word. */
void dma_spread(char *to, size_t size, uint64_t pattern);

#endif
