/* actor.h: an actor is something whose accesses happen in sequence: a host thread, a stream, or one
 * block of a launch. Two accesses race if they conflict and neither happens before the other.
 *
 * Order passes from one actor to another through vector clocks. The first releases, which yields
 * its clock, and the second acquires that clock. Everything here needs the lock.
 */
#ifndef AICPU_CHECK_ORDER_ACTOR_H
#define AICPU_CHECK_ORDER_ACTOR_H

#include "check/base/lock.h"
#include "check/order/vector_clock.h"

/* What an actor is doing, for reports. */
struct check_work {
    const struct aicpu_site *task; /* NULL on a host thread */
    int stream;
    uint32_t thread;    /* a host thread's number; the first one is 0 */
    uint64_t submitted; /* the tick at which a host thread submitted the task */
    uint64_t submitter; /* that thread's key */
    bool is_kernel;
    bool is_in_graph_lane; /* the stream is internal to a graph, so the program cannot name it */
    /* The stream's latest event wait that could have passed on an earlier record than the intended
     * one, and the stream that recorded the event. The advice for a race points to that wait. */
    const struct aicpu_site *early_wait;
    int early_wait_stream;
    const char *aicore_kind; /* "AIC" or "AIV"; NULL on the AI CPU */
    uint32_t aicore_index;
    const struct aicpu_site *host_call; /* of the operator that a host thread is running itself */
    /* For a range of a ParallelFor. `loop` identifies the outermost loop, and is otherwise 0. */
    uint64_t loop;
    int64_t range_begin;
    int64_t range_end;
};

/* An epoch is the part of an actor's life between two synchronisations. All accesses in it are
 * ordered alike with those of other actors, so their records share one of these. Its key and tick,
 * as a struct aicpu_epoch, name it. */
struct check_epoch {
    uint64_t key;
    uint64_t tick;
    struct check_clock *clock;
    struct check_work work;
    bool follows_barrier;

    /* The rest is for the garbage collector. */
    bool is_current;
    bool is_marked;
    struct check_epoch *next;
};

/* The clock holds what the actor knows of others, and its own tick as of its last release. So the
 * clock is exactly what others may learn from the actor without a new release. */
struct check_actor {
    /* A hash of the tick. It is part of each key in a thread's transition cache, so a new epoch
     * invalidates that cache. Relaxed: written in check_actor_begin_epoch(), and read without the
     * lock in check_transition_key() and check_acquire(), which only compare it. */
    _Atomic uint64_t epoch_hash;
    uint64_t key;
    uint64_t tick;
    struct check_clock *clock;
    struct check_work work;
    bool has_had_barrier;      /* the running kernel has executed DataStoreBarrier or a fence */
    bool has_unfenced_writes;  /* it has made plain writes since its last barrier */
    struct check_epoch *epoch; /* the current one; NULL until an access needs it */
};

/* For a new stream or host thread. See check_key(). */
uint32_t check_new_timeline(void);

/* Returns the name of the new epoch. Only the later releases of the actor pass it on. */
struct aicpu_epoch check_actor_begin_epoch(struct check_actor *actor);

/* Frees what the actor holds, but not the actor itself. */
void check_actor_end(struct check_actor *actor);

/* From now on, everything in the clock happens before what the actor does. */
void check_actor_acquire(struct check_actor *actor, const struct check_clock *clock);

/* Adds all that the actor has done to its clock, and begins a new epoch. Returns the clock, which
 * still belongs to the actor. */
struct check_clock *check_actor_release(struct check_actor *actor);

/* The actor's current epoch. */
struct check_epoch *check_actor_epoch(struct check_actor *actor);

/* Both return whether the epoch happens before what the actor does now. */
bool check_actor_follows(const struct check_actor *actor, const struct check_epoch *epoch);
bool check_actor_has_seen(const struct check_actor *actor, struct aicpu_epoch epoch);

extern size_t check_epoch_count;

/* Frees the epochs that are neither marked nor current, and clears the marks. */
void check_epochs_sweep(void);

#endif
