/* watchdog.c: a jump out of a library might leave one of its locks held. So the watchdog signals
 * the worker again and again, and the handler grows bolder in three steps:
 *
 *   1. The run ends only in the kernel's own program or library.
 *   2. It ends anywhere outside the C library.
 *   3. It ends anywhere, since it is in a call of the C library that does not return.
 *
 * The steps are timed by the worker's own CPU time. On a busy machine, the wall clock may pass them
 * all before the worker has run at all.
 */
#include "core/tasks/watchdog.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>

#include "core/base/debugger.h"
#include "core/base/spin.h"
#include "core/fault/machine.h"
#include "core/pool/scheduler_lock.h"
#include "core/pool/timer.h"

static struct aicpu_link slots = LIST_INITIALIZER(slots);
static _Atomic int64_t time_limit = AICPU_DEFAULT_TIME_LIMIT; /* guards no other data */
static _Atomic int64_t shortest_own_limit = AICPU_NEVER;      /* of any launch so far; the same */
static int64_t last_tick;
static unsigned host_count;

static int64_t nanoseconds_of(struct timeval time)
{
    return time.tv_sec * AICPU_SECOND + time.tv_usec * AICPU_US;
}

static void try_to_cancel(struct aicpu_watchdog_slot *slot, ucontext_t *machine)
{
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    const int64_t cpu_time = nanoseconds_of(usage.ru_utime) + nanoseconds_of(usage.ru_stime);
    struct aicpu_cancel_attempts *attempts = &slot->attempts;
    if (attempts->run != slot->run)
        *attempts = (struct aicpu_cancel_attempts){ .run = slot->run, .first_cpu_time = cpu_time };

    /* A blocked thread uses no CPU time. It shows by going back to sleep at the same place. */
    const uintptr_t counter = aicpu_program_counter(machine);
    const bool has_slept = counter == attempts->counter && usage.ru_nvcsw != attempts->switches;
    attempts->sleeps = has_slept ? attempts->sleeps + 1 : 0;
    attempts->counter = counter;
    attempts->switches = usage.ru_nvcsw;

    const int64_t spent = cpu_time - attempts->first_cpu_time;
    const bool is_stuck = spent >= AICPU_LIBC_GRACE || attempts->sleeps >= AICPU_BLOCKED_SLEEPS;
    const struct aicpu_code own = { slot->code_start, slot->code_size };
    aicpu_run_cancel(slot->reason, machine,
                     is_stuck || spent >= AICPU_WATCHDOG_GRACE ? AICPU_ALL_CODE : own, is_stuck);
}

static void on_signal(int signal, siginfo_t *info, void *machine)
{
    (void)signal;
    (void)info;
    struct aicpu_watchdog_slot *slot = aicpu_thread.watchdog_slot;
    if (!slot)
        return;
    const int saved_errno = errno;
    /* These pair with request_cancel(), which writes run_to_cancel last. */
    if (slot->run_to_cancel == slot->run)
        try_to_cancel(slot, machine);
    /* Pairs with inspect(). */
    slot->has_signal_pending = false;
    errno = saved_errno;
}

static void add_slot(struct aicpu_watchdog_slot *slot)
{
    if (list_is_empty(&slots))
        sigaction(AICPU_CANCEL_SIGNAL,
                  &(struct sigaction){ .sa_sigaction = on_signal,
                                       .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART },
                  NULL);
    slot->thread = pthread_self();
    list_append(&slots, &slot->link);
}

void aicpu_watchdog_add_worker(void)
{
    static _Thread_local struct aicpu_watchdog_slot own;
    aicpu_thread.watchdog_slot = &own;
    add_slot(&own);
}

void aicpu_watchdog_add_host(struct aicpu_watchdog_slot *slot)
{
    aicpu_scheduler_lock();
    add_slot(slot);
    host_count++;
    aicpu_timer_wake_by(0);
    aicpu_scheduler_unlock();
}

void aicpu_watchdog_remove_host(struct aicpu_watchdog_slot *slot)
{
    aicpu_scheduler_lock();
    list_remove(&slot->link);
    host_count--;
    aicpu_scheduler_unlock();
}

bool aicpu_watchdog_has_hosts(void)
{
    return host_count > 0;
}

static void request_cancel(struct aicpu_watchdog_slot *slot, uint64_t run,
                           enum aicpu_cancel_reason reason)
{
    const struct aicpu_code code = aicpu_code_around((uintptr_t)slot->kernel);
    slot->code_start = code.start;
    slot->code_size = code.size;
    slot->reason = reason;
    slot->has_signal_pending = false; /* a handler that ended its run has left it set */
    slot->run_to_cancel = run;
}

