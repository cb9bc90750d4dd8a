/* schedule.c: the three schedules. A task is "wanted" when a host waits for it, and "granted" when
 * it may start.
 *
 * Eager grants every task at once. Lazy grants the wanted tasks, and the setters that those wait
 * for. Random grants one task at a time, while any task is wanted and no stream is running. Its
 * choice depends only on the seed and on the tasks that could start, and so not on timing.
 */
#include "core/stream/schedule.h"

#include "core/base/spin.h"
#include "core/pool/timer.h"
#include "core/stream/dependency.h"
#include "core/stream/stream.h"

static int64_t last_random_grant;

static void set_gate(struct aicpu_stream *stream)
{
    const struct aicpu_gate *gate = &stream->gate;
    const uint64_t allowed = gate->is_held ? gate->stepped : gate->granted;
    /* Relaxed: pairs with is_allowed(). */
    atomic_store_explicit(&stream->allowed, allowed, memory_order_relaxed);
    if (stream->suspension.reason == AICPU_AT_GATE && aicpu_stream_head(stream) <= allowed)
        aicpu_stream_resume(stream);
}

static void grant(struct aicpu_stream *stream, uint64_t count)
{
    if (count > stream->gate.granted) {
        stream->gate.granted = count;
        set_gate(stream);
    }
}

static void grant_point(struct aicpu_point point)
{
    if (point.stream)
        grant(point.stream, point.count);
}

void aicpu_schedule_open(struct aicpu_stream *stream)
{
    stream->gate = (struct aicpu_gate){ .granted = aicpu_schedule_is_eager() ? UINT64_MAX : 0 };
    set_gate(stream);
}

void aicpu_schedule_hold(struct aicpu_stream *stream, uint64_t count)
{
    stream->gate.is_held = true;
    stream->gate.stepped = count;
    set_gate(stream);
    if (count >= aicpu_stream_head(stream))
        aicpu_schedule_want(stream, count);
}

void aicpu_schedule_release(struct aicpu_stream *stream)
{
    stream->gate.is_held = stream->gate.is_step_open = false;
    set_gate(stream);
    aicpu_schedule_reevaluate();
}

void aicpu_schedule_moves(struct aicpu_stream *stream)
{
    grant_point(aicpu_dependency_remove_waiter(stream));
    if (aicpu_settings.schedule == AICPU_RANDOM)
        stream->gate.moving_since = aicpu_now();
}

void aicpu_schedule_stops(struct aicpu_stream *stream)
{
    const enum aicpu_wait_reason reason = stream->suspension.reason;
    if (aicpu_schedule_is_lazy() && (reason == AICPU_ON_LATCH || reason == AICPU_ON_VALUE))
        grant_point(aicpu_dependency_add_waiter(stream));
    aicpu_schedule_reevaluate();
}

void aicpu_schedule_add_setter(struct aicpu_stream *stream, uint64_t number, const void *key)
{
    grant_point(aicpu_dependency_add_setter(key, (struct aicpu_point){ stream, number }));
}

void aicpu_schedule_remove_setter(struct aicpu_stream *stream, uint64_t number, const void *key)
{
    grant_point(aicpu_dependency_remove_setter(key, (struct aicpu_point){ stream, number }));
}

/* The finaliser of SplitMix64. */
static uint64_t mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

/* A task keeps its rank, so one that ranks badly is overtaken by many: rare orders are common. */
static uint64_t rank_of_head(const struct aicpu_stream *stream)
{
    const uint64_t task =
        (uint64_t)stream->id << 32 | aicpu_stream_task_id(stream, aicpu_stream_head(stream));
    return mix(mix(aicpu_settings.seed + UINT64_C(0x9E3779B97F4A7C15)) ^ task);
}

static void grant_at_random(void)
{
    const int64_t now = aicpu_now();
    struct aicpu_stream *chosen = NULL;
    bool is_wanted = false;
    list_for_each(link, &aicpu_active_streams) {
        struct aicpu_stream *stream = aicpu_active_stream(link);
        /* A kernel that takes this long may be spinning on another stream's write. */
        const int64_t stalls_at = stream->gate.moving_since + AICPU_SCHEDULE_PATIENCE;
        if (!stream->suspension.reason && now < stalls_at) {
            aicpu_timer_wake_by(stalls_at);
            return;
        }
        is_wanted |= aicpu_stream_head(stream) <= stream->gate.wanted;
        if (stream->suspension.reason == AICPU_AT_GATE && !stream->gate.is_held &&
            (!chosen || rank_of_head(stream) < rank_of_head(chosen)))
            chosen = stream;
    }
    if (is_wanted && chosen) {
        last_random_grant = now;
        grant(chosen, aicpu_stream_head(chosen));
    }
}

void aicpu_schedule_reevaluate(void)
{
    if (aicpu_settings.schedule == AICPU_RANDOM)
        grant_at_random();
}

static void want(struct aicpu_stream *stream, uint64_t count)
{
    if (count > stream->gate.wanted)
        stream->gate.wanted = count;
    if (aicpu_schedule_is_lazy())
        grant(stream, count);
}

void aicpu_schedule_want(struct aicpu_stream *stream, uint64_t count)
{
    want(stream, count);
    aicpu_schedule_reevaluate();
}

static void fill_batch(struct aicpu_stream *stream)
{
    struct aicpu_gate *gate = &stream->gate;
    gate->batch_end = gate->last_number;
    gate->batch_due = gate->last_submission + AICPU_SCHEDULE_PATIENCE;
    aicpu_timer_wake_by(gate->batch_due);
}

static bool has_batch(const struct aicpu_stream *stream)
{
    const struct aicpu_gate *gate = &stream->gate;
    return gate->batch_end > gate->wanted && gate->batch_end >= aicpu_stream_head(stream);
}

void aicpu_schedule_submitted(struct aicpu_stream *stream)
{
    struct aicpu_gate *gate = &stream->gate;
    gate->last_submission = aicpu_now();
    gate->last_number = aicpu_stream_tail(stream).count;
    if (!has_batch(stream))
        gate->batch_opened = gate->last_submission;
    if (gate->last_submission - gate->batch_opened < AICPU_SCHEDULE_BATCH)
        fill_batch(stream);
    aicpu_schedule_reevaluate();
}

int64_t aicpu_schedule_tick(int64_t now)
{
    int64_t next = AICPU_NEVER;
    if (aicpu_schedule_is_eager())
        return next;
    /* While random grants go on, every stream gets its turn, and the clock need not interfere. */
    const int64_t quiet_at = last_random_grant + AICPU_SCHEDULE_PATIENCE;
    list_for_each(link, &aicpu_active_streams) {
        struct aicpu_stream *stream = aicpu_active_stream(link);
        struct aicpu_gate *gate = &stream->gate;
        if (has_batch(stream) && now >= gate->batch_due && now >= quiet_at)
            want(stream, gate->batch_end);
        if (!has_batch(stream) && gate->batch_end < gate->last_number) {
            gate->batch_opened = 0;
            fill_batch(stream);
        }
        const int64_t due = gate->batch_due > quiet_at ? gate->batch_due : quiet_at;
        if (has_batch(stream) && due < next)
            next = due;
    }
    aicpu_schedule_reevaluate();
    return next;
}
