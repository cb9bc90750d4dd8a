/* launch.h: the state that all cores of one kernel launch share.
 *
 * Each block of a launch gets one group of cores: a cube core, a vector core, or a cube core with
 * one or two vector cores. Each core is one run of the kernel on a worker thread. Runs are numbered
 * group by group, with the cube core first. For two blocks of __mix__(1, 2):
 *
 *     run    0      1      2      3      4      5
 *     core   AIC 0  AIV 0  AIV 1  AIC 1  AIV 2  AIV 3
 */
#ifndef AICPU_AICORE_STATE_LAUNCH_H
#define AICPU_AICORE_STATE_LAUNCH_H

#include <pthread.h>

#include "aicore/state/services.h"

/* The two kinds of core. They are bits, so that a set of them fits in one number. Kernels see the
 * same values in g_coreType. */
enum aicore_unit {
    UNIT_CUBE = 1,
    UNIT_VECTOR = 2
};

struct aicore_launch {
    const struct aicpu_site *site;
    int64_t start_time; /* by aicpu_now() */
    uint32_t groups;
    uint32_t cube_limit; /* the resource limits; 0 is no limit */
    uint32_t vector_limit;

    /* The probe sets these, before any core starts. See launch/engine.c. */
    struct aicpu_abi_core_kernel kernel;
    uintptr_t prologue;  /* an address in it, which gives a report the kernel's line */
    uint32_t cubes;      /* in each group */
    uint32_t vectors;    /* in each group */
    bool has_both_units; /* the kernel names no type, so its one core runs every call */
    bool is_unscheduled; /* its type is one that gets no flags between cores on the device */
    bool expects_matmul; /* the type was deduced from the file's use of Matmul */

    /* Each of these pairs only with itself, and guards no other data. */
    _Atomic bool has_used_matmul;
    _Atomic bool is_polling;
    _Atomic bool has_tested_key;  /* with TILING_KEY_IS */
    _Atomic bool has_matched_key; /* one such test was true */
    _Atomic uint64_t tiling_key;
    _Atomic uint32_t running; /* the cores that have started and not ended */

    void *products; /* a tree that has a lock of its own; see issue/shared_product.c */

    /* The lock guards the rest. It is held only while cancellation is disabled. */
    pthread_mutex_t lock;
    uint32_t ended;                 /* the cores that have returned from the kernel */
    struct cross_core_sync *sync;   /* NULL until a core signals or waits; see sync/counters.h */
    struct clearings *clearings;    /* NULL without the checker; see issue/clearing.h */
    struct withheld_list *withheld; /* NULL without the checker; see issue/withheld.h */
    struct output *outputs;         /* NULL until a core prints; see debug/print.c */
};

static inline uint32_t launch_core_count(const struct aicore_launch *launch)
{
    return launch->groups * (launch->cubes + launch->vectors);
}

static inline enum aicore_unit launch_unit_of(const struct aicore_launch *launch, uint32_t run)
{
    return run % (launch->cubes + launch->vectors) < launch->cubes ? UNIT_CUBE : UNIT_VECTOR;
}

/* The core's number among the cores of its kind, which GetBlockIdx() returns. */
static inline uint32_t launch_index_of(const struct aicore_launch *launch, uint32_t run)
{
    const uint32_t group = run / (launch->cubes + launch->vectors);
    const uint32_t member = run % (launch->cubes + launch->vectors);
    return member < launch->cubes ? group : group * launch->vectors + member - launch->cubes;
}

static inline const char *aicore_unit_name(enum aicore_unit unit)
{
    return unit == UNIT_CUBE ? "AIC" : "AIV";
}

/* How many groups fit on the chip at one time. */
uint32_t launch_resident_groups(const struct aicore_launch *launch);

/* How many groups the resource limits allow at one time: at least 1, or 0 if none applies. */
uint32_t launch_limited_groups(const struct aicore_launch *launch);

/* These also disable and enable cancellation. Unlock before anything that may fail the task. */
void launch_lock(struct aicore_launch *launch);
void launch_unlock(struct aicore_launch *launch);

#endif
