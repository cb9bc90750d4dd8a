/* gather_mask.c: GatherMask, which packs the elements whose bit in a pattern is 1.
 *
 * In counter mode a repeat of this call has as many lanes as the count says, even more than 256
 * bytes. Only dav-2002 spreads the count over repeats, as other calls do.
 */
#include <aicpu/aicore/select_abi.h>
#include <string.h>

#include "aicore/issue/bounds.h"
#include "aicore/issue/instruction.h"
#include "aicore/memory/buffers.h"
#include "aicore/numeric/dtype.h"
#include "aicore/numeric/integer.h"
#include "aicore/state/warning.h"
#include "aicore/vector/mask.h"

#define ALL_LANES 7 /* the last built-in pattern */

struct gather {
    const struct aicore_gather_mask_call *call;
    size_t size; /* of an element */
    size_t repeats;
    size_t lanes, last_lanes; /* of each repeat, and of the last one */
    const char *pattern;      /* NULL for a built-in one */
};

static void choose_lanes(struct gather *gather, const struct aicore *core)
{
    const struct aicore_gather_mask_call *call = gather->call;
    const size_t per_repeat = REPEAT_BYTES / gather->size;
    gather->repeats = call->repeats;
    gather->lanes = gather->last_lanes = call->is_counter ? call->count : per_repeat;
    AICORE_REQUIRE(gather->lanes <= 8 * MAX_UB_BYTES, "the mask is %zu, which is out of range",
                   gather->lanes);
    if (call->is_counter && call->count && core->arch == 2002) {
        gather->repeats = divide_up(call->count, per_repeat);
        gather->lanes = min_size(call->count, per_repeat);
        gather->last_lanes = call->count - (gather->repeats - 1) * per_repeat;
    }
}

static size_t lanes_in(const struct gather *gather, size_t repeat)
{
    return repeat + 1 == gather->repeats ? gather->last_lanes : gather->lanes;
}

/* The bits of the word that starts at lane `first`, which are for lanes before `end`. */
static uint64_t lanes_before(size_t end, size_t first)
{
    return end - first < 64 ? (UINT64_C(1) << (end - first)) - 1 : UINT64_MAX;
}

/* The pattern's bits for 64 lanes of a repeat. */
static uint64_t pattern_word(const struct gather *gather, size_t repeat, size_t first)
{
    static const uint8_t nibbles[ALL_LANES + 1] = { 0, 0x5, 0xA, 0x1, 0x2, 0x4, 0x8, 0xF };
    const size_t pitch = (size_t)gather->call->pattern.repeat_stride * DATA_BLOCK_BYTES;
    uint64_t word;
    if (gather->pattern)
        memcpy(&word, gather->pattern + repeat * pitch + first / 8, sizeof word);
    else
        word = nibbles[gather->call->built_in] * (UINT64_MAX / 0xF);
    return word & lanes_before(lanes_in(gather, repeat), first);
}

static size_t count_chosen(const struct gather *gather)
{
    size_t count = 0;
    for (size_t repeat = 0; repeat < gather->repeats; repeat++)
        for (size_t first = 0; first < lanes_in(gather, repeat); first += 64)
            count += (size_t)__builtin_popcountll(pattern_word(gather, repeat, first));
    return count;
}

/* The pattern chooses addresses, so it must be defined. But where a repeat ends inside a byte, the
 * other bits of that byte may have come from padding. So that byte is a footprint of its own. */
static void describe_pattern(const struct gather *gather, struct footprint parts[2])
{
    const struct aicore_vector_operand *pattern = &gather->call->pattern;
    const size_t bytes = gather->lanes / 8;
    const int64_t pitch = (int64_t)pattern->repeat_stride * DATA_BLOCK_BYTES;
    parts[0] =
        (struct footprint){ "src1Pattern", pattern->view, ACCESS_READ_INDEX,
                            IN(UB),        .run = bytes,  .loops[1] = { gather->repeats, pitch } };
    parts[0].is_pattern = true;
    parts[1] = parts[0];
    parts[1].access = ACCESS_READ;
    parts[1].offset = (int64_t)bytes;
    parts[1].run = gather->last_lanes % 8 != 0;
    if (gather->last_lanes != gather->lanes) {
        parts[0].limit = (gather->repeats - 1) * bytes + gather->last_lanes / 8;
        parts[1].offset = (int64_t)(gather->repeats - 1) * pitch + (int64_t)gather->last_lanes / 8;
        parts[1].loops[1].count = 1;
    }
}

/* If all repeats have the same pattern, the footprint has just the `chosen` elements, in the order
 * of the results. Otherwise it has every lane. */
