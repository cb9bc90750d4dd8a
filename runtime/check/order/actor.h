/* actor.h: whatever touches memory in an order of its own: a host thread, a stream, or one block of
 * a launch. All of it needs the lock. */
#ifndef AICPU_CHECK_ORDER_ACTOR_H
#define AICPU_CHECK_ORDER_ACTOR_H

#include "check/base/lock.h"
#include "check/order/vector_clock.h"

/* What an actor is doing, for reports. */
struct check_work {
    const struct aicpu_site *task; /* NULL on a host thread */
    int stream;
    uint32_t thread;    /* from 0, for the first host thread */
    uint64_t submitted; /* the tick at which a host asked for it */
    uint64_t submitter; /* that host's key */
    bool is_kernel;
    bool is_in_graph_lane; /* its stream is a graph's own, which the program cannot name */
    /* The stream's latest wait that may pass before the record that it is meant for, and the stream
     * of that record. */
    const struct aicpu_site *early_wait;
    int early_wait_stream;
    const char *aicore_kind; /* "AIC" or "AIV"; NULL on the AI CPU */
    uint32_t aicore_index;
};

/* A stretch of an actor's life with no synchronisation in it. */
struct check_epoch {
    uint64_t key;
    uint64_t tick;
    struct check_clock *clock;
    struct check_work work;
    bool follows_barrier;

    bool is_current;
    bool is_marked;
    struct check_epoch *next;
};

/* Its clock has its own entry as of its last release, and so is what others may learn from it. */
struct check_actor {
    _Atomic uint64_t epoch_hash; /* changes with the tick; relaxed, as only the memos go by it */
    uint64_t key;
    uint64_t tick;
    struct check_clock *clock;
    struct check_work work;
    bool has_had_barrier;
    bool has_unfenced_writes;
    struct check_epoch *epoch; /* made when it is first needed */
};

uint32_t check_new_timeline(void);

/* Returns the name of the new epoch. Only the later releases of the actor pass it on. */
struct aicpu_epoch check_actor_begin_epoch(struct check_actor *actor);

/* Frees what it holds. */
void check_actor_end(struct check_actor *actor);

void check_actor_acquire(struct check_actor *actor, const struct check_clock *clock);

/* Enters all that it has done into its clock, and returns that. */
struct check_clock *check_actor_release(struct check_actor *actor);

struct check_epoch *check_actor_epoch(struct check_actor *actor);

/* Whether that epoch happens before what the actor does now. */
bool check_actor_follows(const struct check_actor *actor, const struct check_epoch *epoch);

bool check_actor_has_seen(const struct check_actor *actor, struct aicpu_epoch epoch);

extern size_t check_epoch_count;

/* Frees the epochs that are neither marked nor current, and clears the marks. */
void check_epochs_sweep(void);

#endif
