#include "aicore/vector/overlap.h"

#include <string.h>

#include "aicore/memory/buffers.h"
#include "aicore/state/warning.h"

/* A bit for each data block of UB. */
struct blocks {
    uint64_t written[MAX_UB_BYTES / DATA_BLOCK_BYTES / 64];
    bool is_read_back;
};

static void visit_blocks(const struct footprint *footprint, struct span span, void *context)
{
    struct blocks *blocks = context;
    const struct extent extent = span_extent(footprint, span);
    const uint64_t address = footprint->view->address;
    for (uint64_t block = (address + (uint64_t)extent.start) / DATA_BLOCK_BYTES;
         block * DATA_BLOCK_BYTES < address + (uint64_t)extent.end; block++) {
        if (footprint_writes(footprint))
            blocks->written[block / 64] |= UINT64_C(1) << block % 64;
        else
            blocks->is_read_back |= blocks->written[block / 64] >> block % 64 & 1;
    }
}

static void visit_repeat(const struct lanes *lanes, const struct footprint *whole, size_t repeat,
                         struct blocks *blocks)
{
    struct footprint part = *whole;
    if (whole->loops[1].count) {
        part.offset = (int64_t)repeat * whole->loops[1].stride;
        part.loops[1].count = 1;
        part.limit = lanes_used_in(lanes, repeat);
    } else {
        part.offset = (int64_t)(repeat * lanes->per_repeat * whole->bits / 8);
        part.run = lanes_used_in(lanes, repeat);
    }
    footprint_walk(&part, visit_blocks, blocks);
}

static bool reads_earlier_result(const struct lanes *lanes, const struct footprint *to,
                                 const struct footprint *from)
{
    /* A result that starts no later than its source, and is no wider, never gets ahead of it. */
    if (!to->loops[1].count && !from->loops[1].count && to->data <= from->data &&
        to->bits <= from->bits)
        return false;
    struct blocks blocks = { 0 };
    for (size_t repeat = 1; repeat < lanes->repeats && !blocks.is_read_back; repeat++) {
        visit_repeat(lanes, to, repeat - 1, &blocks);
        visit_repeat(lanes, from, repeat, &blocks);
    }
    return blocks.is_read_back;
}

static bool stays_in_place(const struct footprint *footprint)
{
    return footprint->loops[1].count && !footprint->loops[1].stride;
}

/* Whether the two take turns in memory and never meet, like two parts of each row of a matrix. */
static bool are_interleaved(const struct footprint *to, const struct footprint *from)
{
    const int64_t pitch = to->loops[1].stride;
    if (to->loops[0].count || from->loops[0].count || pitch <= 0 || from->loops[1].stride != pitch)
        return false;
    const int64_t phase = ((from->data - to->data) % pitch + pitch) % pitch;
    return 8 * phase >= (int64_t)(to->run * to->bits) &&
           8 * (pitch - phase) >= (int64_t)(from->run * from->bits);
}

bool overlap_check(const struct lanes *lanes, const struct footprint *to,
                   const struct footprint *from, bool is_second_source)
{
    const struct extent written = footprint_outline(to);
    const struct extent read = footprint_outline(from);
    const int64_t distance = from->data - to->data;
    if (distance + read.start >= written.end || distance + read.end <= written.start ||
        are_interleaved(to, from))
        return false;
    const bool is_in_place =
        !distance && to->bits == from->bits && !memcmp(to->loops, from->loops, sizeof to->loops);
    const bool has_apart_repeats =
        !to->loops[1].count ||
        (!to->loops[0].count && to->loops[1].stride * 8 >= (int64_t)(to->run * to->bits));
    if (is_in_place && has_apart_repeats)
        return false;
    const bool accumulates = is_second_source && (stays_in_place(to) || stays_in_place(from));
    if (lanes->repeats > 1 && !accumulates && reads_earlier_result(lanes, to, from))
        aicore_warn(RISK_WRONG_RESULT,
                    "a repeat reads %s where an earlier repeat has written the destination, so "
                    "the device may get either value; make the two the same, or keep them apart",
                    from->role);
    return !is_in_place;
}

bool overlap_is_partial(const struct lanes *lanes, const struct footprint *to,
                        const struct footprint *from)
{
    if (to->data == from->data && to->bits == from->bits &&
        !memcmp(to->loops, from->loops, sizeof *to->loops))
        return false;
    struct blocks blocks = { 0 };
    visit_repeat(lanes, to, 0, &blocks);
    visit_repeat(lanes, from, 0, &blocks);
    return blocks.is_read_back;
}
