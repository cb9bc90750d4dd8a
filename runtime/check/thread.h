/* thread.h: what the checker keeps for each thread, and the actors of host threads. */
#ifndef AICPU_CHECK_THREAD_H
#define AICPU_CHECK_THREAD_H

#include "check/actor.h"
#include "core/base/thread.h"

#define CHECK_MEMO_BITS 10
#define CHECK_MAX_DEPTH 512

/* An access that was harmless, and what it made of a word's history. Written under the lock, and
 * read without by its own thread. */
struct check_memo {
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
    uintptr_t polled; /* a flag that it was about to load when the checker last saw it */
    struct check_half_copy half_copy;
    struct check_actor *own; /* as a host thread */
    struct check_actor block;
    struct check_cache *cache; /* NULL until it has been an AI Core */
    struct check_polls *polls; /* the same */
    struct check_thread *next;
    struct check_memo memos[1 << CHECK_MEMO_BITS];
    struct {
        uintptr_t caller;
        uint64_t context;
    } frames[CHECK_MAX_DEPTH];
};

struct check_self {
    struct check_thread *thread; /* NULL until it is first needed */
    uintptr_t stack;             /* of a worker, with its thread-locals */
    size_t stack_size;
    uint32_t device_depth; /* calls in progress of functions from device files */
    bool is_kernel;
    bool is_core;
    bool is_batching; /* it has the mutex, for several steps */
    uintptr_t
        foreign_code; /* where the running kernel was last reported to use the host's memory */
    bool has_entered_image; /* the running kernel is from a device file */
    bool has_polled;        /* the running kernel has read a flag */
    bool has_lock;
};

extern AICPU_THREAD_LOCAL struct check_self check_self;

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
