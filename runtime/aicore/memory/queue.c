/* queue.c: TQue and TBuf.
 *
 * A queue's buffer is free, held by the kernel, or queued. AllocTensor and DeQue give it to the
 * kernel. EnQue queues it, and FreeTensor frees it. On the device, AllocTensor and DeQue wait for
 * another pipe. Here all earlier calls have ended, so a call that would have to wait fails.
 */
#include "aicore/memory/queue.h"

#include <string.h>

#include "aicore/memory/claims.h"
#include "aicore/memory/handover.h"
#include "aicore/memory/lifetime.h"
#include "aicore/numeric/integer.h"
#include "aicore/state/warning.h"

static uint64_t bit(unsigned index)
{
    return UINT64_C(1) << index;
}

/* A queue's buffers are at its target, unless it carries results away from where they are made. */
static enum aicore_position position_of(struct aicore_route route)
{
    return route.target == AICORE_POSITION_GM || route.source == AICORE_POSITION_CO1 ? route.source
                                                                                     : route.target;
}

void queue_open(struct aicore_queue *queue, uint32_t count)
{
    AICORE_REQUIRE(count <= AICORE_MAX_BUFFERS, "a queue has at most %d buffers",
                   AICORE_MAX_BUFFERS);
    const size_t first = offsetof(struct aicore_queue, count);
    memset((char *)queue + first, 0, offsetof(struct aicore_queue, ring) - first);
    queue->count = count;
    queue->position = position_of(queue->route);
}

void queue_place(struct aicore *core, struct aicore_queue *queue, uint32_t index, uint64_t address,
                 uint64_t size)
{
    const enum aicore_buffer buffer = buffer_of(queue->position);
    queue->buffers[index] =
        (struct aicore_queue_buffer){ (uint32_t)address, (uint32_t)round_up(size, DATA_BLOCK_BYTES),
                                      .route = queue->route };
    queue->placed |= bit(index);
    claims_add(&core->claims, buffer, address, round_up(size, buffer_alignment(buffer)));
}

static void require_buffers(const struct aicore_queue *queue)
{
    AICORE_REQUIRE(queue->count, "it has no buffer; call InitBuffer first");
}

static struct aicore_tensor_view view_of(const struct aicore_queue *queue, unsigned index)
{
    AICORE_REQUIRE(queue->placed & bit(index),
                   "buffer %u has no memory; call InitBufHandle for each buffer", index);
    const struct aicore_queue_buffer *buffer = &queue->buffers[index];
    return (struct aicore_tensor_view){ buffer->address, buffer->size, queue->position,
                                        .allocation = buffer->allocation };
}

struct aicore_tensor_view aicpu_abi_core_buffer_part(const struct aicore_queue *buffer,
                                                     uint64_t offset, uint64_t size)
{
    AICORE_ENTER("TBuf::Get");
    require_buffers(buffer);
    struct aicore_tensor_view view = view_of(buffer, 0);
    AICORE_REQUIRE(offset % DATA_BLOCK_BYTES == 0,
                   "the offset %" PRIu64 " is misaligned: it is no multiple of 32", offset);
    AICORE_REQUIRE(offset + size <= (uint64_t)view.bytes_left,
                   "%" PRIu64 " bytes at offset %" PRIu64
                   " are out of range: the buffer has %" PRId64,
                   size, offset, view.bytes_left);
    view.address += offset;
    view.bytes_left -= (int64_t)offset;
    return view;
}

/* Which of the queue's buffers the tensor is in. Buffers may be empty or overlap, so the address is
 * only used for a tensor that is not from the latest AllocTensor of any of them. */
static unsigned index_of(const struct aicore_queue *queue, const struct aicore_tensor_view *tensor)
{
    require_buffers(queue);
    for (unsigned i = 0; tensor->allocation && i < queue->count; i++)
        if (queue->buffers[i].allocation == tensor->allocation)
            return i;
    for (unsigned i = 0; i < queue->count; i++)
        if (tensor->address - queue->buffers[i].address < queue->buffers[i].size &&
            buffer_of(tensor->position) == buffer_of(queue->position))
            return i;
    aicore_fail("the tensor is not from this queue");
}

static unsigned index_of_held(const struct aicore_queue *queue,
                              const struct aicore_tensor_view *tensor)
{
    const unsigned index = index_of(queue, tensor);
    AICORE_REQUIRE(queue->taken & bit(index), "the tensor has been freed");
    AICORE_REQUIRE(!(queue->queued & bit(index)), "the tensor is still queued; DeQue it first");
    return index;
}

/* A queue from VECIN to VECOUT joins other pipes than the queues of either position do, and so has
 * other event ids. It is counted under GM, where no queue has its buffers. */
static struct buffer_counts *counts_of(struct aicore *core, const struct aicore_queue *queue)
{
    const bool passes_through = queue->route.source == AICORE_POSITION_VECIN &&
                                queue->route.target == AICORE_POSITION_VECOUT;
    return &core->tpipe.queues[passes_through ? AICORE_POSITION_GM : queue->position];
}

