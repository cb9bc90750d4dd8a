/* groups.c: ReducePairElem, ReduceDataBlock and ReduceRepeat, which give a result for each group of
 * adjacent lanes. */
#include <string.h>

#include "aicore/issue/bounds.h"
#include "aicore/memory/buffers.h"
#include "aicore/numeric/integer.h"
#include "aicore/reduce/source.h"
#include "aicore/state/warning.h"
#include "aicore/undefined/flow.h"

/* How the results of one repeat lie in the destination. */
struct layout {
    size_t width;  /* the lanes of a group */
    size_t groups; /* in a repeat; at most 64 */
    size_t size;   /* of a group's result in bytes, with any index */
    size_t pitch;  /* in bytes, from one repeat's results to the next */
    enum aicore_reduce_order order;

    /* A bit for each group that has an enabled lane. */
    uint64_t live, last_live;
    size_t enabled;  /* the lanes of the first live group */
    bool is_even;    /* the live groups have equally many lanes, but for the call's last one */
    bool stores_all; /* the product gives a default result to each group that is not live */
};

static uint64_t low_bits(size_t count)
{
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

static size_t count_bits(uint64_t word)
{
    return word & (word + 1) ? (size_t)__builtin_popcountll(word)
           : word            ? 64 - (size_t)__builtin_clzll(word)
                             : 0;
}

static void find_live_groups(struct layout *layout, const struct source *source)
{
    const struct lanes *lanes = source->lanes;
    const size_t width = layout->width;
    const int shift = __builtin_ctzll(width);
    layout->live = low_bits((lanes->used + width - 1) >> shift);
    layout->last_live = low_bits((lanes->last_used + width - 1) >> shift);
    layout->is_even = lanes->used <= width || !(lanes->used & (width - 1)) || lanes->repeats == 1;
    layout->enabled = min_size(source_enabled_lanes(source), width);
    if (!lanes->has_gaps || layout->groups == 1)
        return;
    layout->enabled = 0;
    layout->live = 0;
    layout->is_even = true;
    for (size_t group = 0; group < layout->groups; group++) {
        const size_t first = group * width;
        const size_t count = count_bits(lanes->mask[first / 64] >> first % 64 & low_bits(width));
        layout->enabled = layout->enabled ? layout->enabled : count;
        layout->live |= (uint64_t)(count != 0) << group;
        layout->is_even &= !count || count == layout->enabled;
    }
    layout->last_live = layout->live;
}

static size_t width_of(enum aicore_reduce_group group, size_t per_repeat)
{
    return group == AICORE_GROUP_PAIR    ? 2
           : group == AICORE_GROUP_BLOCK ? per_repeat / (REPEAT_BYTES / DATA_BLOCK_BYTES)
                                         : per_repeat;
}

static void plan(struct layout *layout, const struct aicore *core, const struct source *source,
                 enum aicore_reduce_group group, int32_t stride)
{
    const size_t per_repeat = source->lanes->per_repeat;
    const size_t size = dtype_bytes(source->how.result, 1);
    layout->width = width_of(group, per_repeat);
    layout->groups = per_repeat >> __builtin_ctzll(layout->width);
    layout->size = layout->order == AICORE_ORDER_ONLY_VALUE   ? size
                   : layout->order == AICORE_ORDER_ONLY_INDEX ? sizeof(uint32_t)
                                                              : 2 * size;
    layout->pitch = (uint16_t)stride * layout->groups * layout->size;
    layout->stores_all = core->arch == 3510 || core->arch == 3002;
    find_live_groups(layout, source);
}

static void check_order(const struct aicore *core, enum aicore_reduce_order order)
{
    static const char *const names[] = { "VALUE_INDEX", "INDEX_VALUE", "ONLY_VALUE", "ONLY_INDEX" };
    const bool is_supported = order == AICORE_ORDER_VALUE_INDEX || core->arch == 2201 ||
                              core->arch == 3510 ||
                              (core->arch == 3002 && order == AICORE_ORDER_ONLY_VALUE) ||
                              (core->arch == 2002 && order == AICORE_ORDER_INDEX_VALUE);
    if (!is_supported)
        aicore_warn(RISK_WRONG_RESULT, "dav-%u does not support ORDER_%s; use ORDER_VALUE_INDEX",
                    core->arch, names[order]);
}

/* One element of this footprint is a group's result, with any index. */
static void describe_results(struct footprint *to, const struct layout *layout,
                             const struct lanes *lanes)
{
    to->alignment = (uint16_t)min_size(layout->groups * layout->size, DATA_BLOCK_BYTES);
    to->loops[1] = (struct footprint_loop){ lanes->repeats, (int64_t)layout->pitch };
    if (layout->stores_all)
        return;
    if (layout->live & (layout->live + 1))
        to->mask = &layout->live;
    else
        to->run = count_bits(layout->live);
    if (layout->last_live != layout->live)
        to->limit = (lanes->repeats - 1) * to->run + count_bits(layout->last_live);
}

/* Whether any of the first `repeats` results lies in these bytes, counted from the destination. */
static bool hits_results(const struct footprint *to, int64_t repeats, int64_t start, int64_t end)
{
    const int64_t size = (int64_t)to->run * to->bits / 8;
    const int64_t pitch = to->loops[1].stride;
    const int64_t repeat = start < size ? 0 : pitch ? (start - size) / pitch + 1 : repeats;
    return repeat < repeats && repeat * pitch < end;
}

/* The rule is that of vector/overlap.h. */
static void check_overlap(const struct source *source, const struct footprint *to)
{
    const struct lanes *lanes = source->lanes;
    const int64_t distance = source->data - to->data;
    const int64_t pitch = (int64_t)source->operand->repeat_stride * DATA_BLOCK_BYTES;
    const int64_t block_pitch = (int64_t)source->operand->block_stride * DATA_BLOCK_BYTES;
    const int64_t size = (int64_t)to->run * to->bits / 8;
    const bool stays_behind = distance + pitch >= size && pitch >= to->loops[1].stride;
    const bool starts_after =
        distance + (int64_t)(lanes->repeats - 1) * pitch + 7 * block_pitch <= -DATA_BLOCK_BYTES;
    if (stays_behind || starts_after || lanes->has_gaps)
        return;
    for (size_t repeat = 1; repeat < lanes->repeats; repeat++) {
        int64_t start = distance + (int64_t)repeat * pitch;
        for (int64_t left = (int64_t)dtype_bytes(source->how.dtype, lanes_used_in(lanes, repeat));
             left > 0; left -= DATA_BLOCK_BYTES, start += block_pitch) {
            const int64_t end = start + (left < DATA_BLOCK_BYTES ? left : DATA_BLOCK_BYTES);
            if (!hits_results(to, (int64_t)repeat, start, end))
                continue;
            aicore_warn(RISK_WRONG_RESULT,
                        "a repeat reads the source where an earlier repeat has written its result, "
                        "so the device may get either value; start the destination no later than "
                        "the source, or keep the two apart");
            return;
        }
    }
}

/* What a product that stores all groups gives to one that is not live. */
static uint64_t default_result(const struct aicore *core, const struct reduction *how)
{
    if (how->kind == AICORE_REDUCE_SUM)
        return 0;
    /* The largest finite half has the bits before those of infinity. */
    return reduce_identity(how) - (core->arch == 3002 && how->dtype == AICORE_DTYPE_HALF);
}

static void store_values(const struct aicore *core, const struct source *source,
                         const struct layout *layout, char *to, const char *results)
{
    const size_t repeats = source->lanes->repeats;
    const size_t size = layout->size;
    const size_t bytes = layout->groups * size;
    const uint64_t all = low_bits(layout->groups);
    if (layout->last_live == all && layout->pitch == bytes) {
        memcpy(to, results, repeats * bytes);
        return;
    }
    const uint64_t fallback = default_result(core, &source->how);
    for (size_t repeat = 0; repeat < repeats; repeat++, to += layout->pitch, results += bytes) {
        const uint64_t live = repeat + 1 == repeats ? layout->last_live : layout->live;
        if (live == all)
            memcpy(to, results, bytes);
        for (size_t group = 0; live != all && group < layout->groups; group++) {
            if (live >> group & 1)
                memcpy(to + group * size, results + group * size, size);
            else if (layout->stores_all)
                memcpy(to + group * size, &fallback, size);
        }
    }
}

static void store_with_indexes(const struct source *source, const struct layout *layout, char *to,
                               const char *results, const uint32_t *indexes)
{
    const size_t size = dtype_bytes(source->how.dtype, 1);
    const size_t value_at = layout->order == AICORE_ORDER_INDEX_VALUE ? size : 0;
    for (size_t repeat = 0; repeat < source->lanes->repeats; repeat++, to += layout->pitch) {
        if (layout->order == AICORE_ORDER_ONLY_INDEX) {
            memcpy(to, &indexes[repeat], sizeof *indexes);
        } else {
            memcpy(to + value_at, results + repeat * size, size);
            memcpy(to + size - value_at, &indexes[repeat], size);
        }
    }
}

/* Returns where the destination is on the host. Sets `cause` if it finds an undefined result. */
static char *issue(struct aicore *core, const struct aicore_vector_call *call,
                   struct source *source, const struct layout *layout, aicpu_cause *cause)
{
    const struct lanes *lanes = source->lanes;
    struct footprint operands[2];
    footprint_in_ub(&operands[0], "the destination", call->to.view, ACCESS_WRITE, 8 * layout->size,
                    layout->groups);
    vector_describe(&operands[1], lanes, &call->a, ACCESS_READ, "the source");
    describe_results(&operands[0], layout, lanes);
    operands[1].group = layout->enabled;
    const bool has_defaults = layout->stores_all && layout->last_live != low_bits(layout->groups);
    const enum flow flow = layout->is_even && !has_defaults ? FLOW_BY_GROUP : FLOW_UNKNOWN;
    aicore_issue(core, &(struct instruction){ PIPE_V, UNIT_VECTOR, flow, OPERANDS(operands) });
    source->data = operands[1].data;
    if (cause && aicore_check_hooks())
        *cause = undefined_find(core, &operands[0]);
    check_overlap(source, &operands[0]);
    return operands[0].data;
}

/* The short way of vector/rows.h, for a call that turns one array into another, apart from it.
 * Returns where the results are, or NULL if the call must go the long way. */
static char *reduce_array(const struct aicore *core, const struct aicore_vector_call *call,
                          struct source *source, enum aicore_reduce_group group)
{
    const struct lanes *lanes = source->lanes;
    const struct aicore_tensor_view *to = call->to.view, *from = call->a.view;
    const size_t width = width_of(group, lanes->per_repeat);
    const size_t pitch = dtype_bytes(call->to.dtype, lanes->per_repeat >> __builtin_ctzll(width));
    const size_t to_size = lanes->repeats * pitch, from_size = lanes->repeats * REPEAT_BYTES;
    if (aicore_is_observed(core) || lanes->has_gaps || lanes->last_used != lanes->per_repeat ||
        call->to.repeat_stride != 1 || !source_is_contiguous(source) ||
        !bounds_are_plain(core, to, min_size(pitch, DATA_BLOCK_BYTES), to_size) ||
        !bounds_are_plain(core, from, DATA_BLOCK_BYTES, from_size) ||
        (to->address < from->address + from_size && from->address < to->address + to_size))
        return NULL;
    source->data = core->ub + from->address;
    reduce_groups(&source->how, core->ub + to->address, NULL, source->data,
                  lanes->repeats * lanes->per_repeat, width);
    return core->ub + to->address;
}

static void keep_extreme(struct aicore *core, const struct source *source, const char *results)
{
    core->results.extreme = source_find_extreme(source, results);
    core->results.extreme.is_unreliable = core->mask.is_counter || !source_is_contiguous(source);
}

void aicpu_abi_core_reduce(const struct aicore_vector_call *call, enum aicore_reduction kind,
                           enum aicore_reduce_group group, enum aicore_reduce_order order)
{
    struct aicore *core = AICORE_ENTER(call->name);
    const struct lanes lanes = mask_choose_lanes(core, &call->lanes, dtype_bits(call->a.dtype));
    if (!lanes.repeats)
        return;
    struct source source;
    source_open(&source, core, call, &lanes, kind);
    const size_t repeats = lanes.repeats;
    AICORE_REQUIRE(repeats <= MAX_REPEATS || core->mask.is_counter, "repeatTime is at most %d",
                   MAX_REPEATS);
    AICORE_REQUIRE(order <= AICORE_ORDER_ONLY_INDEX, "%u is not a ReduceOrder", order);
    const bool has_order = group == AICORE_GROUP_REPEAT && kind != AICORE_REDUCE_SUM;
    struct layout layout;
    layout.order = has_order ? order : AICORE_ORDER_ONLY_VALUE;
    if (has_order)
        check_order(core, order);
    const bool has_indexes = layout.order != AICORE_ORDER_ONLY_VALUE;
    const char *array = has_indexes ? NULL : reduce_array(core, call, &source, group);
    if (array) {
        if (has_order)
            keep_extreme(core, &source, array);
        return;
    }

    plan(&layout, core, &source, group, call->to.repeat_stride);
    if (core->arch == 1001 && !layout.pitch && repeats > 1)
        aicore_warn(RISK_WRONG_RESULT, "dav-1001 does not support a dstRepStride of 0; use 1");
    aicpu_cause cause = 0;
    char *to = issue(core, call, &source, &layout, has_order ? &cause : NULL);

    uint32_t *indexes = scratch_array(core, SCRATCH_VECTOR, repeats * (1 + layout.groups));
    char *results = (char *)(indexes + repeats);
    source_reduce(&source, layout.width, results, has_indexes ? indexes : NULL);
    if (has_order) {
        keep_extreme(core, &source, results);
        core->results.extreme.cause = cause;
    }
    if (has_indexes)
        store_with_indexes(&source, &layout, to, results, indexes);
    else
        store_values(core, &source, &layout, to, results);
}
