#include "aicore/undefined/shadow.h"

#include <string.h>

#include "aicore/memory/buffers.h"
#include "aicore/numeric/integer.h"

/* The cause of an unwritten byte in a mixed block. It never leaves this file. */
#define UNWRITTEN AICPU_CAUSE_RESERVED

/* The buffers lie one after another in one range of positions. */
struct undefined_shadow {
    size_t starts[SHADOW_COMPARE_REGISTER + 2];
    uint64_t *is_defined, *is_mixed; /* a bit for each block; the first overrides the second */
    aicpu_cause *causes;             /* for each position */
};

__attribute__((cold)) static struct undefined_shadow *make_shadow(struct aicore *core)
{
    struct undefined_shadow layout = { 0 };
    for (enum aicore_buffer buffer = 0; buffer < BUFFER_KINDS; buffer++)
        layout.starts[buffer + 1] = layout.starts[buffer] + buffer_capacity(core->arch, buffer);
    const size_t last_block = layout.starts[SHADOW_COMPARE_REGISTER] / DATA_BLOCK_BYTES;
    const size_t size = (last_block + 1) * DATA_BLOCK_BYTES;
    layout.starts[SHADOW_COMPARE_REGISTER + 1] = size;
    const size_t words = divide_up(size / DATA_BLOCK_BYTES, 64);
    const size_t bytes = sizeof layout + 2 * words * sizeof(uint64_t) + size * sizeof(aicpu_cause);
    struct undefined_shadow *shadow =
        scratch_array(core, SCRATCH_SHADOW, divide_up(bytes, sizeof(uint32_t)));
    *shadow = layout;
    shadow->is_defined = memset(shadow + 1, 0, 2 * words * sizeof(uint64_t));
    shadow->is_mixed = shadow->is_defined + words;
    shadow->causes = (aicpu_cause *)(shadow->is_mixed + words);
    shadow->is_defined[last_block / 64] = UINT64_C(1) << last_block % 64;
    /* AICPU_FILL=0 is for programs that count on zeros. */
    if (aicore_services->settings->has_fill && !aicore_services->settings->fill)
        memset(shadow->is_defined, 0xFF, words * sizeof(uint64_t));
    return core->undefined = shadow;
}

static struct undefined_shadow *shadow_of(struct aicore *core)
{
    return core->undefined ? core->undefined : make_shadow(core);
}

static bool has_bit(const uint64_t *bits, size_t block)
{
    return bits[block / 64] >> block % 64 & 1;
}

/* The bits of the blocks from `block` up to `end` that lie in the same word as the first. */
static uint64_t bits_from(size_t block, size_t end)
{
    return (end - block < 64 ? (UINT64_C(1) << (end - block)) - 1 : UINT64_MAX) << block % 64;
}

bool local_is_defined(struct aicore *core, struct local_range range)
{
    const struct undefined_shadow *shadow = shadow_of(core);
    const size_t start = shadow->starts[range.buffer] + range.address;
    const size_t end =
        divide_up(min_size(start + range.size, shadow->starts[range.buffer + 1]), DATA_BLOCK_BYTES);
    for (size_t block = start / DATA_BLOCK_BYTES; block < end; block = (block | 63) + 1)
        if (~shadow->is_defined[block / 64] & bits_from(block, end))
            return false;
    return true;
}

/* Makes the block mixed, and returns the causes of its bytes. */
static aicpu_cause *open_block(struct undefined_shadow *shadow, size_t block)
{
    aicpu_cause *causes = shadow->causes + block * DATA_BLOCK_BYTES;
    if (has_bit(shadow->is_defined, block))
        fill_causes(causes, DATA_BLOCK_BYTES, 0);
    else if (!has_bit(shadow->is_mixed, block))
        fill_causes(causes, DATA_BLOCK_BYTES, UNWRITTEN);
    shadow->is_defined[block / 64] &= ~(UINT64_C(1) << block % 64);
    shadow->is_mixed[block / 64] |= UINT64_C(1) << block % 64;
    return causes;
}

static void close_block(struct undefined_shadow *shadow, size_t block)
{
    if (!any_cause(shadow->causes + block * DATA_BLOCK_BYTES, DATA_BLOCK_BYTES))
        shadow->is_defined[block / 64] |= UINT64_C(1) << block % 64;
}

