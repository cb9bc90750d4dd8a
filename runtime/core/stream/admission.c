/* admission.c: a free core goes to the oldest launch that wants one. That launch therefore gets all
 * its cores in the end, and two kernels with barriers never hold half of the chip each.
 *
 * A launch that has reached its resource limit leaves the list of those that wait for cores, so
 * that it holds up no other. From then on, each of its runs hands its core to the next.
 */
#include "core/stream/admission.h"

#include "core/base/log.h"
#include "core/base/spin.h"
#include "core/pool/scheduler_lock.h"
#include "core/stream/stream.h"

/* The cores of one kind on one device. */
static struct cores {
    struct aicpu_link waiting; /* shares, oldest first; zeros until its first use */
    uint32_t busy;
    uint32_t extra_chips; /* granted past the real one, until nothing waits */
    bool has_moved;       /* since the last tick */
    int64_t still_since;
} all_cores[AICPU_MAX_DEVICES][AICPU_CORE_KINDS];

uint32_t aicpu_cores_on_chip(enum aicpu_core_kind kind)
{
    const struct aicpu_chip *chip = aicpu_settings.chip;
    return (uint32_t)(kind == AICPU_CUBE_CORE ? chip->cube_cores : chip->vector_cores);
}

static uint32_t group_size(const struct aicpu_core_demand *demand)
{
    return demand->per_group[AICPU_CUBE_CORE] + demand->per_group[AICPU_VECTOR_CORE];
}

static uint32_t count_left(const struct aicpu_admission *admission, enum aicpu_core_kind kind)
{
    return admission->demand.groups * admission->demand.per_group[kind] -
           admission->shares[kind].admitted;
}

/* The cores that the launch could take now. */
static uint32_t count_wanted(const struct aicpu_admission *admission, enum aicpu_core_kind kind)
{
    const struct aicpu_core_share *share = &admission->shares[kind];
    const uint32_t left = count_left(admission, kind);
    const uint32_t limit = admission->demand.groups_at_once * admission->demand.per_group[kind];
    const uint32_t allowed = limit ? limit - (share->admitted - share->ended) : left;
    return left < allowed ? left : allowed;
}

/* Runs start in order, so the first one without a core holds up the rest. */
static uint32_t first_without_core(const struct aicpu_admission *admission)
{
    const struct aicpu_core_demand *demand = &admission->demand;
    uint32_t first = demand->groups * group_size(demand);
    for (uint32_t kind = 0, offset = 0; kind < AICPU_CORE_KINDS;
         offset += demand->per_group[kind++]) {
        if (!count_left(admission, kind))
            continue;
        const uint32_t admitted = admission->shares[kind].admitted;
        const uint32_t run = admitted / demand->per_group[kind] * group_size(demand) + offset +
                             admitted % demand->per_group[kind];
        first = run < first ? run : first;
    }
    return first;
}

static void admit(struct aicpu_stream *stream, enum aicpu_core_kind kind, uint32_t at_most)
{
    struct aicpu_admission *admission = &stream->admission;
    struct cores *cores = &all_cores[stream->device][kind];
    const uint32_t wanted = count_wanted(admission, kind);
    const uint32_t count = wanted < at_most ? wanted : at_most;
    cores->busy += count;
    admission->shares[kind].admitted += count;
    if (count == wanted && list_is_linked(&admission->shares[kind].link))
        list_remove(&admission->shares[kind].link);
    if (list_is_empty(&cores->waiting))
        cores->extra_chips = 0;
    aicpu_grid_allow(&stream->grid, first_without_core(admission));
}

static struct aicpu_stream *oldest_waiting(const struct cores *cores)
{
    if (!cores->waiting.next || list_is_empty(&cores->waiting))
        return NULL;
    return container_of(cores->waiting.next, struct aicpu_core_share, link)->stream;
}

static void hand_out(struct cores *cores, enum aicpu_core_kind kind)
{
    const uint32_t capacity = aicpu_cores_on_chip(kind) * (1 + cores->extra_chips);
    for (struct aicpu_stream *stream; cores->busy < capacity && (stream = oldest_waiting(cores));)
        admit(stream, kind, capacity - cores->busy);
}

static void give_back(struct aicpu_stream *stream, enum aicpu_core_kind kind, uint32_t count)
{
    struct cores *cores = &all_cores[stream->device][kind];
    stream->admission.shares[kind].ended += count;
    cores->busy -= count;
    cores->has_moved |= count != 0;
    stream->admission.still_since = 0;
    if (count_left(&stream->admission, kind) &&
        !list_is_linked(&stream->admission.shares[kind].link))
        admit(stream, kind, count);
    hand_out(cores, kind);
}

void aicpu_admission_pass_if_cancelled(struct aicpu_stream *stream)
{
    if (!aicpu_stream_is_cancelled(stream))
        return;
    stream->admission.demand.groups_at_once = 0;
    for (enum aicpu_core_kind kind = 0; kind < AICPU_CORE_KINDS; kind++)
        if (count_left(&stream->admission, kind))
            admit(stream, kind, UINT32_MAX);
}

static void join_queue(struct aicpu_stream *stream, enum aicpu_core_kind kind)
{
    struct cores *cores = &all_cores[stream->device][kind];
    if (!oldest_waiting(cores)) {
        list_init(&cores->waiting);
        cores->has_moved = true;
    }
    stream->admission.shares[kind].stream = stream;
    list_append(&cores->waiting, &stream->admission.shares[kind].link);
    hand_out(cores, kind);
}

