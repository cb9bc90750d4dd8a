#include "aicore/sync/cross_core.h"

#include <stdlib.h>

#include "aicore/issue/running_products.h"
#include "aicore/issue/withheld.h"
#include "aicore/state/warning.h"
#include "aicore/sync/blocking.h"
#include "aicore/sync/deadlock.h"
#include "core/base/futex.h"

static bool set_contains(const struct aicore_launch *launch, const struct core_set *set,
                         uint32_t run)
{
    return set->units & launch_unit_of(launch, run) && launch_index_of(launch, run) < set->limit;
}

/* Takes the launch's lock, and returns the counters. The first core to come here makes them. */
static struct cross_core_sync *lock_sync(struct aicore *core)
{
    static _Atomic uint32_t serials; /* pairs only with itself */
    struct aicore_launch *launch = core->launch;
    AICORE_REQUIRE(launch->groups <= launch_resident_groups(launch),
                   "it needs all blocks to run at once, but there are %" PRIu32
                   " and the chip runs %" PRIu32,
                   launch->groups, launch_resident_groups(launch));
    launch_lock(launch);
    if (!launch->sync &&
        (launch->sync = calloc(1, sizeof *launch->sync +
                                      launch_core_count(launch) * sizeof(struct core_sync_state))))
        launch->sync->serial = ++serials;
    if (launch->sync && aicore_check_hooks() && !launch->sync->waits)
        launch->sync->waits = calloc(launch_core_count(launch), sizeof(struct wait_history));
    if (!launch->sync || (aicore_check_hooks() && !launch->sync->waits)) {
        launch_unlock(launch);
        aicore_fail("the host has no memory left");
    }
    return launch->sync;
}

static void wake(struct core_sync_state *state)
{
    state->wakes++;
    aicpu_futex_wake(&state->wakes);
}

static void end_wait(struct cross_core_sync *sync, struct core_sync_state *state)
{
    state->waits_in = NULL;
    sync->waiting--;
    AICORE_OBSERVE(core_releases, (uint32_t)(state - sync->cores));
    wake(state);
}

/* The load pairs with the store in cross_core_store(). */
static bool has_come(struct awaited_word awaited)
{
    const uint32_t value = *awaited.word;
    return value >= awaited.least && value <= awaited.most;
}

static void end_waits_for_words(struct aicore_launch *launch)
{
    for (uint32_t run = 0; launch->sync && run < launch_core_count(launch); run++) {
        struct core_sync_state *state = &launch->sync->cores[run];
        if (state->waits_in && state->awaited >= COUNTERS && has_come(state->word))
            end_wait(launch->sync, state);
    }
}

/* Returns false if the counter overflows. */
static bool raise_counter(struct cross_core_sync *sync, struct core_sync_state *state,
                          uint32_t counter, uint32_t signal_id)
{
    state->signal_ids[counter][state->raised[counter]++ % COUNTER_HISTORY] = signal_id;
    if (state->waits_in && state->awaited == counter)
        end_wait(sync, state);
    return state->raised[counter] - state->lowered[counter] <= COUNTER_MAX;
}

static bool waits_for_block(const struct core_sync_state *state)
{
    return state->waits_in && state->awaited == MATMUL_BARRIER;
}

/* Ends each wait in cross_core_meet(), and returns whether there was one. No core is running, so
 * only those waits have signals outstanding, and the counts can start again. */
static bool give_up_block_barriers(struct aicore_launch *launch)
{
    struct cross_core_sync *sync = launch->sync;
    const uint32_t members = launch->cubes + launch->vectors, waiting = sync->waiting;
    for (uint32_t first = 0; first < launch_core_count(launch); first += members) {
        unsigned units = 0;
        for (uint32_t run = first; run < first + members; run++)
            if (waits_for_block(&sync->cores[run]))
                units |= run - first < launch->cubes ? UNIT_CUBE : UNIT_VECTOR;
        for (uint32_t run = first; run < first + members; run++) {
            struct core_sync_state *state = &sync->cores[run];
            for (uint32_t mode = 0; mode < CROSS_CORE_MODES; mode++)
                state->signals[mode][MATMUL_BARRIER] = 0;
            if (waits_for_block(state)) {
                state->left_units = units;
                raise_counter(sync, state, MATMUL_BARRIER, 0);
            }
        }
    }
    return sync->waiting < waiting;
}

/* A waiting core reports the deadlock, since its report can show the source line of a wait. It is
 * woken with its waits_in still set, and knows from this that no signal came. */
static void look_for_deadlock(struct aicore_launch *launch)
{
    /* A plain copy may have written a word, and that wakes nobody. */
    end_waits_for_words(launch);
    struct core_sync_state *reporter = cross_core_find_deadlock(launch);
    if (reporter && !give_up_block_barriers(launch))
        wake(reporter);
}

