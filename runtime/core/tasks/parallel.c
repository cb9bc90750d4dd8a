/* parallel.c: the threads of a team claim ranges from one counter. As in grid.c, a job in the pool
 * invites one more worker, and the worker that takes it puts in the next.
 *
 * The ranges use the stack of the kernel that called. So each member, the caller too, runs its
 * ranges in a guarded run of its own, and the kernel's run cannot be cancelled meanwhile. A fault
 * thus unwinds only as far as this file, which passes it on once every member has left.
 *
 * Waking a worker costs more than a light loop does. A loop that was light the last time therefore
 * wakes nobody at first. If it is slow after all, its caller or the pool's monitor does that.
 */
#include "core/tasks/parallel.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/base/debugger.h"
#include "core/base/spin.h"
#include "core/pool/scheduler_lock.h"
#include "core/state/observer.h"
#include "core/state/settings.h"
#include "core/tasks/watchdog.h"

#define PREDICTIONS 251
#define PAGE 4096

struct team {
    struct aicpu_loop loop;
    int64_t length; /* of each range but the last */
    uint32_t ranges;
    bool is_light;
    struct aicpu_run *kernel;
    struct aicpu_stream *stream; /* NULL in a run on the host */
    aicpu_function code;         /* for the watchdog */
    const struct aicpu_debug_thread *caller;
    struct aicpu_loop_run observed;

    /* Relaxed: it pairs with itself, and only deals out the ranges. */
    _Alignas(AICPU_APART) _Atomic uint32_t claimed;

    /* Under the scheduler's lock. */
    _Alignas(AICPU_APART) struct aicpu_job invitation;
    struct aicpu_link members;
    _Atomic unsigned helpers; /* the invitation counts as one; await_helpers() polls it */
    enum aicpu_cancel_reason cancel_reason;
    bool is_asleep;
    struct aicpu_sleeper sleeper;
};

struct member {
    struct aicpu_link link;
    struct team *team;
    struct aicpu_watchdog_slot *slot;
    int64_t start; /* when the caller of a light loop began; otherwise 0 */
    uint32_t ranges_run;
    struct aicpu_range_run range;
    bool is_observed; /* range_ends is due */
    bool has_returned;
    struct aicpu_run run;
};

/* Whether a loop was light the last time, by a hash of its caller and its size. Relaxed: each pairs
 * with itself, and a wrong one only costs time. */
static _Atomic bool was_light[PREDICTIONS];

static _Atomic bool *prediction_for(const struct aicpu_loop *loop)
{
    return &was_light[((uintptr_t)loop->caller + (uint64_t)loop->total) % PREDICTIONS];
}

static void observe_range_end(struct member *member)
{
    if (!member->is_observed)
        return;
    aicpu_cancel_disable();
    member->is_observed = false;
    AICPU_OBSERVE(range_ends, &member->team->observed);
    aicpu_cancel_enable();
}

static void run_range(struct member *member, uint32_t index)
{
    const struct team *team = member->team;
    const int64_t begin = index * team->length;
    const int64_t end = index + 1 < team->ranges ? begin + team->length : team->loop.total;
    member->range = (struct aicpu_range_run){ index, begin, end, __builtin_frame_address(0) };
    if (aicpu_observers) {
        aicpu_cancel_disable();
        AICPU_OBSERVE(range_begins, &member->team->observed, &member->range);
        member->is_observed = true;
        aicpu_cancel_enable();
    }
    team->loop.body(team->loop.context, begin, end);
    observe_range_end(member);
}

/* It reads the clock only after 1, 2, 4... ranges, since that costs as much as a light range. */
static void recruit_if_slow(struct member *member)
{
    if (!member->start || member->ranges_run & (member->ranges_run - 1) ||
        aicpu_now() - member->start < AICPU_LIGHT_LOOP)
        return;
    member->start = 0;
    aicpu_cancel_disable();
    aicpu_pool_wake_peer();
    aicpu_cancel_enable();
}

