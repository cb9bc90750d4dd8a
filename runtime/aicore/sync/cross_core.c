/* meeting.c: barriers and flags between cores, which are all one thing. When each core of one set
 * has signalled, a counter rises on each core of another. A wait lowers its core's own counter. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "aicore/state/launch.h"
#include "aicore/memory/buffers.h"
#include "core/base/futex.h"

#define FLAGS 16
#define MAX_COUNT 15
#define MODES 3
#define NAMED_CORES 4

/* The counters after those of the flags. */
enum {
    VECTOR_BARRIER = FLAGS,
    FULL_BARRIER,
    SOFTWARE_BARRIER,
    COUNTERS
};

struct seat {
    uint32_t signals[MODES][COUNTERS];
    uint32_t raised[COUNTERS];
    uint32_t lowered[COUNTERS];
    uint32_t causes[COUNTERS][MAX_COUNT + 1]; /* of the raises, for the checker */
    const char *waits_in;                     /* NULL unless it waits */
    uint32_t awaited;
    _Atomic uint32_t wakes; /* a futex; pairs with wake() */
};

/* A core's latest waits for each flag, for the checker. */
struct waits {
    struct aicpu_epoch of[FLAGS][MAX_COUNT + 1];
};

struct meeting {
    struct waits *waits; /* for each seat; NULL without the checker */
    uint32_t serial;
    uint32_t waiting;
    char deadlock[AICPU_CAUSE_SIZE / 2];
    struct seat seats[];
};

/* The cores among `count` runs from `first` that have one of these units, up to an index. */
struct party {
    uint32_t first;
    uint32_t count;
    unsigned units;
    uint32_t limit;
};

static bool is_in(const struct gang *gang, const struct party *party, uint32_t run)
{
    return party->units & gang_unit_of(gang, run) && gang_index_of(gang, run) < party->limit;
}

/* Returns with the lock. */
static struct meeting *join(struct core *core)
{
    static _Atomic uint32_t serials; /* pairs with itself */
    struct gang *gang = core->gang;
    CORE_NEED(gang->groups <= gang_resident_groups(gang),
              "it needs all blocks to run at once, but there are %" PRIu32
              " and the chip runs %" PRIu32,
              gang->groups, gang_resident_groups(gang));
    gang_lock(gang);
    if (!gang->meeting &&
        (gang->meeting = calloc(1, sizeof *gang->meeting + gang_size(gang) * sizeof(struct seat))))
        gang->meeting->serial = ++serials;
    if (gang->meeting && core_watcher() && !gang->meeting->waits)
        gang->meeting->waits = calloc(gang_size(gang), sizeof(struct waits));
    if (!gang->meeting || (core_watcher() && !gang->meeting->waits)) {
        gang_unlock(gang);
        core_fail("the host has no memory left");
    }
    return gang->meeting;
}

static void wake(struct seat *seat)
{
    seat->wakes++;
    aicpu_futex_wake(&seat->wakes);
}

/* Returns false if the counter overflows. */
static bool raise_counter(struct meeting *meeting, struct seat *seat, uint32_t counter,
                          uint32_t cause)
{
    seat->causes[counter][seat->raised[counter]++ % (MAX_COUNT + 1)] = cause;
    if (seat->waits_in && seat->awaited == counter) {
        seat->waits_in = NULL;
        meeting->waiting--;
        wake(seat);
    }
    return seat->raised[counter] - seat->lowered[counter] <= MAX_COUNT;
}

/* A raise fits in a counter only after the wait that took the raise MAX_COUNT before it. The
 * checker asks whether that order is certain, so a receiver that happens to keep up hides nothing.
 */
static void show_needed_waits(const struct core *core, uint32_t flag, const struct party *to,
                              uint32_t cause)
{
    struct gang *gang = core->gang;
    for (uint32_t run = to->first; run < to->first + to->count; run++) {
        const struct seat *seat = &gang->meeting->seats[run];
        gang_lock(gang);
        const bool needs_wait =
            is_in(gang, to, run) && seat->raised[flag] > MAX_COUNT &&
            seat->causes[flag][(seat->raised[flag] - 1) % (MAX_COUNT + 1)] == cause;
        const uint32_t needed = seat->raised[flag] - (MAX_COUNT + 1);
        const struct aicpu_epoch wait =
            needed < seat->lowered[flag]
                ? gang->meeting->waits[run].of[flag][needed % (MAX_COUNT + 1)]
                : (struct aicpu_epoch){ 0 };
        gang_unlock(gang);
        if (needs_wait)
            core_watcher()->needs_wait((uintptr_t)cause * sizeof cause, wait, flag, core->caller);
    }
}

