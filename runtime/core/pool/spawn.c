#include "core/pool/spawn.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

#include "core/base/tuning.h"

unsigned aicpu_spawned_count;
static bool must_end;

static struct spawned {
    pthread_t thread;
    void *argument; /* so that leak checkers find it */
    struct aicpu_sleeper *sleeper;
} * spawned;

/* The program's own signals are for its own threads, so ours start with all of them blocked. */
int aicpu_spawn(void *(*body)(void *), void *argument, struct aicpu_sleeper *sleeper)
{
    struct spawned *grown = reallocarray(spawned, aicpu_spawned_count + 1, sizeof *grown);
    if (!grown)
        return ENOMEM;
    spawned = grown;
    struct spawned *entry = &spawned[aicpu_spawned_count];
    *entry = (struct spawned){ .argument = argument, .sleeper = sleeper };

    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, AICPU_STACK_SIZE);
    pthread_attr_setguardsize(&attributes, AICPU_STACK_GUARD);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const int error = pthread_create(&entry->thread, &attributes, body, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    aicpu_spawned_count += !error;
    return error;
}

void aicpu_spawned_sleep(struct aicpu_sleeper *sleeper, int64_t deadline)
{
    if (!must_end)
        aicpu_sleep(sleeper, deadline);
    if (must_end) {
        aicpu_scheduler_unlock();
        pthread_exit(NULL);
    }
}

void aicpu_spawned_join(void)
{
    aicpu_scheduler_lock();
    must_end = true;
    for (unsigned i = 0; i < aicpu_spawned_count; i++)
        aicpu_wake(spawned[i].sleeper);

    /* A worker may be in a kernel that never ends. */
    const struct timespec deadline = { time(NULL) + 2, 0 };
    for (unsigned i = 0; i < aicpu_spawned_count; i++) {
        const pthread_t thread = spawned[i].thread;
        aicpu_scheduler_unlock();
        pthread_timedjoin_np(thread, NULL, &deadline);
        aicpu_scheduler_lock();
    }
    aicpu_scheduler_unlock();
}
