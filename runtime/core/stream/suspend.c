#include "core/stream/suspend.h"

#include "core/base/spin.h"
#include "core/pool/timer.h"
#include "core/stream/stream.h"

enum aicpu_outcome aicpu_stream_block(struct aicpu_stream *stream, enum aicpu_block_kind kind,
                                      void *key, struct aicpu_link *list, int64_t deadline)
{
    if (aicpu_stream_discards(stream, aicpu_stream_head(stream)))
        return AICPU_DONE;
    stream->block = (struct aicpu_block){ .kind = kind, .key = key, .deadline = deadline };
    if (list)
        list_append(list, &stream->block.link);
    aicpu_watch_by(deadline);
    aicpu_schedule_stops(stream);
    return AICPU_SUSPENDED;
}

void aicpu_stream_unblock(struct aicpu_stream *stream)
{
    if (list_is_linked(&stream->block.link))
        list_remove(&stream->block.link);
    const bool has_started = stream->block.kind != AICPU_AT_GATE;
    stream->block.kind = AICPU_UNBLOCKED;
    aicpu_schedule_moves(stream);
    if (has_started)
        aicpu_stream_resume(stream);
    else
        aicpu_pool_push(&stream->job);
}

static struct aicpu_queued seek_unblocker(struct aicpu_queued from)
{
    struct aicpu_queue_reader reader = { from.task };
    const struct aicpu_task_type *type;
    for (; (type = aicpu_queue_peek(&reader)) && !type->unblocks; from.number++)
        aicpu_queue_pop(&reader);
    from.task = type ? reader.next : NULL;
    return from;
}

struct aicpu_queued aicpu_first_unblocker(struct aicpu_stream *blocked)
{
    return seek_unblocker(
        (struct aicpu_queued){ blocked, blocked->reader.next, aicpu_stream_head(blocked) });
}

struct aicpu_queued aicpu_next_unblocker(struct aicpu_queued queued)
{
    return seek_unblocker((struct aicpu_queued){ queued.stream, queued.task + queued.task->cells,
                                                 queued.number + 1 });
}

struct aicpu_queued aicpu_find_unblocker(const struct aicpu_stream *waiting)
{
    struct aicpu_queued own = { 0 };
    list_for_each(link, &aicpu_active_streams) {
        struct aicpu_stream *stream = aicpu_active_stream(link);
        if (!stream->block.kind)
            continue;
        struct aicpu_queued queued = aicpu_first_unblocker(stream);
        while (queued.task && aicpu_queued_key(queued) != waiting->block.key)
            queued = aicpu_next_unblocker(queued);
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
        if (!stream->block.kind)
            continue;
        if (stream->block.deadline <= now) {
            stream->block.has_timed_out = true;
            aicpu_stream_unblock(stream);
        } else if (stream->block.deadline < next) {
            next = stream->block.deadline;
        }
    }
    return next;
}