static void signal_to(struct core *core, uint32_t mode, uint32_t counter, struct party from,
                      struct party to)
{
    struct gang *gang = core->gang;
    struct meeting *meeting = join(core);
    const uint32_t round = meeting->seats[core->run].signals[mode][counter] + 1;
    const uint32_t cause = (meeting->serial * 7919 + round) * 104729 +
                           ((from.first * MODES + mode) * COUNTERS + counter) * 4 + from.units;
    gang_unlock(gang);
    if (core_watcher())
        core_watcher()->releases((uintptr_t)cause * sizeof cause);

    gang_lock(gang);
    meeting->seats[core->run].signals[mode][counter] = round;
    bool is_last = true;
    for (uint32_t run = from.first; run < from.first + from.count; run++)
        is_last &= !is_in(gang, &from, run) || meeting->seats[run].signals[mode][counter] >= round;
    bool fits = true;
    for (uint32_t run = to.first; is_last && run < to.first + to.count; run++)
        if (is_in(gang, &to, run))
            fits &= raise_counter(meeting, &meeting->seats[run], counter, cause);
    gang_unlock(gang);
    if (core_watcher() && is_last && counter < FLAGS)
        show_needed_waits(core, counter, &to, cause);
    CORE_NEED(fits, "flag %" PRIu32 " has been set more than %d times with no wait", counter,
              MAX_COUNT);
}

static void describe_seat(FILE *out, const struct seat *seat, uint32_t count)
{
    fputs(count > NAMED_CORES ? " and more" : "", out);
    if (!seat->waits_in)
        fputs(count > 1 ? " have ended" : " has ended", out);
    else if (seat->awaited < FLAGS)
        fprintf(out, " wait%s for flag %" PRIu32, count > 1 ? "" : "s", seat->awaited);
    else
        fprintf(out, " wait%s in %s", count > 1 ? "" : "s", seat->waits_in);
}

static uint32_t state_of(const struct seat *seat)
{
    return seat->waits_in ? seat->awaited : COUNTERS;
}

static void describe_deadlock(const struct gang *gang, FILE *out)
{
    const char *separator = "";
    for (uint32_t state = 0; state <= COUNTERS; state++) {
        const struct seat *last = NULL;
        uint32_t count = 0;
        for (uint32_t run = 0; run < gang_size(gang); run++) {
            if (state_of(&gang->meeting->seats[run]) != state)
                continue;
            last = &gang->meeting->seats[run];
            if (count++ < NAMED_CORES)
                fprintf(out, "%s%s %" PRIu32, count > 1 ? ", " : separator,
                        gang_unit_name(gang_unit_of(gang, run)), gang_index_of(gang, run));
        }
        if (last) {
            describe_seat(out, last, count);
            separator = "; ";
        }
    }
}

/* The first core that waits reports it, since that one can show a source line. */
static void look_for_deadlock(struct gang *gang)
{
    struct meeting *meeting = gang->meeting;
    if (!meeting || !meeting->waiting || meeting->waiting + gang->ended < gang_size(gang))
        return;
    FILE *out = fmemopen(meeting->deadlock, sizeof meeting->deadlock - 1, "w");
    if (out) {
        describe_deadlock(gang, out);
        fclose(out);
    }
    struct seat *first = meeting->seats;
    while (!first->waits_in)
        first++;
    wake(first);
}

