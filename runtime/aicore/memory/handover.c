#include "aicore/memory/handover.h"

#include <stdlib.h>

#include "aicore/memory/buffers.h"

/* One for each data block of the largest buffer. */
#define HANDOVERS ((512 << 10) / DATA_BLOCK_BYTES)

#define ON(pipe) (1U << PIPE_##pipe)
#define EVERY_UNIT (((1U << PIPES) - 1) & ~ON(S))

/* The vendor lists the pairs of pipes that queues can order, but not the pair of each route. These
 * follow from the copies that go each way. Where that leaves a doubt, a row has all candidates. */
static const struct route_pipes pipes_by_buffers[BUFFER_KINDS][BUFFER_KINDS] = {
    [BUFFER_GM][BUFFER_UB] = { ON(MTE2), ON(V) },
    [BUFFER_GM][BUFFER_L1] = { ON(MTE2), ON(MTE1) },
    [BUFFER_GM][BUFFER_L0A] = { ON(MTE2), ON(M) },
    [BUFFER_GM][BUFFER_L0B] = { ON(MTE2), ON(M) },
    [BUFFER_UB][BUFFER_GM] = { ON(V), ON(MTE3) },
    [BUFFER_UB][BUFFER_L1] = { ON(MTE3), ON(MTE1) },
    [BUFFER_L1][BUFFER_GM] = { ON(MTE1) | ON(MTE2), ON(MTE3) },
    [BUFFER_L1][BUFFER_L0A] = { ON(MTE1), ON(M) },
    [BUFFER_L1][BUFFER_L0B] = { ON(MTE1), ON(M) },
    [BUFFER_L1][BUFFER_BT] = { ON(MTE1), ON(M) },
    [BUFFER_L1][BUFFER_FB] = { ON(MTE1) | ON(FIX), ON(FIX) },
    [BUFFER_L0C][BUFFER_GM] = { ON(M), ON(FIX) },
    [BUFFER_L0C][BUFFER_L1] = { ON(M), ON(FIX) },
    [BUFFER_L0C][BUFFER_UB] = { ON(M), ON(FIX) | ON(V) },
};

/* Any other route, such as that of a VECCALC queue, is taken to order every pipe but the scalar
 * unit. That may miss a race, but cannot report a false one. */
struct route_pipes route_pipes(struct aicore_route route)
{
    if (route.source == AICORE_POSITION_VECIN && route.target == AICORE_POSITION_VECOUT)
        return (struct route_pipes){ ON(MTE2), ON(MTE3) };
    const struct route_pipes pipes =
        pipes_by_buffers[buffer_of(route.source)][buffer_of(route.target)];
    return pipes.fillers ? pipes : (struct route_pipes){ EVERY_UNIT, EVERY_UNIT };
}

__attribute__((cold)) static void *allocate(size_t size)
{
    aicore_services->cancel_disable();
    void *memory = calloc(1, size);
    aicore_services->cancel_enable();
    AICORE_REQUIRE(memory, "the host has no memory left");
    return memory;
}

static struct handover *handover_of(struct aicore *core, const struct aicore_queue *queue,
                                    unsigned index)
{
    struct handover ***all = &core->clocks->handovers[buffer_of(queue->position)];
    if (!*all)
        *all = allocate(sizeof(struct handover *[HANDOVERS]));
    struct handover **one = &(*all)[queue->buffers[index].address / DATA_BLOCK_BYTES % HANDOVERS];
    return *one ? *one : (*one = allocate(sizeof **one));
}

/* This adds to the flag, because empty buffers and those of pools may share an address. */
static void set_on(const struct pipe_clocks *clocks, unsigned pipes, struct pipe_clock *flag)
{
    for (; pipes; pipes &= pipes - 1)
        clocks_add_signal(clocks, (enum pipe)__builtin_ctz(pipes), flag);
}

static void wait_on(struct pipe_clocks *clocks, unsigned pipes, const struct pipe_clock *flag)
{
    for (; pipes; pipes &= pipes - 1)
        clocks_wait(clocks, (enum pipe)__builtin_ctz(pipes), flag);
}

void handover_step(struct aicore *core, const struct aicore_queue *queue, unsigned index,
                   enum handover_step step)
{
    struct pipe_clocks *clocks = core->clocks;
    struct handover *handover = handover_of(core, queue, index);
    const bool is_forward = step == HANDOVER_ENQUEUE || step == HANDOVER_DEQUEUE;
    const struct route_pipes pipes =
        route_pipes(is_forward ? queue->buffers[index].route : queue->route);
    handover->ticks[step] = clocks->now + 1;
    handover->size = queue->buffers[index].size;
    handover->route = queue->route;
    if (step == HANDOVER_ENQUEUE)
        set_on(clocks, pipes.fillers, &handover->filled);
    else if (step == HANDOVER_DEQUEUE)
        wait_on(clocks, pipes.drainers, &handover->filled);
    else if (step == HANDOVER_FREE)
        set_on(clocks, pipes.drainers, &handover->drained);
    else if (queue->used >> index & 1)
        wait_on(clocks, pipes.fillers, &handover->drained);
}

void handover_free_events(struct aicore *core, const struct aicore_queue *queue)
{
    for (uint64_t idle = queue->used & ~queue->taken; idle; idle &= idle - 1)
        wait_on(core->clocks, route_pipes(queue->route).fillers,
                &handover_of(core, queue, (unsigned)__builtin_ctzll(idle))->drained);
}

const struct handover *handover_find(const struct aicore *core, enum aicore_buffer buffer,
                                     uint64_t address, uint64_t since)
{
    struct handover *const *all = core->clocks->handovers[buffer];
    for (size_t i = address / DATA_BLOCK_BYTES % HANDOVERS + 1; all && i--;)
        if (all[i] && all[i]->ticks[HANDOVER_ALLOCATE] > since &&
            address < i * DATA_BLOCK_BYTES + all[i]->size)
            return all[i];
    return NULL;
}
