#include "check/order/thread.h"

#include <pthread.h>
#include <stdlib.h>

/* The actor comes first, so a pointer to it is also a pointer to its host. */
struct host {
    struct check_actor actor;
    pthread_t thread;
    bool has_ended;
    struct host *next;
};

bool check_hosts_are_one = true;
struct check_thread *check_threads;

static struct host *hosts;
static struct check_actor *sole_host;
static uint32_t host_count;
static pthread_key_t destructor;

static void end_thread(void *pointer)
{
    struct check_thread *thread = pointer;
    CHECK_LOCKED
    {
        if (thread->own && thread->own != sole_host)
            check_host_abandon(thread->own);
        struct check_thread **link = &check_threads;
        while (*link != thread)
            link = &(*link)->next;
        *link = thread->next;
        check_self.thread = NULL;
        free(thread->cache);
        free(thread->polls);
        free(thread);
    }
}

struct check_thread *check_this_thread(void)
{
    static bool has_destructor;
    if (check_self.thread)
        return check_self.thread;
    if (!has_destructor)
        has_destructor = pthread_key_create(&destructor, end_thread) == 0;
    struct check_thread *thread = check_allocate(sizeof *thread);
    thread->next = check_threads;
    pthread_setspecific(destructor, thread);
    return check_self.thread = check_threads = thread;
}

/* If a thread ended before the new one starts, the new one takes over its timeline. That keeps the
 * clocks short in a program that starts many threads, one after another. */
static struct host *new_host(const struct check_clock *past)
{
    struct host *host = hosts;
    while (host &&
           !(host->has_ended && check_clock_covers(past, host->actor.key, host->actor.tick)))
        host = host->next;
    if (!host) {
        host = check_allocate(sizeof *host);
        host->actor.key = check_key(check_new_timeline(), 0);
        host->next = hosts;
        hosts = host;
    }
    host->has_ended = false;
    host->actor.work.thread = host_count++;
    check_clock_join(&host->actor.clock, past);
    check_actor_begin_epoch(&host->actor);
    return host;
}

struct check_actor *check_host_fork(struct check_actor *parent)
{
    return &new_host(check_actor_release(parent))->actor;
}

void check_host_adopt(struct check_actor *actor)
{
    struct check_thread *thread = check_this_thread();
    thread->actor = thread->own = actor;
    ((struct host *)actor)->thread = pthread_self();
}

void check_host_abandon(struct check_actor *actor)
{
    check_clock_raise(&actor->clock, actor->key, actor->tick);
    ((struct host *)actor)->has_ended = true;
}

void check_host_join(struct check_actor *joiner, pthread_t ended)
{
    for (struct host *host = hosts; host; host = host->next) {
        if (host->has_ended && pthread_equal(host->thread, ended)) {
            check_actor_acquire(joiner, host->actor.clock);
            host->thread = 0;
        }
    }
}

/* For a thread whose creation the checker did not see. Assume that it started after all that the
 * other host threads have done so far, so that no race is invented. */
static struct check_actor *actor_for_unknown_thread(void)
{
    if (sole_host)
        return sole_host;
    struct check_clock *past = NULL;
    for (struct host *host = hosts; host; host = host->next)
        check_clock_join(&past,
                         host->has_ended ? host->actor.clock : check_actor_release(&host->actor));
    struct host *host = new_host(past);
    check_clock_drop(&past);
    if (check_hosts_are_one)
        sole_host = &host->actor;
    return &host->actor;
}

struct check_thread *check_acting_thread(void)
{
    struct check_thread *thread = check_this_thread();
    if (!thread->actor)
        check_host_adopt(thread->own ? thread->own : actor_for_unknown_thread());
    return thread;
}
