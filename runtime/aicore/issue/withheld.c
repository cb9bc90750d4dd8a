#include "aicore/issue/withheld.h"

#include <stdio.h>
#include <stdlib.h>

#include "aicore/issue/kept_access.h"
#include "aicore/memory/buffers.h"
#include "aicore/order/clocks.h"
#include "aicore/order/events.h"

/* What does not fit in these is forgotten, the oldest first. That can only hide a bug. */
#define RECENT_ACCESSES 32 /* for each pipe */
#define LISTED_ACCESSES 256
#define COLLECTED_ACCESSES 64

/* The checker lets a copy of up to this size be a flag that another core polls. */
#define MAX_FLAG_BYTES 64

/* The pipes that reach global memory are the last three. */
#define GLOBAL_PIPES (PIPES - PIPE_MTE2)

struct withheld_access {
    struct kept_access kept;
    enum pipe pipe;
    uint32_t run;
    /* It is withheld from a core that has seen this epoch, and has not seen the tick `until`. */
    struct aicpu_epoch from;
    uint64_t until;
    /* The first flag that withheld it. */
    enum pipe flag_pipe;
    const char *flag_call;
    const struct check_origin *flag_origin;
};

/* The launch has one for each core, under its lock. */
struct withheld_list {
    uint64_t count;           /* it only grows, and `ring` has the latest */
    struct aicpu_epoch until; /* the latest of any access */
    struct withheld_access *ring;
};

/* What only the core itself uses. */
struct own_accesses {
    struct pipe_clock published;
    uint64_t counts[GLOBAL_PIPES];
    struct recent_access {
        struct kept_access kept;
        uint64_t tick;
        uint64_t listed; /* its number in the core's list, from 1; 0 if it is not there */
    } recent[GLOBAL_PIPES][RECENT_ACCESSES];
    struct withheld_access collected[COLLECTED_ACCESSES];
};

static struct own_accesses *own_accesses(struct aicore *core)
{
    if (core->own_accesses)
        return core->own_accesses;
    struct own_accesses *own =
        scratch_array(core, SCRATCH_WITHHELD, sizeof *own / sizeof(uint32_t));
    own->published = (struct pipe_clock){ 0 };
    for (size_t i = 0; i < GLOBAL_PIPES; i++)
        own->counts[i] = 0;
    return core->own_accesses = own;
}

static void publish(struct aicore *core, enum pipe pipe)
{
    const struct pipe_clock signal = clocks_signal(core->clocks, pipe);
    clock_join(&own_accesses(core)->published, &signal);
}

void withheld_publish_all(struct aicore *core)
{
    publish(core, PIPE_ALL);
}

void withheld_note(struct aicore *core, enum pipe pipe, const struct footprint *operand)
{
    struct kept_access kept;
    if (pipe < PIPE_MTE2 || pipe >= PIPES || launch_core_count(core->launch) == 1 ||
        !kept_access_make(&kept, core, operand))
        return;
    if (kept_access_writes(&kept) && kept.end - kept.start <= MAX_FLAG_BYTES) {
        publish(core, pipe);
        return;
    }
    struct own_accesses *own = own_accesses(core);
    own->recent[pipe - PIPE_MTE2][own->counts[pipe - PIPE_MTE2]++ % RECENT_ACCESSES] =
        (struct recent_access){ kept, core->clocks->issued.done[pipe], 0 };
}

/* The pipe's access that is so far back from its latest, or NULL if that has been published. */
static struct recent_access *unpublished(struct own_accesses *own, enum pipe pipe, uint64_t back)
{
    const uint64_t count = own->counts[pipe - PIPE_MTE2];
    if (back >= count || back >= RECENT_ACCESSES)
        return NULL;
    struct recent_access *access =
        &own->recent[pipe - PIPE_MTE2][(count - 1 - back) % RECENT_ACCESSES];
    return access->tick > own->published.done[pipe] ? access : NULL;
}

/* The caller holds the launch's lock. Returns NULL if the host has no memory left. */
static struct withheld_list *own_list(const struct aicore *core)
{
    struct aicore_launch *launch = core->launch;
    if (!launch->withheld)
        launch->withheld = calloc(launch_core_count(launch), sizeof *launch->withheld);
    struct withheld_list *list = launch->withheld ? &launch->withheld[core->run] : NULL;
    if (list && !list->ring)
        list->ring = malloc(LISTED_ACCESSES * sizeof *list->ring);
    return list && list->ring ? list : NULL;
}

/* `flag` has the fields that come from the flag. */
static void list_access(struct withheld_list *list, struct recent_access *access, enum pipe pipe,
                        struct withheld_access flag)
{
    if (!access->listed) {
        flag.kept = access->kept;
        flag.pipe = pipe;
        list->ring[list->count % LISTED_ACCESSES] = flag;
        access->listed = ++list->count;
    } else if (list->count - access->listed < LISTED_ACCESSES) {
        list->ring[(access->listed - 1) % LISTED_ACCESSES].until = flag.until;
    }
    list->until = (struct aicpu_epoch){ flag.from.actor, flag.until };
}

