/* whole.c: ReduceSum, ReduceMax and ReduceMin, which give one result for all their repeats.
 *
 * The device reduces each repeat into the work tensor, and then reduces those results in further
 * rounds. Here they are kept aside, and that part of the work tensor is only spoilt.
 */
#include <string.h>

#include "aicore/memory/buffers.h"
#include "aicore/numeric/integer.h"
#include "aicore/reduce/source.h"
#include "aicore/state/warning.h"
#include "aicore/undefined/flow.h"

/* Bytes of this value are a NaN in both floating types. */
#define SPOILT 0xFF

/* dav-3510 adds up to this many repeats lane by lane. */
#define FEW_REPEATS 4

/* How the repeats of a sum are combined. */
enum sum_order {
    FIRST_TO_LAST,
    AS_A_TREE,
    LANE_BY_LANE
};

static enum sum_order choose_sum_order(const struct aicore *core, const struct lanes *lanes,
                                       bool has_count)
{
    if (has_count && core->arch == 2201)
        return FIRST_TO_LAST;
    const bool is_counted = has_count || core->mask.is_counter;
    return core->arch == 3510 && is_counted && lanes->repeats > 1 && lanes->repeats <= FEW_REPEATS
               ? LANE_BY_LANE
               : AS_A_TREE;
}

/* The elements of the work tensor that the device writes. The vendor's formula for its size counts
 * whole repeats only, and pads each round to a block. The padding at the end is left alone, since
 * kernels that pass the destination may keep other results there. */
static size_t work_elements(const struct source *source, bool stores_index)
{
    const struct lanes *lanes = source->lanes;
    const size_t repeats = lanes->repeats - (lanes->last_used != lanes->used);
    if (source->how.kind == AICORE_REDUCE_SUM)
        return repeats;
    size_t start = 0;
    size_t count = 2 * repeats;
    for (int round = 1; stores_index && round < 3 && count > 2; round++) {
        start += round_up(count, lanes->per_repeat / (REPEAT_BYTES / DATA_BLOCK_BYTES));
        count = 2 * divide_up(count, lanes->per_repeat);
    }
    return start + count;
}

static uint64_t sum_lane_by_lane(const struct source *source)
{
    const struct lanes *lanes = source->lanes;
    const size_t size = dtype_bytes(source->how.dtype, 1);
    const uint64_t identity = reduce_identity(&source->how);
    struct repeat repeats[FEW_REPEATS];
    _Alignas(64) char by_lane[FEW_REPEATS * REPEAT_BYTES];
    source_load(source, 0, lanes->repeats, repeats);
    /* With the values of each lane side by side, a tree adds those first. */
    for (size_t i = 0; i < FEW_REPEATS * lanes->per_repeat; i++)
        memcpy(by_lane + i * size,
               i % FEW_REPEATS < lanes->repeats
                   ? (const void *)(repeats[i % FEW_REPEATS].bytes + i / FEW_REPEATS * size)
                   : &identity,
               size);
    uint64_t sum = 0;
    const size_t count = FEW_REPEATS * lanes->per_repeat;
    reduce_groups(&source->how, &sum, NULL, by_lane, count, count);
    return sum;
}

/* Returns the result of each repeat. There is room for a further repeat after them. */
static char *reduce_each_repeat(struct aicore *core, const struct source *source)
{
    const size_t bytes = dtype_bytes(source->how.dtype, source->lanes->repeats) + REPEAT_BYTES;
    char *results = scratch_array(core, SCRATCH_VECTOR, divide_up(bytes, sizeof(uint32_t)));
    source_reduce(source, source->lanes->per_repeat, results, NULL);
    return results;
}

