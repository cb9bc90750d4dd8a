/* stream.h: a stream runs its tasks one at a time, in the order of their submission.
 *
 * A stream has no thread of its own. It is in one of four states:
 *
 *   Idle       It has no task. The next submitter makes it ready.
 *   Ready      Its job is in the pool, and waits for a worker.
 *   Running    One worker is running its tasks (drain.c).
 *   Suspended  Its first task waits for something (suspend.h), or other workers are still
 *              running the blocks of its launch (grid.h). It holds no worker.
 *
 * Tasks are numbered from 1. A destroyed stream's memory is reused for a new stream, and the
 * numbers then go on, so an old number never refers to a new task.
 */
#ifndef AICPU_CORE_STREAM_STREAM_H
#define AICPU_CORE_STREAM_STREAM_H

#include <acl/acl_base.h>

#include "core/pool/pool.h"
#include "core/pool/progress.h"
#include "core/state/call_site.h"
#include "core/state/handle.h"
#include "core/state/point.h"
#include "core/stream/admission.h"
#include "core/stream/grid.h"
#include "core/stream/queue.h"
#include "core/stream/schedule.h"
#include "core/stream/suspend.h"

/* What programs set and read back. Relaxed: none of it guards other data. */
struct aicpu_stream_traits {
    _Atomic uint32_t flags;
    _Atomic uint32_t priority;
    _Atomic uint32_t tag;
    _Atomic uint32_t checks_overflow;
    _Atomic uint32_t caches_op_info;
    _Atomic uint32_t core_limits[AICPU_CORE_KINDS]; /* see core_limit.c */
    _Atomic bool has_failure_mode;
    _Atomic bool is_default;
    _Atomic bool is_hidden; /* a lane of a graph */
};

/* Hears of a task's failure, on its worker. Returns whether it takes care of the error; otherwise
 * the stream keeps that for its next synchronize. */
typedef bool aicpu_failure_handler(struct aicpu_stream *stream, const struct aicpu_failure *failure,
                                   const char *text);

/* The context that a stream belongs to, as far as this layer knows it. */
struct aicpu_stream_owner {
    struct aicpu_context *context;
    const struct aicpu_object *object; /* the context's, for its handle */
    int device;
    aicpu_failure_handler *on_failure;
};

/* Takes the tasks that are submitted to a stream, in place of its queue. A capture is one. Its
 * functions are called under submit_lock. */
struct aicpu_task_sink {
    aclError (*reserve)(struct aicpu_task_sink *sink, size_t cells, struct aicpu_task **task);
    void (*commit)(struct aicpu_task_sink *sink, struct aicpu_task *task,
                   const struct aicpu_task_type *type);
    void (*unreserve)(struct aicpu_task *task);
};

struct aicpu_stream {
    struct aicpu_object object;
    /* Relaxed: set before the handle is published, and atomic only for holders of stale ones. */
    _Atomic(struct aicpu_context *) context;
    _Atomic(const struct aicpu_object *) context_object;
    _Atomic(aicpu_failure_handler *) on_failure;
    _Atomic int id;
    _Atomic int device;
    _Atomic uint64_t first_number; /* of its first task */
    struct aicpu_stream_traits traits;
    struct aicpu_link in_context; /* under the devices' lock */

    /* The submitters' side, under submit_lock. */
    _Alignas(AICPU_APART) pthread_mutex_t submit_lock;
    struct aicpu_queue_writer writer;
    /* Of the task that is being filled in. Its own cell is written last: see queue.h. */
    const struct aicpu_site *reserved_site;
    uint32_t reserved_cells;
    _Atomic uint64_t submitted;
    _Atomic uint64_t last_awaited; /* by a host; a hint, written without the lock */
    bool is_idle;
    bool is_open;
    aclError refusal;                       /* of new tasks */
    _Atomic(struct aicpu_task_sink *) sink; /* or NULL */
    bool has_launched[2];                   /* on the AI CPU, and on another engine */
    size_t backlog_limit;
    int64_t patience;

    /* The worker's side. The scheduler's lock hands it from one worker to the next. */
    _Alignas(AICPU_APART) struct aicpu_queue_reader reader;
    bool has_completed_task; /* the first task is done, and has only to be retired */
    _Atomic(const struct aicpu_site *) running; /* relaxed: only for reports */
    struct aicpu_grid grid;
    void *engine_state;         /* of the running launch */
    _Atomic int64_t time_limit; /* the running launch's own, or 0 */

    /* Under the scheduler's lock. */
    _Alignas(AICPU_APART) struct aicpu_job job;
    struct aicpu_link in_active; /* linked unless idle */
    struct aicpu_suspension suspension;
    struct aicpu_gate gate;
    struct aicpu_admission admission;
    const struct aicpu_stream *parent; /* whose tasks it helps with; they are dropped together */
    char *failure;                     /* the text that goes with error */

