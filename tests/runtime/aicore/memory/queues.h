/* queues.h: makes the queues and TBufs of a test. */
#ifndef TESTS_AICORE_MEMORY_QUEUES_H
#define TESTS_AICORE_MEMORY_QUEUES_H

#include "runtime/aicore/fixture/calls.h"

#define VECIN AICORE_POSITION_VECIN
#define VECOUT AICORE_POSITION_VECOUT

/* With a NULL pool, the memory is the TPipe's. */
static inline struct aicore_queue queue_from(struct aicore_pool *pool,
                                             enum aicore_position position, int32_t depth,
                                             uint32_t count, uint32_t size)
{
    struct aicore_queue queue = { { position, position }, depth };
    aicpu_abi_core_init_buffer(pool, &queue, count, size);
    return queue;
}

/* Returns the address of a new TBuf. */
static inline uint64_t tbuf_from(struct aicore_pool *pool, enum aicore_position position,
                                 uint32_t size)
{
    return queue_from(pool, position, AICORE_TBUF, 1, size).buffers[0].address;
}

#endif
