/* schedule.h: decides when queued tasks may start, as AICPU_SCHEDULE says.
 *
 * Each stream has a gate: the number of the last task that may start. A schedule, or a test that
 * steps a stream, only ever moves that number. Everything here needs the scheduler's lock.
 */
#ifndef AICPU_CORE_STREAM_SCHEDULE_H
#define AICPU_CORE_STREAM_SCHEDULE_H

#include "core/state/settings.h"
#include "core/stream/task.h"

/* Task numbers, and times. */
struct aicpu_gate {
    uint64_t wanted;  /* by a host, or because it has waited long enough */
    uint64_t granted; /* by the schedule */
    bool is_held;     /* by a test, which then overrides the schedule */
    uint64_t stepped;
    bool is_step_open; /* the test has not seen that task end */
    int64_t moving_since;
    uint64_t batch_end; /* these become wanted at batch_due */
    int64_t batch_opened;
    int64_t batch_due;
    int64_t last_submission;
    uint64_t last_number; /* of that task; the stream's own count moves before the time does */
};

/* Needs no lock. */
static inline bool aicpu_schedule_is_eager(void)
{
    return aicpu_settings.schedule == AICPU_EAGER;
}

/* Needs no lock. */
static inline bool aicpu_schedule_is_lazy(void)
{
    return aicpu_settings.schedule == AICPU_LAZY;
}

void aicpu_schedule_open(struct aicpu_stream *stream);
void aicpu_schedule_submitted(struct aicpu_stream *stream);
void aicpu_schedule_want(struct aicpu_stream *stream, uint64_t count);

/* Tell it whenever a stream starts to move, and whenever one stops. */
void aicpu_schedule_moves(struct aicpu_stream *stream);
void aicpu_schedule_stops(struct aicpu_stream *stream);
void aicpu_schedule_reevaluate(void);

/* Under the lazy schedule, for a setter: before it can start, and once it has
 * ended. */
void aicpu_schedule_add_setter(struct aicpu_stream *stream, uint64_t number, const void *key);
void aicpu_schedule_remove_setter(struct aicpu_stream *stream, uint64_t number, const void *key);

/* Returns when to call it again. */
int64_t aicpu_schedule_tick(int64_t now);

/* Lets the stream's tasks through up to this one only, whatever the schedule says. */
void aicpu_schedule_hold(struct aicpu_stream *stream, uint64_t count);
void aicpu_schedule_release(struct aicpu_stream *stream);

#endif
