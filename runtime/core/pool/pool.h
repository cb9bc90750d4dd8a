/* pool.h: the pool of worker threads, and its queue of jobs. A job is either a stream that has
 * tasks to run, or a request for help with the blocks of a launch.
 *
 * Functions need the scheduler's lock unless they say otherwise.
 */
#ifndef AICPU_CORE_POOL_POOL_H
#define AICPU_CORE_POOL_POOL_H

#include <acl/acl_base.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "core/base/list.h"
#include "core/base/tuning.h"

struct aicpu_job {
    struct aicpu_link link; /* linked while the job is ready */
    /* Runs without the lock. Returns true if it has already spun in vain for more work. */
    bool (*run)(struct aicpu_job *job);
};

/* Copies of the pool's state that busy threads read without the lock. They are hints: all access
 * is relaxed, and whoever acts on one looks again under the lock. */
struct aicpu_pool_hints {
    _Alignas(AICPU_APART) _Atomic unsigned ready;
    _Atomic unsigned tick;
    _Atomic bool can_recruit;
    _Atomic bool can_spin;
    _Atomic bool is_crowded;
};

extern struct aicpu_pool_hints aicpu_pool_hints;

/* What the pool's threads do for the layers above. Each is called with the lock. */
struct aicpu_pool_hooks {
    void (*on_first_start)(void);
    void (*on_worker_start)(void); /* on the new worker */
    int64_t (*on_timer)(int64_t now);
};

/* Set once, by aicpu_init(). */
extern struct aicpu_pool_hooks aicpu_pool_hooks;

/* Starts the first threads, if need be. Takes the lock itself. */
aclError aicpu_pool_start(void);

/* Makes the job ready. A worker wakes nobody for it yet, as it may be about to take it itself. */
void aicpu_pool_push(struct aicpu_job *job);

/* The same, but no thread wakes anybody for it. A polling worker takes it, or else one that
 * aicpu_pool_wake_peer() or the monitor wakes. */
void aicpu_pool_offer(struct aicpu_job *job);

/* Withdraws the job if no worker has taken it yet. */
bool aicpu_pool_withdraw(struct aicpu_job *job);

/* A host thread lends its CPU to the pool while it sleeps. */
void aicpu_pool_host_sleeps(void);
void aicpu_pool_host_wakes(void);

/* The rest needs no lock. */

static inline bool aicpu_pool_has_ready(void)
{
    return atomic_load_explicit(&aicpu_pool_hints.ready, memory_order_relaxed) != 0;
}

/* Changes about every AICPU_TICK while jobs are kept waiting. */
static inline unsigned aicpu_pool_tick(void)
{
    return atomic_load_explicit(&aicpu_pool_hints.tick, memory_order_relaxed);
}

/* Whether a worker that polls for work leaves a CPU to the host that would submit it. */
static inline bool aicpu_pool_can_spin(void)
{
    return atomic_load_explicit(&aicpu_pool_hints.can_spin, memory_order_relaxed);
}

/* Whether a host that polls keeps a CPU from work that could use it. */
static inline bool aicpu_pool_is_crowded(void)
{
    return atomic_load_explicit(&aicpu_pool_hints.is_crowded, memory_order_relaxed);
}

/* A worker calls this before anything that may take long, so that ready jobs don't wait for it. */
void aicpu_pool_wake_peer(void);

/* Between these, a worker that waits for other cores does not count as awake, so that another
 * starts at once. Both take the lock themselves. The first fails, with an errno value, if it would
 * leave ready work with no worker at all. */
int aicpu_pool_begin_blocking(void);
void aicpu_pool_end_blocking(void);

#endif
