#include "core/pool/progress.h"

#include "core/base/spin.h"
#include "core/pool/pool.h"
#include "core/pool/scheduler_lock.h"
#include "core/state/settings.h"

struct aicpu_waiter {
    struct aicpu_link link;
    uint64_t target;
    struct aicpu_sleeper sleeper;
};

static struct aicpu_waiter *waiter_at(struct aicpu_link *link)
{
    return container_of(link, struct aicpu_waiter, link);
}

static void update_wake_at(struct aicpu_progress *progress)
{
    const struct aicpu_link *waiters = &progress->waiters;
    /* Sequentially consistent: pairs with aicpu_progress_advance(). */
    atomic_store(&progress->wake_at,
                 list_is_empty(waiters) ? UINT64_MAX : waiter_at(waiters->next)->target);
}

void aicpu_progress_init(struct aicpu_progress *progress)
{
    list_init(&progress->waiters);
    update_wake_at(progress);
}

void aicpu_progress_release_waiters(struct aicpu_progress *progress)
{
    const uint64_t retired = aicpu_progress_retired(progress);
    aicpu_scheduler_lock();
    list_for_each(link, &progress->waiters) {
        struct aicpu_waiter *waiter = waiter_at(link);
        if (waiter->target > retired)
            break;
        list_remove(link);
        aicpu_wake(&waiter->sleeper);
    }
    update_wake_at(progress);
    aicpu_scheduler_unlock();
}

/* Adds the waiter, unless its target has been reached. */
static bool enlist(struct aicpu_progress *progress, struct aicpu_waiter *waiter)
{
    struct aicpu_link *place = progress->waiters.previous;
    while (place != &progress->waiters && waiter_at(place)->target > waiter->target)
        place = place->previous;
    list_insert_after(place, &waiter->link);
    update_wake_at(progress);

    /* Sequentially consistent: pairs with aicpu_progress_advance(). */
    if (atomic_load(&progress->retired) < waiter->target)
        return true;
    list_remove(&waiter->link);
    update_wake_at(progress);
    return false;
}

static bool spin_until(const struct aicpu_progress *progress, uint64_t target)
{
    enum {
        MAX_PAUSES = 64
    };
    struct aicpu_spin spin = { 0 };
    for (;;) {
        const uint64_t retired = aicpu_progress_retired(progress);
        if (retired >= target)
            return true;
        /* Each look takes the line from the worker, so look rarely while the target is far. */
        const uint64_t left = target - retired;
        const int64_t spent = aicpu_spin(&spin, left < MAX_PAUSES ? (unsigned)left : MAX_PAUSES);
        if (spent >= AICPU_SPIN_TIME ||
            (spent >= AICPU_SPIN_TIME_CROWDED && aicpu_pool_is_crowded()))
            return false;
    }
}

void aicpu_progress_sleep(struct aicpu_progress *progress, uint64_t target, int64_t deadline)
{
    struct aicpu_waiter waiter = { .target = target };
    if (!enlist(progress, &waiter))
        return;
    aicpu_pool_host_sleeps();
    aicpu_sleep(&waiter.sleeper, deadline);
    aicpu_pool_host_wakes();
    if (list_is_linked(&waiter.link))
        list_remove(&waiter.link);
}

bool aicpu_progress_wait(struct aicpu_progress *progress, uint64_t target, int64_t duration)
{
    if (aicpu_progress_retired(progress) >= target ||
        (aicpu_settings.cpus > 1 && spin_until(progress, target)))
        return true;
    const int64_t deadline = aicpu_now() + duration;
    aicpu_scheduler_lock();
    aicpu_progress_sleep(progress, target, deadline);
    aicpu_scheduler_unlock();
    return aicpu_progress_retired(progress) >= target;
}
