#include "core/progress.h"

#include "core/pool.h"
#include "core/settings.h"
#include "core/sleep.h"
#include "core/spin.h"

struct host_waiter {
    struct aicpu_waiter waiter;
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
        waiter->release(waiter);
    }
    update_wake_at(progress);
    aicpu_scheduler_unlock();
}

bool aicpu_progress_enlist(struct aicpu_progress *progress, struct aicpu_waiter *waiter)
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

static void wake_host(struct aicpu_waiter *waiter)
{
    aicpu_wake(&container_of(waiter, struct host_waiter, waiter)->sleeper);
}

bool aicpu_progress_wait(struct aicpu_progress *progress, uint64_t target, int64_t deadline)
{
    if (aicpu_progress_retired(progress) >= target ||
        (aicpu_settings.cpus > 1 && spin_until(progress, target)))
        return true;

    struct host_waiter host = { .waiter = { .target = target, .release = wake_host } };
    aicpu_scheduler_lock();
    if (aicpu_progress_enlist(progress, &host.waiter)) {
        aicpu_pool_host_sleeps();
        aicpu_sleep(&host.sleeper, deadline);
        aicpu_pool_host_wakes();
        if (list_is_linked(&host.waiter.link))
            list_remove(&host.waiter.link);
    }
    aicpu_scheduler_unlock();
    return aicpu_progress_retired(progress) >= target;
}
