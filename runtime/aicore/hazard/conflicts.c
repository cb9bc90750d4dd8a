/* conflicts.c: checks each instruction against the earlier accesses that are not ordered before it.
 */
#include "aicore/hazard/matmul_stores.h"
#include "aicore/hazard/races.h"

/* What becomes of two accesses that the kernel's own flags and barriers leave unordered. */
enum verdict {
    VERDICT_HARMLESS,
    VERDICT_FLAGGED, /* the device runs a flag between them, which orders other work too */
    VERDICT_STARTED, /* a Mmad waits until a Fixpipe has read L0C, but not until it has ended */
    VERDICT_WARNING,
    VERDICT_RACE
};

/* The instruction that is being checked, and what it has met on each pipe. */
struct check {
    struct aicore *core;
    enum pipe pipe;
    unsigned traits;
    bool awaits_fixpipe;
    unsigned flagged, racing;     /* a bit for each pipe */
    struct conflict worst[PIPES]; /* for those that are racing */
};

/* The tracks of one use, on all pipes. */
#define TRACKS_OF(use) (01111111U << (use))
_Static_assert(PIPES == 7 && USES == 3, "TRACKS_OF has an octal digit for each pipe");

static enum use use_of(const struct footprint *operand)
{
    if (!footprint_writes(operand))
        return USE_READ;
    return operand->access == ACCESS_UPDATE && operand->buffer == BUFFER_GM ? USE_ATOMIC
                                                                            : USE_WRITE;
}

static enum verdict judge_within_pipe(const struct check *check, const struct conflict *conflict)
{
    /* A large Mmad gives every earlier one the time to end, wherever its own result is. */
    if (check->pipe == PIPE_M)
        return conflict->stamp > check->core->hazards->large_mmad ? VERDICT_RACE : VERDICT_HARMLESS;
    /* The vendor asks for a barrier between any two dependent calls. But kernels that work on the
     * device often have none before they overwrite a source, or the result of a vector call. */
    const bool reads = conflict->operand->access <= ACCESS_UPDATE;
    return conflict->use == USE_READ || (check->pipe == PIPE_V && !reads) ? VERDICT_WARNING
                                                                          : VERDICT_RACE;
}

/* While a scalar's value is still in the data cache, the checker's model of that reports the bug.
 */
static bool is_still_cached(const struct check *check, const struct conflict *conflict)
{
    if (conflict->pipe != PIPE_S || conflict->operand->buffer != BUFFER_GM)
        return false;
    const uint64_t address = shadow_locate(&check->core->hazards->shadow, conflict->operand,
                                           track_of(PIPE_S, conflict->use), conflict->stamp);
    return aicore_check_hooks()->is_dirty((const void *)(uintptr_t)address);
}

/* A scalar store needs a flag, but takes only a moment. Kernels that work on the device often have
 * none where a whole call on another pipe has run since the store. */
static bool store_has_had_time(const struct check *check, const struct conflict *conflict)
{
    const struct pipe_clock *before = &check->core->clocks->before[check->pipe];
    for (enum pipe pipe = PIPE_V; conflict->pipe == PIPE_S && pipe < PIPES; pipe++)
        if (before->done[pipe] > stamp_tick(conflict->stamp))
            return true;
    return false;
}

static enum verdict judge(const struct check *check, const struct conflict *conflict)
{
    const struct hazards *hazards = check->core->hazards;
    const unsigned earlier_traits = hazards->sites.list[stamp_site(conflict->stamp)].traits;
    /* A call that is several instructions orders those itself. */
    if (stamp_tick(conflict->stamp) >= check->core->first_tick_of_call)
        return conflict->pipe == check->pipe ? VERDICT_HARMLESS : VERDICT_FLAGGED;
    if (conflict->pipe == check->pipe)
        return judge_within_pipe(check, conflict);
    if (check->pipe == PIPE_M && conflict->pipe == PIPE_FIX && conflict->stamp <= hazards->drained)
        return VERDICT_HARMLESS;
    if (check->traits & earlier_traits & SITE_UNIT_FLAG && conflict->operand->buffer == BUFFER_L0C)
        return check->pipe == PIPE_FIX ? VERDICT_FLAGGED : VERDICT_STARTED;
    if ((check->pipe == PIPE_S || conflict->pipe == PIPE_S) && hazards->has_auto_sync &&
        !((check->traits | earlier_traits) & SITE_RAW_SCALAR))
        return VERDICT_FLAGGED;
    if (is_still_cached(check, conflict))
        return VERDICT_HARMLESS;
    return store_has_had_time(check, conflict) ? VERDICT_WARNING : VERDICT_RACE;
}

