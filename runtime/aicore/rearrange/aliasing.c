#include "aicore/rearrange/aliasing.h"

#include <string.h>

#include "aicore/memory/buffers.h"
#include "aicore/state/warning.h"

#define NEVER UINT32_MAX

struct search {
    struct extent window;   /* the addresses that are in both outlines */
    uint32_t *first_writer; /* for each byte of the window, the first repeat that writes it */

    /* Where the current walk is. */
    size_t per_repeat, elements_done;
    uint32_t repeat;

    bool is_shared, is_read_back;
};

static struct extent addresses_of(const struct footprint *footprint)
{
    const struct extent outline = footprint_outline(footprint);
    const int64_t address = (int64_t)footprint->view->address;
    return (struct extent){ address + outline.start, address + outline.end };
}

static void visit_elements(const struct footprint *footprint, struct span span, void *context)
{
    struct search *search = context;
    const int64_t size = footprint->bits / 8;
    const int64_t length = search->window.end - search->window.start;
    int64_t at = (int64_t)footprint->view->address + span.first_bit / 8 - search->window.start;
    for (size_t i = 0; i < span.count; i++, at += size) {
        if (search->elements_done++ == search->per_repeat) {
            search->elements_done = 1;
            search->repeat++;
        }
        for (int64_t byte = at < 0 ? 0 : at; byte < at + size && byte < length; byte++) {
            uint32_t *writer = &search->first_writer[byte];
            if (!footprint_writes(footprint)) {
                search->is_shared |= *writer != NEVER;
                search->is_read_back |= *writer < search->repeat;
            } else if (*writer == NEVER) {
                *writer = search->repeat;
            }
        }
    }
}

static void walk_repeats(struct search *search, const struct footprint *footprint,
                         size_t per_repeat)
{
    search->per_repeat = per_repeat;
    search->elements_done = 0;
    search->repeat = 0;
    footprint_walk(footprint, visit_elements, search);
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
    struct search search = { .window = { written.start > read.start ? written.start : read.start,
                                         written.end < read.end ? written.end : read.end } };
    if (search.window.start >= search.window.end)
        return false;
    const size_t length = (size_t)(search.window.end - search.window.start);
    search.first_writer = scratch_array(core, SCRATCH_WRITERS, length);
    memset(search.first_writer, 0xFF, length * sizeof *search.first_writer);
    walk_repeats(&search, to, to_per_repeat);
    walk_repeats(&search, from, from_per_repeat);
    warn_of_aliasing(&search, rule, from->role);
    return search.is_shared;
}
