/* watchdog.c: a jump out of the C library might leave one of its locks held. So the watchdog
 * signals the worker again and again, and the handler jumps once it finds the kernel in its own
 * code. After a grace period anywhere will do: by then the kernel is most likely asleep in a system
 * call. */
#include "core/watchdog.h"

#include <link.h>
#include <signal.h>

#include "core/process.h"
#include "core/sleep.h"
#include "core/spin.h"
#include "core/watch.h"

/* valgrind and qemu keep the highest ones. */
#define WATCHDOG_SIGNAL (SIGRTMAX - 5)

static struct aicpu_link runners = LIST_INITIALIZER(runners);
static _Atomic int64_t time_limit = AICPU_DEFAULT_TIME_LIMIT; /* guards no other data */
static int64_t last_tick;

static void on_signal(int signal, siginfo_t *info, void *machine)
{
    (void)signal;
    (void)info;
    /* These pair with doom(), which writes doomed_run last. */
    const struct aicpu_runner *runner = aicpu_thread.runner;
    if (!runner || runner->doomed_run != runner->run)
        return;
    const uintptr_t counter = aicpu_program_counter(machine);
    aicpu_run_stop(runner->reason, machine,
                   counter >= runner->code_start && counter < runner->code_end);
}

void aicpu_watchdog_enrol(struct aicpu_runner *runner)
{
    if (list_is_empty(&runners))
        sigaction(
            WATCHDOG_SIGNAL,
            &(struct sigaction){ .sa_sigaction = on_signal,
                                 .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART },
            NULL);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, WATCHDOG_SIGNAL);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    runner->thread = pthread_self();
    aicpu_thread.runner = runner;
    list_append(&runners, &runner->link);
}

static int find_code(struct dl_phdr_info *module, size_t size, void *data)
{
    (void)size;
    struct aicpu_runner *runner = data;
    for (const ElfW(Phdr) *segment = module->dlpi_phdr;
         segment < module->dlpi_phdr + module->dlpi_phnum; segment++) {
        const uintptr_t start = module->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_LOAD && (uintptr_t)runner->kernel - start < segment->p_memsz) {
            runner->code_start = start;
            runner->code_end = start + segment->p_memsz;
            return 1;
        }
    }
    return 0;
}

static void doom(struct aicpu_runner *runner, uint64_t run, enum aicpu_stop reason, int64_t now)
{
    runner->code_end = 0;
    dl_iterate_phdr(find_code, runner);
    runner->reason = reason;
    runner->doomed_at = now;
    runner->doomed_run = run;
}

/* Returns whether its kernel is being stopped. */
static bool inspect(struct aicpu_runner *runner, int64_t now, int64_t elapsed)
{
    /* These pair with aicpu_watchdog_begin(). The second look at `run` shows that they are one
     * run's. */
    const uint64_t run = runner->run;
    const struct aicpu_stream *stream = runner->stream;
    const bool is_interrupted = stream && aicpu_stream_head(stream) <= stream->interrupt_until;
    if (run % 2 == 0 || run != runner->run)
        return false;
    runner->age = run == runner->seen_run ? runner->age + elapsed : 0;
    runner->seen_run = run;

    if (runner->doomed_run != run) {
        if (is_interrupted)
            doom(runner, run, AICPU_INTERRUPTED, now);
        else if (runner->age >= time_limit && !aicpu_process_is_debugged())
            doom(runner, run, AICPU_TIMED_OUT, now);
        else
            return false;
    }
    if (now - runner->doomed_at >= AICPU_WATCHDOG_GRACE) {
        runner->code_start = 0;
        runner->code_end = UINTPTR_MAX;
    }
    pthread_kill(runner->thread, WATCHDOG_SIGNAL);
    return true;
}

/* A kernel may be just about to start when its stream is interrupted. */
static bool has_interruption_pending(void)
{
    list_for_each(link, &aicpu_active_streams) {
        const struct aicpu_stream *stream = aicpu_active_stream(link);
        if (!stream->block.kind && aicpu_stream_head(stream) <= stream->interrupt_until)
            return true;
    }
    return false;
}

int64_t aicpu_watchdog_tick(int64_t now)
{
    const int64_t tenth = time_limit / 10;
    const int64_t interval = tenth < AICPU_MS       ? AICPU_MS
                             : tenth < AICPU_SECOND ? tenth
                                                    : AICPU_SECOND;
    /* Time in which the whole process was stopped does not count. */
    const int64_t elapsed = now - last_tick < 2 * interval ? now - last_tick : 2 * interval;
    last_tick = now;
    bool is_busy = has_interruption_pending();
    list_for_each(link, &runners)
        is_busy |= inspect(container_of(link, struct aicpu_runner, link), now, elapsed);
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
    aicpu_watch_by(0);
    aicpu_scheduler_unlock();
}

void aicpu_watchdog_interrupt(struct aicpu_stream *stream, uint64_t until)
{
    aicpu_scheduler_lock();
    stream->interrupt_until = until;
    aicpu_watch_by(0);
    aicpu_scheduler_unlock();
}
