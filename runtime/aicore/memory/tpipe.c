/* tpipe.c: TPipe, TBufPool and LocalMemAllocator, which give out local memory from its lowest
 * address up. A TPipe is only an allocator. It is not one of the hardware pipes, such as MTE2. */
#include "aicore/memory/tpipe.h"

#include <string.h>

#include "aicore/memory/claims.h"
#include "aicore/memory/queue.h"
#include "aicore/memory/tensor.h"
#include "aicore/numeric/integer.h"
#include "aicore/order/clocks.h"
#include "aicore/state/warning.h"

/* dav-3510 keeps the end of UB for its own use. */
#define USABLE_UB_ON_3510 ((size_t)248 << 10)

/* Before its memory is given out again, an allocator waits for the events of its queues. The vendor
 * does not say which pipes that holds up, so the checker takes it to be all of them. */
static void finish_all_work(const struct aicore *core)
{
    if (core->clocks)
        clocks_order(core->clocks, PIPE_ALL, PIPE_ALL);
}

static void reset(struct aicore *core, void *owner)
{
    core->tpipe = (struct tpipe_state){ .owner = owner };
    core->claims.count = 0;
}

void aicpu_abi_core_pipe_open(void *tpipe)
{
    struct aicore *core = AICORE_ENTER("TPipe");
    AICORE_REQUIRE(!core->tpipe.owner || core->tpipe.owner == tpipe,
                   "a core has one at a time; pass the first one round, or Destroy it");
    reset(core, tpipe);
    aicpu_abi_core_reset_state();
}

void aicpu_abi_core_pipe_reset(void)
{
    struct aicore *core = AICORE_ENTER("Reset");
    finish_all_work(core);
    reset(core, core->tpipe.owner);
    core->control |= CONTROL_IS_GLOBAL;
}

void aicpu_abi_core_pipe_close(void *tpipe)
{
    struct aicore *core = AICORE_ENTER("Destroy");
    if (core->tpipe.owner != tpipe)
        return;
    finish_all_work(core);
    reset(core, NULL);
}

void *aicpu_abi_core_pipe(void)
{
    return AICORE_ENTER("GetTPipePtr")->tpipe.owner;
}

struct aicore_tensor_view aicpu_abi_core_allocate(uint32_t *next, enum aicore_position position,
                                                  uint64_t size)
{
    struct aicore *core = AICORE_ENTER("Alloc");
    const enum aicore_buffer buffer = buffer_of(position);
    AICORE_REQUIRE(!core->tpipe.next[buffer], "a TPipe gives out %s too, and the two would overlap",
                   buffer_name(buffer));
    const struct aicore_tensor_view view =
        local_view(core, position, round_up(*next, buffer_alignment(buffer)), size);
    *next = (uint32_t)(view.address + (uint64_t)view.bytes_left);
    claims_add(&core->claims, buffer, view.address, (uint64_t)view.bytes_left);
    return view;
}

struct aicore_tensor_view tpipe_unused(const struct aicore *core, enum aicore_position position)
{
    const enum aicore_buffer buffer = local_buffer_of(position);
    const size_t end = buffer == BUFFER_UB && core->arch == 3510
                           ? USABLE_UB_ON_3510
                           : buffer_capacity(core->arch, buffer);
    const size_t start = min_size(core->tpipe.next[buffer], end);
    return local_view(core, position, start, end - start);
}

struct aicore_tensor_view aicpu_abi_core_unused(enum aicore_position position)
{
    return tpipe_unused(AICORE_ENTER("PopStackBuffer"), position);
}

static void require_pool_in(const struct aicore_pool *pool, enum aicore_buffer buffer)
{
    AICORE_REQUIRE(pool->has_memory, "the pool has no memory; call InitBufPool first");
    AICORE_REQUIRE(buffer_of(pool->position) == buffer, "the pool is in %s, and not in %s",
                   buffer_name(buffer_of(pool->position)), buffer_name(buffer));
}

/* Returns the address of the next `size` bytes of a pool, or with NULL of the TPipe. */
static uint32_t take(struct aicore *core, struct aicore_pool *pool, enum aicore_buffer buffer,
                     uint64_t size)
{
    uint32_t *next = pool ? &pool->next : &core->tpipe.next[buffer];
    const uint32_t address = *next;
    if (pool)
        require_pool_in(pool, buffer);
    check_claim(core, buffer, address, size);
    *next += (uint32_t)round_up(size, buffer_alignment(buffer));
    if (pool && *next - pool->start > pool->size)
        aicore_warn(RISK_NONE,
                    "the pool is full: it has %" PRIu32 " bytes, and has now given out %" PRIu32
                    ", so this overlaps what follows it; make the pool larger",
                    pool->size, *next - pool->start);
    return address;
}

