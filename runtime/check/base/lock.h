/* lock.h: the checker's one lock. */
#ifndef AICPU_CHECK_BASE_LOCK_H
#define AICPU_CHECK_BASE_LOCK_H

#include "check/base/base.h"

/* Guards all that is not marked otherwise, and is the innermost of the runtime's locks. Returns
 * false, without it, if this thread has it already or the checker is off. */
bool check_lock(void);
void check_unlock(void);

/* Runs the statement that follows under the lock, if that can be had. It must not jump out. */
#define CHECK_LOCKED                                                                               \
    for (bool is_locked = check_lock(); is_locked; check_unlock(), is_locked = false)

/* Holds the lock across several steps that each take it, and that cannot fault. */
bool check_begin_batch(void);
void check_end_batch(void);

#endif
