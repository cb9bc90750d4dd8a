/* queue.h: gives the buffers of a TQue or a TBuf their memory. */
#ifndef AICPU_AICORE_MEMORY_QUEUE_H
#define AICPU_AICORE_MEMORY_QUEUE_H

#include "aicore/memory/buffers.h"

/* Empties the queue, and gives it `count` buffers that have no memory yet. */
void queue_open(struct aicore_queue *queue, uint32_t count);

/* Also records the claim. */
void queue_place(struct aicore *core, struct aicore_queue *queue, uint32_t index, uint64_t address,
                 uint64_t size);

#endif
