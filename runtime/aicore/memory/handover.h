/* handover.h: the order that a queue gives to the pipes of a core. Only the checker needs it.
 *
 * A queue's route implies a pipe that fills each buffer, and a pipe that drains it. EnQue and DeQue
 * are a flag from the first to the second. FreeTensor and the buffer's next AllocTensor are a flag
 * the other way. A queue orders no other pipes.
 */
#ifndef AICPU_AICORE_MEMORY_HANDOVER_H
#define AICPU_AICORE_MEMORY_HANDOVER_H

#include "aicore/order/clocks.h"

/* Each has a bit for each pipe. */
struct route_pipes {
    uint8_t fillers, drainers;
};

struct route_pipes route_pipes(struct aicore_route route);

enum handover_step {
    HANDOVER_ALLOCATE,
    HANDOVER_ENQUEUE,
    HANDOVER_DEQUEUE,
    HANDOVER_FREE,
    HANDOVER_STEPS
};

/* What the checker knows of one buffer of a queue. It is kept by the buffer's address, and not in
 * the queue, which would then be larger in plain builds too. */
struct handover {
    struct pipe_clock filled, drained; /* what the two flags carry */
    uint64_t ticks[HANDOVER_STEPS];    /* that of the first instruction after each latest step */
    uint32_t size;
    struct aicore_route route; /* the queue's */
};

/* Call it only if core->clocks is not NULL. For an AllocTensor, do so before the buffer is marked
 * as used, and for an EnQue or a DeQue after it has been given its route. */
void handover_step(struct aicore *core, const struct aicore_queue *queue, unsigned index,
                   enum handover_step step);

/* FreeAllEvent waits for the flag of each buffer that is free. */
void handover_free_events(struct aicore *core, const struct aicore_queue *queue);

/* Finds the buffer that holds the address, among those allocated after the tick `since`. Returns
 * NULL if there is none. This is slow. */
const struct handover *handover_find(const struct aicore *core, enum aicore_buffer buffer,
                                     uint64_t address, uint64_t since);

#endif
