#include "aicore/hazard/shadow.h"

#include <stdlib.h>
#include <string.h>

#include "aicore/issue/bursts.h"
#include "aicore/numeric/integer.h"

#define BACKLOG_LENGTH 1024

/* A footprint in global memory that has no mask and no offsets. */
struct unstamped {
    uint64_t address, stamp;
    size_t run, limit;
    struct footprint_loop loops[FOOTPRINT_LOOPS];
    uint16_t bits;
};

/* One pass over the bytes of an operand. */
struct pass {
    struct shadow *shadow;
    unsigned track;
    uint64_t stamp;
    uint64_t found; /* by shadow_locate(); UINT64_MAX until then */
};

void shadow_restart(struct shadow *shadow)
{
    if (shadow->tracks[BUFFER_GM])
        memset(shadow->global, 0, sizeof shadow->global);
    for (unsigned track = 0; track < TRACKS; track++)
        shadow->backlogs[track].count = 0;
    node_pool_empty(&shadow->global_pool);
    memset(shadow->tracks, 0, sizeof shadow->tracks);
}

/* Returns the link to the region, or the null link at the end of its bucket. */
static struct region **find_global(struct shadow *shadow, uint64_t address)
{
    const uint64_t number = address / REGION_BYTES;
    struct region **link = &shadow->global[number % REGION_BUCKETS];
    while (*link && (*link)->number != number)
        link = &(*link)->next;
    return link;
}

static void stamp_range(struct pass *pass, enum aicore_buffer buffer, uint64_t start, uint64_t end)
{
    struct shadow *shadow = pass->shadow;
    if (buffer != BUFFER_GM) {
        stamps_set(&shadow->local[buffer].maps[pass->track], &shadow->local_pool, (uint32_t)start,
                   (uint32_t)end, pass->stamp);
        return;
    }
    for (uint64_t base = start - start % REGION_BYTES; base < end; start = base += REGION_BYTES) {
        struct region **link = find_global(shadow, base);
        if (!*link) {
            *link = node_pool_take(&shadow->global_pool, sizeof **link);
            (*link)->number = base / REGION_BYTES;
        }
        stamps_set(&(*link)->maps[pass->track], &shadow->global_pool, (uint32_t)(start - base),
                   (uint32_t)min_size(end - base, REGION_BYTES), pass->stamp);
    }
}

static uint64_t latest_in(const struct pass *pass, enum aicore_buffer buffer, uint64_t start,
                          uint64_t end, uint64_t floor)
{
    if (buffer != BUFFER_GM)
        return stamps_latest(pass->shadow->local[buffer].maps[pass->track], (uint32_t)start,
                             (uint32_t)end, floor);
    for (uint64_t base = start - start % REGION_BYTES; base < end; start = base += REGION_BYTES) {
        const struct region *region = *find_global(pass->shadow, base);
        if (region)
            floor = stamps_latest(region->maps[pass->track], (uint32_t)(start - base),
                                  (uint32_t)min_size(end - base, REGION_BYTES), floor);
    }
    return floor;
}

static uint64_t address_of(const struct footprint *operand, int64_t offset)
{
    return operand->view->address + (uint64_t)offset;
}

static void stamp_bursts(const struct footprint *operand, const struct aicpu_bursts *bursts,
                         void *context)
{
    for (size_t i = 0; i < bursts->count; i++) {
        const uint64_t start = aicpu_burst_address(bursts, i);
        stamp_range(context, operand->buffer, start, start + bursts->size);
    }
}

static void search_bursts(const struct footprint *operand, const struct aicpu_bursts *bursts,
                          void *context)
{
    struct pass *pass = context;
    for (size_t i = 0; i < bursts->count; i++) {
        const uint64_t start = aicpu_burst_address(bursts, i);
        pass->stamp = latest_in(pass, operand->buffer, start, start + bursts->size, pass->stamp);
    }
}

