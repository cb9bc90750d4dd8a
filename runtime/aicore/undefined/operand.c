#include "aicore/undefined/operand.h"

#include <string.h>

#include "aicore/issue/bursts.h"
#include "aicore/memory/buffers.h"
#include "aicore/numeric/integer.h"

/* How many bytes of small elements are handled at a time. */
#define CHUNK_BYTES 64

/* The state of a walk. Each visitor uses some of the fields, and moves those pointers on. */
struct cursor {
    struct aicore *core;
    aicpu_cause *loaded;
    const aicpu_cause *stored;
    uint8_t *copied;
    const uint8_t *values;
    aicpu_cause cause;
    bool may_be_undefined;
};

/* Walks the operand, after joining the loops that only continue its run. */
static void walk(const struct footprint *operand, span_visitor *visit, void *context)
{
    struct footprint joined = *operand;
    for (size_t i = 0; i < FOOTPRINT_LOOPS && !joined.mask && !joined.offsets; i++) {
        struct footprint_loop *loop = &joined.loops[i];
        if (loop->count > 1 && loop->stride * 8 != (int64_t)(joined.run * footprint_bits(operand)))
            break;
        joined.run *= loop->count ? loop->count : 1;
        loop->count = 1;
    }
    footprint_walk(&joined, visit, context);
}

static struct local_range range_of(const struct footprint *operand, struct extent extent)
{
    const int64_t start = (int64_t)operand->view->address + extent.start;
    const int64_t end = (int64_t)operand->view->address + extent.end;
    const size_t address = start < 0 ? 0 : (size_t)start;
    return (struct local_range){ operand->buffer, address, (size_t)end - address };
}

static void test_bursts(const struct footprint *operand, const struct aicpu_bursts *bursts,
                        void *context)
{
    struct cursor *cursor = context;
    for (size_t i = 0; i < bursts->count && !cursor->may_be_undefined; i++) {
        const struct local_range range = { operand->buffer, aicpu_burst_address(bursts, i),
                                           bursts->size };
        cursor->may_be_undefined =
            operand->buffer == BUFFER_GM
                ? undefined_hooks()->may_hold((const void *)range.address, range.size)
                : !local_is_defined(cursor->core, range);
    }
}

static bool has_defined_outline(struct aicore *core, const struct footprint *operand)
{
    return operand->buffer != BUFFER_GM &&
           local_is_defined(core, range_of(operand, footprint_outline(operand)));
}

bool operand_is_defined(struct aicore *core, const struct footprint *operand)
{
    if (!operand->run || has_defined_outline(core, operand))
        return true;
    struct cursor cursor = { .core = core };
    footprint_walk_bursts(operand, test_bursts, &cursor);
    return !cursor.may_be_undefined;
}

static void count_span(const struct footprint *operand, struct span span, void *context)
{
    *(size_t *)context += span.count * entries_per_element(operand);
}

size_t operand_entry_count(const struct footprint *operand)
{
    size_t count = 0;
    walk(operand, count_span, &count);
    return count;
}

static struct causes reserve(struct aicore *core, const struct footprint *operand, unsigned slot)
{
    const size_t count = operand_entry_count(operand);
    return (struct causes){ scratch_array(core, slot, count / 2 + 1), count };
}

struct causes operand_blank(struct aicore *core, const struct footprint *operand, unsigned slot)
{
    const struct causes causes = reserve(core, operand, slot);
    memset(causes.entries, 0, causes.count * sizeof *causes.entries);
    return causes;
}

static void load_bytes(struct aicore *core, const struct footprint *operand, struct extent extent,
                       aicpu_cause *causes)
{
    if (operand->buffer == BUFFER_GM)
        undefined_hooks()->loads(causes, operand->data + extent.start,
                                 (size_t)(extent.end - extent.start), running_call(core));
    else
        local_load_causes(core, range_of(operand, extent), causes);
}

static void load_span(const struct footprint *operand, struct span span, void *context)
{
    struct cursor *cursor = context;
    const size_t bits = footprint_bits(operand);
    if (bits >= 8) {
        load_bytes(cursor->core, operand, span_extent(operand, span), cursor->loaded);
        cursor->loaded += span.count * bits / 8;
        return;
    }
    for (size_t left = span.count; left; left -= span.count) {
        aicpu_cause bytes[CHUNK_BYTES + 1];
        span.count = min_size(left, (size_t)8 * CHUNK_BYTES / bits);
        load_bytes(cursor->core, operand, span_extent(operand, span), bytes);
        for (size_t i = 0; i < span.count; i++)
            *cursor->loaded++ = bytes[((size_t)(span.first_bit & 7) + i * bits) / 8];
        span.first_bit += (int64_t)(span.count * bits);
    }
}

