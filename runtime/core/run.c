/* run.c: contains faults, by jumping out of the signal handler to where the run began. */
#include "core/run.h"

#include <execinfo.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <ucontext.h>

#include "core/overdraft.h"
#include "core/thread.h"
#include "core/tuning.h"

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

uintptr_t aicpu_program_counter(const void *machine)
{
    const mcontext_t *registers = &((const ucontext_t *)machine)->uc_mcontext;
#if defined(__x86_64__)
    return (uintptr_t)registers->gregs[REG_RIP];
#elif defined(__aarch64__)
    return (uintptr_t)registers->pc;
#else
#error "aicpu supports x86-64 and AArch64"
#endif
}

/* A damaged stack may fault the unwinder. That comes back here, and leaves with the first frame. */
static _Noreturn void escape(struct aicpu_run *run, const void *machine)
{
    run->is_shielded = true;
    if (machine && !run->frame_count) {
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
    siglongjmp(run->escape, 1);
}

void aicpu_run_stop(enum aicpu_stop reason, void *machine, bool may_jump)
{
    struct aicpu_run *run = aicpu_thread.run;
    if (!run)
        return;
    run->stop = reason;
    if (may_jump && !run->is_shielded)
        escape(run, machine);
}

void aicpu_run_shield(bool is_raised)
{
    struct aicpu_run *run = aicpu_thread.run;
    if (!run)
        return;
    run->is_shielded = is_raised;
    if (!is_raised && run->stop)
        escape(run, NULL);
}

void aicpu_run_hold(unsigned char *lock)
{
    struct aicpu_run *run = aicpu_thread.run;
    if (run && run->held_count++ < AICPU_MAX_HELD)
        run->held[run->held_count - 1] = lock;
}

void aicpu_run_let_go(void)
{
    if (aicpu_thread.run)
        aicpu_thread.run->held_count--;
}

static void on_fault(int signal, siginfo_t *info, void *machine)
{
    if (signal == SIGSEGV && aicpu_overdraft_defers(info, aicpu_program_counter(machine)))
        return;
    if (aicpu_thread.copy_guard && info->si_code > 0)
        siglongjmp(*aicpu_thread.copy_guard, 1);

    /* SI_USER is kill(), aimed at the process: it is not the kernel's doing. */
    struct aicpu_run *run = aicpu_thread.run;
    if (run && info->si_code != SI_USER) {
        if (!run->frame_count) {
            run->signal = signal;
            run->address = info->si_addr;
        }
        escape(run, machine);
    }
    pass_on(signal, info, machine);
}

static void install_handlers(void)
{
    /* Its first call loads a library, which a signal handler must not do. */
    backtrace(&(void *){ NULL }, 1);

    /* SA_NODEFER leaves the signal mask alone, so that no run has to save it with a system call. */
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

void aicpu_run_prepare_thread(void *signal_stack, size_t size)
{
    aicpu_overdraft_prepare();
    sigaltstack(&(stack_t){ .ss_sp = signal_stack, .ss_size = size }, NULL);

    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < FAULT_COUNT; i++)
        sigaddset(&signals, faults[i].signal);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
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
    if (aicpu_overdraft_settle() || is_stack_overflow(run))
        fail_by_overflow(run);
    else if (fault->names_address)
        aicpu_run_mark_failed("%s (SIG%s) at address 0x%jx", fault->meaning,
                              sigabbrev_np(run->signal), (uintmax_t)(uintptr_t)run->address);
    else
        aicpu_run_mark_failed("%s (SIG%s)", fault->meaning, sigabbrev_np(run->signal));
}

bool aicpu_run(struct aicpu_run *run, void (*body)(void *), void *context)
{
    run->printed = 0;
    run->sink = NULL;
    run->failed = false;
    run->signal = 0;
    run->stop = AICPU_NOT_STOPPED;
    run->is_shielded = false;
    run->frame_count = run->held_count = 0;
    if (sigsetjmp(run->escape, 0) == 0) {
        aicpu_thread.run = run;
        body(context);
    } else {
        if (run->signal)
            describe_signal(run);
        /* Release: pairs with the next to take the lock. */
        for (unsigned i = 0; i < run->held_count && i < AICPU_MAX_HELD; i++)
            __atomic_store_n(run->held[i], 0, __ATOMIC_RELEASE);
    }
    aicpu_thread.run = NULL;
    /* Pairs with aicpu_run_stop(), which cannot reach the run from here on. */
    atomic_signal_fence(memory_order_seq_cst);
    if (aicpu_overdraft_settle())
        fail_by_overflow(run);
    return !run->failed && !run->stop;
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

void aicpu_run_fail(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    mark_failed(format, args);
    va_end(args);
    struct aicpu_run *run = aicpu_thread.run;
    run->is_shielded = true;
    void *frames[AICPU_MAX_FRAMES];
    for (const int count = backtrace(frames, AICPU_MAX_FRAMES); (int)run->frame_count < count;
         run->frame_count++)
        run->frames[run->frame_count] = (uintptr_t)frames[run->frame_count] - 1;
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