/* The part of the positions from `at` up to `end` that lies in one block. */
static size_t part_in_block(size_t at, size_t end)
{
    return min_size(end - at, DATA_BLOCK_BYTES - at % DATA_BLOCK_BYTES);
}

/* Gives the unwritten bytes among the copied causes of a block their real cause. */
static void resolve_unwritten(struct aicore *core, enum aicore_buffer buffer, size_t address,
                              aicpu_cause causes[DATA_BLOCK_BYTES], aicpu_cause *unwritten)
{
    aicpu_cause has_any = 0;
#pragma omp simd reduction(| : has_any)
    for (size_t i = 0; i < DATA_BLOCK_BYTES; i++)
        has_any |= causes[i] == UNWRITTEN;
    if (!has_any)
        return;
    const uint8_t *values = (const uint8_t *)buffer_reach(core, buffer, address) + address;
    uint8_t fresh;
    fill_as_fresh(&fresh, 1);
    aicpu_cause changes = 0;
#pragma omp simd reduction(| : changes)
    for (size_t i = 0; i < DATA_BLOCK_BYTES; i++)
        changes |= (causes[i] == UNWRITTEN) & (values[i] != fresh);
    if (!changes && !*unwritten)
        *unwritten = undefined_hooks()->cause_of(AICPU_UNWRITTEN_LOCAL, buffer_name(buffer),
                                                 running_call(core));
    const aicpu_cause cause = changes ? 0 : *unwritten;
#pragma omp simd
    for (size_t i = 0; i < DATA_BLOCK_BYTES; i++)
        causes[i] = causes[i] == UNWRITTEN ? cause : causes[i];
}

void local_load_causes(struct aicore *core, struct local_range range, aicpu_cause *causes)
{
    struct undefined_shadow *shadow = shadow_of(core);
    const size_t base = shadow->starts[range.buffer];
    const size_t end = base + range.address + range.size;
    aicpu_cause unwritten = 0;
    memset(causes, 0, range.size * sizeof *causes);
    for (size_t at = base + range.address, size; at < end; at += size, causes += size) {
        const size_t block = at / DATA_BLOCK_BYTES;
        size = part_in_block(at, end);
        if (has_bit(shadow->is_defined, block))
            continue;
        aicpu_cause all[DATA_BLOCK_BYTES];
        memcpy(all, open_block(shadow, block), sizeof all);
        resolve_unwritten(core, range.buffer, block * DATA_BLOCK_BYTES - base, all, &unwritten);
        memcpy(causes, all + at % DATA_BLOCK_BYTES, size * sizeof *causes);
    }
}

void local_store_causes(struct aicore *core, struct local_range range, const aicpu_cause *causes)
{
    struct undefined_shadow *shadow = shadow_of(core);
    const size_t start = shadow->starts[range.buffer] + range.address;
    for (size_t at = start, size; at < start + range.size; at += size, causes += size) {
        const size_t block = at / DATA_BLOCK_BYTES;
        size = part_in_block(at, start + range.size);
        if (has_bit(shadow->is_defined, block) && !any_cause(causes, size))
            continue;
        memcpy(open_block(shadow, block) + at % DATA_BLOCK_BYTES, causes, size * sizeof *causes);
        close_block(shadow, block);
    }
}

void local_fill_causes(struct aicore *core, struct local_range range, aicpu_cause cause)
{
    struct undefined_shadow *shadow = shadow_of(core);
    const size_t start = shadow->starts[range.buffer] + range.address;
    const size_t end = start + range.size;
    for (size_t at = start, size; at < end; at += size) {
        const size_t block = at / DATA_BLOCK_BYTES;
        size = part_in_block(at, end);
        if (!cause && size == DATA_BLOCK_BYTES) {
            const size_t stop = min_size(end / DATA_BLOCK_BYTES, (block | 63) + 1);
            shadow->is_defined[block / 64] |= bits_from(block, stop);
            size *= stop - block;
        } else if (cause || !has_bit(shadow->is_defined, block)) {
            fill_causes(open_block(shadow, block) + at % DATA_BLOCK_BYTES, size, cause);
            close_block(shadow, block);
        }
    }
}