static void await(struct core *core, uint32_t counter)
{
    struct gang *gang = core->gang;
    const struct aicpu_epoch epoch =
        core_watcher() ? core_watcher()->waits() : (struct aicpu_epoch){ 0 };
    struct meeting *meeting = join(core);
    struct seat *seat = &meeting->seats[core->run];
    const uint32_t wakes = seat->wakes;
    const bool must_wait = seat->raised[counter] == seat->lowered[counter];
    if (must_wait) {
        seat->waits_in = core->call;
        seat->awaited = counter;
        meeting->waiting++;
        look_for_deadlock(gang);
    }
    gang_unlock(gang);

    /* With a time limit, the watchdog's signal ends the sleep, and the shield then ends the run. */
    while (must_wait && seat->wakes == wakes) {
        const int error = gang_stand_aside(core);
        if (error)
            gang_fail_without_thread(error);
        core_runtime->cancel_disable();
        aicpu_futex_wait(&seat->wakes, wakes, aicpu_now() + AICPU_SECOND);
        core_runtime->cancel_enable();
    }

    gang_lock(gang);
    core->is_deadlocked = seat->waits_in != NULL;
    if (core_watcher() && counter < FLAGS)
        meeting->waits[core->run].of[counter][seat->lowered[counter] % (MAX_COUNT + 1)] = epoch;
    const uint32_t cause = seat->causes[counter][seat->lowered[counter]++ % (MAX_COUNT + 1)];
    gang_unlock(gang);
    CORE_NEED(!core->is_deadlocked, "this can never complete: %s", meeting->deadlock);
    if (core_watcher())
        core_watcher()->acquires((uintptr_t)cause * sizeof cause);
}

static struct party everyone(const struct gang *gang, unsigned units)
{
    return (struct party){ 0, gang_size(gang), units, UINT32_MAX };
}

static void meet(struct core *core, uint32_t counter, struct party party)
{
    signal_to(core, 0, counter, party, party);
    await(core, counter);
}

void aicpu_abi_core_sync_all(bool is_vector_only)
{
    struct core *core = CORE_ENTER(is_vector_only ? "SyncAll" : "SyncAll<false>");
    if (!is_vector_only || core->gang->is_open)
        meet(core, FULL_BARRIER, everyone(core->gang, CORE_CUBE | CORE_VECTOR));
    else if (core_has_unit(core, CORE_VECTOR))
        meet(core, VECTOR_BARRIER, everyone(core->gang, CORE_VECTOR));
}

void aicpu_abi_core_sync_some(const struct aicpu_span *global, const struct aicpu_span *local,
                              int32_t cores)
{
    struct core *core = CORE_ENTER("SyncAll");
    if (!core_has_unit(core, CORE_VECTOR))
        return;
    const struct gang *gang = core->gang;
    const uint32_t all = gang->groups * (gang->is_open ? 1 : gang->vectors);
    struct party party = everyone(gang, core->unit);
    party.limit = cores ? (uint32_t)cores : all;
    CORE_NEED(party.limit <= all && core->index < party.limit,
              "it is for %" PRId32 " cores, but this is core %" PRIu32 " of %" PRIu32, cores,
              core->index, all);
    const size_t size = (size_t)party.limit * CORE_BLOCK;
    memory_need(core, local, "the local workspace", size, CORE_BLOCK);
    const char *slot = memory_need(core, global, "the global workspace", size, 1) +
                       (size_t)core->index * CORE_BLOCK;
    CORE_NEED(memcmp(slot, (const char[CORE_BLOCK]){ 0 }, CORE_BLOCK) == 0,
              "the global workspace must start as zeros; clear it with aclrtMemset");
    meet(core, SOFTWARE_BARRIER, party);
}

void aicpu_abi_core_cross_set(uint32_t mode, uint32_t id)
{
    struct core *core = CORE_ENTER("CrossCoreSetFlag");
    const struct gang *gang = core->gang;
    const uint32_t members = gang->cubes + gang->vectors;
    struct party from = everyone(gang, core->unit);
    if (mode)
        from = (struct party){ core->run / members * members, members, core->unit, UINT32_MAX };
    struct party to = from;
    CORE_NEED(mode != 1 || core->unit == CORE_VECTOR, "mode 1 is for vector cores");
    CORE_NEED(mode != 2 || (gang->cubes && gang->vectors),
              "mode 2 is between a cube core and its vector cores; use __mix__");
    if (mode == 2)
        to.units ^= CORE_CUBE | CORE_VECTOR;
    signal_to(core, mode, id % FLAGS, from, to);
}

void aicpu_abi_core_cross_wait(uint32_t id)
{
    await(CORE_ENTER("CrossCoreWaitFlag"), id % FLAGS);
}

void meeting_note_end(struct core *core)
{
    gang_lock(core->gang);
    core->gang->ended++;
    look_for_deadlock(core->gang);
    gang_unlock(core->gang);
}

void meeting_free(struct gang *gang)
{
    if (gang->meeting)
        free(gang->meeting->waits);
    free(gang->meeting);
}
