/* scheduler_lock.h: the scheduler's lock, and sleeping and waking under it.
 *
 * The lock guards everything that is off the launch's fast path: the pool, and who waits for what.
 * A stream's submit lock may be held while taking it, never the other way round.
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
