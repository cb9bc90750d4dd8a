/* drain.c: a worker's turn on one stream. */
#include "core/sleep.h"
#include "core/spin.h"
#include "core/stream.h"

/* Polls an empty stream. While a worker lingers, launches need neither the pool nor a wake. Returns
 * false when it is time to leave. */
static bool linger(struct aicpu_stream *stream, unsigned streak)
{
    /* A worker on the heels of a host that launches without pause would take each cache line from
     * it while it is still being written. Falling back lets both run at full speed, and delays the
     * last task by a fraction of the time that the host has spent launching. */
    struct aicpu_spin spin = { 0 };
    for (unsigned pauses = 1 + streak / 2;; pauses = 1) {
        if (aicpu_pool_has_ready() || !aicpu_pool_can_spin() ||
            aicpu_spin(&spin, pauses) >= AICPU_SPIN_TIME)
            return false;
        if (aicpu_queue_peek(&stream->reader))
            return true;
    }
}

static void retire(struct aicpu_stream *stream, uint64_t count)
{
    aicpu_queue_pop(&stream->reader);
    aicpu_progress_advance(&stream->progress, count);
}

static void yield_turn(struct aicpu_stream *stream)
{
    aicpu_scheduler_lock();
    aicpu_pool_push(&stream->job);
    aicpu_scheduler_unlock();
}

bool aicpu_stream_drain(struct aicpu_job *job)
{
    struct aicpu_stream *stream = container_of(job, struct aicpu_stream, job);
    uint64_t retired = aicpu_progress_retired(&stream->progress);
    if (stream->was_resumed) {
        stream->was_resumed = false;
        retire(stream, ++retired);
    }

    const unsigned first_tick = aicpu_pool_tick();
    const uint64_t turn_start = retired;
    for (unsigned streak = 0;;) {
        const struct aicpu_task_type *type = aicpu_queue_peek(&stream->reader);
        if (!type) {
            if (!linger(stream, streak) && aicpu_stream_try_idle(stream))
                return true;
            continue;
        }
        if (aicpu_pool_has_ready() && retired != turn_start &&
            (retired - turn_start >= AICPU_TURN_TASKS || aicpu_pool_tick() != first_tick)) {
            yield_turn(stream);
            return false;
        }
        streak = stream->reader.next->streak;
        if (!aicpu_stream_discards(stream, retired + 1) &&
            type->run(stream, stream->reader.next) == AICPU_SUSPENDED)
            return false;
        retire(stream, ++retired);
    }
}