static uint64_t sum(struct aicore *core, const struct source *source, enum sum_order order)
{
    if (order == LANE_BY_LANE)
        return sum_lane_by_lane(source);
    const size_t size = dtype_bytes(source->how.dtype, 1);
    const size_t per_repeat = source->lanes->per_repeat;
    const uint64_t identity = reduce_identity(&source->how);
    char *sums = reduce_each_repeat(core, source);
    size_t count = source->lanes->repeats;
    for (; order == AS_A_TREE && count > 1; count = divide_up(count, per_repeat)) {
        for (size_t i = 0; i < REPEAT_BYTES; i += sizeof identity)
            memcpy(sums + count * size + i, &identity, sizeof identity);
        reduce_groups(&source->how, sums, NULL, sums, round_up(count, per_repeat), per_repeat);
    }
    uint64_t total = 0;
    reduce_in_order(&source->how, &total, sums, count);
    return total;
}

static struct reduction_register compute(struct aicore *core, const struct source *source,
                                         const struct footprint *from, enum sum_order order,
                                         bool stores_index)
{
    const struct reduction *how = &source->how;
    const bool is_sum = how->kind == AICORE_REDUCE_SUM;
    struct reduction_register result = { .dtype = how->dtype };
    if (how->dtype == AICORE_DTYPE_FLOAT && !from->loops[1].count && !stores_index &&
        (!is_sum || order == FIRST_TO_LAST)) {
        const float value = reduce_floats(how->kind, (const void *)source->data, from->run);
        uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        result.value = bits;
    } else if (is_sum) {
        result.value = sum(core, source, order);
    } else {
        result = source_find_extreme(source, reduce_each_repeat(core, source));
    }
    return result;
}

static void store(char *to, struct reduction_register result, bool stores_index)
{
    const size_t size = dtype_bytes(result.dtype, 1);
    const uint64_t index = result.index;
    element_copy(to, 0, &result.value, 0, result.dtype);
    if (stores_index)
        memcpy(to + size, &index, size);
    if (stores_index && size == 2 && index > UINT16_MAX)
        aicore_warn(RISK_WRONG_RESULT,
                    "the index %" PRIu64 " does not fit in 16 bits; reduce fewer elements at once",
                    index);
}

void aicpu_abi_core_reduce_all(const struct aicore_vector_call *call, enum aicore_reduction kind,
                               bool stores_index)
{
    struct aicore *core = AICORE_ENTER(call->name);
    const struct lanes lanes = mask_choose_lanes(core, &call->lanes, dtype_bits(call->a.dtype));
    if (!lanes.repeats)
        return;
    struct source source;
    source_open(&source, core, call, &lanes, kind);
    const bool is_sum = kind == AICORE_REDUCE_SUM;
    const bool has_count = call->lanes.form == AICORE_FORM_COUNT;
    const enum sum_order order = choose_sum_order(core, &lanes, has_count);
    const bool uses_work = is_sum ? order == AS_A_TREE : core->arch != 3510;
    const uint16_t bits = (uint16_t)dtype_bits(call->a.dtype);
    const size_t results = stores_index ? 2 : 1;
    /* The destination may be in the work tensor, so it comes after that. */
    struct footprint operands[3];
    vector_describe(&operands[0], &lanes, &call->a, ACCESS_READ, "the source");
    footprint_in_ub(&operands[1], "the work tensor", call->b.view, ACCESS_WRITE_UNDEFINED, bits,
                    uses_work ? work_elements(&source, stores_index) : 0);
    footprint_in_ub(&operands[2], "the destination", call->to.view, ACCESS_WRITE, bits, results);
    operands[2].alignment = (uint16_t)(results * bits / 8);
    operands[2].group = results;
    operands[0].group = lanes.repeats * source_enabled_lanes(&source);
    aicore_issue(core,
                 &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP, OPERANDS(operands) });
    source.data = operands[0].data;

    struct reduction_register result = compute(core, &source, &operands[0], order, stores_index);
    if (uses_work)
        memset(operands[1].data, SPOILT, operands[1].run * bits / 8);
    store(operands[2].data, result, stores_index);
    /* The device's register has an index from the last round, which is of no use to a kernel. */
    result.index = UINT32_MAX;
    result.cause = aicore_check_hooks() ? undefined_find(core, &operands[2]) : 0;
    result.is_unreliable = is_sum ? !has_count : !source_is_contiguous(&source);
    *(is_sum ? &core->results.sum : &core->results.extreme) = result;
}
