/* stream.c: a stream's life, its changes of state, and its failures. */
#include "core/stream.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/report.h"
#include "core/sleep.h"
#include "core/spin.h"

static struct aicpu_link active = LIST_INITIALIZER(active);
static size_t active_count;

static void release_stream(struct aicpu_waiter *waiter)
{
    aicpu_stream_resume(container_of(waiter, struct aicpu_stream, waiter));
}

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
    stream->waiter.release = release_stream;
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

/* Returns the error that was there, and its text to free. */
static aclError exchange_failure(struct aicpu_stream *stream, aclError code, char **text)
{
    aicpu_scheduler_lock();
    char *previous = stream->failure;
    stream->failure = *text;
    *text = previous;
    /* Relaxed: aicpu_stream_take_error() is ordered after it by the task's retirement. */
    code = atomic_exchange_explicit(&stream->error, code, memory_order_relaxed);
    aicpu_scheduler_unlock();
    return code;
}

struct aicpu_stream *aicpu_stream_open(struct aicpu_context *context, int id)
{
    struct aicpu_stream *stream = (struct aicpu_stream *)aicpu_table_take(&aicpu_streams);
    if (!stream)
        return NULL;
    atomic_store_explicit(&stream->context, context, memory_order_relaxed);
    atomic_store_explicit(&stream->id, id, memory_order_relaxed);
    pthread_mutex_lock(&stream->submit_lock);
    stream->is_open = true;
    pthread_mutex_unlock(&stream->submit_lock);
    aicpu_table_publish(&aicpu_streams, &stream->object);
    return stream;
}

/* For a stream that is closed and idle, whichever came last. Needs submit_lock. */
static void recycle(struct aicpu_stream *stream)
{
    char *text = NULL;
    exchange_failure(stream, ACL_SUCCESS, &text);
    free(text);
    aicpu_queue_release(&stream->writer);
    aicpu_table_give_back(&aicpu_streams, &stream->object);
}

void aicpu_stream_close(struct aicpu_stream *stream)
{
    pthread_mutex_lock(&stream->submit_lock);
    stream->is_open = false;

    aicpu_scheduler_lock();
    /* Relaxed: pairs with aicpu_stream_discards(). */
    atomic_store_explicit(&stream->discard_until, aicpu_stream_tail(stream).count,
                          memory_order_relaxed);
    if (list_is_linked(&stream->waiter.link)) {
        list_remove(&stream->waiter.link);
        aicpu_stream_resume(stream);
    }
    aicpu_scheduler_unlock();

    if (stream->is_idle)
        recycle(stream);
    pthread_mutex_unlock(&stream->submit_lock);
}

void aicpu_stream_activate(struct aicpu_stream *stream)
{
    stream->is_idle = false;
    aicpu_scheduler_lock();
    list_append(&active, &stream->in_active);
    active_count++;
    aicpu_pool_push(&stream->job);
    aicpu_scheduler_unlock_quietly();
}

bool aicpu_stream_try_idle(struct aicpu_stream *stream)
{
    pthread_mutex_lock(&stream->submit_lock);
    const bool is_idle = stream->is_idle = !aicpu_queue_peek(&stream->reader);
    if (is_idle) {
        aicpu_scheduler_lock();
        list_remove(&stream->in_active);
        active_count--;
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

void aicpu_stream_resume(struct aicpu_stream *stream)
{
    stream->was_resumed = true;
    aicpu_pool_push(&stream->job);
}

enum aicpu_outcome aicpu_stream_await(struct aicpu_stream *stream, struct aicpu_point point)
{
    if (aicpu_point_is_reached(point))
        return AICPU_DONE;
    aicpu_scheduler_lock();
    stream->waiter.target = point.count;
    const bool waits =
        !aicpu_stream_discards(stream, aicpu_progress_retired(&stream->progress) + 1) &&
        aicpu_progress_enlist(&point.stream->progress, &stream->waiter);
    aicpu_scheduler_unlock();
    return waits ? AICPU_SUSPENDED : AICPU_DONE;
}

void aicpu_point_wait(struct aicpu_point point)
{
    /* Relaxed: pairs with aicpu_stream_commit(). */
    if (point.stream)
        atomic_store_explicit(&point.stream->last_awaited, point.count, memory_order_relaxed);
    if (point.stream)
        aicpu_progress_wait(&point.stream->progress, point.count, AICPU_NEVER);
}

bool aicpu_streams_pending(struct aicpu_point **points, size_t *count)
{
    aicpu_scheduler_lock();
    *count = 0;
    *points = malloc((active_count + 1) * sizeof **points);
    if (*points) {
        list_for_each(link, &active) {
            const struct aicpu_point tail =
                aicpu_stream_tail(container_of(link, struct aicpu_stream, in_active));
            if (!aicpu_point_is_reached(tail))
                (*points)[(*count)++] = tail;
        }
    }
    aicpu_scheduler_unlock();
    return *points != NULL;
}

void aicpu_stream_fail(struct aicpu_stream *stream, aclError code, const char *kind,
                       const char *format, ...)
{
    char *text;
    va_list args;
    va_start(args, format);
    if (vasprintf(&text, format, args) < 0)
        text = NULL;
    va_end(args);

    aicpu_report_error(kind, "%s", text ? text : "a task failed");
    exchange_failure(stream, code, &text);
    free(text);
}

aclError aicpu_stream_take_error(struct aicpu_stream *stream)
{
    /* Relaxed: pairs with exchange_failure(). */
    if (!atomic_load_explicit(&stream->error, memory_order_relaxed))
        return ACL_SUCCESS;
    char *text = NULL;
    const aclError code = exchange_failure(stream, ACL_SUCCESS, &text);
    if (code)
        aicpu_error_record(code, "%s", text ? text : "a task failed");
    free(text);
    return code;
}
