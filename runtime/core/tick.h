/* tick.h: everything that the timer thread does. */
#ifndef AICPU_CORE_TICK_H
#define AICPU_CORE_TICK_H

#include <stdint.h>

/* Needs the scheduler's lock. Returns when to call it again. */
int64_t aicpu_tick(int64_t now);

#endif
