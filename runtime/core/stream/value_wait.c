#include "core/stream/value_wait.h"

#include <acl/acl_rt.h>

#include "core/base/spin.h"
#include "core/pool/scheduler_lock.h"
#include "core/pool/timer.h"
#include "core/state/observer.h"

struct operands {
    uint64_t *word;
    uint64_t value;
    uint32_t test;
};

AICPU_ASSERT_OPERANDS(struct operands);

_Alignas(AICPU_APART) _Atomic bool aicpu_values_are_awaited;
static struct aicpu_link waiters = LIST_INITIALIZER(waiters);
static int64_t poll_interval;

static bool is_met(const struct operands *wait)
{
    /* Acquire: pairs with run_write(), or with a kernel's barrier and store. */
    const uint64_t word = __atomic_load_n(wait->word, __ATOMIC_ACQUIRE);
    switch (wait->test) {
    case ACL_STREAM_WAIT_VALUE_GEQ:
        return (int64_t)(word - wait->value) >= 0;
    case ACL_STREAM_WAIT_VALUE_EQ:
        return word == wait->value;
    case ACL_STREAM_WAIT_VALUE_AND:
        return (word & wait->value) != 0;
    default:
        return ~(word | wait->value) != 0;
    }
}

static bool passes(struct aicpu_stream *stream, const struct operands *wait)
{
    if (!is_met(wait))
        return false;
    AICPU_OBSERVE(value_seen, stream, wait->word);
    return true;
}

void aicpu_values_poll(void)
{
    list_for_each(link, &waiters) {
        struct aicpu_stream *stream = container_of(link, struct aicpu_stream, suspension.link);
        if (passes(stream, aicpu_task_operands(stream->reader.next)))
            aicpu_stream_resume(stream);
    }
    if (list_is_empty(&waiters) &&
        atomic_load_explicit(&aicpu_values_are_awaited, memory_order_relaxed))
        atomic_store_explicit(&aicpu_values_are_awaited, false, memory_order_relaxed);
}

void aicpu_values_lock_and_poll(void)
{
    aicpu_scheduler_lock();
    aicpu_values_poll();
    aicpu_scheduler_unlock();
}

int64_t aicpu_values_tick(int64_t now)
{
    aicpu_values_poll();
    if (poll_interval < AICPU_VALUE_POLL_SLOWEST)
        poll_interval *= 2;
    return list_is_empty(&waiters) ? AICPU_NEVER : now + poll_interval;
}

/* Under the lock, so that a wait sees this value even if the next task overwrites it. */
static enum aicpu_outcome run_write(struct aicpu_stream *stream, struct aicpu_task *task)
{
    const struct operands *write = aicpu_task_operands(task);
    aicpu_scheduler_lock();
    AICPU_OBSERVE(value_written, stream, write->word);
    /* Release: pairs with is_met(). */
    __atomic_store_n(write->word, write->value, __ATOMIC_RELEASE);
    aicpu_values_poll();
    aicpu_scheduler_unlock();
    return AICPU_DONE;
}

static enum aicpu_outcome run_wait(struct aicpu_stream *stream, struct aicpu_task *task)
{
    const struct operands *wait = aicpu_task_operands(task);
    enum aicpu_outcome outcome = AICPU_DONE;
    aicpu_scheduler_lock();
    AICPU_OBSERVE(value_awaited, stream, wait->word);
    if (!passes(stream, wait)) {
        atomic_store_explicit(&aicpu_values_are_awaited, true, memory_order_relaxed);
        poll_interval = AICPU_VALUE_POLL_FASTEST;
        aicpu_timer_wake_by(aicpu_now() + poll_interval);
        outcome = aicpu_stream_suspend(stream, AICPU_ON_VALUE, wait->word, &waiters, AICPU_NEVER);
    }
    aicpu_scheduler_unlock();
    return outcome;
}

static const struct aicpu_task_type write_type = { .run = run_write, .is_setter = true };
static const struct aicpu_task_type wait_type = { .run = run_wait };

// NOLINTBEGIN(readability-non-const-parameter): both kinds of task share their operands
aclError aicpu_value_submit_write(struct aicpu_stream *stream, uint64_t *word, uint64_t value)
{
    const struct operands write = { word, value, 0 };
    return aicpu_stream_submit(stream, &write_type, &write, sizeof write, NULL);
}

aclError aicpu_value_submit_wait(struct aicpu_stream *stream, uint64_t *word, uint64_t value,
                                 uint32_t test)
{
    const struct operands wait = { word, value, test };
    return aicpu_stream_submit(stream, &wait_type, &wait, sizeof wait, NULL);
}
// NOLINTEND(readability-non-const-parameter)