enum aicpu_outcome aicpu_admission_run(struct aicpu_stream *stream, struct aicpu_core_demand demand,
                                       aicpu_block_function *run_block)
{
    aicpu_scheduler_lock();
    stream->admission = (struct aicpu_admission){ .demand = demand };
    aicpu_grid_begin(&stream->grid, demand.groups * group_size(&demand), run_block);
    for (enum aicpu_core_kind kind = 0; kind < AICPU_CORE_KINDS; kind++)
        if (demand.per_group[kind])
            join_queue(stream, kind);
    aicpu_admission_pass_if_cancelled(stream);
    aicpu_scheduler_unlock();
    return aicpu_grid_work(stream);
}

void aicpu_admission_end_run(struct aicpu_stream *stream, uint32_t run)
{
    aicpu_scheduler_lock();
    give_back(stream, aicpu_core_of_run(&stream->admission.demand, run).kind, 1);
    aicpu_scheduler_unlock();
}

/* The runs of a cancelled launch have cores, but may never start. */
void aicpu_admission_end_launch(struct aicpu_stream *stream)
{
    struct aicpu_admission *admission = &stream->admission;
    aicpu_scheduler_lock();
    for (enum aicpu_core_kind kind = 0; kind < AICPU_CORE_KINDS; kind++)
        give_back(stream, kind, admission->shares[kind].admitted - admission->shares[kind].ended);
    aicpu_scheduler_unlock();
}

/* A launch that polls on these cores, or NULL. */
static const struct aicpu_site *find_poller(int device, enum aicpu_core_kind kind)
{
    list_for_each(link, &aicpu_active_streams) {
        const struct aicpu_stream *stream = aicpu_active_stream(link);
        const struct aicpu_core_share *share = &stream->admission.shares[kind];
        if (stream->device == device && share->admitted > share->ended &&
            stream->running->engine->is_polling(stream->engine_state))
            return stream->running;
    }
    return NULL;
}

static void warn_of_polling(const struct aicpu_stream *waiting, enum aicpu_core_kind kind)
{
    const struct aicpu_site *site = waiting->running;
    const struct aicpu_site *poller = find_poller(waiting->device, kind);
    if (poller && aicpu_site_claim_report(site))
        aicpu_log_warning(
            "launch",
            "%s needs a %s core, but all %u are taken, and %s keeps polling memory on them. aicpu "
            "adds cores. The device does not, and hangs if the poll waits for this launch; use "
            "fewer blocks\n  %s is launched at %s\n  %s is launched at %s",
            site->name, kind == AICPU_CUBE_CORE ? "cube" : "vector", aicpu_cores_on_chip(kind),
            poller->name, site->name, aicpu_site_place(site), poller->name,
            aicpu_site_place(poller));
}

/* A slow kernel looks like one that waits for a launch behind it. Each extra chip therefore comes
 * later than the one before, so that slow kernels do not bring back a thread for every block. */
static int64_t add_chip_if_stalled(struct cores *cores, enum aicpu_core_kind kind, int64_t now)
{
    if (cores->has_moved)
        cores->still_since = now;
    cores->has_moved = false;
    const int64_t due = cores->still_since + AICPU_CORE_PATIENCE * (1 + cores->extra_chips);
    if (now < due)
        return due;
    warn_of_polling(oldest_waiting(cores), kind);
    cores->extra_chips++;
    cores->still_since = now;
    hand_out(cores, kind);
    return now + AICPU_CORE_PATIENCE;
}

static bool is_at_limit(const struct aicpu_admission *admission, enum aicpu_core_kind kind)
{
    return count_left(admission, kind) && !count_wanted(admission, kind);
}

/* The blocks that run may be polling for one that the limit keeps from starting. */
static int64_t lift_limit_if_stalled(struct aicpu_stream *stream, int64_t now)
{
    struct aicpu_admission *admission = &stream->admission;
    if (!is_at_limit(admission, AICPU_CUBE_CORE) && !is_at_limit(admission, AICPU_VECTOR_CORE))
        return AICPU_NEVER;
    const struct aicpu_site *site = stream->running;
    if (!admission->still_since)
        admission->still_since = now;
    if (now - admission->still_since < AICPU_CORE_PATIENCE ||
        !site->engine->is_polling(stream->engine_state))
        return now + AICPU_CORE_PATIENCE;
    if (aicpu_site_claim_report(site))
        aicpu_log_warning("launch",
                          "%s keeps polling memory, while a resource limit lets only %u of its %u "
                          "blocks run. aicpu starts the rest; use fewer blocks, or raise the "
                          "limit\n  launched at %s",
                          site->name, admission->demand.groups_at_once, admission->demand.groups,
                          aicpu_site_place(site));
    admission->demand.groups_at_once = 0;
    for (enum aicpu_core_kind kind = 0; kind < AICPU_CORE_KINDS; kind++)
        if (count_left(admission, kind) && !list_is_linked(&admission->shares[kind].link))
            join_queue(stream, kind);
    return AICPU_NEVER;
}

int64_t aicpu_admission_tick(int64_t now)
{
    int64_t next = AICPU_NEVER;
    list_for_each(link, &aicpu_active_streams) {
        const int64_t due = lift_limit_if_stalled(aicpu_active_stream(link), now);
        next = due < next ? due : next;
    }
    for (unsigned device = 0; device < aicpu_settings.devices; device++) {
        for (enum aicpu_core_kind kind = 0; kind < AICPU_CORE_KINDS; kind++) {
            struct cores *cores = &all_cores[device][kind];
            const int64_t due =
                oldest_waiting(cores) ? add_chip_if_stalled(cores, kind, now) : AICPU_NEVER;
            next = due < next ? due : next;
        }
    }
    return next;
}