    /* Written rarely, with the scheduler's lock. */
    _Alignas(AICPU_APART) _Atomic aclError error; /* that no synchronize has returned yet */
    _Atomic uint64_t drop_until;                  /* tasks up to this one are dropped */
    _Atomic uint64_t cancel_until;                /* kernels up to this task are cancelled */
    _Atomic uint64_t allowed;                     /* tasks after this one wait at the gate */
    _Atomic unsigned aborts;
    _Atomic bool is_stopped;
    _Atomic bool is_closed;

    struct aicpu_progress progress;

    /* Each belongs to a higher layer, which makes it when it first needs it. They stay with the
     * stream's memory. */
    _Alignas(AICPU_APART) struct aicpu_subscriptions *subscriptions;
    struct aicpu_trace_data *trace_data;
    void *checker_data;
};

extern struct aicpu_table aicpu_streams;

/* The streams that are not idle, oldest first. Under the scheduler's lock. */
extern struct aicpu_link aicpu_active_streams;

static inline struct aicpu_stream *aicpu_active_stream(struct aicpu_link *link)
{
    return container_of(link, struct aicpu_stream, in_active);
}

/* Returns NULL if memory has run out. */
struct aicpu_stream *aicpu_stream_open(const struct aicpu_stream_owner *owner, int id);

/* Ends a stream whose handle has been revoked, without waiting. Tasks yet to start are dropped. */
void aicpu_stream_close(struct aicpu_stream *stream);

/* Drops the tasks up to that number which have yet to start, and ends a wait among them. The
 * streams that have it as their parent drop theirs. */
void aicpu_stream_drop_tasks(struct aicpu_stream *stream, uint64_t until);

/* The tail of one such stream. If it has been reached, so have all. */
struct aicpu_point aicpu_stream_busy_child(const struct aicpu_stream *stream);

/* Makes later submissions fail with this code. */
void aicpu_stream_refuse(struct aicpu_stream *stream, aclError code);

/* Everything submitted so far. */
static inline struct aicpu_point aicpu_stream_tail(struct aicpu_stream *stream)
{
    /* Relaxed: a submission that happens before this call is seen, which is all that is promised.
     * Written in aicpu_stream_commit(). */
    return (struct aicpu_point){ stream,
                                 atomic_load_explicit(&stream->submitted, memory_order_relaxed) };
}

/* The number of the task that runs, or that runs next. */
static inline uint64_t aicpu_stream_head(const struct aicpu_stream *stream)
{
    return aicpu_progress_retired(&stream->progress) + 1;
}

/* What programs see: it starts again with each stream. */
static inline uint32_t aicpu_stream_task_id(const struct aicpu_stream *stream, uint64_t number)
{
    return (uint32_t)(number - atomic_load_explicit(&stream->first_number, memory_order_relaxed));
}

static inline bool aicpu_point_is_reached(struct aicpu_point point)
{
    return !point.stream || aicpu_progress_retired(&point.stream->progress) >= point.count;
}

/* For the timer, with the scheduler's lock: whether a stream has had work since the last call.
 * After false, the next stream to get work wakes the timer. */
bool aicpu_streams_were_active(void);

/* The tails of all streams that have work, in an array to free; false if memory has run out. */
bool aicpu_streams_pending(struct aicpu_point **points, size_t *count);

/* Submitting: reserve a task, fill in its operands and payload, then commit or unreserve. The point
 * of a task that a sink has taken has no stream. */
aclError aicpu_stream_reserve(struct aicpu_stream *stream, const struct aicpu_site *site,
                              size_t payload, struct aicpu_task **task);
struct aicpu_point aicpu_stream_commit(struct aicpu_stream *stream, struct aicpu_task *task,
                                       const struct aicpu_task_type *type);
void aicpu_stream_unreserve(struct aicpu_stream *stream, struct aicpu_task *task);

/* Submits a task that has operands only, for the call that this thread is in. `end` may be NULL. */
aclError aicpu_stream_submit(struct aicpu_stream *stream, const struct aicpu_task_type *type,
                             const void *operands, size_t size, struct aicpu_point *end);

/* Makes a suspended stream ready, with its first task counted as done. Needs the scheduler's lock.
 */
void aicpu_stream_complete_task(struct aicpu_stream *stream);

/* Between stream.c, submit.c and drain.c. */

/* The stream's job: runs its tasks. */
bool aicpu_stream_drain(struct aicpu_job *job);

/* Makes the stream idle, unless a task has arrived. */
bool aicpu_stream_try_idle(struct aicpu_stream *stream);

/* Makes an idle stream ready. Needs submit_lock; the caller delivers the wakes. */
void aicpu_stream_activate(struct aicpu_stream *stream);

static inline bool aicpu_stream_drops(const struct aicpu_stream *stream, uint64_t task_number)
{
    /* Relaxed: pairs with aicpu_stream_drop_tasks(), and guards no other data. */
    return task_number <= atomic_load_explicit(&stream->drop_until, memory_order_relaxed);
}

/* Whether the first task has been cancelled. */
static inline bool aicpu_stream_is_cancelled(const struct aicpu_stream *stream)
{
    /* Relaxed: pairs with aicpu_watchdog_cancel(), and guards no other data. */
    return aicpu_stream_head(stream) <=
           atomic_load_explicit(&stream->cancel_until, memory_order_relaxed);
}

#endif
