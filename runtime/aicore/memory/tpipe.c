/* pipe.c: pipes, queues and allocators, and the flags between a core's pipes. */
#include "aicore/memory/buffers.h"

#define EVENT_IDS 8

/* Each queued buffer takes one of the event ids. */
#define MAX_QUEUE_BUFFERS EVENT_IDS

void aicpu_abi_core_pipe_open(void *pipe)
{
    struct core *core = CORE_ENTER("TPipe");
    CORE_NEED(!core->pipe.owner,
              "a core has one at a time; pass the first one round, or Destroy it");
    core->pipe = (struct core_pipe){ .owner = pipe };
    aicpu_abi_core_reset_state();
}

void aicpu_abi_core_pipe_reset(void)
{
    struct core *core = CORE_ENTER("Reset");
    core->pipe = (struct core_pipe){ .owner = core->pipe.owner };
}

void aicpu_abi_core_pipe_close(void *pipe)
{
    struct core *core = CORE_ENTER("Destroy");
    if (core->pipe.owner == pipe)
        core->pipe = (struct core_pipe){ 0 };
}

void *aicpu_abi_core_pipe(void)
{
    return CORE_ENTER("GetTPipePtr")->pipe.owner;
}

static struct aicpu_span bump(const char *call, uint32_t *next, enum aicpu_position position,
                              uint64_t size)
{
    const uint64_t address = core_round_up(*next, memory_alignment(memory_buffer_of(position)));
    const struct aicpu_span span = aicpu_abi_core_local(call, position, address, size);
    *next = (uint32_t)(address + (uint64_t)span.room);
    return span;
}

struct aicpu_span aicpu_abi_core_allocate(uint32_t *next, enum aicpu_position position,
                                          uint64_t size)
{
    const struct core *core = CORE_ENTER("Alloc");
    CORE_NEED(!core->pipe.next[memory_buffer_of(position)],
              "a TPipe gives out %s too, and the two would overlap",
              memory_name(memory_buffer_of(position)));
    return bump("Alloc", next, position, size);
}

static uint64_t stride_of(const struct aicpu_queue *queue)
{
    return core_round_up(queue->size, memory_alignment(memory_buffer_of(queue->position)));
}

void aicpu_abi_core_init_buffer(struct aicpu_queue *queue, uint32_t count, uint32_t size)
{
    struct core *core = CORE_ENTER("InitBuffer");
    struct core_pipe *pipe = &core->pipe;
    CORE_NEED(count && size, "it takes at least one buffer, of at least one byte");
    CORE_NEED((pipe->buffers += count) <= AICPU_MAX_BUFFERS, "a pipe has at most %d buffers",
              AICPU_MAX_BUFFERS);
    CORE_NEED(size <= INT32_MAX, "%" PRIu32 " bytes are more than any buffer has", size);
    if (queue->depth && core->arch != 3510) {
        pipe->queue_buffers[queue->position] += (uint8_t)count;
        CORE_NEED(pipe->queue_buffers[queue->position] <= MAX_QUEUE_BUFFERS,
                  "the queues of one position have at most %d buffers in all", MAX_QUEUE_BUFFERS);
    }
    *queue = (struct aicpu_queue){ queue->position, queue->depth, count,
                                   .size = (uint32_t)core_round_up(size, CORE_BLOCK) };
    queue->first = bump("InitBuffer", &pipe->next[memory_buffer_of(queue->position)],
                        queue->position, count * stride_of(queue))
                       .data;
}

static void need_buffers(const char *call, const struct aicpu_queue *queue)
{
    CORE_ENTER(call);
    CORE_NEED(queue->count, "it has no buffer; call InitBuffer first");
}

struct aicpu_span aicpu_abi_core_buffer_part(const struct aicpu_queue *buffer, uint64_t offset,
                                             uint64_t size)
{
    need_buffers("TBuf::Get", buffer);
    CORE_NEED(offset % CORE_BLOCK == 0,
              "the offset %" PRIu64 " is misaligned: it is no multiple of 32", offset);
    CORE_NEED(offset + size <= buffer->size,
              "%" PRIu64 " bytes at offset %" PRIu64 " are out of range: the buffer has %" PRIu32,
              size, offset, buffer->size);
    return (struct aicpu_span){ buffer->first + offset, (int64_t)(buffer->size - offset),
                                buffer->position };
}

