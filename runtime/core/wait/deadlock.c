/* deadlock.c: first marks every suspended stream as stuck. Then it clears the mark of each stream
 * that a stream without the mark could resume, until nothing changes.
 *
 * In doubt a stream counts as not stuck, so a false deadlock is never reported. A stream that gets
 * stuck later is found by a later search.
 */
#include "core/wait/deadlock.h"

#include "core/base/spin.h"
#include "core/pool/spawn.h"
#include "core/state/process.h"
#include "core/stream/value_wait.h"
#include "core/tasks/callback.h"
#include "core/tasks/latch.h"

struct aicpu_link aicpu_waiting_hosts = LIST_INITIALIZER(aicpu_waiting_hosts);

static bool waits_for_others(const struct aicpu_stream *stream,
                             const struct aicpu_waiting_host *host)
{
    switch (stream->suspension.reason) {
    case AICPU_NOT_WAITING:
        return false;
    case AICPU_AT_GATE:
        return stream->gate.is_held;
    case AICPU_ON_CALLBACK:
        return !aicpu_callback_has_started(stream);
    default:
        return host->gives_up || stream->suspension.deadline == AICPU_NEVER;
    }
}

/* New tasks may arrive during this scan. They can only resume a stream, so that does no harm. */
static void count_setters(struct aicpu_stream *stream, int change)
{
    for (struct aicpu_queued queued = aicpu_first_setter(stream); queued.task;
         queued = aicpu_next_setter(queued)) {
        struct aicpu_latch *latch = aicpu_queued_key(queued);
        if (!aicpu_task_sets_latch(queued.task))
            continue;
        if (change > 0)
            latch->stuck_setters++;
        else if (latch->stuck_setters)
            latch->stuck_setters--;
    }
}

static bool may_be_resumed(const struct aicpu_stream *stream, bool is_any_moving)
{
    const struct aicpu_latch *latch = stream->suspension.key;
    if (stream->suspension.reason == AICPU_ON_LATCH)
        return latch->pending > latch->stuck_setters;
    return stream->suspension.reason == AICPU_ON_VALUE && is_any_moving;
}

static void find_stuck_streams(const struct aicpu_waiting_host *host)
{
    aicpu_values_poll();
    bool is_any_moving = false;
    list_for_each(link, &aicpu_active_streams) {
        struct aicpu_stream *stream = aicpu_active_stream(link);
        stream->suspension.is_stuck = waits_for_others(stream, host);
        is_any_moving |= !stream->suspension.is_stuck;
        if (stream->suspension.reason == AICPU_ON_LATCH)
            ((struct aicpu_latch *)stream->suspension.key)->stuck_setters = 0;
    }
    list_for_each(link, &aicpu_active_streams)
        if (aicpu_active_stream(link)->suspension.is_stuck)
            count_setters(aicpu_active_stream(link), +1);

    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        list_for_each(link, &aicpu_active_streams) {
            struct aicpu_stream *stream = aicpu_active_stream(link);
            if (stream->suspension.is_stuck && may_be_resumed(stream, is_any_moving)) {
                stream->suspension.is_stuck = false;
                count_setters(stream, -1);
                has_changed = is_any_moving = true;
            }
        }
    }
}

static bool waits_in_vain(const struct aicpu_waiting_host *host)
{
    return !host->is_timed && !aicpu_point_is_reached(host->point) &&
           host->point.stream->suspension.is_stuck;
}

enum aicpu_prospect aicpu_assess_wait(const struct aicpu_waiting_host *host)
{
    if (!waits_for_others(host->point.stream, host))
        return AICPU_MOVING;
    /* Counted first: whatever a thread did before it ended is then seen below. */
    const unsigned threads = aicpu_process_threads();
    find_stuck_streams(host);
    if (!waits_in_vain(host))
        return AICPU_MOVING;

    unsigned harmless = aicpu_spawned_count;
    list_for_each(link, &aicpu_waiting_hosts) {
        const struct aicpu_waiting_host *other =
            container_of(link, struct aicpu_waiting_host, link);
        harmless += waits_in_vain(other) && !other->is_deadlocked && !other->gives_up;
    }
    return threads == harmless ? AICPU_DEADLOCKED : AICPU_STUCK;
}

void aicpu_declare_deadlock(void)
{
    list_for_each(link, &aicpu_waiting_hosts)
        container_of(link, struct aicpu_waiting_host, link)->is_deadlocked = true;
    list_for_each(link, &aicpu_active_streams)
        aicpu_active_stream(link)->suspension.was_reported |=
            aicpu_active_stream(link)->suspension.is_stuck;
}