static void run_ranges(void *pointer)
{
    struct member *member = pointer;
    struct team *team = member->team;
    while (!member->run.failed) {
        const uint32_t index = atomic_fetch_add_explicit(&team->claimed, 1, memory_order_relaxed);
        if (index >= team->ranges)
            break;
        run_range(member, index);
        member->ranges_run++;
        recruit_if_slow(member);
    }
    member->has_returned = true;
}

static void stop_dealing(struct team *team)
{
    atomic_store_explicit(&team->claimed, team->ranges, memory_order_relaxed);
}

/* A range that has ended early may hold a lock that the others wait for, so they are ended too.
 * Needs the scheduler's lock. */
static void cancel_members(struct team *team, enum aicpu_cancel_reason reason)
{
    stop_dealing(team);
    if (team->cancel_reason)
        return;
    team->cancel_reason = reason;
    list_for_each(link, &team->members)
        aicpu_watchdog_cancel_run(container_of(link, struct member, link)->slot, reason);
}

/* Makes a member's failure the kernel's. The first one stays. Needs the scheduler's lock. */
static void pass_failure(const struct member *member)
{
    struct team *team = member->team;
    struct aicpu_run *kernel = team->kernel;
    const struct aicpu_run *run = &member->run;
    if (!kernel->failed && !kernel->frame_count) {
        kernel->frame_count = run->frame_count;
        memcpy(kernel->frames, run->frames, run->frame_count * sizeof *run->frames);
        kernel->signal = run->signal;
        kernel->address = run->address;
        kernel->failed = run->failed;
        kernel->was_shown = run->was_shown;
        if (run->failed)
            (void)snprintf(kernel->cause, sizeof kernel->cause,
                           "%.900s, in range [%" PRId64 ", %" PRId64 ") of ParallelFor", run->cause,
                           member->range.begin, member->range.end);
    }
    if (member->has_returned && !run->cancel_reason)
        stop_dealing(team);
    else
        cancel_members(team, run->cancel_reason ? run->cancel_reason : AICPU_RANGE_FAILED);
}

static void init_member(struct member *member, struct team *team)
{
    member->team = team;
    member->slot = aicpu_thread.watchdog_slot;
    member->start = 0;
    member->ranges_run = 0;
    member->range = (struct aicpu_range_run){ 0 };
    member->is_observed = member->has_returned = false;
}

/* Returns whether all of the member's ranges ended well. */
static bool work(struct member *member)
{
    const bool has_succeeded = aicpu_run_guarded(&member->run, run_ranges, member);
    observe_range_end(member);
    return has_succeeded;
}

/* Needs the scheduler's lock. */
static void invite(struct team *team)
{
    atomic_fetch_add_explicit(&team->helpers, 1, memory_order_relaxed);
    aicpu_pool_offer(&team->invitation);
}

static bool help(struct aicpu_job *job)
{
    struct team *team = container_of(job, struct team, invitation);
    const bool is_light = team->is_light;
    struct member member;
    init_member(&member, team);
    aicpu_watchdog_begin(team->stream, team->code);
    aicpu_scheduler_lock();
    list_append(&team->members, &member.link);
    if (atomic_load_explicit(&team->claimed, memory_order_relaxed) + 1 < team->ranges)
        invite(team);
    aicpu_scheduler_unlock();
    aicpu_pool_wake_peer();

    aicpu_debugger_begin_run(team->caller->kernel, team->caller->block, false);
    const bool has_succeeded = work(&member);
    aicpu_debugger_end_run();

    aicpu_scheduler_lock();
    list_remove(&member.link);
    if (!has_succeeded)
        pass_failure(&member);
    if (atomic_fetch_sub_explicit(&team->helpers, 1, memory_order_relaxed) == 1 && team->is_asleep)
        aicpu_wake(&team->sleeper);
    aicpu_scheduler_unlock();
    aicpu_watchdog_toggle();
    /* A worker that polled for the next light loop would only slow it down. */
    return is_light;
}

