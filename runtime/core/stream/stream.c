/* stream.c: opens and closes a stream, and moves it between idle and ready. */
#include "core/stream/stream.h"

#include <stdlib.h>

#include "core/pool/scheduler_lock.h"
#include "core/pool/timer.h"
#include "core/state/observer.h"
#include "core/stream/failure.h"

struct aicpu_link aicpu_active_streams = LIST_INITIALIZER(aicpu_active_streams);
static size_t active_count;
static bool had_activation; /* since the timer last asked */
static bool timer_ticks;    /* the answer that it got */

static void reset_backlog(struct aicpu_stream *stream)
{
    stream->backlog_limit = AICPU_BACKLOG;
    stream->patience = AICPU_BACKLOG_PATIENCE;
}

static void construct(struct aicpu_object *object)
{
    struct aicpu_stream *stream = (struct aicpu_stream *)object;
    stream->submit_lock = (pthread_mutex_t)PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
    stream->is_idle = true;
    stream->job.run = aicpu_stream_drain;
    reset_backlog(stream);
    aicpu_progress_init(&stream->progress);
}

static const struct aicpu_table_kind stream_kind = {
    .noun = "stream",
    .maker = "aclrtCreateStream",
    .tag = 0xA1,
    .size = sizeof(struct aicpu_stream),
    .construct = construct,
};

struct aicpu_table aicpu_streams = AICPU_TABLE_INITIALIZER(&stream_kind);

struct aicpu_stream *aicpu_stream_open(const struct aicpu_stream_owner *owner, int id)
{
    struct aicpu_stream *stream = (struct aicpu_stream *)aicpu_table_take(&aicpu_streams);
    if (!stream)
        return NULL;
    pthread_mutex_lock(&stream->submit_lock);
    stream->context = owner->context;
    stream->context_object = owner->object;
    stream->device = owner->device;
    stream->on_failure = owner->on_failure;
    stream->id = id;
    stream->first_number = stream->submitted + 1;
    stream->traits = (struct aicpu_stream_traits){ 0 };
    stream->has_launched[0] = stream->has_launched[1] = false;
    stream->is_open = true;
    stream->refusal = ACL_SUCCESS;

    aicpu_scheduler_lock();
    stream->drop_until = 0;
    stream->parent = NULL;
    stream->is_stopped = stream->is_closed = false;
    aicpu_schedule_open(stream);
    aicpu_scheduler_unlock();
    pthread_mutex_unlock(&stream->submit_lock);
    aicpu_table_publish(&aicpu_streams, &stream->object);
    return stream;
}

/* For a stream that is closed and idle, whichever came last. Needs submit_lock. */
static void recycle(struct aicpu_stream *stream)
{
    aicpu_stream_forget_failure(stream);
    aicpu_queue_release(&stream->writer);
    aicpu_table_give_back(&aicpu_streams, &stream->object);
}

static void drop_tasks(struct aicpu_stream *stream, uint64_t until)
{
    /* Relaxed: pairs with aicpu_stream_drops(). */
    if (until > atomic_load_explicit(&stream->drop_until, memory_order_relaxed))
        atomic_store_explicit(&stream->drop_until, until, memory_order_relaxed);
    if (stream->suspension.reason && aicpu_stream_drops(stream, aicpu_stream_head(stream)))
        aicpu_stream_resume(stream);
}

void aicpu_stream_drop_tasks(struct aicpu_stream *stream, uint64_t until)
{
    aicpu_scheduler_lock();
    list_for_each(link, &aicpu_active_streams) {
        struct aicpu_stream *child = aicpu_active_stream(link);
        if (child->parent == stream)
            drop_tasks(child, aicpu_stream_tail(child).count);
    }
    drop_tasks(stream, until);
    aicpu_scheduler_unlock();
}

struct aicpu_point aicpu_stream_busy_child(const struct aicpu_stream *stream)
{
    struct aicpu_point tail = { 0 };
    aicpu_scheduler_lock();
    list_for_each(link, &aicpu_active_streams)
        if (aicpu_active_stream(link)->parent == stream && aicpu_point_is_reached(tail))
            tail = aicpu_stream_tail(aicpu_active_stream(link));
    aicpu_scheduler_unlock();
    return tail;
}

void aicpu_stream_close(struct aicpu_stream *stream)
{
    pthread_mutex_lock(&stream->submit_lock);
    stream->is_open = false;
    stream->is_closed = true;
    stream->sink = NULL;
    aicpu_stream_drop_tasks(stream, aicpu_stream_tail(stream).count);
    if (stream->is_idle)
        recycle(stream);
    pthread_mutex_unlock(&stream->submit_lock);
}

void aicpu_stream_refuse(struct aicpu_stream *stream, aclError code)
{
    pthread_mutex_lock(&stream->submit_lock);
    stream->refusal = code;
    pthread_mutex_unlock(&stream->submit_lock);
}

void aicpu_stream_activate(struct aicpu_stream *stream)
{
    stream->is_idle = false;
    aicpu_scheduler_lock();
    list_append(&aicpu_active_streams, &stream->in_active);
    active_count++;
    aicpu_schedule_moves(stream);
    had_activation = true;
    if (!timer_ticks)
        aicpu_timer_wake_by(0);
    aicpu_pool_push(&stream->job);
    aicpu_scheduler_unlock_quietly();
}

bool aicpu_streams_were_active(void)
{
    timer_ticks = had_activation || active_count;
    had_activation = false;
    return timer_ticks;
}

bool aicpu_stream_try_idle(struct aicpu_stream *stream)
{
    pthread_mutex_lock(&stream->submit_lock);
    const bool is_idle = stream->is_idle = !aicpu_queue_peek(&stream->reader);
    if (is_idle) {
        aicpu_scheduler_lock();
        list_remove(&stream->in_active);
        active_count--;
        aicpu_schedule_reevaluate();
        aicpu_scheduler_unlock();

        reset_backlog(stream);
        if (!stream->is_open)
            recycle(stream);
        else if (stream->writer.bytes > 2 * AICPU_BACKLOG)
            aicpu_queue_release(&stream->writer);
    }
    pthread_mutex_unlock(&stream->submit_lock);
    return is_idle;
}

void aicpu_stream_complete_task(struct aicpu_stream *stream)
{
    stream->has_completed_task = true;
    aicpu_pool_push(&stream->job);
}

bool aicpu_streams_pending(struct aicpu_point **points, size_t *count)
{
    aicpu_scheduler_lock();
    *count = 0;
    *points = malloc((active_count + 1) * sizeof **points);
    if (*points) {
        list_for_each(link, &aicpu_active_streams) {
            const struct aicpu_point tail = aicpu_stream_tail(aicpu_active_stream(link));
            if (!aicpu_point_is_reached(tail))
                (*points)[(*count)++] = tail;
        }
    }
    aicpu_scheduler_unlock();
    return *points != NULL;
}
