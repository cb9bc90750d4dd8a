/* run.h: runs code that may fault, and lives on if it does. */
#ifndef AICPU_CORE_RUN_H
#define AICPU_CORE_RUN_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define AICPU_CAUSE_SIZE 1024
#define AICPU_MAX_FRAMES 32
#define AICPU_MAX_HELD 16

/* Why the watchdog wants a kernel to end. */
enum aicpu_stop {
    AICPU_NOT_STOPPED,
    AICPU_TIMED_OUT,
    AICPU_INTERRUPTED
};

/* One run of a kernel, on the stack of the thread that runs it. */
struct aicpu_run {
    size_t printed;                                /* bytes of output so far */
    void (*sink)(const char *text, size_t length); /* takes it in place of stdout, if it is set */
    bool failed;
    char cause[AICPU_CAUSE_SIZE]; /* set when failed */

    sigjmp_buf escape;
    int signal;
    const void *address; /* that the signal names */
    volatile enum aicpu_stop stop;
    volatile bool is_shielded; /* from the watchdog */
    unsigned frame_count;
    uintptr_t frames[AICPU_MAX_FRAMES]; /* where it was when it was ended, innermost first */
    unsigned held_count;
    unsigned char *held[AICPU_MAX_HELD];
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

/* For the watchdog's signal handler. The run fails in any case; it ends at once if it may. */
void aicpu_run_stop(enum aicpu_stop reason, void *machine, bool may_jump);

uintptr_t aicpu_program_counter(const void *machine);

/* Keeps the watchdog from ending the running kernel, if there is one. Lowering it may end it. */
void aicpu_run_shield(bool is_raised);

/* A one-byte lock, which is cleared if the run ends before it lets go. They nest. */
void aicpu_run_hold(unsigned char *lock);
void aicpu_run_let_go(void);

/* memmove, but returns false where that would crash. */
bool aicpu_copy_guarded(void *destination, const void *source, size_t size);

#endif
