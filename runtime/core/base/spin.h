/* spin.h: the monotonic clock, and busy-waiting for a limited time. */
#ifndef AICPU_CORE_BASE_SPIN_H
#define AICPU_CORE_BASE_SPIN_H

#include <stdint.h>
#include <time.h>

#include "core/base/tuning.h"

/* Times are nanoseconds of the monotonic clock. */
#define AICPU_NEVER INT64_MAX

static inline int64_t aicpu_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * AICPU_SECOND + now.tv_nsec;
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