static enum flow describe_source(struct aicore *core, const struct gather *gather, size_t chosen,
                                 struct footprint *from)
{
    const struct aicore_gather_mask_call *call = gather->call;
    const bool is_same = !gather->pattern || !call->pattern.repeat_stride || gather->repeats == 1;
    const size_t per_block = DATA_BLOCK_BYTES / gather->size;
    uint64_t *mask = scratch_array(core, SCRATCH_VECTOR, 2 * divide_up(gather->lanes, 64));
    for (size_t first = 0; first < gather->lanes; first += 64)
        mask[first / 64] =
            is_same ? pattern_word(gather, 0, first) : lanes_before(gather->lanes, first);
    *from = (struct footprint){
        "the source",
        call->from.view,
        ACCESS_READ,
        IN(UB),
        .bits = (uint16_t)(8 * gather->size),
        .run = chosen ? per_block : 0,
        .loops = { { divide_up(gather->lanes, per_block),
                     (int64_t)call->from.block_stride * DATA_BLOCK_BYTES },
                   { gather->repeats, (int64_t)call->from.repeat_stride * DATA_BLOCK_BYTES } },
        .mask = mask,
        .limit = is_same ? chosen : (gather->repeats - 1) * gather->lanes + gather->last_lanes,
    };
    return is_same ? FLOW_BY_GROUP : FLOW_UNKNOWN;
}

/* A result that overwrites the pattern changes it under this loop, so `end` bounds the stores. */
static inline void pack(const struct gather *gather, size_t size, char *to, const char *end,
                        const struct footprint *from)
{
    for (size_t repeat = 0; repeat < gather->repeats; repeat++) {
        const char *start = from->data + (int64_t)repeat * from->loops[1].stride;
        for (size_t first = 0; first < lanes_in(gather, repeat); first += 64)
            for (uint64_t word = pattern_word(gather, repeat, first) & from->mask[first / 64];
                 word && to < end; word &= word - 1, to += size) {
                const size_t byte = (first + (size_t)__builtin_ctzll(word)) * size;
                memmove(to,
                        start + (int64_t)(byte / DATA_BLOCK_BYTES) * from->loops[0].stride +
                            byte % DATA_BLOCK_BYTES,
                        size);
            }
    }
}

static void check_built_in(const struct aicore *core, uint8_t pattern)
{
    AICORE_REQUIRE(pattern >= 1 && pattern <= ALL_LANES,
                   "src1Pattern is %d, and the built-in patterns are 1 to %d", pattern, ALL_LANES);
    if (pattern == ALL_LANES && core->arch == 2002)
        aicore_warn(RISK_WRONG_RESULT, "dav-2002 lacks pattern %d; use DataCopy", ALL_LANES);
}

uint64_t aicpu_abi_core_gather_mask(const struct aicore_gather_mask_call *call)
{
    struct aicore *core = AICORE_ENTER("GatherMask");
    if (!aicore_has_unit(core, UNIT_VECTOR))
        return 0;
    core->mask = DEFAULT_MASK;
    struct gather gather = { call, .size = dtype_bytes(call->from.dtype, 1) };
    choose_lanes(&gather, core);
    if (!gather.repeats || !gather.lanes)
        return 0;

    /* The other footprints depend on the pattern, so it is located before the call is issued. */
    struct footprint operands[4];
    if (call->pattern.view)
        describe_pattern(&gather, &operands[2]);
    else
        check_built_in(core, call->built_in);
    for (size_t i = 2; call->pattern.view && i < 4; i++)
        if (operands[i].run) {
            bounds_check(core, &operands[i]);
            gather.pattern = operands[i].data;
        }
    const size_t chosen = count_chosen(&gather);
    operands[0] = (struct footprint){
        "the destination", call->to.view, ACCESS_WRITE, IN(UB), .bits = (uint16_t)(8 * gather.size),
        .run = chosen
    };
    const enum flow flow = describe_source(core, &gather, chosen, &operands[1]);
    /* The last byte of the pattern is no source of values, so it has an instruction of its own. */
    if (gather.pattern && operands[3].run)
        aicore_issue(core, &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_UNKNOWN, &operands[3],
                                                  .operand_count = 1 });
    aicore_issue(core, &(struct instruction){ PIPE_V, UNIT_VECTOR, flow, operands,
                                              .operand_count = gather.pattern ? 3 : 2 });

    char *to = operands[0].data;
    if (chosen && gather.size == 4)
        pack(&gather, 4, to, to + 4 * chosen, &operands[1]);
    else if (chosen && gather.size == 2)
        pack(&gather, 2, to, to + 2 * chosen, &operands[1]);
    else if (chosen)
        pack(&gather, 1, to, to + chosen, &operands[1]);
    return chosen;
}
