/* progress.h: the count of a stream's finished tasks. A host that synchronizes waits for this count
 * to reach a target. */
#ifndef AICPU_CORE_POOL_PROGRESS_H
#define AICPU_CORE_POOL_PROGRESS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "core/base/list.h"
#include "core/base/tuning.h"

struct aicpu_progress {
    /* Tasks finished. It never goes back, even when the stream's memory serves a new stream. */
    _Alignas(AICPU_APART) _Atomic uint64_t retired;
    /* At most the least target among the waiters. */
    _Alignas(AICPU_APART) _Atomic uint64_t wake_at;
    struct aicpu_link waiters; /* by rising target; under the scheduler's lock */
};

void aicpu_progress_init(struct aicpu_progress *progress);

static inline uint64_t aicpu_progress_retired(const struct aicpu_progress *progress)
{
    /* Acquire: pairs with aicpu_progress_advance(), so what those tasks wrote is visible too. */
    return atomic_load_explicit(&progress->retired, memory_order_acquire);
}

/* Releases the waiters whose target has been reached. */
void aicpu_progress_release_waiters(struct aicpu_progress *progress);

static inline void aicpu_progress_advance(struct aicpu_progress *progress, uint64_t retired)
{
    /* Sequentially consistent: pairs with enlist(). Each side writes and then reads,
     * so at least one sees the other. */
    atomic_store(&progress->retired, retired);
    if (retired >= atomic_load(&progress->wake_at))
        aicpu_progress_release_waiters(progress);
}

/* Both make a host thread wait until `target` tasks have finished, or until the time is up. The
 * first polls a while, and returns which it was. The second needs the scheduler's lock. */
bool aicpu_progress_wait(struct aicpu_progress *progress, uint64_t target, int64_t duration);
void aicpu_progress_sleep(struct aicpu_progress *progress, uint64_t target, int64_t deadline);

#endif