void aicpu_watchdog_cancel_run(struct aicpu_watchdog_slot *slot, enum aicpu_cancel_reason reason)
{
    if (slot->run_to_cancel != slot->run)
        request_cancel(slot, slot->run, reason);
    aicpu_timer_wake_by(0);
}

/* Returns whether its kernel is being cancelled. */
static bool inspect(struct aicpu_watchdog_slot *slot, int64_t elapsed)
{
    /* These pair with aicpu_watchdog_begin(). The second look at `run` shows that they are one
     * run's. */
    const uint64_t run = slot->run;
    const struct aicpu_stream *stream = slot->stream;
    const bool is_cancelled = stream && aicpu_stream_is_cancelled(stream);
    if (run % 2 == 0 || run != slot->run)
        return false;
    slot->age = run == slot->seen_run ? slot->age + elapsed : 0;
    slot->seen_run = run;

    if (slot->run_to_cancel != run) {
        if (is_cancelled)
            request_cancel(slot, run, AICPU_TASK_CANCELLED);
        else if (slot->age >= aicpu_watchdog_limit_for(stream) && !aicpu_is_traced())
            request_cancel(slot, run, AICPU_TIMED_OUT);
        else
            return false;
    }
    /* Real-time signals queue up, so a worker that is off its CPU gets only one. */
    if (!atomic_exchange(&slot->has_signal_pending, true) &&
        pthread_kill(slot->thread, AICPU_CANCEL_SIGNAL) != 0)
        slot->has_signal_pending = false;
    return true;
}

/* A kernel may be just about to start when its task is cancelled. */
static bool has_cancel_pending(void)
{
    list_for_each(link, &aicpu_active_streams) {
        const struct aicpu_stream *stream = aicpu_active_stream(link);
        if (!stream->suspension.reason && aicpu_stream_is_cancelled(stream))
            return true;
    }
    return false;
}

int64_t aicpu_watchdog_tick(int64_t now)
{
    const int64_t tenth = (time_limit < shortest_own_limit ? time_limit : shortest_own_limit) / 10;
    const int64_t interval = tenth < AICPU_MS       ? AICPU_MS
                             : tenth < AICPU_SECOND ? tenth
                                                    : AICPU_SECOND;
    /* Time in which the whole process was stopped does not count. */
    const int64_t elapsed = now - last_tick < 2 * interval ? now - last_tick : 2 * interval;
    last_tick = now;
    bool is_busy = has_cancel_pending();
    list_for_each(link, &slots)
        is_busy |= inspect(container_of(link, struct aicpu_watchdog_slot, link), elapsed);
    return now + (is_busy ? AICPU_WATCHDOG_RETRY : interval);
}

int64_t aicpu_watchdog_limit(void)
{
    return time_limit;
}

void aicpu_watchdog_set_limit(int64_t limit)
{
    aicpu_scheduler_lock();
    time_limit = limit;
    aicpu_timer_wake_by(0);
    aicpu_scheduler_unlock();
}

int64_t aicpu_time_limit_of(uint64_t microseconds)
{
    const uint64_t step = AICPU_TIME_LIMIT_STEP / AICPU_US;
    if (!microseconds || microseconds > AICPU_NEVER / AICPU_US - step)
        return AICPU_NEVER;
    return (int64_t)((microseconds + step - 1) / step) * AICPU_TIME_LIMIT_STEP;
}

void aicpu_watchdog_expect_limit(int64_t limit)
{
    if (limit >= shortest_own_limit)
        return;
    aicpu_scheduler_lock();
    if (limit < shortest_own_limit)
        shortest_own_limit = limit;
    aicpu_timer_wake_by(0);
    aicpu_scheduler_unlock();
}

int64_t aicpu_watchdog_limit_for(const struct aicpu_stream *stream)
{
    /* Relaxed: pairs with run_launch(), whose store comes before aicpu_watchdog_begin(). */
    const int64_t own =
        stream ? atomic_load_explicit(&stream->time_limit, memory_order_relaxed) : 0;
    return own ? own : time_limit;
}

void aicpu_watchdog_cancel(struct aicpu_stream *stream, uint64_t until)
{
    aicpu_scheduler_lock();
    stream->cancel_until = until;
    aicpu_admission_pass_if_cancelled(stream);
    aicpu_timer_wake_by(0);
    aicpu_scheduler_unlock();
}