/* Needs the scheduler's lock. The last helper holds that lock for as long as it uses the team. */
static void await_helpers(struct team *team)
{
    if (aicpu_pool_withdraw(&team->invitation))
        atomic_fetch_sub_explicit(&team->helpers, 1, memory_order_relaxed);
    if (!team->helpers)
        return;
    if (aicpu_settings.cpus > 1) {
        aicpu_scheduler_unlock();
        /* Relaxed: pairs with help(). It is read again under the lock. */
        for (struct aicpu_spin spin = { 0 };
             atomic_load_explicit(&team->helpers, memory_order_relaxed) &&
             aicpu_spin(&spin, 1) < AICPU_SPIN_TIME;)
            continue;
        aicpu_scheduler_lock();
    }
    team->is_asleep = true;
    /* The watchdog's signal only marks the kernel's run, so the sleep is cut into slices. */
    while (team->helpers) {
        if (team->kernel->cancel_reason)
            cancel_members(team, team->kernel->cancel_reason);
        aicpu_sleep(&team->sleeper, aicpu_now() + AICPU_FIRST_SLICE);
    }
}

static void work_with_helpers(struct team *team)
{
    _Atomic bool *prediction = prediction_for(&team->loop);
    team->is_light = atomic_load_explicit(prediction, memory_order_relaxed);
    struct member member;
    init_member(&member, team);
    team->stream = atomic_load_explicit(&member.slot->stream, memory_order_relaxed);
    team->code = atomic_load_explicit(&member.slot->kernel, memory_order_relaxed);
    aicpu_scheduler_lock();
    list_append(&team->members, &member.link);
    invite(team);
    aicpu_scheduler_unlock();
    if (!team->is_light)
        aicpu_pool_wake_peer();

    const int64_t start = aicpu_now();
    member.start = team->is_light ? start : 0;
    const bool has_succeeded = work(&member);
    const bool is_light =
        (aicpu_now() - start) * team->ranges < AICPU_LIGHT_LOOP * member.ranges_run;
    if (is_light != team->is_light)
        atomic_store_explicit(prediction, is_light, memory_order_relaxed);

    aicpu_scheduler_lock();
    list_remove(&member.link);
    if (!has_succeeded)
        pass_failure(&member);
    await_helpers(team);
    aicpu_scheduler_unlock();
}

/* No other thread knows this team, so it needs no lock. */
static void work_alone(struct team *team)
{
    struct member member;
    init_member(&member, team);
    if (!work(&member))
        pass_failure(&member);
}

/* If the stack is about to overflow, it does so here, before any worker has been invited. */
__attribute__((noinline)) static void probe_stack(void)
{
    volatile char room[AICPU_LOOP_STACK];
    for (size_t end = sizeof room; end; end -= PAGE)
        room[end - 1] = 0;
}

static int64_t divide_up(int64_t dividend, int64_t divisor)
{
    return (dividend - 1) / divisor + 1;
}

void aicpu_parallel_for(const struct aicpu_loop *loop)
{
    const int64_t units = divide_up(loop->total, loop->unit);
    const int64_t units_per_range = divide_up(units, AICPU_MAX_RANGES);
    struct team team = {
        .loop = *loop,
        .length = units_per_range * loop->unit,
        .ranges = (uint32_t)divide_up(units, units_per_range),
        .kernel = aicpu_thread.run,
        .caller = &aicpu_abi_debug_thread,
        .observed = { .frame = __builtin_frame_address(0) },
        .invitation = { .run = help },
        .members = LIST_INITIALIZER(team.members),
    };
    probe_stack();
    aicpu_cancel_disable();
    AICPU_OBSERVE(loop_begins, &team.observed);
    if (team.ranges > 1 && aicpu_thread.watchdog_slot)
        work_with_helpers(&team);
    else
        work_alone(&team);
    AICPU_OBSERVE(loop_ends, &team.observed);
    if (team.cancel_reason)
        team.kernel->cancel_reason = team.cancel_reason;
    aicpu_cancel_enable();
}
