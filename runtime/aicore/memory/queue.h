/* queue.h: where the buffers of a TQue lie. */
#ifndef AICPU_AICORE_MEMORY_QUEUE_H
#define AICPU_AICORE_MEMORY_QUEUE_H

#include "aicore/memory/buffers.h"

/* The distance in bytes from each of the queue's buffers to the next. */
uint64_t queue_stride(const struct aicore_queue *queue);

#endif
