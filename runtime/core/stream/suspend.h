/* suspend.h: suspends a stream whose first task has to wait, and resumes it later.
 *
 * What a stream waits on is its "key", such as a latch or a word of memory. A task that can end
 * such a wait is a "setter" of that key. Everything here needs the scheduler's lock.
 */
#ifndef AICPU_CORE_STREAM_SUSPEND_H
#define AICPU_CORE_STREAM_SUSPEND_H

#include "core/base/list.h"
#include "core/stream/task.h"

enum aicpu_wait_reason {
    AICPU_NOT_WAITING,
    AICPU_AT_GATE,     /* its first task may not start yet: see schedule.h */
    AICPU_ON_LATCH,    /* the key is the latch */
    AICPU_ON_VALUE,    /* the key is the word's address */
    AICPU_ON_CALLBACK, /* the key is the pending call */
};

struct aicpu_suspension {
    enum aicpu_wait_reason reason;
    void *key;
    int64_t deadline;
    struct aicpu_link link; /* among those who wait for the same, if they are listed */
    bool has_timed_out;     /* for the worker that resumes it */
    bool was_reported;      /* in a deadlock */
    bool is_indexed;        /* in dependency.c */
    bool is_stuck;          /* scratch for deadlock.c */
    bool is_in_chain;       /* likewise */
};

/* Suspends the stream that the caller is running, unless its first task is to be dropped. `list`
 * may be NULL. */
enum aicpu_outcome aicpu_stream_suspend(struct aicpu_stream *stream, enum aicpu_wait_reason reason,
                                        void *key, struct aicpu_link *list, int64_t deadline);

/* Ends the suspension. The task that was waiting is done, unless it had yet to start. */
void aicpu_stream_resume(struct aicpu_stream *stream);

/* Ends the waits whose deadline has passed, and returns the next deadline. */
int64_t aicpu_end_overdue_waits(int64_t now);

/* One task in the queue of a suspended stream. The queue of any other stream may change. */
struct aicpu_queued {
    struct aicpu_stream *stream;
    struct aicpu_task *task; /* NULL past the end */
    uint64_t number;
};

/* The first setter in the queue, and the one after a given setter. */
struct aicpu_queued aicpu_first_setter(struct aicpu_stream *suspended);
struct aicpu_queued aicpu_next_setter(struct aicpu_queued queued);

static inline void *aicpu_queued_key(struct aicpu_queued queued)
{
    return aicpu_task_key(queued.task);
}

/* A setter of this stream's key, from the queues of the suspended streams. */
struct aicpu_queued aicpu_find_setter(const struct aicpu_stream *waiting);

#endif