/* The vendor does not say what a flag on a pipe of the other kind of core waits for. */
void withheld_release(struct aicore *core, enum pipe pipe, uintptr_t key)
{
    const struct aicpu_aicore_hooks *hooks = aicore_check_hooks();
    publish(core, core_has_pipe(core, pipe) ? pipe : PIPE_ALL);
    struct own_accesses *own = own_accesses(core);
    if (!unpublished(own, PIPE_MTE2, 0) && !unpublished(own, PIPE_MTE3, 0) &&
        !unpublished(own, PIPE_FIX, 0)) {
        hooks->releases(key);
        return;
    }
    struct withheld_access flag = { .run = core->run,
                                    .from = hooks->waits(),
                                    .flag_pipe = pipe,
                                    .flag_call = core->call,
                                    .flag_origin = hooks->origin_of(core->caller) };
    hooks->releases(key);
    flag.until = hooks->waits().tick;

    launch_lock(core->launch);
    struct withheld_list *list = own_list(core);
    struct recent_access *access;
    for (enum pipe each = PIPE_MTE2; list && each < PIPES; each++)
        for (uint64_t back = 0; (access = unpublished(own, each, back)); back++)
            list_access(list, access, each, flag);
    launch_unlock(core->launch);
}

static void collect_from(struct aicore *core, const struct withheld_list *list)
{
    const uint64_t seen = aicore_check_hooks()->seen_of(list->until.actor);
    if (!seen || seen >= list->until.tick)
        return;
    for (uint64_t back = 0; back < list->count && back < LISTED_ACCESSES; back++) {
        const struct withheld_access *access =
            &list->ring[(list->count - 1 - back) % LISTED_ACCESSES];
        if (seen >= access->from.tick && seen < access->until &&
            core->collected_accesses < COLLECTED_ACCESSES)
            core->own_accesses->collected[core->collected_accesses++] = *access;
    }
}

void withheld_collect(struct aicore *core)
{
    struct aicore_launch *launch = core->launch;
    own_accesses(core);
    core->collected_accesses = 0;
    launch_lock(launch);
    for (uint32_t run = 0; launch->withheld && run < launch_core_count(launch); run++)
        if (run != core->run && launch->withheld[run].count)
            collect_from(core, &launch->withheld[run]);
    launch_unlock(launch);
}

static void write_cure(char *cure, size_t size, const struct withheld_access *withheld)
{
    char place[AICPU_PLACE_SIZE];
    aicore_check_hooks()->place_of(withheld->flag_origin, place);
    (void)snprintf(cure, size,
                   "name PIPE_%s instead of PIPE_%s in the %s at %s, or put "
                   "`PipeBarrier<PIPE_ALL>();` before that call",
                   pipe_name(withheld->pipe), pipe_name(withheld->flag_pipe), withheld->flag_call,
                   place);
}

static void report(const struct aicore *core, const struct withheld_access *withheld,
                   enum pipe pipe, const struct footprint *operand, const char *byte)
{
    const struct aicpu_aicore_hooks *hooks = aicore_check_hooks();
    const bool writes = footprint_writes(operand);
    const bool other_writes = kept_access_writes(&withheld->kept);
    char message[AICPU_CAUSE_SIZE];
    char cure[2 * AICPU_PLACE_SIZE];
    const struct aicpu_core_report found = {
        "pipe-race",
        "withheld",
        false,
        message,
        cure,
        { { hooks->origin_of(core->caller), writes ? "writes" : "reads", .is_write = writes },
          { withheld->kept.origin, other_writes ? "writes" : "reads",
            kept_access_size(&withheld->kept), other_writes,
            aicore_unit_name(launch_unit_of(core->launch, withheld->run)),
            launch_index_of(core->launch, withheld->run) } },
        .global = byte,
    };
    if (!hooks->is_new(&found))
        return;
    (void)snprintf(message, sizeof message,
                   "%s on PIPE_%s %s memory that another core's %s %s on PIPE_%s, and that core's "
                   "%s waits only for PIPE_%s",
                   core->call, pipe_name(pipe), found.sides[0].verb, withheld->kept.call,
                   found.sides[1].verb, pipe_name(withheld->pipe), withheld->flag_call,
                   pipe_name(withheld->flag_pipe));
    write_cure(cure, sizeof cure, withheld);
    hooks->reports(&found);
}

void withheld_check(struct aicore *core, enum pipe pipe, const struct footprint *operand)
{
    for (unsigned i = 0; i < core->collected_accesses; i++) {
        const struct withheld_access *withheld = &core->own_accesses->collected[i];
        const char *byte = kept_access_conflict(&withheld->kept, operand);
        if (byte && aicore_check_hooks()->seen_of(withheld->from.actor) < withheld->until) {
            report(core, withheld, pipe, operand, byte);
            return;
        }
    }
}

void withheld_free(struct aicore_launch *launch)
{
    for (uint32_t run = 0; launch->withheld && run < launch_core_count(launch); run++)
        free(launch->withheld[run].ring);
    free(launch->withheld);
}
