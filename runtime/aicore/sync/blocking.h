/* blocking.h: lets the other cores of a launch run while one core waits for them.
 *
 * The chip has more cores than the pool has workers. A core that waits keeps its worker, so it
 * tells the pool, which then starts another worker for the next core.
 */
#ifndef AICPU_AICORE_SYNC_BLOCKING_H
#define AICPU_AICORE_SYNC_BLOCKING_H

#include "aicore/state/aicore.h"

/* Tells the pool that this core waits. That lasts until the core ends, so later calls do nothing.
 * Returns an errno value if the pool needs a new thread and cannot make one. */
int aicore_begin_blocking(struct aicore *core);
void aicore_end_blocking(struct aicore *core);

/* Fails the task with the error that aicore_begin_blocking() returned. */
_Noreturn void aicore_fail_without_thread(int error);

/* For each access that may be part of a loop which waits for another core to write. */
void aicore_note_poll(struct aicore *core, const void *address);

#endif
