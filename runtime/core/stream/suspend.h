/* suspend.h: why a stream stands still. All of it is under the scheduler's lock. */
#ifndef AICPU_CORE_STREAM_SUSPEND_H
#define AICPU_CORE_STREAM_SUSPEND_H

#include "core/base/list.h"
#include "core/stream/task.h"

enum aicpu_block_kind {
    AICPU_UNBLOCKED,
    AICPU_AT_GATE,     /* its first task may not start yet: see schedule.h */
    AICPU_ON_LATCH,    /* the key is the latch */
    AICPU_ON_VALUE,    /* the key is the word's address */
    AICPU_ON_CALLBACK, /* the key is the pending call */
};

struct aicpu_block {
    enum aicpu_block_kind kind;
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
enum aicpu_outcome aicpu_stream_block(struct aicpu_stream *stream, enum aicpu_block_kind kind,
                                      void *key, struct aicpu_link *list, int64_t deadline);

void aicpu_stream_unblock(struct aicpu_stream *stream);

/* Ends the waits whose deadline has passed, and returns the next deadline. */
int64_t aicpu_end_overdue_waits(int64_t now);

/* One task in the queue of a blocked stream, which is the only kind whose queue holds still. */
struct aicpu_queued {
    struct aicpu_stream *stream;
    struct aicpu_task *task; /* NULL past the end */
    uint64_t number;
};

/* The first task that may unblock others, and the next such. */
struct aicpu_queued aicpu_first_unblocker(struct aicpu_stream *blocked);
struct aicpu_queued aicpu_next_unblocker(struct aicpu_queued queued);

static inline void *aicpu_queued_key(struct aicpu_queued queued)
{
    return aicpu_task_key(queued.task);
}

/* A task that may unblock this stream, among the queues of the blocked streams. */
struct aicpu_queued aicpu_find_unblocker(const struct aicpu_stream *waiting);

#endif
