/* futex.h: Linux's futex, which lets a thread sleep until another one changes a word. */
#ifndef AICPU_CORE_BASE_FUTEX_H
#define AICPU_CORE_BASE_FUTEX_H

#include <errno.h>
#include <linux/futex.h>
#include <stdbool.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/base/spin.h"

/* Sleeps while the word has the expected value. It may also return for no reason, such as a signal,
 * so the caller looks at the word again. Returns false at the deadline. */
static inline bool aicpu_futex_wait(const _Atomic uint32_t *word, uint32_t expected,
                                    int64_t deadline)
{
    /* A debugger may make the lag grow during the sleep, which then ends early. */
    const int64_t lag = aicpu_abi_debug_lag;
    const int64_t end = lag > 0 && deadline < AICPU_NEVER - lag ? deadline + lag : deadline;
    const struct timespec time = { end / AICPU_SECOND, end % AICPU_SECOND };
    return syscall(SYS_futex, word, FUTEX_WAIT_BITSET_PRIVATE, expected,
                   deadline == AICPU_NEVER ? NULL : &time, NULL, FUTEX_BITSET_MATCH_ANY) == 0 ||
           errno != ETIMEDOUT || aicpu_now() < deadline;
}

/* Wakes one sleeper. The word may be gone by now: that is at worst a wake for no reason. */
static inline void aicpu_futex_wake(const _Atomic uint32_t *word)
{
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, 1);
}

#endif
