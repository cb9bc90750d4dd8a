/* spin.h: the monotonic clock, and busy-waiting for a limited time. */
#ifndef AICPU_CORE_BASE_SPIN_H
#define AICPU_CORE_BASE_SPIN_H

#include <stdatomic.h>
#include <stdint.h>
#include <time.h>

#include "core/base/tuning.h"

/* Times are nanoseconds of the program's clock. That is the monotonic clock, less the time for
 * which a debugger has stopped the program. So no wait runs out while the user thinks. */
#define AICPU_NEVER INT64_MAX

/* How far the program's clock is behind. At a stop, the script for gdb freezes the clock: it stores
 * minus the program's time here. The next reading starts the clock again from that time. It pairs
 * with itself, and guards no other data. */
__attribute__((visibility("default"))) extern _Atomic int64_t aicpu_abi_debug_lag;

static inline int64_t aicpu_now(void)
{
    for (;;) {
        int64_t lag = aicpu_abi_debug_lag;
        struct timespec time;
        clock_gettime(CLOCK_MONOTONIC, &time);
        const int64_t monotonic = time.tv_sec * AICPU_SECOND + time.tv_nsec;
        if (lag < 0)
            atomic_compare_exchange_strong(&aicpu_abi_debug_lag, &lag, monotonic + lag);
        else if (lag == aicpu_abi_debug_lag) /* otherwise a stop came in between */
            return monotonic - lag;
    }
}

static inline void aicpu_cpu_relax(void)
{
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb"); /* "yield" does nothing on most cores */
#endif
}

/* Starts zeroed. */
struct aicpu_spin {
    unsigned pauses;
    int64_t start;
};

/* Pauses, and returns about how long this spin has lasted. A short one never reads the clock. */
static inline int64_t aicpu_spin(struct aicpu_spin *spin, unsigned pauses)
{
    enum {
        PAUSES_PER_READING = 32
    };
    for (unsigned i = 0; i < pauses; i++)
        aicpu_cpu_relax();
    spin->pauses += pauses;
    if (spin->pauses < PAUSES_PER_READING)
        return 0;
    spin->pauses = 0;
    const int64_t now = aicpu_now();
    if (!spin->start)
        spin->start = now;
    return now - spin->start;
}

#endif
