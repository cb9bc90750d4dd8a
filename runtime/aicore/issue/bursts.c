#include "aicore/issue/bursts.h"

#include "aicore/numeric/integer.h"

struct walk {
    burst_visitor *visit;
    void *context;
};

/* A footprint's run, and those of its loops that are not part of the run. */
struct shape {
    size_t run, loop_count;
    struct footprint_loop loops[FOOTPRINT_LOOPS];
};

static struct aicpu_bursts burst_of(const struct footprint *footprint, struct span span)
{
    const struct extent extent = span_extent(footprint, span);
    return (struct aicpu_bursts){ footprint->view->address + (uint64_t)extent.start,
                                  (size_t)(extent.end - extent.start), .count = 1 };
}

static void visit_span(const struct footprint *footprint, struct span span, void *context)
{
    const struct walk *walk = context;
    const struct aicpu_bursts burst = burst_of(footprint, span);
    walk->visit(footprint, &burst, walk->context);
}

/* Makes the run take in a loop whose rounds are adjacent. Returns whether there was one. With a
 * limit the order of the elements matters, so only the first loop may go. */
static bool merge_loop(const struct footprint *footprint, struct shape *shape)
{
    for (size_t i = 0; i < shape->loop_count && !(i && footprint->limit); i++) {
        if (shape->loops[i].stride * 8 != (int64_t)(shape->run * footprint_bits(footprint)))
            continue;
        shape->run *= shape->loops[i].count;
        for (shape->loop_count--; i < shape->loop_count; i++)
            shape->loops[i] = shape->loops[i + 1];
        return true;
    }
    return false;
}

static void walk_loops(const struct footprint *footprint, struct shape *shape,
                       struct aicpu_bursts bursts, struct walk walk)
{
    struct footprint_loop *loops = shape->loops;
    for (size_t i = shape->loop_count; i < FOOTPRINT_LOOPS; i++)
        loops[i] = (struct footprint_loop){ .count = 1 };
    const uintptr_t first = bursts.address;
    bursts.count = loops[0].count;
    bursts.stride = loops[0].stride;
    for (int64_t k = 0; k < (int64_t)loops[2].count; k++) {
        for (int64_t j = 0; j < (int64_t)loops[1].count; j++) {
            bursts.address = first + (uintptr_t)(j * loops[1].stride + k * loops[2].stride);
            walk.visit(footprint, &bursts, walk.context);
        }
    }
}

void footprint_walk_bursts(const struct footprint *footprint, burst_visitor *visit, void *context)
{
    struct shape shape; /* its loops are only set as far as they are used */
    shape.run = footprint->run;
    shape.loop_count = 0;
    for (size_t i = 0; i < FOOTPRINT_LOOPS; i++)
        if (footprint->loops[i].count > 1)
            shape.loops[shape.loop_count++] = footprint->loops[i];
    while (merge_loop(footprint, &shape))
        continue;

    struct walk walk = { visit, context };
    if (footprint->mask || footprint->offsets || (footprint->limit && shape.loop_count)) {
        footprint_walk(footprint, visit_span, &walk);
        return;
    }
    const size_t count = footprint->limit ? min_size(shape.run, footprint->limit) : shape.run;
    const struct aicpu_bursts burst =
        burst_of(footprint, (struct span){ footprint->offset * 8, count });
    if (shape.loop_count)
        walk_loops(footprint, &shape, burst, walk);
    else
        visit(footprint, &burst, context);
}
