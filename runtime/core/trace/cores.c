/* cores.c: each run of a kernel is a slice on the lane of one core, and its waits for other cores
 * are slices inside that one.
 *
 * The runtime only counts the busy cores, so the lane is chosen here. A run gets the lane of its
 * own index if that is free, and otherwise the first free one. Slices of a lane never overlap.
 */
#include "core/trace/cores.h"

#include <stdlib.h>

#include "core/base/spin.h"
#include "core/base/thread.h"
#include "core/state/observer.h"
#include "core/state/settings.h"
#include "core/stream/stream.h"
#include "core/trace/events.h"

/* The numbers of a kind's lanes start at a multiple of this, which sorts the kinds apart. */
#define LANES_OF_A_KIND 100000

enum lane_kind {
    AI_CPU,
    CUBE_CORE,
    VECTOR_CORE,
    LANE_KINDS
};

static const char *const kind_names[] = { "AI CPU", "AIC", "AIV" };

struct wait {
    const struct aicpu_site *site; /* NULL if the core does not wait */
    int flag;
    int64_t began_at;
    int64_t polled_at;            /* the latest time, or 0 if the core sleeps */
    struct aicpu_moment released; /* its time is 0 until another core has ended the wait */
};

struct core {
    struct core *next; /* of the same device and kind */
    struct aicpu_lane lane;

    /* Of the run that has the core. */
    const struct aicpu_stream *stream; /* NULL if it is free */
    const struct aicpu_site *site;
    uint32_t run, index;
    int64_t began_at;
    struct wait wait;
};

/* It guards every core, and is taken before the lock of events.c. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct core *cores[AICPU_MAX_DEVICES][LANE_KINDS];

/* NULL outside a run, in a probe, and if there was no memory for a lane. */
static AICPU_THREAD_LOCAL struct core *own;

static json_t *name_of(struct aicpu_lane lane)
{
    return json_sprintf("%s %d", kind_names[lane.number / LANES_OF_A_KIND - 1],
                        lane.number % LANES_OF_A_KIND);
}

/* The core of this number, which is made if it is new. */
static struct core *core_at(int device, enum lane_kind kind, uint32_t number)
{
    const struct aicpu_lane lane = { AICPU_MAX_DEVICES + 1 + device,
                                     ((int)kind + 1) * LANES_OF_A_KIND + (int)number };
    struct core **place = &cores[device][kind];
    while (*place && (*place)->lane.number != lane.number)
        place = &(*place)->next;
    if (!*place && (*place = calloc(1, sizeof **place))) {
        (*place)->lane = lane;
        aicpu_trace_name_group(lane.group, json_sprintf("cores of device %d", device));
        aicpu_trace_name_lane(lane, name_of(lane));
    }
    return *place;
}

static struct core *find_free_core(int device, enum lane_kind kind, uint32_t index)
{
    const uint32_t on_chip = kind == AI_CPU
                                 ? (uint32_t)aicpu_settings.chip->aicpu_cores
                                 : aicpu_cores_on_chip((enum aicpu_core_kind)(kind - CUBE_CORE));
    struct core *core = core_at(device, kind, index % on_chip);
    for (uint32_t number = 0; core && core->stream; number++)
        core = core_at(device, kind, number);
    return core;
}

static void block_begins(struct aicpu_stream *stream, struct aicpu_block_run *run)
{
    if (run->is_probe)
        return;
    enum lane_kind kind = AI_CPU;
    uint32_t index = run->index;
    if (stream->running->engine) {
        const struct aicpu_core_id id = aicpu_core_of_run(&stream->admission.demand, run->index);
        kind = (enum lane_kind)(CUBE_CORE + id.kind);
        index = id.index;
    }
    pthread_mutex_lock(&lock);
    own = find_free_core(stream->device, kind, index);
    if (own)
        *own = (struct core){ own->next,  own->lane, stream,      stream->running,
                              run->index, index,     aicpu_now(), { 0 } };
    pthread_mutex_unlock(&lock);
}

static json_t *details_of_wait(const struct wait *wait)
{
    return json_pack("{so* so*}", "flag", wait->flag < 0 ? NULL : json_integer(wait->flag),
                     "ended by", wait->released.time ? name_of(wait->released.lane) : NULL);
}

