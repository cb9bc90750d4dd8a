/* watchdog.h: cancels a kernel that exceeds its time limit, or whose stream is aborted. */
#ifndef AICPU_CORE_TASKS_WATCHDOG_H
#define AICPU_CORE_TASKS_WATCHDOG_H

#include <aicpu/aicpu.h>

#include "core/base/thread.h"
#include "core/fault/guarded_run.h"
#include "core/stream/stream.h"

/* What a worker's signal handler remembers while it tries to cancel one run. */
struct aicpu_cancel_attempts {
    uint64_t run;
    int64_t first_cpu_time;
    uintptr_t counter; /* where the latest signal found the thread */
    long switches;     /* how often the thread had gone to sleep by then */
    unsigned sleeps;   /* signals in a row that found it asleep there */
};

/* One for each worker, and for each host thread that has run a kernel itself. */
struct aicpu_watchdog_slot {
    /* Written by the worker. A launch reads no clock: the watchdog times what it finds running. */
    _Atomic uint64_t run; /* odd during a kernel */
    _Atomic(struct aicpu_stream *) stream;
    _Atomic(aicpu_function) kernel;
    struct aicpu_cancel_attempts attempts;

    /* Written by the watchdog, for the worker's signal handler. */
    _Atomic uint64_t run_to_cancel;
    _Atomic(enum aicpu_cancel_reason) reason;
    _Atomic uintptr_t code_start; /* of the program or library that holds the kernel */
    _Atomic uintptr_t code_size;
    _Atomic bool has_signal_pending; /* the handler clears it */

    /* Under the scheduler's lock. */
    struct aicpu_link link;
    pthread_t thread;
    uint64_t seen_run;
    int64_t age;
};

/* On the worker itself, with the scheduler's lock. */
void aicpu_watchdog_add_worker(void);

/* For a host thread that runs kernels itself, on that thread. Both take the scheduler's lock. */
void aicpu_watchdog_add_host(struct aicpu_watchdog_slot *slot);
void aicpu_watchdog_remove_host(struct aicpu_watchdog_slot *slot);

/* Whether there is such a thread. Needs the scheduler's lock. */
bool aicpu_watchdog_has_hosts(void);

/* Cancels what the slot's thread is running. Needs the scheduler's lock. */
void aicpu_watchdog_cancel_run(struct aicpu_watchdog_slot *slot, enum aicpu_cancel_reason reason);

/* Needs the scheduler's lock. Returns when to call it again. */
int64_t aicpu_watchdog_tick(int64_t now);

/* The time limit of a launch that has none of its own, or AICPU_NEVER. */
int64_t aicpu_watchdog_limit(void);
void aicpu_watchdog_set_limit(int64_t limit);

/* Rounds a time limit that the program gives. 0 is no limit. */
int64_t aicpu_time_limit_of(uint64_t microseconds);

/* Call it before a launch with a limit of its own, so that the watchdog looks often enough. */
void aicpu_watchdog_expect_limit(int64_t limit);

/* The limit of the launch that the stream is running. */
int64_t aicpu_watchdog_limit_for(const struct aicpu_stream *stream);

/* Cancels the kernel that the stream is running, if its task's number is at most `until`. */
void aicpu_watchdog_cancel(struct aicpu_stream *stream, uint64_t until);

static inline void aicpu_watchdog_toggle(void)
{
    struct aicpu_watchdog_slot *slot = aicpu_thread.watchdog_slot;
    /* Release: pairs with inspect(). Only this thread writes it. */
    atomic_store_explicit(&slot->run, atomic_load_explicit(&slot->run, memory_order_relaxed) + 1,
                          memory_order_release);
}

/* Ends with another aicpu_watchdog_toggle(). */
static inline void aicpu_watchdog_begin(struct aicpu_stream *stream, aicpu_function kernel)
{
    /* Release: pairs with inspect(), so that it never takes these for the run before. */
    atomic_store_explicit(&aicpu_thread.watchdog_slot->stream, stream, memory_order_release);
    atomic_store_explicit(&aicpu_thread.watchdog_slot->kernel, kernel, memory_order_release);
    aicpu_watchdog_toggle();
}

#endif
