/* run.h: runs code that may fault, and lives on if it does. */
#ifndef AICPU_CORE_RUN_H
#define AICPU_CORE_RUN_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

#define AICPU_CAUSE_SIZE 1024

/* One run of a kernel, on the stack of the thread that runs it. */
struct aicpu_run {
    size_t printed; /* bytes of output so far */
    bool failed;
    char cause[AICPU_CAUSE_SIZE]; /* set when failed */

    sigjmp_buf escape;
    int signal;
    const void *address; /* that the signal names */
};

/* Takes over the fault signals, once. Faults outside a run go to whoever had them before. */
void aicpu_run_catch_faults(void);

/* Gives the calling thread a signal stack, so that it survives overflowing its own. */
void aicpu_run_prepare_thread(void *signal_stack, size_t size);

/* Calls body(context) as a kernel, and returns whether it ended well. */
bool aicpu_run(struct aicpu_run *run, void (*body)(void *), void *context);

/* The kernel that this thread is running, or NULL. */
struct aicpu_run *aicpu_run_current(void);

/* Marks the running kernel as failed, and lets it go on. The first cause stays. */
__attribute__((format(printf, 1, 2))) void aicpu_run_mark_failed(const char *format, ...);

/* Ends the running kernel as failed. */
__attribute__((format(printf, 1, 2))) _Noreturn void aicpu_run_fail(const char *format, ...);

/* memmove, but returns false where that would crash. */
bool aicpu_copy_guarded(void *destination, const void *source, size_t size);

#endif
