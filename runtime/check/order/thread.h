/* thread.h: what the checker keeps for each thread, and the actors of host threads. */
#ifndef AICPU_CHECK_ORDER_THREAD_H
#define AICPU_CHECK_ORDER_THREAD_H

#include "check/base/self.h"
#include "check/order/actor.h"

#define CHECK_TRANSITION_BITS 10
#define CHECK_MAX_DEPTH 512

/* An access that was harmless, and what it made of a word's history. Written under the lock, and
 * read without by its own thread. */
struct check_transition {
    uint64_t key;
    uint32_t before;
    uint32_t after;
};

/* Half of a copy that the compiler has inlined. */
struct check_half_copy {
    uintptr_t address;
    size_t size;
    bool is_write;
};

struct check_thread {
    struct check_actor *actor; /* that it acts as now */
    uint64_t context;          /* a Bloom filter of its callers, which recursion cannot inflate */
    uint32_t depth;
    uintptr_t pending_poll; /* a flag that it was about to load when the checker last saw it */
    struct check_half_copy half_copy;
    struct check_actor *own; /* as a host thread */
    struct check_actor block;
    struct check_dcache *cache; /* NULL until it has been an AI Core */
    struct check_polls *polls;  /* the same */
    struct check_thread *next;
    struct check_transition transition_cache[1 << CHECK_TRANSITION_BITS];
    struct {
        uintptr_t caller;
        uint64_t context;
    } frames[CHECK_MAX_DEPTH];
};

/* Where the executable is not instrumented, its synchronisation cannot be seen. */
extern bool check_hosts_are_one;

/* The rest needs the lock. */
extern struct check_thread *check_threads;

struct check_thread *check_this_thread(void);

/* The same, with an actor: its own, unless it is in a task. */
struct check_thread *check_acting_thread(void);

/* An actor for a thread that `parent` is about to start, and how that thread takes it. */
struct check_actor *check_host_fork(struct check_actor *parent);
void check_host_adopt(struct check_actor *actor);
void check_host_abandon(struct check_actor *actor);

void check_host_join(struct check_actor *joiner, pthread_t ended);

#endif