/* One cure orders all of a pipe's earlier work, so one conflict with each pipe is enough. */
static void weigh(struct check *check, struct conflict conflict)
{
    const enum verdict verdict = judge(check, &conflict);
    const unsigned bit = 1U << conflict.pipe;
    check->flagged |= verdict == VERDICT_FLAGGED ? bit : 0;
    check->awaits_fixpipe |= verdict == VERDICT_STARTED;
    if (verdict < VERDICT_WARNING)
        return;
    conflict.is_warning = verdict == VERDICT_WARNING;
    struct conflict *worst = &check->worst[conflict.pipe];
    if (!(check->racing & bit) ||
        (worst->is_warning == conflict.is_warning ? conflict.stamp > worst->stamp
                                                  : worst->is_warning))
        *worst = conflict;
    check->racing |= bit;
}

/* The tracks of the pipes that have work which may overlap the instruction. */
static unsigned unordered_tracks(const struct check *check)
{
    const struct aicore *core = check->core;
    const struct pipe_clocks *clocks = core->clocks;
    unsigned tracks = 0;
    for (enum pipe pipe = 0; pipe < PIPES; pipe++)
        if (clocks->issued.done[pipe] > clocks->before[check->pipe].done[pipe])
            tracks |= 07U << track_of(pipe, 0);
    const bool keeps_own_order =
        check->pipe == PIPE_S ||
        (check->pipe == PIPE_V && (core->hazards->has_auto_sync || core->arch == 3510));
    return keeps_own_order ? tracks & ~(07U << track_of(check->pipe, 0)) : tracks;
}

static void search(struct check *check, const struct footprint *operand, unsigned tracks)
{
    struct hazards *hazards = check->core->hazards;
    const enum use use = use_of(operand);
    tracks &= hazards->shadow.tracks[operand->buffer] & (use == USE_WRITE ? ~0U : ~TRACKS_OF(use));
    for (; tracks; tracks &= tracks - 1) {
        const unsigned track = (unsigned)__builtin_ctz(tracks);
        const enum pipe pipe = track / USES;
        const uint64_t floor = last_stamp_of(hazards->clocks.before[check->pipe].done[pipe]);
        const uint64_t stamp = shadow_latest(&hazards->shadow, operand, track, floor);
        if (stamp > floor)
            weigh(check, (struct conflict){ operand, pipe, track % USES, .stamp = stamp });
    }
}

/* Returns the latest conflict that neither the kernel nor an earlier cure orders, or NULL. */
static const struct conflict *next_race(const struct check *check, unsigned pipes)
{
    const struct hazards *hazards = check->core->hazards;
    struct pipe_clock ordered = hazards->clocks.before[check->pipe];
    clock_join(&ordered, &hazards->cured[check->pipe]);
    const struct conflict *latest = NULL;
    for (enum pipe pipe = 0; pipe < PIPES; pipe++) {
        const struct conflict *conflict = &check->worst[pipe];
        if (pipes >> pipe & 1 && stamp_tick(conflict->stamp) > ordered.done[pipe] &&
            (!latest || conflict->stamp > latest->stamp))
            latest = conflict;
    }
    return latest;
}

/* Adds the order that the device gives, and reports the conflicts that are left. */
static void settle(const struct check *check, uint32_t site)
{
    struct hazards *hazards = check->core->hazards;
    struct pipe_clocks *clocks = &hazards->clocks;
    for (enum pipe pipe = 0; pipe < PIPES; pipe++)
        if (check->flagged >> pipe & 1)
            clocks_order(clocks, pipe, check->pipe);
    if (check->awaits_fixpipe) {
        clocks_wait(clocks, PIPE_M, &hazards->before_fixpipe);
        hazards->drained = hazards->fixpipe;
    }
    const struct conflict *race;
    for (unsigned left = check->racing; left && (race = next_race(check, left));) {
        races_add(check->core, race, check->pipe, site);
        left &= ~(1U << race->pipe);
        const struct pipe_clock signal = clocks_signal(clocks, race->pipe);
        if (!race->is_warning)
            clock_join(&check->core->hazards->cured[check->pipe], &signal);
    }
}