/* A counter overflows unless, before each raise, the receiver has waited for the raise that came
 * COUNTER_MAX earlier. The checker tests whether the program guarantees this order, so it reports
 * the fault even in a run where the receiver happened to keep up. */
static void tell_checker_of_needed_waits(const struct aicore *core, uint32_t flag,
                                         const struct core_set *to, uint32_t signal_id)
{
    struct aicore_launch *launch = core->launch;
    for (uint32_t run = to->first; run < to->first + to->count; run++) {
        const struct core_sync_state *state = &launch->sync->cores[run];
        launch_lock(launch);
        const bool needs_wait =
            set_contains(launch, to, run) && state->raised[flag] > COUNTER_MAX &&
            state->signal_ids[flag][(state->raised[flag] - 1) % COUNTER_HISTORY] == signal_id;
        const uint32_t needed = state->raised[flag] - COUNTER_HISTORY;
        const struct aicpu_epoch wait =
            needed < state->lowered[flag]
                ? launch->sync->waits[run].of[flag][needed % COUNTER_HISTORY]
                : (struct aicpu_epoch){ 0 };
        launch_unlock(launch);
        if (needs_wait)
            aicore_check_hooks()->needs_wait((uintptr_t)signal_id * sizeof signal_id, wait,
                                             flag_id(flag), core->caller);
    }
}

static void require_all_blocks_allowed(const struct aicore_launch *launch)
{
    const uint32_t allowed = launch_limited_groups(launch);
    AICORE_REQUIRE(!allowed || launch->groups <= allowed,
                   "it needs all blocks to run at once, but there are %" PRIu32
                   " and a resource limit allows %" PRIu32 "; use fewer, or raise the limit",
                   launch->groups, allowed);
}

void cross_core_signal(struct aicore *core, enum pipe pipe, uint32_t mode, uint32_t counter,
                       struct core_set from, struct core_set to)
{
    struct aicore_launch *launch = core->launch;
    if (from.count == launch_core_count(launch))
        require_all_blocks_allowed(launch);
    struct cross_core_sync *sync = lock_sync(core);
    const uint32_t round = sync->cores[core->run].signals[mode][counter] + 1;
    /* All senders of one signal compute the same hash. The checker orders what each did before the
     * signal ahead of what a core does after the wait that consumes it. */
    const uint32_t signal_id = (sync->serial * 7919 + round) * 104729 +
                               ((from.first * CROSS_CORE_MODES + mode) * COUNTERS + counter) * 4 +
                               from.units;
    launch_unlock(launch);
    if (aicore_check_hooks())
        withheld_release(core, pipe, (uintptr_t)signal_id * sizeof signal_id);

    launch_lock(launch);
    sync->cores[core->run].signals[mode][counter] = round;
    bool is_last = true;
    for (uint32_t run = from.first; run < from.first + from.count; run++)
        is_last &=
            !set_contains(launch, &from, run) || sync->cores[run].signals[mode][counter] >= round;
    bool fits = true;
    for (uint32_t run = to.first; is_last && run < to.first + to.count; run++)
        if (set_contains(launch, &to, run))
            fits &= raise_counter(sync, &sync->cores[run], counter, signal_id);
    launch_unlock(launch);
    if (aicore_check_hooks() && is_last && counter < CROSS_CORE_FLAGS)
        tell_checker_of_needed_waits(core, counter, &to, signal_id);
    AICORE_REQUIRE(fits, "flag %" PRIu32 " has been set more than %d times with no wait",
                   flag_id(counter), COUNTER_MAX);
}

/* The caller holds the launch's lock, and holds it again afterwards. This sets core->is_deadlocked
 * if the wait can never end. */
static void sleep_until_woken(struct aicore *core, uint32_t awaited)
{
    struct aicore_launch *launch = core->launch;
    struct core_sync_state *state = &launch->sync->cores[core->run];
    const uint32_t wakes = state->wakes;
    state->waits_in = core->call;
    state->awaited = awaited;
    launch->sync->waiting++;
    const struct aicpu_core_wait wait = { core->call, (const void *)core->caller,
                                          awaited < CROSS_CORE_FLAGS ? (int)flag_id(awaited) : -1 };
    AICORE_OBSERVE(core_waits, &wait);
    look_for_deadlock(launch);
    launch_unlock(launch);

    /* If the task is cancelled or late, the watchdog's signal interrupts the sleep, and
     * cancel_enable() then ends the run. */
    while (state->wakes == wakes) {
        const int error = aicore_begin_blocking(core);
        if (error)
            aicore_fail_without_thread(error);
        aicore_services->cancel_disable();
        aicpu_futex_wait(&state->wakes, wakes, aicpu_now() + AICPU_SECOND);
        aicore_services->cancel_enable();
    }

    aicore_services->cancel_disable();
    AICORE_OBSERVE(core_resumes, );
    aicore_services->cancel_enable();
    launch_lock(launch);
    core->is_deadlocked = state->waits_in != NULL;
}

