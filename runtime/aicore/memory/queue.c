/* queue.c: TQue and TBuf.
 *
 * A queue's buffer is free, held by the kernel, or queued. AllocTensor and DeQue give it to the
 * kernel. EnQue queues it, and FreeTensor frees it. On the device, AllocTensor and DeQue wait for
 * another pipe. Here all earlier calls have ended, so a call that would have to wait fails.
 */
#include "aicore/memory/queue.h"

#include "aicore/numeric/integer.h"

uint64_t queue_stride(const struct aicore_queue *queue)
{
    return round_up(queue->size, buffer_alignment(buffer_of(queue->position)));
}

static void enter_queue_call(const char *call, const struct aicore_queue *queue)
{
    AICORE_ENTER(call);
    AICORE_REQUIRE(queue->count, "it has no buffer; call InitBuffer first");
}

struct aicore_tensor_view aicpu_abi_core_buffer_part(const struct aicore_queue *buffer,
                                                     uint64_t offset, uint64_t size)
{
    enter_queue_call("TBuf::Get", buffer);
    AICORE_REQUIRE(offset % DATA_BLOCK_BYTES == 0,
                   "the offset %" PRIu64 " is misaligned: it is no multiple of 32", offset);
    AICORE_REQUIRE(offset + size <= buffer->size,
                   "%" PRIu64 " bytes at offset %" PRIu64
                   " are out of range: the buffer has %" PRIu32,
                   size, offset, buffer->size);
    return (struct aicore_tensor_view){ buffer->first + offset, (int64_t)(buffer->size - offset),
                                        buffer->position };
}

static struct aicore_tensor_view buffer_at(const struct aicore_queue *queue, unsigned index)
{
    return (struct aicore_tensor_view){ queue->first + index * queue_stride(queue), queue->size,
                                        queue->position };
}

/* Which of the queue's buffers the tensor is in. The kernel must hold that buffer. */
static unsigned index_of(const struct aicore_queue *queue, const struct aicore_tensor_view *tensor)
{
    const uint64_t index = (tensor->address - queue->first) / queue_stride(queue);
    AICORE_REQUIRE(index < queue->count &&
                       buffer_of(tensor->position) == buffer_of(queue->position),
                   "the tensor is not from this queue");
    AICORE_REQUIRE(queue->taken >> index & 1, "the tensor has been freed");
    for (uint32_t i = 0; i < queue->length; i++)
        AICORE_REQUIRE(queue->queued[(queue->head + i) % AICORE_MAX_BUFFERS] != index,
                       "the tensor is still queued; DeQue it first");
    return (unsigned)index;
}

struct aicore_tensor_view aicpu_abi_core_alloc_tensor(struct aicore_queue *queue)
{
    enter_queue_call("AllocTensor", queue);
    unsigned index = 0;
    while (index < queue->count && queue->taken >> index & 1)
        index++;
    AICORE_REQUIRE(index < queue->count,
                   "the queue is full: all its %" PRIu32
                   " buffers are in use; call FreeTensor first",
                   queue->count);
    queue->taken |= UINT64_C(1) << index;
    return buffer_at(queue, index);
}

bool aicpu_abi_core_enqueue(struct aicore_queue *queue, const struct aicore_tensor_view *tensor)
{
    enter_queue_call("EnQue", queue);
    if (queue->length == queue->depth)
        return false;
    const unsigned index = index_of(queue, tensor);
    queue->queued[(queue->head + queue->length++) % AICORE_MAX_BUFFERS] = (uint8_t)index;
    return true;
}

struct aicore_tensor_view aicpu_abi_core_dequeue(struct aicore_queue *queue)
{
    enter_queue_call("DeQue", queue);
    AICORE_REQUIRE(queue->length,
                   "the queue is empty; call EnQue first, and mind the queue's depth");
    queue->length--;
    return buffer_at(queue, queue->queued[queue->head++ % AICORE_MAX_BUFFERS]);
}

void aicpu_abi_core_free_tensor(struct aicore_queue *queue, const struct aicore_tensor_view *tensor)
{
    enter_queue_call("FreeTensor", queue);
    queue->taken &= ~(UINT64_C(1) << index_of(queue, tensor));
}
