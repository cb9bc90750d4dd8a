#include "aicore/rearrange/aliasing.h"

#include <string.h>

#include "aicore/memory/buffers.h"
#include "aicore/state/warning.h"

#define NEVER UINT32_MAX

/* A cell is as large as the smaller of the two footprints' elements, which are aligned. */
struct search {
    int64_t start;          /* the first address that is in both outlines */
    int cell_shift;         /* turns bytes into cells */
    int64_t cells;          /* how many are in both outlines */
    uint32_t *first_writer; /* for each of them, the first repeat that writes it */

    /* Where the current walk is. */
    size_t cells_per_repeat, cells_done;
    uint32_t repeat;

    bool is_shared, is_read_back;
};

static struct extent addresses_of(const struct footprint *footprint)
{
    const struct extent outline = footprint_outline(footprint);
    const int64_t address = (int64_t)footprint->view->address;
    return (struct extent){ address + outline.start, address + outline.end };
}

static void visit_cells(const struct footprint *footprint, struct span span, void *context)
{
    struct search *search = context;
    const struct extent extent = span_extent(footprint, span);
    const int64_t distance = (int64_t)footprint->view->address - search->start;
    const int64_t end = (distance + extent.end) >> search->cell_shift;
    for (int64_t cell = (distance + extent.start) >> search->cell_shift; cell < end; cell++) {
        if (search->cells_done++ == search->cells_per_repeat) {
            search->cells_done = 1;
            search->repeat++;
        }
        if (cell < 0 || cell >= search->cells)
            continue;
        uint32_t *writer = &search->first_writer[cell];
        if (!footprint_writes(footprint)) {
            search->is_shared |= *writer != NEVER;
            search->is_read_back |= *writer < search->repeat;
        } else if (*writer == NEVER) {
            *writer = search->repeat;
        }
    }
}

static void walk_repeats(struct search *search, const struct footprint *footprint,
                         size_t per_repeat)
{
    search->cells_per_repeat = per_repeat * footprint->bits / 8 >> search->cell_shift;
    search->cells_done = 0;
    search->repeat = 0;
    footprint_walk(footprint, visit_cells, search);
}

static void warn_of_aliasing(const struct search *search, enum aliasing_rule rule, const char *role)
{
    if (search->is_read_back && rule != ALIASING_FORBIDDEN)
        aicore_warn(RISK_WRONG_RESULT,
                    "a repeat reads %s where an earlier repeat has written the destination, so "
                    "the device may get either value; keep the two apart",
                    role);
    else if (search->is_shared && rule != ALIASING_ALLOWED)
        aicore_warn(rule == ALIASING_FORBIDDEN ? RISK_WRONG_RESULT : RISK_NONE,
                    "the destination overlaps %s, which this call does not support; keep the two "
                    "apart",
                    role);
}

bool aliasing_check(struct aicore *core, enum aliasing_rule rule, const struct footprint *to,
                    const struct footprint *from, size_t to_per_repeat, size_t from_per_repeat)
{
    const struct extent written = addresses_of(to), read = addresses_of(from);
    const int64_t start = written.start > read.start ? written.start : read.start;
    const int64_t end = written.end < read.end ? written.end : read.end;
    if (start >= end)
        return false;
    const int cell_shift = __builtin_ctz((unsigned)(to->bits | from->bits) / 8);
    const size_t cells = (size_t)(end - start) >> cell_shift;
    struct search search = { start, cell_shift, (int64_t)cells,
                             .first_writer = scratch_array(core, SCRATCH_WRITERS, cells) };
    memset(search.first_writer, 0xFF, cells * sizeof *search.first_writer);
    walk_repeats(&search, to, to_per_repeat);
    walk_repeats(&search, from, from_per_repeat);
    warn_of_aliasing(&search, rule, from->role);
    return search.is_shared;
}
