#include "core/stream/suspend.h"

#include "core/base/spin.h"
#include "core/pool/timer.h"
#include "core/stream/stream.h"

enum aicpu_outcome aicpu_stream_suspend(struct aicpu_stream *stream, enum aicpu_wait_reason reason,
                                        void *key, struct aicpu_link *list, int64_t deadline)
{
    if (aicpu_stream_drops(stream, aicpu_stream_head(stream)))
        return AICPU_DONE;
    stream->suspension =
        (struct aicpu_suspension){ .reason = reason, .key = key, .deadline = deadline };
    if (list)
        list_append(list, &stream->suspension.link);
    aicpu_timer_wake_by(deadline);
    aicpu_schedule_stops(stream);
    return AICPU_SUSPENDED;
}

void aicpu_stream_resume(struct aicpu_stream *stream)
{
    if (list_is_linked(&stream->suspension.link))
        list_remove(&stream->suspension.link);
    const bool has_started = stream->suspension.reason != AICPU_AT_GATE;
    stream->suspension.reason = AICPU_NOT_WAITING;
    aicpu_schedule_moves(stream);
    if (has_started)
        aicpu_stream_complete_task(stream);
    else
        aicpu_pool_push(&stream->job);
}

static struct aicpu_queued seek_setter(struct aicpu_queued from)
{
    struct aicpu_queue_reader reader = { from.task };
    const struct aicpu_task_type *type;
    for (; (type = aicpu_queue_peek(&reader)) && !type->is_setter; from.number++)
        aicpu_queue_pop(&reader);
    from.task = type ? reader.next : NULL;
    return from;
}

struct aicpu_queued aicpu_first_setter(struct aicpu_stream *suspended)
{
    return seek_setter(
        (struct aicpu_queued){ suspended, suspended->reader.next, aicpu_stream_head(suspended) });
}

struct aicpu_queued aicpu_next_setter(struct aicpu_queued queued)
{
    return seek_setter((struct aicpu_queued){ queued.stream, queued.task + queued.task->cells,
                                              queued.number + 1 });
}

struct aicpu_queued aicpu_find_setter(const struct aicpu_stream *waiting)
{
    struct aicpu_queued own = { 0 };
    list_for_each(link, &aicpu_active_streams) {
        struct aicpu_stream *stream = aicpu_active_stream(link);
        if (!stream->suspension.reason)
            continue;
        struct aicpu_queued queued = aicpu_first_setter(stream);
        while (queued.task && aicpu_queued_key(queued) != waiting->suspension.key)
            queued = aicpu_next_setter(queued);
        if (stream == waiting)
            own = queued;
        else if (queued.task)
            return queued;
    }
    return own;
}

int64_t aicpu_end_overdue_waits(int64_t now)
{
    int64_t next = AICPU_NEVER;
    list_for_each(link, &aicpu_active_streams) {
        struct aicpu_stream *stream = aicpu_active_stream(link);
        if (!stream->suspension.reason)
            continue;
        if (stream->suspension.deadline <= now) {
            stream->suspension.has_timed_out = true;
            aicpu_stream_resume(stream);
        } else if (stream->suspension.deadline < next) {
            next = stream->suspension.deadline;
        }
    }
    return next;
}
