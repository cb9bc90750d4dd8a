/* watch.h: the thread that does what depends on time. Everything here needs the scheduler's lock.
 */
#ifndef AICPU_CORE_WATCH_H
#define AICPU_CORE_WATCH_H

#include <stdint.h>

/* Returns an errno value. */
int aicpu_watch_start(void);

/* Has it look at the streams no later than this. */
void aicpu_watch_by(int64_t deadline);

/* It sleeps for good while all streams are idle: call this when one is no longer. */
void aicpu_watch_resume(void);

#endif
