/* deadlock.h: finds out that the cores of a launch wait for signals which can never come. */
#ifndef AICPU_AICORE_SYNC_DEADLOCK_H
#define AICPU_AICORE_SYNC_DEADLOCK_H

#include "aicore/sync/counters.h"

/* There is a deadlock if some cores wait and all others have ended. Then this describes it in
 * launch->sync->deadlock, and returns the first waiting core. Otherwise it returns NULL. The caller
 * holds the launch's lock. */
struct core_sync_state *cross_core_find_deadlock(struct aicore_launch *launch);

#endif
