/* guarded_run.h: calls a kernel so that the process survives whatever the kernel does.
 *
 * A "run" is one call of a kernel's function, for one block. It ends early if it faults, if it
 * fails an assertion, or if the watchdog cancels it.
 */
#ifndef AICPU_CORE_FAULT_GUARDED_RUN_H
#define AICPU_CORE_FAULT_GUARDED_RUN_H

#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/fault/libc.h"

#define AICPU_CAUSE_SIZE 1024
#define AICPU_MAX_FRAMES 32
#define AICPU_MAX_CLEANUPS 16

/* What the watchdog sends to a worker. valgrind and qemu keep the highest signals. */
#define AICPU_CANCEL_SIGNAL (SIGRTMAX - 5)

/* Why the watchdog wants a kernel to end. */
enum aicpu_cancel_reason {
    AICPU_NOT_CANCELLED,
    AICPU_TIMED_OUT,
    AICPU_TASK_CANCELLED,
    AICPU_RANGE_FAILED /* of its parallel loop */
};

struct aicpu_cleanup {
    void (*function)(void *);
    void *argument;
};

/* One run of a kernel, on the stack of the thread that runs it. */
struct aicpu_run {
    size_t printed;                                /* bytes of output so far */
    void (*sink)(const char *text, size_t length); /* takes it in place of stdout, if it is set */
    bool failed;
    char cause[AICPU_CAUSE_SIZE]; /* set when failed */

    /* Under a debugger, aicpu_run_fail() calls this while the kernel's frames still exist, with the
     * context of the body. It prints the failure, which stops the program. The body may set it. */
    void (*announce)(void *context);
    void *context;
    bool was_shown; /* a debugger, if there is one, has had its stop for this failure */

    sigjmp_buf escape;
    int signal;
    const void *address; /* that the signal names */
    volatile enum aicpu_cancel_reason cancel_reason;
    volatile bool has_overflowed; /* into the reserve of its stack */
    volatile unsigned disable_depth;
    unsigned frame_count;
    uintptr_t frames[AICPU_MAX_FRAMES]; /* where it was when it was ended, innermost first */
    unsigned cleanup_count;
    struct aicpu_cleanup cleanups[AICPU_MAX_CLEANUPS];
};

/* Takes over the fault signals, once. Faults outside a run go to whoever had them before. */
void aicpu_run_catch_faults(void);

/* Gives the calling thread a signal stack, so that it survives overflowing its own. */
void aicpu_run_prepare_thread(void *signal_stack, size_t size);

/* Calls body(context) as a kernel, and returns whether it ended well. Runs may nest; whatever ends
 * a run early ends only the innermost. */
bool aicpu_run_guarded(struct aicpu_run *run, void (*body)(void *), void *context);

/* The kernel that this thread is running, or NULL. */
struct aicpu_run *aicpu_run_current(void);

/* Marks the running kernel as failed, and lets it go on. The first cause stays. */
__attribute__((format(printf, 1, 2))) void aicpu_run_mark_failed(const char *format, ...);

/* Ends the running kernel as failed. */
__attribute__((format(printf, 1, 2))) _Noreturn void aicpu_run_fail(const char *format, ...);

/* For the watchdog's signal handler. The run fails in any case. It ends now if it is in `safe`
 * code, or when the C library returns to such code. Otherwise the watchdog has to try again. */
void aicpu_run_cancel(enum aicpu_cancel_reason reason, ucontext_t *machine, struct aicpu_code safe,
                      bool may_leave_libc);

/* Code that takes a lock inside a kernel does so between these two, which may nest. Neither the
 * watchdog nor a stack overflow ends the run in between; the outermost enable then ends it. */
void aicpu_cancel_disable(void);
void aicpu_cancel_enable(void);

/* A fault cannot be put off. Code that touches the program's memory under a lock therefore also
 * pushes a function that unlocks, which is called if the run ends before the pop. */
void aicpu_run_push_cleanup(void (*function)(void *), void *argument);
void aicpu_run_pop_cleanup(void);

/* memmove, but returns false where that would crash. */
bool aicpu_copy_guarded(void *destination, const void *source, size_t size);

#endif
