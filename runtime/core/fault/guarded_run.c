/* guarded_run.c: a run starts with sigsetjmp. To end it early, the signal handler jumps back there
 * with siglongjmp. */
#include "core/fault/guarded_run.h"

#include <execinfo.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "core/base/debugger.h"
#include "core/base/log.h"
#include "core/base/thread.h"
#include "core/base/tuning.h"
#include "core/fault/machine.h"
#include "core/fault/stack_reserve.h"

static struct fault {
    const int signal;
    const char *const meaning;
    const bool names_address;
    struct sigaction previous;
} faults[] = {
    { .signal = SIGSEGV, .meaning = "segmentation fault", .names_address = true },
    { .signal = SIGBUS, .meaning = "bus error", .names_address = true },
    { .signal = SIGFPE, .meaning = "integer division by zero, or its overflow" },
    { .signal = SIGILL, .meaning = "illegal instruction" },
    { .signal = SIGTRAP, .meaning = "trap" },
    { .signal = SIGABRT, .meaning = "abort" },
};

#define FAULT_COUNT (sizeof faults / sizeof faults[0])

static const struct fault *fault_of(int signal)
{
    const struct fault *fault = faults;
    while (fault->signal != signal)
        fault++;
    return fault;
}

static void pass_on(int signal, siginfo_t *info, void *machine)
{
    const struct sigaction *previous = &fault_of(signal)->previous;
    const bool was_sent = info->si_code <= 0;
    if (previous->sa_handler == SIG_IGN && was_sent)
        return;
    if (previous->sa_handler == SIG_IGN || previous->sa_handler == SIG_DFL) {
        /* A faulting instruction runs again on return, so the core dump shows it on top. */
        sigaction(signal, &(struct sigaction){ .sa_handler = SIG_DFL }, NULL);
        if (was_sent || signal == SIGTRAP)
            (void)raise(signal);
        return;
    }

    /* Call the earlier handler as the system would have. */
    sigset_t blocked = previous->sa_mask;
    if (!(previous->sa_flags & SA_NODEFER))
        sigaddset(&blocked, signal);
    pthread_sigmask(SIG_BLOCK, &blocked, NULL);
    if ((unsigned)previous->sa_flags & SA_RESETHAND)
        sigaction(signal, &(struct sigaction){ .sa_handler = SIG_DFL }, NULL);
    if (previous->sa_flags & SA_SIGINFO)
        previous->sa_sigaction(signal, info, machine);
    else
        previous->sa_handler(signal);
}

/* A damaged stack may fault the unwinder. That fault ends the run, with the first frame alone. */
static void record_frames(struct aicpu_run *run, const ucontext_t *machine)
{
    const uintptr_t counter = run->frames[run->frame_count++] = aicpu_program_counter(machine);
    void *frames[AICPU_MAX_FRAMES];
    const int count = backtrace(frames, AICPU_MAX_FRAMES);
    bool is_past_handler = false;
    for (int i = 0; i < count && run->frame_count < AICPU_MAX_FRAMES; i++) {
        if (is_past_handler)
            run->frames[run->frame_count++] = (uintptr_t)frames[i] - 1;
        is_past_handler |= (uintptr_t)frames[i] == counter;
    }
}

static _Noreturn void escape(struct aicpu_run *run, const ucontext_t *machine)
{
    run->disable_depth++;
    if (machine && !run->frame_count)
        record_frames(run, machine);
    siglongjmp(run->escape, 1);
}

AICPU_RETURN_TARGET static _Noreturn void escape_after_libc(void)
{
    escape(aicpu_thread.run, NULL);
}

/* Ends the run when the C library returns, provided that it returns into `safe` code. */
static void end_after_libc(struct aicpu_run *run, ucontext_t *machine, struct aicpu_code safe)
{
    if (run->frame_count)
        return; /* that is arranged already */
    record_frames(run, machine);
    unsigned i = 1;
    while (i < run->frame_count && aicpu_libc_holds(run->frames[i]))
        i++;
    if (i == run->frame_count || !aicpu_code_holds(safe, run->frames[i]) ||
        !aicpu_divert_return(machine, run, run->frames[i] + 1, escape_after_libc))
        run->frame_count = 0;
}