struct causes operand_load(struct aicore *core, const struct footprint *operand, unsigned slot)
{
    const struct causes causes = reserve(core, operand, slot);
    walk(operand, load_span, &(struct cursor){ core, .loaded = causes.entries });
    return causes;
}

static void copy_span(const struct footprint *operand, struct span span, void *context)
{
    struct cursor *cursor = context;
    const size_t bits = footprint_bits(operand);
    if (bits >= 8) {
        memcpy(cursor->copied, operand->data + span.first_bit / 8, span.count * bits / 8);
        cursor->copied += span.count * bits / 8;
        return;
    }
    for (int64_t bit = span.first_bit; span.count--; bit += (int64_t)bits)
        *cursor->copied++ =
            (uint8_t)((uint8_t)operand->data[bit >> 3] >> (bit & 7) & ((1U << bits) - 1));
}

const uint8_t *operand_values(struct aicore *core, const struct footprint *operand, unsigned slot)
{
    uint8_t *values = (uint8_t *)reserve(core, operand, slot).entries;
    walk(operand, copy_span, &(struct cursor){ core, .copied = values });
    return values;
}

static void store_bytes(const struct cursor *cursor, const struct footprint *operand,
                        struct extent extent, const aicpu_cause *causes)
{
    const size_t size = (size_t)(extent.end - extent.start);
    if (operand->buffer != BUFFER_GM)
        local_store_causes(cursor->core, range_of(operand, extent), causes);
    else if (any_cause(causes, size))
        undefined_hooks()->stores(operand->data + extent.start, causes, cursor->values, size,
                                  operand->access == ACCESS_UPDATE, running_call(cursor->core));
}

static void store_span(const struct footprint *operand, struct span span, void *context)
{
    struct cursor *cursor = context;
    const size_t bits = footprint_bits(operand);
    if (bits >= 8) {
        const size_t size = span.count * bits / 8;
        store_bytes(cursor, operand, span_extent(operand, span), cursor->stored);
        cursor->stored += size;
        cursor->values = cursor->values ? cursor->values + size : NULL;
        return;
    }
    for (size_t left = span.count; left; left -= span.count, cursor->stored += span.count) {
        span.count = min_size(left, (size_t)(8 - (span.first_bit & 7)) / bits);
        const aicpu_cause cause = common_cause(cursor->stored, span.count);
        /* The other elements of a byte that is only partly written may be defined. */
        if (!cause || span.count * bits == 8)
            store_bytes(cursor, operand, span_extent(operand, span), &cause);
        span.first_bit += (int64_t)(span.count * bits);
    }
}

void operand_store(struct aicore *core, const struct footprint *operand, const aicpu_cause *entries,
                   const uint8_t *values)
{
    walk(operand, store_span,
         &(struct cursor){ core, .stored = entries,
                           .values = footprint_bits(operand) >= 8 ? values : NULL });
}

static void fill_span(const struct footprint *operand, struct span span, void *context)
{
    const struct cursor *cursor = context;
    local_fill_causes(cursor->core, range_of(operand, span_extent(operand, span)), cursor->cause);
}

void operand_fill(struct aicore *core, const struct footprint *operand, aicpu_cause cause)
{
    if (operand->buffer != BUFFER_GM && (cause || !has_defined_outline(core, operand)))
        walk(operand, fill_span, &(struct cursor){ core, .cause = cause });
}

struct search {
    int64_t entries_left, first_bit;
};

static void search_span(const struct footprint *operand, struct span span, void *context)
{
    struct search *search = context;
    if (search->entries_left >= 0)
        search->first_bit =
            span.first_bit + search->entries_left * (int64_t)min_size(footprint_bits(operand), 8);
    search->entries_left -= (int64_t)(span.count * entries_per_element(operand));
}

uint32_t operand_address_of(const struct footprint *operand, size_t entry)
{
    struct search search = { (int64_t)entry, 0 };
    walk(operand, search_span, &search);
    return (uint32_t)((int64_t)operand->view->address + (search.first_bit >> 3));
}
