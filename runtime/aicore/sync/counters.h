/* counters.h: the data behind barriers and flags between cores. launch->lock guards all of it.
 *
 * Each core has a counter for each cross-core flag, and one for each kind of barrier. Signals raise
 * a counter, and the core's own waits lower it.
 */
#ifndef AICPU_AICORE_SYNC_COUNTERS_H
#define AICPU_AICORE_SYNC_COUNTERS_H

#include "aicore/state/launch.h"

#define CROSS_CORE_FLAGS 16
#define CROSS_CORE_MODES 3

/* The hardware's counters have four bits. */
#define COUNTER_MAX 15

/* A counter's latest raises and waits are kept in rings of this length. */
#define COUNTER_HISTORY (COUNTER_MAX + 1)

/* The flags have the first counters, and the three forms of SyncAll have the rest. */
enum {
    VECTOR_BARRIER = CROSS_CORE_FLAGS,
    FULL_BARRIER,
    SOFTWARE_BARRIER,
    COUNTERS
};

struct core_sync_state {
    uint32_t signals[CROSS_CORE_MODES][COUNTERS]; /* how many this core has sent */
    /* These only grow. The value of a counter is their difference. */
    uint32_t raised[COUNTERS];
    uint32_t lowered[COUNTERS];
    uint32_t signal_ids[COUNTERS][COUNTER_HISTORY]; /* what caused each raise, for the checker */
    const char *waits_in;   /* the call, or NULL if the core does not wait */
    uint32_t awaited;       /* the counter that it waits for */
    _Atomic uint32_t wakes; /* a futex; wake() pairs with the loads in cross_core_wait() */
};

/* When a core made its latest waits for each flag. */
struct wait_history {
    struct aicpu_epoch of[CROSS_CORE_FLAGS][COUNTER_HISTORY];
};

struct cross_core_sync {
    struct wait_history *waits;          /* one for each core; NULL without the checker */
    uint32_t serial;                     /* tells this launch's signals from those of others */
    uint32_t waiting;                    /* how many cores wait */
    char deadlock[AICPU_CAUSE_SIZE / 2]; /* what each core does, once none can go on */
    struct core_sync_state cores[];      /* indexed by run */
};

#endif
