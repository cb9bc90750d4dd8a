/* submit.c: puts tasks on a stream, and holds back a host that runs far ahead of it.
 *
 * A queue has no hard limit, because only the submitter might be able to unblock the stream. It is
 * held back for as long as the stream moves. When the stream stands still, the limit and the
 * patience both double: memory then settles at whatever covers the stream's longest task.
 */
#include <string.h>

#include "core/error.h"
#include "core/sleep.h"
#include "core/spin.h"
#include "core/stream.h"

/* Drops submit_lock while it waits. */
static void wait_for_room(struct aicpu_stream *stream, uint64_t retired, uint64_t needed)
{
    const int64_t deadline = aicpu_now() + stream->patience;
    pthread_mutex_unlock(&stream->submit_lock);
    aicpu_progress_wait(&stream->progress, needed, deadline);
    pthread_mutex_lock(&stream->submit_lock);

    const bool stood_still = aicpu_progress_retired(&stream->progress) == retired;
    if (stood_still && stream->writer.bytes >= stream->backlog_limit) {
        stream->backlog_limit = 2 * stream->writer.bytes;
        stream->patience *= 2;
    }
}

static aclError make_room(struct aicpu_stream *stream, size_t cells)
{
    while (stream->is_open && !aicpu_queue_fits(&stream->writer, cells)) {
        if (!stream->writer.newest)
            AICPU_TRY(aicpu_pool_start());
        const uint64_t submitted = aicpu_stream_tail(stream).count;
        const uint64_t retired = aicpu_progress_retired(&stream->progress);
        const uint64_t needed = aicpu_queue_oldest_needs(&stream->writer);
        if (stream->writer.bytes >= stream->backlog_limit && retired < needed &&
            needed <= submitted)
            wait_for_room(stream, retired, needed);
        else if (!aicpu_queue_extend(&stream->writer, &stream->reader, cells, submitted, retired))
            return aicpu_fail_no_memory("the stream's queue; synchronize more often");
    }
    if (!stream->is_open)
        return aicpu_fail(ACL_ERROR_RT_INVALID_HANDLE,
                          "another thread destroyed the stream during this call");
    return ACL_SUCCESS;
}

aclError aicpu_stream_reserve(struct aicpu_stream *stream, size_t payload, struct aicpu_task **task)
{
    const size_t cells = aicpu_queue_cells(payload);
    pthread_mutex_lock(&stream->submit_lock);
    if (__builtin_expect(!stream->is_open || !aicpu_queue_fits(&stream->writer, cells), 0)) {
        const aclError error = make_room(stream, cells);
        if (error) {
            aicpu_stream_cancel(stream);
            return error;
        }
    }
    *task = stream->writer.next;
    return ACL_SUCCESS;
}

struct aicpu_point aicpu_stream_commit(struct aicpu_stream *stream,
                                       const struct aicpu_task_type *type, size_t payload)
{
    struct aicpu_point end = aicpu_stream_tail(stream);
    /* Relaxed: pairs with aicpu_stream_tail(). It comes first, so that whoever has seen the task
     * run also counts it. */
    atomic_store_explicit(&stream->submitted, ++end.count, memory_order_relaxed);
    /* Relaxed: pairs with aicpu_point_wait(), and guards no other data. */
    const uint64_t streak =
        end.count - atomic_load_explicit(&stream->last_awaited, memory_order_relaxed);
    stream->writer.next->streak = (uint8_t)(streak < UINT8_MAX ? streak : UINT8_MAX);
    aicpu_queue_publish(&stream->writer, type, aicpu_queue_cells(payload));

    const bool was_idle = stream->is_idle;
    if (was_idle)
        aicpu_stream_activate(stream);
    pthread_mutex_unlock(&stream->submit_lock);
    if (was_idle)
        aicpu_deliver_wakes();
    return end;
}

void aicpu_stream_cancel(struct aicpu_stream *stream)
{
    pthread_mutex_unlock(&stream->submit_lock);
}

aclError aicpu_stream_submit(struct aicpu_stream *stream, const struct aicpu_task_type *type,
                             const void *operands, size_t size, struct aicpu_point *end)
{
    struct aicpu_task *task;
    AICPU_TRY(aicpu_stream_reserve(stream, 0, &task));
    memcpy(aicpu_task_operands(task), operands, size);
    const struct aicpu_point point = aicpu_stream_commit(stream, type, 0);
    if (end)
        *end = point;
    return ACL_SUCCESS;
}
