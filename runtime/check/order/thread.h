/* thread.h: what the checker keeps for each thread, and the actors of host threads. */
#ifndef AICPU_CHECK_ORDER_THREAD_H
#define AICPU_CHECK_ORDER_THREAD_H

#include "check/base/self.h"
#include "check/order/actor.h"

#define CHECK_TRANSITION_BITS 10
#define CHECK_ORIGIN_BITS 8
#define CHECK_MAX_DEPTH 512

/* An entry of a thread's transition cache. It says that the access with this key had nothing to
 * report in a word with history `before`, and left history `after`. The same access to any other
 * word with that history can then skip the lock. Only its own thread writes an entry, under the
 * lock, and that thread reads it without. */
struct check_transition {
    uint64_t key;
    uint32_t before;
    uint32_t after;
};

/* The read or the write of a struct's copy, kept until the other half arrives. */
struct check_half_copy {
    uintptr_t address;
    size_t size;
    bool is_write;
};

/* A call in progress. */
struct check_frame {
    uintptr_t caller;      /* its return address */
    uint64_t context;      /* the thread's, before the call */
    uintptr_t stack;       /* the called function's stack pointer */
    uint32_t device_depth; /* the thread's, before the call */
};

struct check_thread {
    struct check_actor *actor; /* the one for which it acts now: `own`, `block`, or a stream's */
    /* Identifies the call stack. It is a Bloom filter of the callers, so recursion does not produce
     * a new value at each depth. */
    uint64_t context;
    uint32_t depth;
    uintptr_t pending_poll; /* the flag that it was last about to load; see check_poll() */
    struct check_half_copy half_copy;
    struct check_actor *own;    /* its actor as a host thread */
    struct check_actor block;   /* its actor while it runs one of several blocks of a launch */
    struct check_dcache *cache; /* NULL until it has run an AI Core */
    struct check_polls *polls;  /* the same */
    struct check_thread *next;
    struct check_transition transition_cache[1 << CHECK_TRANSITION_BITS];
    const struct check_origin *recent_origins[1 << CHECK_ORIGIN_BITS]; /* of an AI Core's calls */
    struct check_frame frames[CHECK_MAX_DEPTH]; /* the outermost `depth` calls */
};

/* True if the executable is not instrumented, as with Python. The checker cannot see how its
 * threads synchronise, so it treats all host threads as one actor. It is also true until the first
 * instrumented file is loaded. */
extern bool check_hosts_are_one;

/* Everything below needs the lock. */
extern struct check_thread *check_threads;

/* Creates the data at the first call on each thread. */
struct check_thread *check_this_thread(void);

/* The same, but also makes sure that `actor` is set. Outside a task, that is the thread's own. */
struct check_thread *check_acting_thread(void);

/* Makes the actor for a thread that `parent` is about to start. */
struct check_actor *check_host_fork(struct check_actor *parent);

/* The calling thread takes the actor as its own. */
void check_host_adopt(struct check_actor *actor);

/* The actor's thread has ended, or could not be started. */
void check_host_abandon(struct check_actor *actor);

/* All that the ended thread did happens before what the joiner does next. */
void check_host_join(struct check_actor *joiner, pthread_t ended);

#endif
