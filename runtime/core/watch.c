#include "core/watch.h"

#include "core/sleep.h"
#include "core/spawn.h"
#include "core/spin.h"
#include "core/stream.h"
#include "core/value.h"
#include "core/watchdog.h"

static struct aicpu_sleeper sleeper;
static int64_t next_look = AICPU_NEVER;
static bool has_seen_work; /* since it last looked */
static bool is_ticking;    /* for the watchdog */

void aicpu_watch_by(int64_t deadline)
{
    if (deadline < next_look) {
        next_look = deadline;
        aicpu_wake(&sleeper);
    }
}

void aicpu_watch_resume(void)
{
    has_seen_work = true;
    if (!is_ticking)
        aicpu_watch_by(0);
}

static void end_overdue_waits(int64_t now)
{
    list_for_each(link, &aicpu_active_streams) {
        struct aicpu_stream *stream = aicpu_active_stream(link);
        if (!stream->block.kind)
            continue;
        if (stream->block.deadline <= now) {
            stream->block.has_timed_out = true;
            aicpu_stream_unblock(stream);
        } else if (stream->block.deadline < next_look) {
            next_look = stream->block.deadline;
        }
    }
}

static void look(int64_t now)
{
    next_look = AICPU_NEVER;
    is_ticking = has_seen_work || !list_is_empty(&aicpu_active_streams);
    has_seen_work = false;
    end_overdue_waits(now);
    const int64_t duties[] = { aicpu_values_tick(now), aicpu_schedule_tick(now),
                               aicpu_admission_tick(now),
                               is_ticking ? aicpu_watchdog_tick(now) : AICPU_NEVER };
    for (size_t i = 0; i < sizeof duties / sizeof duties[0]; i++)
        if (duties[i] < next_look)
            next_look = duties[i];
}

static void *watch_main(void *unused)
{
    (void)unused;
    pthread_setname_np(pthread_self(), "aicpu-watch");
    aicpu_scheduler_lock();
    for (;;) {
        if (aicpu_now() >= next_look)
            look(aicpu_now());
        aicpu_spawned_sleep(&sleeper, next_look);
    }
    return NULL;
}

int aicpu_watch_start(void)
{
    return aicpu_spawn(watch_main, NULL, &sleeper);
}
