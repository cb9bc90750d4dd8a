#include "core/pool/scheduler_lock.h"

#include <pthread.h>

#include "core/base/futex.h"
#include "core/base/thread.h"

#define MAX_PUT_OFF 4

/* Adaptive: it is held for nanoseconds, so a short spin nearly always beats a sleep. */
static _Alignas(AICPU_APART) pthread_mutex_t lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;

static AICPU_THREAD_LOCAL struct {
    unsigned count;
    struct aicpu_sleeper *sleepers[MAX_PUT_OFF];
} put_off;

void aicpu_scheduler_lock(void)
{
    pthread_mutex_lock(&lock);
}

void aicpu_scheduler_unlock_quietly(void)
{
    pthread_mutex_unlock(&lock);
}

void aicpu_deliver_wakes(void)
{
    while (put_off.count)
        aicpu_futex_wake(&put_off.sleepers[--put_off.count]->woken);
}

void aicpu_scheduler_unlock(void)
{
    aicpu_scheduler_unlock_quietly();
    aicpu_deliver_wakes();
}

void aicpu_sleep(struct aicpu_sleeper *sleeper, int64_t deadline)
{
    /* Relaxed, here and in aicpu_wake(): the lock orders everything that the two share. */
    atomic_store_explicit(&sleeper->woken, 0, memory_order_relaxed);
    aicpu_scheduler_unlock();
    while (!atomic_load_explicit(&sleeper->woken, memory_order_relaxed))
        if (!aicpu_futex_wait(&sleeper->woken, 0, deadline))
            break;
    aicpu_scheduler_lock();
}

void aicpu_wake(struct aicpu_sleeper *sleeper)
{
    atomic_store_explicit(&sleeper->woken, 1, memory_order_relaxed);
    if (put_off.count < MAX_PUT_OFF)
        put_off.sleepers[put_off.count++] = sleeper;
    else
        aicpu_futex_wake(&sleeper->woken);
}
