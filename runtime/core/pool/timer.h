/* timer.h: one thread that calls a function at the times that it is asked to. Everything here
 * needs the scheduler's lock. */
#ifndef AICPU_CORE_POOL_TIMER_H
#define AICPU_CORE_POOL_TIMER_H

#include <stdint.h>

/* `on_tick` runs with the lock, and returns when to call it again. Returns an errno value. */
int aicpu_timer_start(int64_t (*on_tick)(int64_t now));

/* Asks for a tick no later than this. */
void aicpu_timer_wake_by(int64_t deadline);

#endif