/* Bisects the first span that has the stamp. */
static void locate_in_span(const struct footprint *operand, struct span span, void *context)
{
    struct pass *pass = context;
    const struct extent extent = span_extent(operand, span);
    uint64_t start = address_of(operand, extent.start), end = address_of(operand, extent.end);
    if (pass->found != UINT64_MAX || latest_in(pass, operand->buffer, start, end, 0) != pass->stamp)
        return;
    while (end - start > 1) {
        const uint64_t middle = start + (end - start) / 2;
        if (latest_in(pass, operand->buffer, start, middle, 0) == pass->stamp)
            end = middle;
        else
            start = middle;
    }
    pass->found = start;
}

static void clear_backlog(struct shadow *shadow, unsigned track)
{
    struct backlog *backlog = &shadow->backlogs[track];
    for (size_t i = 0; i < backlog->count; i++) {
        const struct unstamped *access = &backlog->list[i];
        struct footprint operand = empty_footprint;
        operand.view = &(struct aicore_tensor_view){ .address = access->address };
        operand.buffer = BUFFER_GM;
        operand.bits = access->bits;
        operand.run = access->run;
        operand.limit = access->limit;
        memcpy(operand.loops, access->loops, sizeof operand.loops);
        footprint_walk_bursts(&operand, stamp_bursts,
                              &(struct pass){ shadow, track, .stamp = access->stamp });
    }
    backlog->count = 0;
}

/* Returns false if the operand must be stamped now. The backlog is then empty. */
static bool add_to_backlog(struct shadow *shadow, const struct footprint *operand, unsigned track,
                           uint64_t stamp)
{
    struct backlog *backlog = &shadow->backlogs[track];
    if (!backlog->list) {
        aicore_services->cancel_disable();
        backlog->list = malloc(BACKLOG_LENGTH * sizeof *backlog->list);
        aicore_services->cancel_enable();
    }
    if (!backlog->list || backlog->count == BACKLOG_LENGTH || operand->mask || operand->offsets) {
        clear_backlog(shadow, track);
        return false;
    }
    const struct extent outline = footprint_outline(operand);
    const uint64_t start = address_of(operand, outline.start);
    const uint64_t end = address_of(operand, outline.end);
    backlog->start = backlog->count && backlog->start < start ? backlog->start : start;
    backlog->end = backlog->count && backlog->end > end ? backlog->end : end;
    const struct footprint_loop *loops = operand->loops;
    backlog->list[backlog->count++] = (struct unstamped){
        address_of(operand, operand->offset), stamp,        operand->run, operand->limit,
        { loops[0], loops[1], loops[2] },     operand->bits
    };
    return true;
}

void shadow_stamp(struct shadow *shadow, const struct footprint *operand, unsigned track,
                  uint64_t stamp)
{
    shadow->tracks[operand->buffer] |= 1U << track;
    if (operand->buffer != BUFFER_GM || !add_to_backlog(shadow, operand, track, stamp))
        footprint_walk_bursts(operand, stamp_bursts,
                              &(struct pass){ shadow, track, .stamp = stamp });
}

uint64_t shadow_latest(struct shadow *shadow, const struct footprint *operand, unsigned track,
                       uint64_t floor)
{
    struct pass pass = { shadow, track, .stamp = floor };
    const struct extent outline = footprint_outline(operand);
    const uint64_t start = address_of(operand, outline.start);
    const uint64_t end = address_of(operand, outline.end);
    const bool is_global = operand->buffer == BUFFER_GM;
    const struct backlog *backlog = &shadow->backlogs[track];
    if (is_global && backlog->count && start < backlog->end && backlog->start < end &&
        backlog->list[backlog->count - 1].stamp > floor)
        clear_backlog(shadow, track);
    /* Most operands meet nothing, and a look at their outline shows that. */
    const bool is_in_reach = start < end && end - (is_global ? start : 0) <= REGION_BYTES;
    if (!is_in_reach || latest_in(&pass, operand->buffer, start, end, floor) > floor)
        footprint_walk_bursts(operand, search_bursts, &pass);
    return pass.stamp;
}

uint64_t shadow_locate(struct shadow *shadow, const struct footprint *operand, unsigned track,
                       uint64_t stamp)
{
    struct pass pass = { shadow, track, stamp, UINT64_MAX };
    footprint_walk(operand, locate_in_span, &pass);
    return pass.found;
}
