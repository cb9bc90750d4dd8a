#include "core/pool/timer.h"

#include <pthread.h>

#include "core/base/spin.h"
#include "core/pool/scheduler_lock.h"
#include "core/pool/spawn.h"

static struct aicpu_sleeper sleeper;
static int64_t (*tick)(int64_t now);
static int64_t next_tick = AICPU_NEVER;

void aicpu_timer_wake_by(int64_t deadline)
{
    if (deadline < next_tick) {
        next_tick = deadline;
        aicpu_wake(&sleeper);
    }
}

static void *timer_main(void *unused)
{
    (void)unused;
    pthread_setname_np(pthread_self(), "aicpu-timer");
    aicpu_scheduler_lock();
    for (;;) {
        if (aicpu_now() >= next_tick) {
            next_tick = AICPU_NEVER; /* the tick may lower it */
            const int64_t wanted = tick(aicpu_now());
            next_tick = wanted < next_tick ? wanted : next_tick;
        }
        aicpu_spawned_sleep(&sleeper, next_tick);
    }
    return NULL;
}

int aicpu_timer_start(int64_t (*on_tick)(int64_t now))
{
    tick = on_tick;
    return aicpu_spawn(timer_main, NULL, &sleeper);
}