void aicpu_run_cancel(enum aicpu_cancel_reason reason, ucontext_t *machine, struct aicpu_code safe,
                      bool may_leave_libc)
{
    struct aicpu_run *run = aicpu_thread.run;
    if (!run)
        return;
    run->cancel_reason = reason;
    if (run->disable_depth)
        return;
    const uintptr_t counter = aicpu_program_counter(machine);
    if (aicpu_libc_holds(counter) && !may_leave_libc)
        end_after_libc(run, machine, safe);
    else if (aicpu_code_holds(safe, counter))
        escape(run, machine);
}

void aicpu_cancel_disable(void)
{
    if (aicpu_thread.run)
        aicpu_thread.run->disable_depth++;
}

void aicpu_cancel_enable(void)
{
    struct aicpu_run *run = aicpu_thread.run;
    if (run && --run->disable_depth == 0 && (run->cancel_reason || run->has_overflowed))
        escape(run, NULL);
}

void aicpu_run_push_cleanup(void (*function)(void *), void *argument)
{
    struct aicpu_run *run = aicpu_thread.run;
    if (run && run->cleanup_count++ < AICPU_MAX_CLEANUPS)
        run->cleanups[run->cleanup_count - 1] = (struct aicpu_cleanup){ function, argument };
}

void aicpu_run_pop_cleanup(void)
{
    if (aicpu_thread.run)
        aicpu_thread.run->cleanup_count--;
}

/* A stack that overflows while a lock may be held gets room to reach a safe place first. */
static bool defers_overflow(struct aicpu_run *run, const void *address, ucontext_t *machine)
{
    const bool may_hold_lock =
        run->disable_depth || aicpu_libc_holds(aicpu_program_counter(machine));
    if (!may_hold_lock || run->has_overflowed || !aicpu_stack_reserve_open(address))
        return false;
    run->has_overflowed = true;
    if (!run->disable_depth)
        end_after_libc(run, machine, AICPU_ALL_CODE);
    else if (!run->frame_count)
        record_frames(run, machine);
    return true;
}

static void on_fault(int signal, siginfo_t *info, void *machine)
{
    if (aicpu_thread.copy_guard && info->si_code > 0)
        siglongjmp(*aicpu_thread.copy_guard, 1);

    /* SI_USER is kill(), aimed at the process: it is not the kernel's doing. */
    struct aicpu_run *run = aicpu_thread.run;
    if (!run || info->si_code == SI_USER) {
        pass_on(signal, info, machine);
        return;
    }
    if (signal == SIGSEGV && defers_overflow(run, info->si_addr, machine))
        return;
    if (!run->frame_count) {
        run->signal = signal;
        run->address = info->si_addr;
    }
    run->was_shown = true; /* a debugger stops at such a signal by itself */
    escape(run, machine);
}

static void install_handlers(void)
{
    /* Its first call loads a library, which a signal handler must not do. */
    backtrace(&(void *){ NULL }, 1);

    /* SA_NODEFER: the unwinder may fault inside the handler. */
    const struct sigaction action = {
        .sa_sigaction = on_fault,
        .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER,
    };
    for (size_t i = 0; i < FAULT_COUNT; i++)
        sigaction(faults[i].signal, &action, &faults[i].previous);
}

void aicpu_run_catch_faults(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_handlers);
}

static void unblock_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, AICPU_CANCEL_SIGNAL);
    for (size_t i = 0; i < FAULT_COUNT; i++)
        sigaddset(&signals, faults[i].signal);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

void aicpu_run_prepare_thread(void *signal_stack, size_t size)
{
    aicpu_stack_reserve_prepare();
    sigaltstack(&(stack_t){ .ss_sp = signal_stack, .ss_size = size }, NULL);
    unblock_signals();
}

static bool is_stack_overflow(const struct aicpu_run *run)
{
    const uintptr_t depth = (uintptr_t)run - (uintptr_t)run->address;
    return run->signal == SIGSEGV && depth < AICPU_STACK_SIZE + AICPU_STACK_GUARD;
}

static void fail_by_overflow(struct aicpu_run *run)
{
    if (!run->failed)
        (void)snprintf(run->cause, sizeof run->cause, "stack overflow: a kernel has %zu MiB",
                       AICPU_STACK_SIZE >> 20);
    run->failed = true;
}