static void note_cube_work(struct hazards *hazards, const struct instruction *instruction,
                           uint64_t stamp)
{
    if (instruction->pipe == PIPE_M && !instruction->is_small_mmad)
        hazards->large_mmad = stamp;
    if (instruction->pipe == PIPE_FIX && instruction->unit_flag) {
        hazards->fixpipe = stamp;
        hazards->before_fixpipe = hazards->clocks.before[PIPE_FIX];
    }
}

static void check_operands(struct aicore *core, const struct instruction *instruction,
                           unsigned traits)
{
    struct hazards *hazards = core->hazards;
    const struct footprint *operands = instruction->operands;
    struct check check; /* `worst` is too large to clear for each instruction */
    check.core = core;
    check.pipe = instruction->pipe;
    check.traits = traits;
    check.awaits_fixpipe = false;
    check.flagged = check.racing = 0;
    if (!core->first_tick_of_call)
        core->first_tick_of_call = hazards->clocks.now + 1;

    const unsigned tracks = unordered_tracks(&check);
    for (size_t i = 0; tracks && i < instruction->operand_count; i++)
        if (operands[i].run)
            search(&check, &operands[i], tracks);
    /* A scalar read has ended when it returns, so nothing later can race with it. */
    const bool is_over =
        check.pipe == PIPE_S && instruction->operand_count == 1 && !footprint_writes(operands);
    const bool has_met = check.flagged || check.awaits_fixpipe || check.racing;
    if (is_over && !has_met)
        return;
    const struct site own = { aicore_check_hooks()->origin_of(core->caller), core->call, traits };
    const uint32_t site = sites_number(&hazards->sites, &own);
    if (has_met)
        settle(&check, site);
    if (is_over)
        return;

    const uint64_t stamp = stamp_of(clocks_tick(&hazards->clocks, check.pipe), site);
    note_cube_work(hazards, instruction, stamp);
    for (size_t i = 0; i < instruction->operand_count; i++)
        if (operands[i].run && (check.pipe != PIPE_S || footprint_writes(&operands[i])))
            shadow_stamp(&hazards->shadow, &operands[i], track_of(check.pipe, use_of(&operands[i])),
                         stamp);
}

void hazards_check(struct aicore *core, const struct instruction *instruction)
{
    const enum pipe pipe = instruction->pipe;
    const bool is_barrier = instruction->timing == TIMING_BARRIER;
    if (instruction->timing == TIMING_MATMUL) {
        matmul_stores_check(core, instruction);
        return;
    }
    if (is_barrier)
        clocks_order(core->clocks, pipe, pipe);
    if (pipe == PIPE_ALL || (is_barrier && !instruction->operand_count))
        return;
    /* A scalar instruction with no operand reads a register that the vector unit has written. */
    if (pipe == PIPE_S && !instruction->operand_count) {
        if (core->hazards->has_auto_sync)
            clocks_order(core->clocks, PIPE_V, PIPE_S);
        return;
    }
    check_operands(core, instruction, instruction->unit_flag ? SITE_UNIT_FLAG : 0);
    if (is_barrier)
        clocks_order(core->clocks, pipe, pipe);
}

void hazards_check_global(struct aicore *core, const void *address, size_t size, bool is_write,
                          bool is_through_tensor)
{
    if (!is_write && !core->hazards->shadow.tracks[BUFFER_GM])
        return;
    const struct aicore_tensor_view view = { .address = (uintptr_t)address };
    struct footprint element = empty_footprint;
    element.view = &view;
    element.access = is_write ? ACCESS_WRITE : ACCESS_READ;
    element.run = size;
    element.buffer = BUFFER_GM;
    check_operands(core, &(struct instruction){ PIPE_S, .operands = &element, .operand_count = 1 },
                   is_through_tensor ? 0 : SITE_RAW_SCALAR);
}
