/* lock.h: the lock that guards the checker's data. */
#ifndef AICPU_CHECK_BASE_LOCK_H
#define AICPU_CHECK_BASE_LOCK_H

#include <pthread.h>

#include "check/base/base.h"

/* The lock guards all of the checker's data, except where a comment says otherwise. It may be taken
 * while a lock of the runtime is held, but never the other way round.
 *
 * Returns false, and takes nothing, if the checker is off or this thread has the lock already. The
 * second happens when the checker's own call into a library comes back through a wrapper.
 */
bool check_lock(void);
void check_unlock(void);

/* Runs the next statement under the lock, or skips it if check_lock() returns false. The statement
 * must not be left by return, break or goto. */
#define CHECK_LOCKED                                                                               \
    for (bool is_locked = check_lock(); is_locked; check_unlock(), is_locked = false)

/* Keeps the lock from one CHECK_LOCKED statement to the next, which saves locking it for each. End
 * the batch only if beginning it returned true. */
bool check_begin_batch(void);
void check_end_batch(void);

/* For a mutex that is never held together with the lock. As with the lock, a kernel is not stopped
 * while it holds the mutex, gets extra stack if it overflows, and unlocks it if it faults. */
void check_mutex_lock(pthread_mutex_t *mutex);
void check_mutex_unlock(pthread_mutex_t *mutex);

#endif