/* A queue may outlive a Reset, which has set the counts to 0. */
static void count_down(uint16_t *count, unsigned by)
{
    *count = (uint16_t)(*count - min_size(*count, by));
}

/* On the device, the buffers of the queues at one position share the ids of one event. */
static void count_allocation(struct aicore *core, struct aicore_queue *queue, unsigned index)
{
    const unsigned ids = core->arch == 1001 ? EVENT_IDS / 2 : EVENT_IDS;
    struct buffer_counts *counts = counts_of(core, queue);
    const bool is_first_use = !(queue->used & bit(index));
    queue->taken |= bit(index);
    queue->used |= bit(index);
    counts->used += is_first_use;
    if (++counts->taken > ids)
        aicore_warn(RISK_WRONG_RESULT,
                    "more than %u tensors of one position are allocated at once, which can hang "
                    "the device; free one first, or put several in one buffer",
                    ids);
    else if (is_first_use && counts->used > ids && core->arch != 3510)
        aicore_warn(RISK_NONE,
                    "the queues of one position have used more than %u buffers, so the device may "
                    "run out of event ids; call FreeAllEvent for a queue that is done",
                    ids);
}

/* The buffers take turns. That is what lets a copy fill one while a computation reads the other. */
struct aicore_tensor_view aicpu_abi_core_alloc_tensor(struct aicore_queue *queue)
{
    struct aicore *core = AICORE_ENTER("AllocTensor");
    require_buffers(queue);
    const uint64_t idle = ~queue->taken & UINT64_MAX >> (64 - queue->count);
    AICORE_REQUIRE(
        idle, "the queue is full: all its %" PRIu32 " buffers are in use; call FreeTensor first",
        queue->count);
    const uint64_t ahead = idle & -bit(queue->cursor);
    const unsigned index = (unsigned)__builtin_ctzll(ahead ? ahead : idle);
    queue->cursor = (index + 1) % AICORE_MAX_BUFFERS;
    queue->buffers[index].allocation = ++core->allocations;
    if (core->clocks)
        handover_step(core, queue, index, HANDOVER_ALLOCATE);
    count_allocation(core, queue, index);
    const struct aicore_tensor_view view = view_of(queue, index);
    if (aicore_check_hooks())
        lifetime_begin(core, view);
    return view;
}

bool aicpu_abi_core_enqueue(struct aicore_queue *queue, const struct aicore_tensor_view *tensor,
                            struct aicore_route route)
{
    struct aicore *core = AICORE_ENTER("EnQue");
    if (queue->depth && queue->length == (uint32_t)queue->depth)
        return false;
    const unsigned index = index_of_held(queue, tensor);
    queue->queued |= bit(index);
    queue->buffers[index].route = route;
    if (core->clocks)
        handover_step(core, queue, index, HANDOVER_ENQUEUE);
    if (queue->depth)
        queue->ring[(queue->head + queue->length++) % AICORE_MAX_BUFFERS] = (uint8_t)index;
    return true;
}

static void take_out(struct aicore *core, struct aicore_queue *queue, unsigned index,
                     struct aicore_route route)
{
    queue->queued &= ~bit(index);
    queue->buffers[index].route = route;
    if (core->clocks)
        handover_step(core, queue, index, HANDOVER_DEQUEUE);
}

struct aicore_tensor_view aicpu_abi_core_dequeue(struct aicore_queue *queue,
                                                 struct aicore_route route)
{
    struct aicore *core = AICORE_ENTER("DeQue");
    require_buffers(queue);
    AICORE_REQUIRE(queue->length,
                   "the queue is empty; call EnQue first, and mind the queue's depth");
    const unsigned index = queue->ring[queue->head++ % AICORE_MAX_BUFFERS];
    queue->length--;
    take_out(core, queue, index, route);
    return view_of(queue, index);
}

void aicpu_abi_core_dequeue_in_place(struct aicore_queue *queue,
                                     const struct aicore_tensor_view *tensor)
{
    struct aicore *core = AICORE_ENTER("DeQue");
    const unsigned index = index_of(queue, tensor);
    AICORE_REQUIRE(queue->queued & bit(index),
                   "the tensor is not queued; pass the one that EnQue was given");
    take_out(core, queue, index, queue->route);
}

void aicpu_abi_core_free_tensor(struct aicore_queue *queue, const struct aicore_tensor_view *tensor)
{
    struct aicore *core = AICORE_ENTER("FreeTensor");
    const unsigned index = index_of_held(queue, tensor);
    queue->taken &= ~bit(index);
    if (aicore_check_hooks())
        lifetime_end(core, queue->buffers[index].allocation);
    if (core->clocks)
        handover_step(core, queue, index, HANDOVER_FREE);
    count_down(&counts_of(core, queue)->taken, 1);
}

void aicpu_abi_core_free_events(struct aicore_queue *queue)
{
    struct aicore *core = AICORE_ENTER("FreeAllEvent");
    if (core->clocks)
        handover_free_events(core, queue);
    count_down(&counts_of(core, queue)->used, (unsigned)__builtin_popcountll(queue->used));
    queue->used = 0;
}