static void describe_signal(struct aicpu_run *run)
{
    const struct fault *fault = fault_of(run->signal);
    if (run->has_overflowed || is_stack_overflow(run))
        fail_by_overflow(run);
    else if (fault->names_address)
        aicpu_run_mark_failed("%s (SIG%s) at address 0x%jx", fault->meaning,
                              sigabbrev_np(run->signal), (uintmax_t)(uintptr_t)run->address);
    else
        aicpu_run_mark_failed("%s (SIG%s)", fault->meaning, sigabbrev_np(run->signal));
}

/* Does what the kernel's own code would have done, had it returned. */
static void clean_up(struct aicpu_run *run)
{
    unsigned count = run->cleanup_count;
    for (count = count < AICPU_MAX_CLEANUPS ? count : AICPU_MAX_CLEANUPS; count--;)
        run->cleanups[count].function(run->cleanups[count].argument);
    aicpu_libc_unlock_output();
    /* The jump kept the handler's mask, since saving one would cost each run a system call. */
    unblock_signals();
}

static void catch_thread_exit(void *run)
{
    aicpu_run_mark_failed("it ended its thread (pthread_exit); a kernel must return");
    escape(run, NULL);
}

bool aicpu_run_guarded(struct aicpu_run *run, void (*body)(void *), void *context)
{
    struct aicpu_run *const outer = aicpu_thread.run;
    run->printed = 0;
    run->sink = NULL;
    run->announce = NULL;
    run->context = context;
    run->failed = run->has_overflowed = run->was_shown = false;
    run->signal = 0;
    run->cancel_reason = AICPU_NOT_CANCELLED;
    run->disable_depth = run->frame_count = run->cleanup_count = 0;
    if (sigsetjmp(run->escape, 0) == 0) {
        /* With -fexceptions this is an entry in the unwind table, and costs nothing. */
        pthread_cleanup_push(catch_thread_exit, run);
        aicpu_thread.run = run;
        body(context);
        pthread_cleanup_pop(false);
    } else {
        if (run->signal)
            describe_signal(run);
        clean_up(run);
    }
    aicpu_thread.run = outer;
    /* Pairs with aicpu_run_cancel(), which cannot reach the run from here on. */
    atomic_signal_fence(memory_order_seq_cst);
    if (run->has_overflowed) {
        aicpu_stack_reserve_close();
        fail_by_overflow(run);
    }
    return !run->failed && !run->cancel_reason;
}

struct aicpu_run *aicpu_run_current(void)
{
    return aicpu_thread.run;
}

__attribute__((format(printf, 1, 0))) static void mark_failed(const char *format, va_list args)
{
    struct aicpu_run *run = aicpu_thread.run;
    if (!run->failed)
        (void)vsnprintf(run->cause, sizeof run->cause, format, args);
    run->failed = true;
}

void aicpu_run_mark_failed(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    mark_failed(format, args);
    va_end(args);
}

static void show_to_debugger(struct aicpu_run *run)
{
    if (run->cancel_reason || !aicpu_debugger_stops_at(AICPU_ERROR))
        return;
    run->was_shown = true;
    if (run->announce)
        run->announce(run->context);
    else
        aicpu_log_failure("kernel", run->cause, true);
}

void aicpu_run_fail(const char *format, ...)
{
    struct aicpu_run *run = aicpu_thread.run;
    run->disable_depth++;
    va_list args;
    va_start(args, format);
    mark_failed(format, args);
    va_end(args);
    void *frames[AICPU_MAX_FRAMES];
    for (const int count = backtrace(frames, AICPU_MAX_FRAMES); (int)run->frame_count < count;
         run->frame_count++)
        run->frames[run->frame_count] = (uintptr_t)frames[run->frame_count] - 1;
    show_to_debugger(run);
    escape(run, NULL);
}

bool aicpu_copy_guarded(void *destination, const void *source, size_t size)
{
    sigjmp_buf escape;
    if (sigsetjmp(escape, 0)) {
        aicpu_thread.copy_guard = NULL;
        return false;
    }
    aicpu_thread.copy_guard = &escape;
    /* Both fences pair with on_fault(): the guard is up for exactly the copy. */
    atomic_signal_fence(memory_order_seq_cst);
    memmove(destination, source, size);
    atomic_signal_fence(memory_order_seq_cst);
    aicpu_thread.copy_guard = NULL;
    return true;
}
