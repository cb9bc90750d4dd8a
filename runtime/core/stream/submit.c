/* submit.c: the host's side of a stream: reserves room for a task, and then commits it.
 *
 * A host that runs far ahead is made to wait, so that the queue stays small. The queue has no hard
 * limit, though: the stream may be waiting for something that only this host can do. So if the
 * stream makes no progress during the wait, the host goes on, and the limit and the wait both
 * double.
 */
#include <acl/acl_rt.h>
#include <string.h>

#include "core/base/spin.h"
#include "core/base/thread.h"
#include "core/pool/scheduler_lock.h"
#include "core/state/error.h"
#include "core/state/observer.h"
#include "core/state/sanitizer.h"
#include "core/stream/stream.h"

/* Drops submit_lock while it waits. */
static void wait_for_room(struct aicpu_stream *stream, uint64_t retired, uint64_t needed)
{
    const int64_t patience = stream->patience;
    pthread_mutex_unlock(&stream->submit_lock);
    aicpu_progress_wait(&stream->progress, needed, patience);
    pthread_mutex_lock(&stream->submit_lock);

    const bool stood_still = aicpu_progress_retired(&stream->progress) == retired;
    if (stood_still && stream->writer.bytes >= stream->backlog_limit) {
        stream->backlog_limit = 2 * stream->writer.bytes;
        stream->patience *= 2;
    }
}

static bool takes_tasks(const struct aicpu_stream *stream)
{
    return stream->is_open && !stream->refusal &&
           !atomic_load_explicit(&stream->sink, memory_order_relaxed);
}

/* Waiting is no use while the stream is kept from running. */
static bool is_far_behind(const struct aicpu_stream *stream, uint64_t retired, uint64_t needed)
{
    return stream->writer.bytes >= stream->backlog_limit && retired < needed &&
           needed <= stream->submitted && needed <= stream->allowed;
}

static aclError refuse(const struct aicpu_stream *stream)
{
    if (!stream->is_open)
        return aicpu_fail(ACL_ERROR_RT_INVALID_HANDLE,
                          "another thread destroyed the stream during this call");
    if (stream->traits.flags & ACL_STREAM_PERSISTENT)
        return aicpu_fail(
            stream->refusal,
            "stream %d is for building models, which is not supported; capture a graph instead",
            stream->id);
    return aicpu_fail(
        stream->refusal,
        "a failure has stopped the context of stream %d; destroy the context, or reset the device",
        stream->id);
}

static aclError reserve_slowly(struct aicpu_stream *stream, size_t cells, struct aicpu_task **task)
{
    while (takes_tasks(stream) && !aicpu_queue_fits(&stream->writer, cells)) {
        if (!stream->writer.newest)
            AICPU_TRY(aicpu_pool_start());
        const uint64_t retired = aicpu_progress_retired(&stream->progress);
        aicpu_sanitizer_acquire(stream); /* those tasks' cells may be reused */
        const uint64_t needed = aicpu_queue_oldest_needs(&stream->writer);
        if (is_far_behind(stream, retired, needed))
            wait_for_room(stream, retired, needed);
        else if (!aicpu_queue_extend(&stream->writer, &stream->reader, cells, stream->submitted,
                                     retired))
            return aicpu_fail_no_memory("the stream's queue; synchronize more often");
    }
    *task = stream->writer.next;
    if (takes_tasks(stream))
        return ACL_SUCCESS;
    struct aicpu_task_sink *sink = stream->sink;
    return sink ? sink->reserve(sink, cells, task) : refuse(stream);
}

aclError aicpu_stream_reserve(struct aicpu_stream *stream, const struct aicpu_site *site,
                              size_t payload, struct aicpu_task **task)
{
    const size_t cells = aicpu_queue_cells(payload);
    pthread_mutex_lock(&stream->submit_lock);
    *task = stream->writer.next;
    if (__builtin_expect(!takes_tasks(stream) || !aicpu_queue_fits(&stream->writer, cells), 0)) {
        const aclError error = reserve_slowly(stream, cells, task);
        if (error) {
            pthread_mutex_unlock(&stream->submit_lock);
            return error;
        }
    }
    stream->reserved_site = site;
    stream->reserved_cells = (uint32_t)cells;
    if (*task == stream->writer.next)
        aicpu_queue_prepare(&stream->writer, cells);
    return ACL_SUCCESS;
}

static struct aicpu_point commit_to_sink(struct aicpu_stream *stream, struct aicpu_task *task,
                                         const struct aicpu_task_type *type)
{
    stream->sink->commit(stream->sink, task, type);
    pthread_mutex_unlock(&stream->submit_lock);
    return (struct aicpu_point){ 0 };
}

struct aicpu_point aicpu_stream_commit(struct aicpu_stream *stream, struct aicpu_task *task,
                                       const struct aicpu_task_type *type)
{
    task->site = stream->reserved_site;
    task->cells = stream->reserved_cells;
    if (__builtin_expect(task != stream->writer.next, 0))
        return commit_to_sink(stream, task, type);
    struct aicpu_point end = aicpu_stream_tail(stream);
    /* Relaxed: pairs with aicpu_stream_tail(). It comes first, so that whoever has seen the task
     * run also counts it. */
    atomic_store_explicit(&stream->submitted, ++end.count, memory_order_relaxed);
    /* Relaxed: pairs with aicpu_point_wait(), and guards no other data. */
    const uint64_t streak =
        end.count - atomic_load_explicit(&stream->last_awaited, memory_order_relaxed);
    task->streak = (uint8_t)(streak < UINT8_MAX ? streak : UINT8_MAX);
    task->thread = aicpu_thread_id() & 0xFFFFFF;
    if (!atomic_load_explicit(&stream->traits.is_default, memory_order_relaxed))
        aicpu_thread.last_task = aicpu_stream_task_id(stream, end.count) + UINT64_C(1);
    AICPU_OBSERVE(task_submitted, end, task);
    if (type->is_setter && aicpu_schedule_is_lazy()) {
        aicpu_scheduler_lock();
        aicpu_schedule_add_setter(stream, end.count, aicpu_task_key(task));
        aicpu_scheduler_unlock();
    }
    aicpu_queue_publish(&stream->writer, type);

    const bool was_idle = stream->is_idle;
    if (was_idle)
        aicpu_stream_activate(stream);
    if (!aicpu_schedule_is_eager()) {
        aicpu_scheduler_lock();
        aicpu_schedule_submitted(stream);
        aicpu_scheduler_unlock();
    }
    pthread_mutex_unlock(&stream->submit_lock);
    if (was_idle)
        aicpu_deliver_wakes();
    return end;
}

void aicpu_stream_unreserve(struct aicpu_stream *stream, struct aicpu_task *task)
{
    if (task != stream->writer.next)
        stream->sink->unreserve(task);
    pthread_mutex_unlock(&stream->submit_lock);
}

aclError aicpu_stream_submit(struct aicpu_stream *stream, const struct aicpu_task_type *type,
                             const void *operands, size_t size, struct aicpu_point *end)
{
    struct aicpu_task *task;
    AICPU_TRY(aicpu_stream_reserve(stream, aicpu_site_of_call(), 0, &task));
    memcpy(aicpu_task_operands(task), operands, size);
    const struct aicpu_point point = aicpu_stream_commit(stream, task, type);
    if (end)
        *end = point;
    return ACL_SUCCESS;
}
