#include "core/tick.h"

#include "core/base/spin.h"
#include "core/state/observer.h"
#include "core/stream/stream.h"
#include "core/stream/value_wait.h"
#include "core/tasks/watchdog.h"

static int64_t earlier(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

/* The watchdog goes on for one more tick after the streams have gone idle, so that a host which
 * launches now and then does not have to wake the timer each time. */
static int64_t tick_watchdog(int64_t now)
{
    const bool is_needed = aicpu_streams_were_active() || aicpu_watchdog_has_hosts();
    return is_needed ? aicpu_watchdog_tick(now) : AICPU_NEVER;
}

int64_t aicpu_tick(int64_t now)
{
    AICPU_OBSERVE(timer_ticks, now);
    int64_t next = aicpu_end_overdue_waits(now);
    next = earlier(next, aicpu_values_tick(now));
    next = earlier(next, aicpu_schedule_tick(now));
    next = earlier(next, aicpu_admission_tick(now));
    return earlier(next, tick_watchdog(now));
}
