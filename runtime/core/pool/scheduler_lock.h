/* scheduler_lock.h: the scheduler's lock, and how threads sleep and wake each other under it.
 *
 * This one lock guards the pool and all the lists of who waits for what. A launch on a stream that
 * already has a worker does not take it. A thread may take it while it holds a stream's
 * submit_lock, but never the other way round.
 */
#ifndef AICPU_CORE_POOL_SCHEDULER_LOCK_H
#define AICPU_CORE_POOL_SCHEDULER_LOCK_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

void aicpu_scheduler_lock(void);

/* Unlocks, and then makes the system calls that aicpu_wake() has put off: a thread woken any
 * earlier would only run into the lock. */
void aicpu_scheduler_unlock(void);

/* The same in two steps, for a caller that has another lock to drop in between. */
void aicpu_scheduler_unlock_quietly(void);
void aicpu_deliver_wakes(void);

/* Where one thread sleeps. */
struct aicpu_sleeper {
    _Atomic uint32_t woken;
};

/* Drops the lock, sleeps until woken or until the deadline, and takes the lock again. */
void aicpu_sleep(struct aicpu_sleeper *sleeper, int64_t deadline);

/* Needs the lock. */
void aicpu_wake(struct aicpu_sleeper *sleeper);

#endif