static json_t *details_of_run(const struct core *core)
{
    return json_pack("{si sI}", "stream", core->stream->id, "index", (json_int_t)core->index);
}

static void end_wait(struct core *core)
{
    const struct wait wait = core->wait;
    if (!wait.site)
        return;
    core->wait.site = NULL;
    const int64_t end = wait.polled_at ? wait.polled_at : aicpu_now();
    aicpu_trace_slice((struct aicpu_moment){ core->lane, wait.began_at }, end,
                      wait.polled_at ? "core poll" : "core wait", wait.site,
                      details_of_wait(&wait));
    if (wait.released.time)
        aicpu_trace_arrow(wait.released, (struct aicpu_moment){ core->lane, end }, "signal");
}

static void block_ends(struct aicpu_stream *stream)
{
    pthread_mutex_lock(&lock);
    if (own && own->stream == stream) {
        end_wait(own);
        aicpu_trace_slice((struct aicpu_moment){ own->lane, own->began_at }, aicpu_now(), "core",
                          own->site, details_of_run(own));
        own->stream = NULL;
    }
    own = NULL;
    pthread_mutex_unlock(&lock);
}

static void begin_wait(const struct aicpu_core_wait *wait)
{
    end_wait(own);
    own->wait = (struct wait){ .flag = wait->flag, .began_at = aicpu_now() };
    const struct aicpu_site wanted = { .name = wait->call, .file = "", .caller = wait->caller };
    (void)aicpu_site_intern(&wanted, &own->wait.site);
}

static void core_waits(const struct aicpu_core_wait *wait)
{
    pthread_mutex_lock(&lock);
    if (own)
        begin_wait(wait);
    pthread_mutex_unlock(&lock);
}

static void core_polls(const struct aicpu_core_wait *wait, bool is_first)
{
    pthread_mutex_lock(&lock);
    if (own && (is_first || !own->wait.site))
        begin_wait(wait);
    if (own)
        own->wait.polled_at = aicpu_now();
    pthread_mutex_unlock(&lock);
}

static void core_releases(uint32_t run)
{
    pthread_mutex_lock(&lock);
    for (enum lane_kind kind = CUBE_CORE; own && kind < LANE_KINDS; kind++)
        for (struct core *core = cores[own->stream->device][kind]; core; core = core->next)
            if (core != own && core->stream == own->stream && core->run == run)
                core->wait.released = (struct aicpu_moment){ own->lane, aicpu_now() };
    pthread_mutex_unlock(&lock);
}

static void core_resumes(void)
{
    pthread_mutex_lock(&lock);
    if (own)
        end_wait(own);
    pthread_mutex_unlock(&lock);
}

/* The wait comes first, so that it ends inside its run. A core that has polled may have gone on to
 * other work since, so its poll ends where it was last seen. */
static void show_unfinished(struct core *core)
{
    if (core->wait.polled_at)
        end_wait(core);
    if (core->wait.site)
        aicpu_trace_unfinished((struct aicpu_moment){ core->lane, core->wait.began_at },
                               core->wait.site, details_of_wait(&core->wait));
    aicpu_trace_unfinished((struct aicpu_moment){ core->lane, core->began_at }, core->site,
                           details_of_run(core));
}

void aicpu_trace_unfinished_cores(void)
{
    pthread_mutex_lock(&lock);
    for (unsigned device = 0; device < AICPU_MAX_DEVICES; device++)
        for (enum lane_kind kind = 0; kind < LANE_KINDS; kind++)
            for (struct core *core = cores[device][kind]; core; core = core->next)
                if (core->stream)
                    show_unfinished(core);
    pthread_mutex_unlock(&lock);
}

void aicpu_trace_follow_cores(void)
{
    static struct aicpu_observer tracer = {
        .block_begins = block_begins,
        .block_ends = block_ends,
        .core_waits = core_waits,
        .core_polls = core_polls,
        .core_releases = core_releases,
        .core_resumes = core_resumes,
    };
    aicpu_observer_attach(&tracer);
}
