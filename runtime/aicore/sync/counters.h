/* counters.h: the data behind barriers and flags between cores. launch->lock guards all of it.
 *
 * Each core has a counter for each cross-core flag, and one for each kind of barrier. Signals raise
 * a counter, and the core's own waits lower it.
 */
#ifndef AICPU_AICORE_SYNC_COUNTERS_H
#define AICPU_AICORE_SYNC_COUNTERS_H

#include "aicore/state/launch.h"

/* Modes 0, 1 and 2 share the first flags. Mode 4 of dav-3510 has the rest, of which a cube core
 * uses one set for each of its vector cores. */
#define FLAG_IDS 16
#define CROSS_CORE_FLAGS (3 * FLAG_IDS)
#define CROSS_CORE_MODES 3

/* The hardware's counters have four bits. */
#define COUNTER_MAX 15

/* A counter's latest raises and waits are kept in rings of this length. */
#define COUNTER_HISTORY (COUNTER_MAX + 1)

/* The flags have the first counters, and the barriers of SyncAll and Matmul have the rest. */
enum {
    VECTOR_BARRIER = CROSS_CORE_FLAGS,
    FULL_BARRIER,
    SOFTWARE_BARRIER,
    MATMUL_BARRIER,
    COUNTERS
};

/* A core may also wait for a word of global memory. These continue the numbers of the counters, so
 * that a deadlock report can group the cores by one number. */
enum word_wait {
    WAITS_TO_SET = COUNTERS, /* IBSet */
    WAITS_FOR_SET,           /* IBWait */
    WAITS_FOR_TURN,
    WAITS_FOR_GROUP,
    WAIT_KINDS
};

/* The wait ends when the word is in this range, which includes both ends. */
struct awaited_word {
    const _Atomic uint32_t *word;
    uint32_t least, most;
};

/* The id by which a kernel knows a flag. */
static inline uint32_t flag_id(uint32_t counter)
{
    return counter < FLAG_IDS ? counter : counter - FLAG_IDS;
}

struct core_sync_state {
    uint32_t signals[CROSS_CORE_MODES][COUNTERS]; /* how many this core has sent */
    /* These only grow. The value of a counter is their difference. */
    uint32_t raised[COUNTERS];
    uint32_t lowered[COUNTERS];
    uint32_t signal_ids[COUNTERS][COUNTER_HISTORY]; /* what caused each raise, for the checker */
    const char *waits_in; /* the call, or NULL if the core does not wait */
    uint32_t awaited;     /* the counter that it waits for, or an enum word_wait */
    struct awaited_word word;
    uint64_t purpose;       /* what it brought to its latest cross_core_meet() */
    unsigned left_units;    /* if that wait was given up, the kinds of core that had come */
    _Atomic uint32_t wakes; /* a futex; wake() pairs with the loads in sleep_until_woken() */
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
