/* tpipe.c: TPipe and LocalMemAllocator, which give out local memory from its lowest address up.
 * A TPipe is only an allocator. It is not one of the hardware pipes, such as MTE2. */
#include "aicore/memory/claims.h"
#include "aicore/memory/queue.h"
#include "aicore/numeric/integer.h"

/* On the device, each buffer of a queue takes one of the event ids. */
#define MAX_QUEUE_BUFFERS EVENT_IDS

void aicpu_abi_core_pipe_open(void *tpipe)
{
    struct aicore *core = AICORE_ENTER("TPipe");
    AICORE_REQUIRE(!core->tpipe.owner,
                   "a core has one at a time; pass the first one round, or Destroy it");
    core->tpipe = (struct tpipe_state){ .owner = tpipe };
    aicpu_abi_core_reset_state();
}

void aicpu_abi_core_pipe_reset(void)
{
    struct aicore *core = AICORE_ENTER("Reset");
    core->tpipe = (struct tpipe_state){ .owner = core->tpipe.owner };
    core->claims.count = 0;
}

void aicpu_abi_core_pipe_close(void *tpipe)
{
    struct aicore *core = AICORE_ENTER("Destroy");
    if (core->tpipe.owner != tpipe)
        return;
    core->tpipe = (struct tpipe_state){ 0 };
    core->claims.count = 0;
}

void *aicpu_abi_core_pipe(void)
{
    return AICORE_ENTER("GetTPipePtr")->tpipe.owner;
}

static struct aicore_tensor_view allocate_next(const char *call, uint32_t *next,
                                               enum aicore_position position, uint64_t size)
{
    const uint64_t address = round_up(*next, buffer_alignment(buffer_of(position)));
    const struct aicore_tensor_view view = aicpu_abi_core_local(call, position, address, size);
    *next = (uint32_t)(address + (uint64_t)view.bytes_left);
    return view;
}

struct aicore_tensor_view aicpu_abi_core_allocate(uint32_t *next, enum aicore_position position,
                                                  uint64_t size)
{
    struct aicore *core = AICORE_ENTER("Alloc");
    AICORE_REQUIRE(!core->tpipe.next[buffer_of(position)],
                   "a TPipe gives out %s too, and the two would overlap",
                   buffer_name(buffer_of(position)));
    const struct aicore_tensor_view view = allocate_next("Alloc", next, position, size);
    claims_add(&core->claims, buffer_of(position), view.address, (uint64_t)view.bytes_left);
    return view;
}

void aicpu_abi_core_init_buffer(struct aicore_queue *queue, uint32_t count, uint32_t size)
{
    struct aicore *core = AICORE_ENTER("InitBuffer");
    struct tpipe_state *tpipe = &core->tpipe;
    AICORE_REQUIRE(count && size, "it takes at least one buffer, of at least one byte");
    AICORE_REQUIRE((tpipe->buffers += count) <= AICORE_MAX_BUFFERS, "a pipe has at most %d buffers",
                   AICORE_MAX_BUFFERS);
    AICORE_REQUIRE(size <= INT32_MAX, "%" PRIu32 " bytes are more than any buffer has", size);
    if (queue->depth && core->arch != 3510) {
        tpipe->queue_buffers[queue->position] += (uint8_t)count;
        AICORE_REQUIRE(tpipe->queue_buffers[queue->position] <= MAX_QUEUE_BUFFERS,
                       "the queues of one position have at most %d buffers in all",
                       MAX_QUEUE_BUFFERS);
    }
    *queue = (struct aicore_queue){ queue->position, queue->depth, count,
                                    .size = (uint32_t)round_up(size, DATA_BLOCK_BYTES) };
    queue->first = allocate_next("InitBuffer", &tpipe->next[buffer_of(queue->position)],
                                 queue->position, count * queue_stride(queue))
                       .address;
    for (uint32_t i = 0; i < count; i++)
        claims_add(&core->claims, buffer_of(queue->position),
                   queue->first + i * queue_stride(queue), queue_stride(queue));
}
