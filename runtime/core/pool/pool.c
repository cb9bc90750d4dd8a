/* pool.c: decides how many workers are awake.
 *
 * Waking a thread costs as much as hundreds of launches. So a new job wakes a worker only when a
 * CPU is free for it, where the host thread counts as using one unless it sleeps. A job may
 * therefore have to wait. The monitor thread looks at waiting jobs every millisecond, and adds a
 * worker when all are stuck in long kernels.
 *
 * Invariant: while more jobs are ready than workers are waking up, the monitor keeps looking. So
 * every ready job runs in the end.
 */
#include "core/pool/pool.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/log.h"
#include "core/base/spin.h"
#include "core/base/thread.h"
#include "core/fault/guarded_run.h"
#include "core/pool/scheduler_lock.h"
#include "core/pool/spawn.h"
#include "core/pool/timer.h"
#include "core/state/error.h"
#include "core/state/settings.h"

struct worker {
    struct aicpu_link link; /* linked while parked */
    struct aicpu_sleeper sleeper;
    /* In a program built with ASan, a jump out of a kernel aborts unless this is aligned. */
    _Alignas(max_align_t) char signal_stack[AICPU_SIGNAL_STACK_SIZE];
};

struct aicpu_pool_hooks aicpu_pool_hooks;
struct aicpu_pool_hints aicpu_pool_hints;

static AICPU_THREAD_LOCAL struct worker *own_worker;

static struct {
    struct aicpu_link jobs;
    struct aicpu_link parked; /* the last to park is woken first: its cache is warm */
    unsigned ready;
    unsigned awake;  /* workers that are not parked */
    unsigned waking; /* of those, how many have yet to look for a job */
    unsigned stuck;  /* of those, how many the monitor has given up on */
    unsigned sleeping_hosts;
    uint64_t jobs_taken;
} pool = { .jobs = LIST_INITIALIZER(pool.jobs), .parked = LIST_INITIALIZER(pool.parked) };

static struct {
    bool ticking;
    bool needed; /* since its last tick */
    struct aicpu_sleeper sleeper;
} monitor;

static bool may_wake_worker(void)
{
    const unsigned free_cpus = aicpu_settings.cpus - (pool.sleeping_hosts ? 0 : 1);
    return pool.awake == pool.stuck ||
           (pool.awake < aicpu_settings.workers && pool.awake < free_cpus);
}

static void publish_hints(void)
{
    const bool can_recruit = pool.ready > pool.waking && may_wake_worker();
    const bool can_spin = pool.awake < aicpu_settings.cpus;
    const bool is_crowded = pool.awake + (pool.ready > pool.waking) >= aicpu_settings.cpus;
    atomic_store_explicit(&aicpu_pool_hints.is_crowded, is_crowded, memory_order_relaxed);
    atomic_store_explicit(&aicpu_pool_hints.ready, pool.ready, memory_order_relaxed);
    atomic_store_explicit(&aicpu_pool_hints.can_recruit, can_recruit, memory_order_relaxed);
    atomic_store_explicit(&aicpu_pool_hints.can_spin, can_spin, memory_order_relaxed);
}

static void keep_monitor_invariant(void)
{
    if (pool.ready <= pool.waking)
        return;
    monitor.needed = true;
    if (!monitor.ticking) {
        monitor.ticking = true;
        aicpu_wake(&monitor.sleeper);
    }
}

static void remove_job(struct aicpu_job *job)
{
    list_remove(&job->link);
    pool.ready--;
    publish_hints();
}

static void spin_for_job(void)
{
    aicpu_scheduler_unlock();
    struct aicpu_spin spin = { 0 };
    while (!aicpu_pool_has_ready() && aicpu_pool_can_spin() &&
           aicpu_spin(&spin, 1) < AICPU_SPIN_TIME)
        continue;
    aicpu_scheduler_lock();
}

static void park(struct worker *worker)
{
    list_insert_after(&pool.parked, &worker->link);
    pool.awake--;
    if (pool.stuck > pool.awake)
        pool.stuck = pool.awake;
    publish_hints();
    while (list_is_linked(&worker->link))
        aicpu_spawned_sleep(&worker->sleeper, AICPU_NEVER);
    pool.waking--;
}

static struct aicpu_job *take_job(struct worker *worker, bool has_spun)
{
    if (!pool.ready && !has_spun && aicpu_pool_can_spin())
        spin_for_job();
    while (!pool.ready)
        park(worker);
    struct aicpu_job *job = container_of(pool.jobs.next, struct aicpu_job, link);
    remove_job(job);
    pool.jobs_taken++;
    return job;
}

static void *worker_main(void *argument)
{
    struct worker *worker = own_worker = argument;
    pthread_setname_np(pthread_self(), "aicpu-worker");
    aicpu_run_prepare_thread(worker->signal_stack, sizeof worker->signal_stack);

    aicpu_scheduler_lock();
    aicpu_pool_hooks.on_worker_start();
    pool.waking--;
    for (bool has_spun = false;;) {
        struct aicpu_job *job = take_job(worker, has_spun);
        aicpu_scheduler_unlock();
        has_spun = job->run(job);
        aicpu_scheduler_lock();
    }
    return NULL;
}