static void count_buffers(struct aicore *core, struct aicore_pool *pool, uint32_t count)
{
    if (!pool)
        AICORE_REQUIRE((core->tpipe.buffers += count) <= AICORE_MAX_BUFFERS,
                       "a pipe has at most %d buffers", AICORE_MAX_BUFFERS);
    else if ((pool->buffers += count) > pool->max_buffers)
        aicore_warn(RISK_WRONG_RESULT,
                    "the pool has given out %" PRIu32 " buffers, and is declared for %" PRIu32
                    "; raise the second argument of TBufPool",
                    pool->buffers, pool->max_buffers);
}

static void check_config(const struct aicore_queue *queue, uint32_t count, uint32_t size)
{
    if ((queue->config_count && queue->config_count != count) ||
        (queue->config_size && queue->config_size != size))
        aicore_warn(RISK_WRONG_RESULT,
                    "this takes %" PRIu32 " buffers of %" PRIu32 " bytes, which is not what the "
                    "queue's TQueConfig says; make bufferNumber and bufferLen the same, or 0",
                    count, size);
}

void aicpu_abi_core_init_buffer(struct aicore_pool *from, struct aicore_queue *queue,
                                uint32_t count, uint32_t size)
{
    struct aicore *core = AICORE_ENTER("InitBuffer");
    count_buffers(core, from, count);
    check_config(queue, count, size);
    queue_open(queue, count);
    const enum aicore_buffer buffer = local_buffer_of(queue->position);
    const uint64_t stride = round_up(size, buffer_alignment(buffer));
    const uint32_t first = take(core, from, buffer, count * stride);
    for (uint32_t i = 0; i < count; i++)
        queue_place(core, queue, i, first + i * stride, size);
}

void aicpu_abi_core_open_queue(const char *call, struct aicore_queue *queue, uint32_t count)
{
    AICORE_ENTER(call);
    AICORE_REQUIRE(queue->depth != AICORE_TBUF || count == 1,
                   "a TBuf has one buffer, and not %" PRIu32, count);
    queue_open(queue, count);
}

void aicpu_abi_core_place_buffer(const char *call, struct aicore_queue *queue, uint32_t index,
                                 uint64_t address, uint64_t size)
{
    struct aicore *core = AICORE_ENTER(call);
    AICORE_REQUIRE(index < queue->count,
                   "buffer %" PRIu32 " is out of range: InitStartBufHandle has declared %" PRIu32,
                   index, queue->count);
    check_claim(core, local_buffer_of(queue->position), address, size);
    queue_place(core, queue, index, address, size);
}

void aicpu_abi_core_init_pool(struct aicore_pool *from, struct aicore_pool *pool, uint32_t size,
                              const struct aicore_pool *shared)
{
    struct aicore *core = AICORE_ENTER("InitBufPool");
    const enum aicore_buffer buffer = local_buffer_of(pool->position);
    if (shared) {
        require_pool_in(shared, buffer);
        AICORE_REQUIRE(size <= shared->size,
                       "%" PRIu32 " bytes are more than the %" PRIu32 " of the pool that it shares",
                       size, shared->size);
    }
    pool->next = pool->start = shared ? shared->start : take(core, from, buffer, size);
    pool->size = shared ? shared->size : (uint32_t)round_up(size, DATA_BLOCK_BYTES);
    pool->buffers = 0;
    pool->has_memory = true;
}

void aicpu_abi_core_pool_reset(struct aicore_pool *pool)
{
    struct aicore *core = AICORE_ENTER("TBufPool::Reset");
    finish_all_work(core);
    claims_remove(&core->claims, buffer_of(pool->position), pool->start, pool->size);
    pool->next = pool->start;
    pool->buffers = 0;
    /* This frees the event ids of the pool's queues. A pool does not know its queues, and a count
     * that is too low can only lose a warning. */
    memset(core->tpipe.queues, 0, sizeof core->tpipe.queues);
}

void aicpu_abi_core_init_spm(const struct aicore_tensor_view *workspace, int32_t size)
{
    struct aicore *core = AICORE_ENTER("InitSpmBuffer");
    AICORE_REQUIRE(size >= 0, "the size is %" PRId32, size);
    AICORE_REQUIRE(!workspace || view_has_memory(workspace),
                   "the workspace has no memory; call SetGlobalBuffer first");
    const uint64_t address =
        workspace ? workspace->address : take(core, NULL, BUFFER_L1, (uint64_t)size);
    core->tpipe.spm = (struct aicore_tensor_view){ address, size,
                                                   .position = workspace ? AICORE_POSITION_GM
                                                                         : AICORE_POSITION_A1 };
    if (!workspace)
        claims_add(&core->claims, BUFFER_L1, address, (uint64_t)size);
}

struct aicore_tensor_view aicpu_abi_core_spm(const char *call, int32_t offset)
{
    const struct aicore_tensor_view *spm = &AICORE_ENTER(call)->tpipe.spm;
    AICORE_REQUIRE(view_has_memory(spm), "there is no SPM buffer; call InitSpmBuffer first");
    AICORE_REQUIRE(offset >= 0, "the offset is %" PRId32, offset);
    return (struct aicore_tensor_view){ spm->address + (uint64_t)offset, spm->bytes_left - offset,
                                        .position = spm->position };
}
