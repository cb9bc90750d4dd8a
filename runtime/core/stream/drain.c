/* drain.c: the worker's side of a stream: runs its tasks one after another, until the queue is
 * empty, a task suspends the stream, or other streams need the worker. */
#include "core/base/spin.h"
#include "core/pool/scheduler_lock.h"
#include "core/state/observer.h"
#include "core/stream/failure.h"
#include "core/stream/stream.h"
#include "core/stream/value_wait.h"

/* Polls an empty stream. While a worker lingers, launches need neither the pool nor a wake. Returns
 * false when it is time to leave. */
static bool linger(struct aicpu_stream *stream, unsigned streak)
{
    /* If the host launches without pause, a worker that polls right behind it would pull each cache
     * line away while it is still being written. So the worker first pauses, for longer the longer
     * the host's streak of launches has been. Both then run at full speed. */
    struct aicpu_spin spin = { 0 };
    for (unsigned pauses = 1 + streak / 2;; pauses = 1) {
        if (aicpu_pool_has_ready() || !aicpu_pool_can_spin() || !aicpu_schedule_is_eager() ||
            aicpu_spin(&spin, pauses) >= AICPU_SPIN_TIME)
            return false;
        if (aicpu_queue_peek(&stream->reader))
            return true;
    }
}

/* Ends the first task, and lets waiting hosts know. */
static void retire(struct aicpu_stream *stream, uint64_t number, bool has_run)
{
    struct aicpu_task *task = stream->reader.next;
    /* Relaxed: aicpu_queue_peek() has read it already. */
    const struct aicpu_task_type *type = atomic_load_explicit(&task->type, memory_order_relaxed);
    /* Before finish(), which may free the key. */
    if (type->is_setter && aicpu_schedule_is_lazy()) {
        aicpu_scheduler_lock();
        aicpu_schedule_remove_setter(stream, number, aicpu_task_key(task));
        aicpu_scheduler_unlock();
    }
    if (type->finish)
        type->finish(stream, task, has_run);
    AICPU_OBSERVE(task_ends, stream, task, has_run);
    aicpu_values_may_have_changed();
    aicpu_queue_pop(&stream->reader);
    aicpu_progress_advance(&stream->progress, number);
}

static void retire_completed(struct aicpu_stream *stream, uint64_t number)
{
    stream->has_completed_task = false;
    if (stream->suspension.has_timed_out) {
        stream->suspension.has_timed_out = false;
        aicpu_stream_fail(
            stream, &(struct aicpu_failure){ .code = ACL_ERROR_RT_WAIT_TIMEOUT, .kind = "timeout" },
            "nothing ended the wait within its time limit");
    }
    retire(stream, number, true);
}

static void yield_turn(struct aicpu_stream *stream)
{
    aicpu_scheduler_lock();
    aicpu_pool_push(&stream->job);
    aicpu_scheduler_unlock();
}

static bool is_allowed(const struct aicpu_stream *stream, uint64_t number)
{
    /* Relaxed: pairs with set_gate(). A closed gate is looked at again under the lock. */
    return number <= atomic_load_explicit(&stream->allowed, memory_order_relaxed);
}

static bool stops_at_gate(struct aicpu_stream *stream, uint64_t number)
{
    if (__builtin_expect(is_allowed(stream, number), 1))
        return false;
    aicpu_scheduler_lock();
    const bool stops =
        !is_allowed(stream, number) &&
        aicpu_stream_suspend(stream, AICPU_AT_GATE, NULL, NULL, AICPU_NEVER) == AICPU_SUSPENDED;
    aicpu_scheduler_unlock();
    return stops;
}

bool aicpu_stream_drain(struct aicpu_job *job)
{
    struct aicpu_stream *stream = container_of(job, struct aicpu_stream, job);
    uint64_t retired = aicpu_progress_retired(&stream->progress);
    if (stream->has_completed_task)
        retire_completed(stream, ++retired);

    const unsigned first_tick = aicpu_pool_tick();
    const uint64_t turn_start = retired;
    for (unsigned streak = 0;;) {
        const struct aicpu_task_type *type = aicpu_queue_peek(&stream->reader);
        if (!type) {
            if (!linger(stream, streak) && aicpu_stream_try_idle(stream))
                return true;
            continue;
        }
        /* Start fetching the payload from the cache of the host's CPU, while the task is set up. */
        __builtin_prefetch(aicpu_task_payload(stream->reader.next));
        if (aicpu_pool_has_ready() && retired != turn_start &&
            (retired - turn_start >= AICPU_TURN_TASKS || aicpu_pool_tick() != first_tick)) {
            yield_turn(stream);
            return false;
        }
        if (stops_at_gate(stream, retired + 1))
            return false;

        struct aicpu_task *task = stream->reader.next;
        streak = task->streak;
        atomic_store_explicit(&stream->running, task->site, memory_order_relaxed);
        AICPU_OBSERVE(task_begins, stream, task);
        const bool runs = !aicpu_stream_drops(stream, retired + 1);
        if (runs && type->run(stream, task) == AICPU_SUSPENDED)
            return false;
        retire(stream, ++retired, runs);
    }
}