/* Returns an errno value. */
static int wake_worker(void)
{
    if (list_is_empty(&pool.parked)) {
        struct worker *worker = calloc(1, sizeof *worker);
        const int error = worker ? aicpu_spawn(worker_main, worker, &worker->sleeper) : ENOMEM;
        if (error) {
            free(worker);
            return error;
        }
    } else {
        struct worker *worker = container_of(pool.parked.next, struct worker, link);
        list_remove(&worker->link);
        aicpu_wake(&worker->sleeper);
    }
    pool.awake++;
    pool.waking++;
    publish_hints();
    return 0;
}

/* Returns an errno value. */
static int recruit(void)
{
    int error = 0;
    while (!error && pool.ready > pool.waking && may_wake_worker())
        error = wake_worker();
    return error;
}

/* The busy workers may be in slow kernels, so this is no failure yet. */
static void add_worker_or_warn(void)
{
    static bool has_warned;
    const int error = wake_worker();
    if (error && !has_warned)
        aicpu_log_warning("threads",
                          "all workers are busy in kernels, and no other can be started (%s). "
                          "Ready streams wait until a kernel ends or reaches its time limit; "
                          "raise the limits of this process (ulimit -u and -v)",
                          strerror(error));
    has_warned |= error != 0;
}

/* A heavy kernel looks just like one that spins on another stream's write. Each extra worker
 * therefore makes the next one wait longer, so that heavy kernels don't get a thread each. */
static unsigned ticks_before_growing(void)
{
    return 2 + (pool.awake > aicpu_settings.workers ? pool.awake - aicpu_settings.workers : 0);
}

static void *monitor_main(void *unused)
{
    (void)unused;
    pthread_setname_np(pthread_self(), "aicpu-monitor");
    aicpu_scheduler_lock();
    for (unsigned starved_ticks = 0;;) {
        while (!monitor.ticking)
            aicpu_spawned_sleep(&monitor.sleeper, AICPU_NEVER);
        const uint64_t jobs_taken = pool.jobs_taken;
        monitor.needed = false;
        aicpu_spawned_sleep(&monitor.sleeper, aicpu_now() + AICPU_TICK);
        atomic_fetch_add_explicit(&aicpu_pool_hints.tick, 1, memory_order_relaxed);

        const bool starved = pool.ready > pool.waking && jobs_taken == pool.jobs_taken;
        starved_ticks = starved ? starved_ticks + 1 : 0;
        if (starved && pool.awake < aicpu_settings.workers) {
            add_worker_or_warn();
        } else if (starved_ticks >= ticks_before_growing()) {
            pool.stuck = pool.awake;
            add_worker_or_warn();
            starved_ticks = 0;
        }
        monitor.ticking = monitor.needed || pool.ready > pool.waking;
    }
    return NULL;
}

aclError aicpu_pool_start(void)
{
    int error = 0;
    aicpu_scheduler_lock();
    if (aicpu_spawned_count == 0) {
        aicpu_pool_hooks.on_first_start();
        error = aicpu_spawn(monitor_main, NULL, &monitor.sleeper);
    }
    if (aicpu_spawned_count == 1)
        error = aicpu_timer_start(aicpu_pool_hooks.on_timer);
    if (!error && !pool.awake && list_is_empty(&pool.parked))
        error = wake_worker();
    aicpu_scheduler_unlock();
    if (error)
        return aicpu_fail(ACL_ERROR_RT_RESOURCE_ALLOC_FAIL,
                          "cannot start a worker thread (%s); raise the limits of this process",
                          strerror(error));
    return ACL_SUCCESS;
}

void aicpu_pool_push(struct aicpu_job *job)
{
    list_append(&pool.jobs, &job->link);
    pool.ready++;
    publish_hints();
    if (!own_worker)
        recruit();
    keep_monitor_invariant();
}

void aicpu_pool_offer(struct aicpu_job *job)
{
    list_append(&pool.jobs, &job->link);
    pool.ready++;
    publish_hints();
    keep_monitor_invariant();
}

bool aicpu_pool_withdraw(struct aicpu_job *job)
{
    if (!list_is_linked(&job->link))
        return false;
    remove_job(job);
    return true;
}

void aicpu_pool_host_sleeps(void)
{
    pool.sleeping_hosts++;
    recruit();
}

void aicpu_pool_host_wakes(void)
{
    pool.sleeping_hosts--;
    publish_hints();
}

int aicpu_pool_begin_blocking(void)
{
    aicpu_scheduler_lock();
    pool.awake--;
    if (pool.stuck > pool.awake)
        pool.stuck = pool.awake;
    const int error = recruit();
    const bool is_last = error && !pool.awake;
    pool.awake += is_last;
    publish_hints();
    aicpu_scheduler_unlock();
    return is_last ? error : 0;
}

void aicpu_pool_end_blocking(void)
{
    aicpu_scheduler_lock();
    pool.awake++;
    publish_hints();
    aicpu_scheduler_unlock();
}

void aicpu_pool_wake_peer(void)
{
    if (!atomic_load_explicit(&aicpu_pool_hints.can_recruit, memory_order_relaxed))
        return;
    aicpu_scheduler_lock();
    recruit();
    aicpu_scheduler_unlock();
}
