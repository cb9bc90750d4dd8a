/* cross_core.h: the one mechanism behind SyncAll and the cross-core flags.
 *
 * A signal goes from one set of cores to another. When every core of the first set has sent it, a
 * counter rises on each core of the second set. A wait lowers the core's own counter, and first
 * sleeps if that is 0. A barrier is a signal from a set to itself, followed by a wait.
 */
#ifndef AICPU_AICORE_SYNC_CROSS_CORE_H
#define AICPU_AICORE_SYNC_CROSS_CORE_H

#include "aicore/state/aicore.h"
#include "aicore/sync/counters.h"

/* A set of cores. It holds each core that meets all three conditions. */
struct core_set {
    uint32_t first, count; /* its run is in this range */
    unsigned units;        /* its kind is one of these */
    uint32_t limit;        /* its index is below this */
};

/* All the launch's cores of these kinds. */
static inline struct core_set all_cores(const struct aicore_launch *launch, unsigned units)
{
    return (struct core_set){ 0, launch_core_count(launch), units, UINT32_MAX };
}

/* `core` is one of the set `from`. Signals of different modes are counted apart. On the device,
 * the signal goes out when the pipe has finished its earlier work. */
void cross_core_signal(struct aicore *core, enum pipe pipe, uint32_t mode, uint32_t counter,
                       struct core_set from, struct core_set to);

/* Fails the task if the signal can never come. */
void cross_core_wait(struct aicore *core, uint32_t counter);

/* How a barrier of cross_core_meet() ended. */
struct block_barrier {
    bool is_complete;       /* each core came */
    unsigned units;         /* if not, the kinds of those that did */
    uint64_t first_purpose; /* if so, what the first of them brought */
};

/* A barrier for the cores of this block that are of these kinds. Where another barrier would report
 * a deadlock, this one lets go the cores that have come. `first_purpose` is valid only if the first
 * core cannot reach a barrier with another purpose before this core has left this one. */
struct block_barrier cross_core_meet(struct aicore *core, unsigned units, uint64_t purpose);

/* Words of global memory through which cores signal. A core that waits for one sleeps, and takes
 * part in the search for deadlocks. For the checker, all that a core did before a store happens
 * before all that another core does after it has waited for that word. */
void cross_core_store(struct aicore *core, _Atomic uint32_t *word, uint32_t value);

/* If the value can never come, this fails the task, and ends the report with the advice. */
void cross_core_await(struct aicore *core, enum word_wait kind, struct awaited_word awaited,
                      const char *advice);

/* A number that no other recent launch has. */
uint32_t cross_core_serial(struct aicore *core);

/* Warns if the kernel's type is one for which the device has no flags between cores. */
void cross_core_check_type(const struct aicore *core);

/* For a core that returns from the kernel, which may leave the others waiting for ever. */
void cross_core_note_end(struct aicore *core);

void cross_core_free(struct aicore_launch *launch);

#endif