static void acquire(struct aicore *core, uintptr_t key)
{
    aicore_check_hooks()->acquires(key);
    withheld_collect(core);
    running_products_end_unawaited(core);
}

void cross_core_wait(struct aicore *core, uint32_t counter)
{
    struct aicore_launch *launch = core->launch;
    const struct aicpu_epoch epoch =
        aicore_check_hooks() ? aicore_check_hooks()->waits() : (struct aicpu_epoch){ 0 };
    struct cross_core_sync *sync = lock_sync(core);
    struct core_sync_state *state = &sync->cores[core->run];
    if (state->raised[counter] == state->lowered[counter])
        sleep_until_woken(core, counter);
    if (aicore_check_hooks() && counter < CROSS_CORE_FLAGS)
        sync->waits[core->run].of[counter][state->lowered[counter] % COUNTER_HISTORY] = epoch;
    const uint32_t signal_id =
        state->signal_ids[counter][state->lowered[counter]++ % COUNTER_HISTORY];
    launch_unlock(launch);
    AICORE_REQUIRE(!core->is_deadlocked, "this can never complete: %s", sync->deadlock);
    if (aicore_check_hooks())
        acquire(core, (uintptr_t)signal_id * sizeof signal_id);
}

struct block_barrier cross_core_meet(struct aicore *core, unsigned units, uint64_t purpose)
{
    struct aicore_launch *launch = core->launch;
    const uint32_t members = launch->cubes + launch->vectors;
    const struct core_set block = { core->run / members * members, members, units, UINT32_MAX };
    struct core_sync_state *cores = lock_sync(core)->cores;
    cores[core->run].purpose = purpose;
    cores[core->run].left_units = 0;
    launch_unlock(launch);

    cross_core_signal(core, PIPE_ALL, units == UNIT_VECTOR ? 1 : 2, MATMUL_BARRIER, block, block);
    cross_core_wait(core, MATMUL_BARRIER);

    launch_lock(launch);
    const struct block_barrier barrier = {
        !cores[core->run].left_units, cores[core->run].left_units,
        cores[block.first + (units & UNIT_CUBE ? 0 : launch->cubes)].purpose
    };
    launch_unlock(launch);
    return barrier;
}

void cross_core_store(struct aicore *core, _Atomic uint32_t *word, uint32_t value)
{
    if (aicore_check_hooks())
        aicore_check_hooks()->releases((uintptr_t)word);
    /* Pairs with the load in has_come(). A core that has yet to sleep makes that load under the
     * lock, so it either sees this value, or is found by the search below. */
    *word = value;
    lock_sync(core);
    end_waits_for_words(core->launch);
    launch_unlock(core->launch);
}

void cross_core_await(struct aicore *core, enum word_wait kind, struct awaited_word awaited,
                      const char *advice)
{
    require_all_blocks_allowed(core->launch);
    if (aicore_check_hooks())
        aicore_check_hooks()->waits();
    /* A bad address faults in this first look, while the lock is free. */
    const bool is_early = !has_come(awaited);
    struct cross_core_sync *sync = lock_sync(core);
    sync->cores[core->run].word = awaited;
    if (is_early && !has_come(awaited))
        sleep_until_woken(core, kind);
    launch_unlock(core->launch);
    AICORE_REQUIRE(!core->is_deadlocked, "this can never complete: %s; %s", sync->deadlock, advice);
    if (aicore_check_hooks())
        acquire(core, (uintptr_t)awaited.word);
}

uint32_t cross_core_serial(struct aicore *core)
{
    const uint32_t serial = lock_sync(core)->serial;
    launch_unlock(core->launch);
    return serial;
}

void cross_core_check_type(const struct aicore *core)
{
    if (core->launch->is_unscheduled)
        aicore_warn(RISK_WRONG_RESULT,
                    "the device has no flags between cores in a kernel that is only for %s cores; "
                    "give the kernel %s",
                    core->unit == UNIT_CUBE ? "cube" : "vector",
                    core->unit == UNIT_CUBE ? "__mix__(1, 0) or KERNEL_TYPE_MIX_AIC_1_0"
                                            : "__mix__(0, 1) or KERNEL_TYPE_MIX_AIV_1_0");
}

void cross_core_note_end(struct aicore *core)
{
    launch_lock(core->launch);
    core->launch->ended++;
    look_for_deadlock(core->launch);
    launch_unlock(core->launch);
}

void cross_core_free(struct aicore_launch *launch)
{
    if (launch->sync)
        free(launch->sync->waits);
    free(launch->sync);
}
