#include "aicore/issue/kept_access.h"

#include "aicore/numeric/integer.h"

bool kept_access_make(struct kept_access *kept, const struct aicore *core,
                      const struct footprint *operand)
{
    const size_t bits = operand->run * footprint_bits(operand);
    if (!bits || bits % 8 || operand->mask || operand->offsets || operand->limit)
        return false;
    const struct extent outline = footprint_outline(operand);
    *kept = (struct kept_access){ (uintptr_t)(operand->data + outline.start),
                                  (uintptr_t)(operand->data + outline.end),
                                  bits / 8,
                                  .access = operand->access,
                                  .call = core->call,
                                  .origin = aicore_check_hooks()->origin_of(core->caller) };
    for (size_t i = 0; i < FOOTPRINT_LOOPS; i++) {
        const struct footprint_loop loop = operand->loops[i];
        kept->loops[i] = loop.count > 1 && loop.stride
                             ? (struct footprint_loop){ loop.count, imaxabs(loop.stride) }
                             : (struct footprint_loop){ 1, 1 };
    }
    return true;
}

uint32_t kept_access_size(const struct kept_access *kept)
{
    size_t size = kept->run;
    for (size_t i = 0; i < FOOTPRINT_LOOPS; i++)
        size *= kept->loops[i].count;
    return (uint32_t)min_size(size, UINT32_MAX);
}

struct search {
    const struct kept_access *kept;
    uintptr_t start, end; /* of the span that is compared */
    uintptr_t found;
};

/* Looks in the part of the access that its first `depth` loops make, from `start` up to `end`. Only
 * the rounds that reach into the span are visited. */
static void search_part(struct search *search, size_t depth, uintptr_t start, uintptr_t end)
{
    if (start >= search->end || end <= search->start)
        return;
    if (!depth) {
        search->found = start > search->start ? start : search->start;
        return;
    }
    const struct footprint_loop loop = search->kept->loops[depth - 1];
    const size_t stride = (size_t)loop.stride;
    const uintptr_t first_end = end - (loop.count - 1) * stride;
    for (size_t i = first_end > search->start ? 0 : (search->start - first_end) / stride + 1;
         i < loop.count && start + i * stride < search->end && !search->found; i++)
        search_part(search, depth - 1, start + i * stride, first_end + i * stride);
}

static void search_span(const struct footprint *operand, struct span span, void *context)
{
    struct search *search = context;
    const struct extent extent = span_extent(operand, span);
    search->start = (uintptr_t)(operand->data + extent.start);
    search->end = (uintptr_t)(operand->data + extent.end);
    if (!search->found)
        search_part(search, FOOTPRINT_LOOPS, search->kept->start, search->kept->end);
}

const char *kept_access_conflict(const struct kept_access *kept, const struct footprint *operand)
{
    const bool are_atomic = operand->buffer == BUFFER_GM && operand->access == ACCESS_UPDATE &&
                            kept->access == ACCESS_UPDATE;
    if (are_atomic || !(footprint_writes(operand) || kept_access_writes(kept)))
        return NULL;
    const struct extent outline = footprint_outline(operand);
    struct search search = { .kept = kept };
    if ((uintptr_t)(operand->data + outline.start) < kept->end &&
        (uintptr_t)(operand->data + outline.end) > kept->start)
        footprint_walk(operand, search_span, &search);
    return (const char *)search.found;
}
