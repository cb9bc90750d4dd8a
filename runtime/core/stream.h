/* stream.h: runs tasks in the order of their submission.
 *
 * A stream is in one of four states. Idle: it has no task, and the next submitter makes it ready.
 * Ready: its job is in the pool. Running: one worker owns the worker's side. Suspended: its first
 * task waits for something, and holds no thread.
 */
#ifndef AICPU_CORE_STREAM_H
#define AICPU_CORE_STREAM_H

#include <acl/acl_base.h>

#include "core/grid.h"
#include "core/handle.h"
#include "core/pool.h"
#include "core/progress.h"
#include "core/queue.h"

struct aicpu_stream {
    struct aicpu_object object;
    /* Relaxed: set before the handle is published, and atomic only for holders of stale ones. */
    _Atomic(struct aicpu_context *) context;
    _Atomic int id;
    struct aicpu_link in_context; /* under the devices' lock */

    /* The submitters' side, under submit_lock. */
    _Alignas(AICPU_APART) pthread_mutex_t submit_lock;
    struct aicpu_queue_writer writer;
    _Atomic uint64_t submitted;
    _Atomic uint64_t last_awaited; /* by a host; a hint, written without the lock */
    bool is_idle;
    bool is_open;
    size_t backlog_limit;
    int64_t patience;

    /* The worker's side. The scheduler's lock hands it from one worker to the next. */
    _Alignas(AICPU_APART) struct aicpu_queue_reader reader;
    bool was_resumed; /* the first task is done, and has only to be retired */
    struct aicpu_grid grid;

    /* Under the scheduler's lock. */
    _Alignas(AICPU_APART) struct aicpu_job job;
    struct aicpu_link in_active; /* linked unless idle */
    struct aicpu_waiter waiter;  /* linked while suspended in a wait */
    char *failure;               /* the text that goes with error */

    /* Written rarely, with the scheduler's lock. */
    _Alignas(AICPU_APART) _Atomic aclError error; /* that no synchronize has returned yet */
    _Atomic uint64_t discard_until;               /* tasks up to this one are skipped */

    struct aicpu_progress progress;
};

/* The first `count` tasks of a stream. It stays meaningful after the stream has been destroyed. */
struct aicpu_point {
    struct aicpu_stream *stream;
    uint64_t count;
};

extern struct aicpu_table aicpu_streams;

/* Returns NULL if memory has run out. */
struct aicpu_stream *aicpu_stream_open(struct aicpu_context *context, int id);

/* Ends a stream whose handle has been revoked, without waiting. Tasks yet to start are dropped. */
void aicpu_stream_close(struct aicpu_stream *stream);

/* Everything submitted so far. */
static inline struct aicpu_point aicpu_stream_tail(struct aicpu_stream *stream)
{
    /* Relaxed: a submission that happens before this call is seen, which is all that is promised.
     * Written in aicpu_stream_commit(). */
    return (struct aicpu_point){ stream,
                                 atomic_load_explicit(&stream->submitted, memory_order_relaxed) };
}

static inline bool aicpu_point_is_reached(struct aicpu_point point)
{
    return !point.stream || aicpu_progress_retired(&point.stream->progress) >= point.count;
}

/* Blocks the calling host thread. */
void aicpu_point_wait(struct aicpu_point point);

/* Returns and clears the failure of a finished task, if any. */
aclError aicpu_stream_take_error(struct aicpu_stream *stream);

/* The tails of all streams that have work, in an array to free; false if memory has run out. */
bool aicpu_streams_pending(struct aicpu_point **points, size_t *count);

/* Submitting: reserve a task, fill in its operands and payload, then commit or cancel. */
aclError aicpu_stream_reserve(struct aicpu_stream *stream, size_t payload,
                              struct aicpu_task **task);
struct aicpu_point aicpu_stream_commit(struct aicpu_stream *stream,
                                       const struct aicpu_task_type *type, size_t payload);
void aicpu_stream_cancel(struct aicpu_stream *stream);

/* Submits a task that has operands only. `end` may be NULL. */
aclError aicpu_stream_submit(struct aicpu_stream *stream, const struct aicpu_task_type *type,
                             const void *operands, size_t size, struct aicpu_point *end);

/* For tasks, as they run. */

/* Prints the failure, and keeps it for the next synchronize. */
__attribute__((format(printf, 4, 5))) void aicpu_stream_fail(struct aicpu_stream *stream,
                                                             aclError code, const char *kind,
                                                             const char *format, ...);

/* Holds the stream until the point is reached. */
enum aicpu_outcome aicpu_stream_await(struct aicpu_stream *stream, struct aicpu_point point);

/* Ends the task that suspended the stream. Needs the scheduler's lock. */
void aicpu_stream_resume(struct aicpu_stream *stream);

/* Between stream.c, submit.c and drain.c. */

/* The stream's job: runs its tasks. */
bool aicpu_stream_drain(struct aicpu_job *job);

/* Makes the stream idle, unless a task has arrived. */
bool aicpu_stream_try_idle(struct aicpu_stream *stream);

/* Makes an idle stream ready. Needs submit_lock; the caller delivers the wakes. */
void aicpu_stream_activate(struct aicpu_stream *stream);

static inline bool aicpu_stream_discards(const struct aicpu_stream *stream, uint64_t task_number)
{
    /* Relaxed: pairs with aicpu_stream_close(), and guards no other data. */
    return task_number <= atomic_load_explicit(&stream->discard_until, memory_order_relaxed);
}

#endif
