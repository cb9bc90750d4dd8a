/* spawn.h: creates the runtime's own threads, and joins them at the end. */
#ifndef AICPU_CORE_POOL_SPAWN_H
#define AICPU_CORE_POOL_SPAWN_H

#include "core/pool/scheduler_lock.h"

/* Under the scheduler's lock. */
extern unsigned aicpu_spawned_count;

/* Returns an errno value. Needs the scheduler's lock. */
int aicpu_spawn(void *(*body)(void *), void *argument, struct aicpu_sleeper *sleeper);

/* aicpu_sleep() for such a thread, which ends in it once it is being joined. */
void aicpu_spawned_sleep(struct aicpu_sleeper *sleeper, int64_t deadline);

/* For the end of the process. Takes the lock. */
void aicpu_spawned_join(void);

#endif
