#include "aicore/issue/footprint.h"

#include "aicore/numeric/integer.h"
#include "aicore/simd/order_loops.h"

const struct footprint empty_footprint = { 0 };

struct walk {
    const struct footprint *footprint;
    span_visitor *visit;
    void *context;
    size_t elements_left;
    struct span pending; /* not visited yet, because the next elements may extend it */
};

static void add_elements(struct walk *walk, int64_t first_bit, size_t count)
{
    struct span *pending = &walk->pending;
    count = min_size(count, walk->elements_left);
    walk->elements_left -= count;
    if (first_bit ==
        pending->first_bit + (int64_t)(pending->count * footprint_bits(walk->footprint))) {
        pending->count += count;
        return;
    }
    if (pending->count)
        walk->visit(walk->footprint, *pending, walk->context);
    *pending = (struct span){ first_bit, count };
}

/* How many bits of the mask, from `first` up to `end`, are equal to the first of them. */
static size_t equal_bits(const uint64_t *mask, size_t first, size_t end)
{
    const uint64_t word = mask[first / 64] >> first % 64;
    const uint64_t differing = word & 1 ? ~word : word;
    const size_t count = differing ? (size_t)__builtin_ctzll(differing) : 64;
    return min_size(min_size(count, 64 - first % 64), end - first);
}

/* One round of the first loop, whose run starts at this byte. */
static void add_run(struct walk *walk, int64_t start, size_t round)
{
    const struct footprint *footprint = walk->footprint;
    if (!footprint->mask) {
        add_elements(walk, start * 8, footprint->run);
        return;
    }
    const size_t first = round * footprint->run;
    for (size_t lane = first, count; lane < first + footprint->run; lane += count) {
        count = equal_bits(footprint->mask, lane, first + footprint->run);
        if (footprint->mask[lane / 64] >> lane % 64 & 1)
            add_elements(walk, start * 8 + (int64_t)((lane - first) * footprint_bits(footprint)),
                         count);
    }
}

static int64_t rounds_of(struct footprint_loop loop)
{
    return loop.count ? (int64_t)loop.count : 1;
}

static void add_pass(struct walk *walk, int64_t start)
{
    const struct footprint *footprint = walk->footprint;
    const struct footprint_loop loop = footprint->loops[0];
    if (!footprint->mask && !footprint->offsets &&
        loop.stride * 8 == (int64_t)(footprint->run * footprint_bits(footprint))) {
        add_elements(walk, start * 8, footprint->run * (size_t)rounds_of(loop));
        return;
    }
    for (int64_t i = 0; i < rounds_of(loop); i++)
        add_run(walk, start + (footprint->offsets ? footprint->offsets[i] : i * loop.stride),
                (size_t)i);
}

void footprint_walk(const struct footprint *footprint, span_visitor *visit, void *context)
{
    struct walk walk = {
        footprint, visit, context, footprint->limit ? footprint->limit : SIZE_MAX, { 0, 0 }
    };
    const struct footprint_loop *loops = footprint->loops;
    for (int64_t k = 0; k < rounds_of(loops[2]); k++)
        for (int64_t j = 0; j < rounds_of(loops[1]) && walk.elements_left; j++)
            add_pass(&walk, footprint->offset + j * loops[1].stride + k * loops[2].stride);
    if (walk.pending.count)
        visit(footprint, walk.pending, context);
}

static void widen_extent(const struct footprint *footprint, struct span span, void *context)
{
    struct extent *whole = context;
    const struct extent part = span_extent(footprint, span);
    whole->start = part.start < whole->start ? part.start : whole->start;
    whole->end = part.end > whole->end ? part.end : whole->end;
}

struct extent footprint_extent(const struct footprint *footprint)
{
    struct extent extent = { INT64_MAX, INT64_MIN };
    footprint_walk(footprint, widen_extent, &extent);
    return extent.start < extent.end ? extent : (struct extent){ 0, 0 };
}

struct extent footprint_add_offsets(const struct footprint *footprint, struct extent run)
{
    const size_t count = (size_t)rounds_of(footprint->loops[0]);
    const struct value_range range =
        CHOSEN_VARIANT(order_loops)->find_range(footprint->offsets, count);
    return (struct extent){ run.start + range.least, run.end + range.most };
}
