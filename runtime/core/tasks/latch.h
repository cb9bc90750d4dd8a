/* latch.h: a latch is a flag that a task of one stream sets, and that other streams wait for.
 * Events, notifies and the edges of graphs are all built on it. */
#ifndef AICPU_CORE_TASKS_LATCH_H
#define AICPU_CORE_TASKS_LATCH_H

#include "core/stream/stream.h"

enum aicpu_latch_kind {
    AICPU_LATCH_EVENT,  /* stays set, until a task clears it */
    AICPU_LATCH_NOTIFY, /* each set lets one wait through */
    AICPU_LATCH_EDGE,   /* an event inside a graph */
};

struct aicpu_latch {
    _Atomic unsigned references;
    enum aicpu_latch_kind kind;
    uint32_t id; /* of its event or notify */
    bool is_timed;
    _Atomic uint64_t pending; /* tasks that are queued to set it */

    /* Written under the scheduler's lock. Hosts read the atomic ones without. */
    _Atomic uint64_t count;
    _Atomic bool was_dropped; /* the latest task that was to set it */
    _Atomic int64_t time;     /* when it was last set */
    struct aicpu_link waiters;
    const struct aicpu_site *cleared_at; /* unless it has been set since */
    uint64_t stuck_setters;              /* scratch for deadlock.c */
    struct {
        int64_t time;
        int stream;
    } traced; /* the tracer's */
    void *checker_data;
};

/* Records the failure if it returns NULL. */
struct aicpu_latch *aicpu_latch_new(enum aicpu_latch_kind kind, uint32_t id);
void aicpu_latch_unref(struct aicpu_latch *latch);

static inline struct aicpu_latch *aicpu_latch_ref(struct aicpu_latch *latch)
{
    /* Relaxed: the caller has a reference already. */
    if (latch)
        atomic_fetch_add_explicit(&latch->references, 1, memory_order_relaxed);
    return latch;
}

/* Whether it is set, and no queued task is yet to set it. */
bool aicpu_latch_is_complete(struct aicpu_latch *latch);

/* With no stream, the host does it. */
void aicpu_latch_clear(struct aicpu_latch *latch, struct aicpu_stream *stream,
                       const struct aicpu_site *site);

bool aicpu_task_sets_latch(const struct aicpu_task *task);

/* Each task keeps a reference of its own. A wait or a clear of NULL does nothing. */
aclError aicpu_latch_submit_set(struct aicpu_latch *latch, struct aicpu_stream *stream,
                                struct aicpu_point *end);
aclError aicpu_latch_submit_clear(struct aicpu_latch *latch, struct aicpu_stream *stream);

/* 0 seconds is for ever. `unfinished`, unless NULL, counts the wait until it has ended. */
aclError aicpu_latch_submit_wait(struct aicpu_latch *latch, struct aicpu_stream *stream,
                                 uint32_t seconds, _Atomic uint64_t *unfinished);

#endif