static struct aicpu_span buffer_at(const struct aicpu_queue *queue, unsigned index)
{
    return (struct aicpu_span){ queue->first + index * stride_of(queue), queue->size,
                                queue->position };
}

/* Of a tensor that the program holds: allocated, and not queued. */
static unsigned index_of(const struct aicpu_queue *queue, const struct aicpu_span *tensor)
{
    const uint64_t index = ((uintptr_t)tensor->data - (uintptr_t)queue->first) / stride_of(queue);
    CORE_NEED(index < queue->count, "the tensor is not from this queue");
    CORE_NEED(queue->taken >> index & 1, "the tensor has been freed");
    for (uint32_t i = 0; i < queue->length; i++)
        CORE_NEED(queue->queued[(queue->head + i) % AICPU_MAX_BUFFERS] != index,
                  "the tensor is still queued; DeQue it first");
    return (unsigned)index;
}

struct aicpu_span aicpu_abi_core_alloc_tensor(struct aicpu_queue *queue)
{
    need_buffers("AllocTensor", queue);
    unsigned index = 0;
    while (index < queue->count && queue->taken >> index & 1)
        index++;
    CORE_NEED(index < queue->count,
              "the queue is full: all its %" PRIu32 " buffers are in use; call FreeTensor first",
              queue->count);
    queue->taken |= UINT64_C(1) << index;
    return buffer_at(queue, index);
}

bool aicpu_abi_core_enqueue(struct aicpu_queue *queue, const struct aicpu_span *tensor)
{
    need_buffers("EnQue", queue);
    if (queue->length == queue->depth)
        return false;
    const unsigned index = index_of(queue, tensor);
    queue->queued[(queue->head + queue->length++) % AICPU_MAX_BUFFERS] = (uint8_t)index;
    return true;
}

struct aicpu_span aicpu_abi_core_dequeue(struct aicpu_queue *queue)
{
    need_buffers("DeQue", queue);
    CORE_NEED(queue->length, "the queue is empty; call EnQue first, and mind the queue's depth");
    queue->length--;
    return buffer_at(queue, queue->queued[queue->head++ % AICPU_MAX_BUFFERS]);
}

void aicpu_abi_core_free_tensor(struct aicpu_queue *queue, const struct aicpu_span *tensor)
{
    need_buffers("FreeTensor", queue);
    queue->taken &= ~(UINT64_C(1) << index_of(queue, tensor));
}

static uint8_t bit_of(int32_t id)
{
    CORE_NEED(id >= 0 && id < EVENT_IDS, "the id %" PRId32 " is out of range: ids are 0 to 7", id);
    return (uint8_t)(1U << id);
}

int32_t aicpu_abi_core_event_id(uint32_t event, bool takes_it)
{
    uint8_t *taken = &CORE_ENTER(takes_it ? "AllocEventID" : "FetchEventID")->pipe.taken_ids[event];
    CORE_NEED(*taken != UINT8_MAX, "all ids of this event are taken; call ReleaseEventID");
    const int32_t id = __builtin_ctz(~(unsigned)*taken);
    if (takes_it)
        *taken |= bit_of(id);
    return id;
}

void aicpu_abi_core_release_event_id(uint32_t event, int32_t id)
{
    uint8_t *taken = &CORE_ENTER("ReleaseEventID")->pipe.taken_ids[event];
    *taken &= (uint8_t)~bit_of(id);
}

void aicpu_abi_core_set_flag(uint32_t event, int32_t id)
{
    uint8_t *raised = &CORE_ENTER("SetFlag")->raised[event];
    CORE_NEED(!(*raised & bit_of(id)),
              "id %" PRId32 " of this event is set already; wait for it first", id);
    *raised |= bit_of(id);
}

void aicpu_abi_core_wait_flag(uint32_t event, int32_t id)
{
    struct core *core = CORE_ENTER("WaitFlag");
    core->is_deadlocked = !(core->raised[event] & bit_of(id));
    CORE_NEED(!core->is_deadlocked,
              "this can never complete: no SetFlag has set id %" PRId32 " of this event", id);
    core->raised[event] &= (uint8_t)~bit_of(id);
}
