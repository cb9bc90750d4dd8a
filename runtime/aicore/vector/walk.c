#include "aicore/vector/walk.h"

#include <string.h>

#include "aicore/numeric/dtype.h"
#include "aicore/numeric/integer.h"
#include "aicore/vector/overlap.h"

static size_t repeat_bytes(const struct lanes *lanes, const struct aicore_vector_operand *operand)
{
    return lanes->per_repeat * dtype_bits(operand->dtype) / 8;
}

static size_t lane_count(const struct lanes *lanes)
{
    return (lanes->repeats - 1) * lanes->per_repeat + lanes->last_used;
}

static int64_t repeat_pitch(const struct lanes *lanes, const struct aicore_vector_operand *operand)
{
    return operand->has_strides ? (int64_t)operand->repeat_stride * DATA_BLOCK_BYTES
                                : (int64_t)repeat_bytes(lanes, operand);
}

static int64_t block_pitch(const struct aicore_vector_operand *operand)
{
    return (int64_t)(operand->has_strides ? operand->block_stride : 1) * DATA_BLOCK_BYTES;
}

/* Whether the used lanes of one repeat are side by side in memory. */
static bool has_plain_repeats(const struct lanes *lanes,
                              const struct aicore_vector_operand *operand)
{
    return block_pitch(operand) == DATA_BLOCK_BYTES ||
           dtype_bytes(operand->dtype, lanes->used) <= DATA_BLOCK_BYTES;
}

/* Whether all its enabled lanes are. */
static bool is_plain(const struct lanes *lanes, const struct aicore_vector_operand *operand)
{
    return !lanes->has_gaps && has_plain_repeats(lanes, operand) &&
           (lanes->repeats == 1 ||
            (lanes->used == lanes->per_repeat &&
             repeat_pitch(lanes, operand) == (int64_t)repeat_bytes(lanes, operand)));
}

static void describe_repeats(struct footprint *footprint, const struct lanes *lanes,
                             const struct aicore_vector_operand *operand)
{
    const size_t per_block = (size_t)8 * DATA_BLOCK_BYTES / footprint->bits;
    footprint->run = lanes->used;
    footprint->loops[1] = (struct footprint_loop){ lanes->repeats, repeat_pitch(lanes, operand) };
    if (!has_plain_repeats(lanes, operand)) {
        footprint->run = per_block;
        footprint->loops[0] =
            (struct footprint_loop){ divide_up(lanes->used, per_block), block_pitch(operand) };
    }
    if (lanes->has_gaps || (lanes->repeats > 1 && lanes->used % footprint->run))
        footprint->mask = lanes->mask;
    else if (lanes->repeats == 1 || lanes->last_used != lanes->used)
        footprint->limit = lane_count(lanes);
}

static inline void describe(struct footprint *footprint, const struct lanes *lanes,
                            const struct aicore_vector_operand *operand, enum access access,
                            const char *role)
{
    *footprint = (struct footprint){ role, operand->view, access, IN(UB),
                                     .bits = (uint16_t)dtype_bits(operand->dtype) };
    if (is_plain(lanes, operand))
        footprint->run = lane_count(lanes);
    else
        describe_repeats(footprint, lanes, operand);
}

struct footprint vector_footprint(const struct lanes *lanes,
                                  const struct aicore_vector_operand *operand, enum access access,
                                  const char *role)
{
    struct footprint footprint;
    describe(&footprint, lanes, operand, access, role);
    return footprint;
}

void vector_load(const struct lanes *lanes, const struct aicore_vector_operand *operand,
                 const char *data, size_t repeat, struct repeat *values)
{
    const size_t size = dtype_bytes(operand->dtype, lanes_used_in(lanes, repeat));
    const char *block = data + (int64_t)repeat * repeat_pitch(lanes, operand);
    /* Local memory consists of whole blocks, so the rest of the last one can be read too. */
    for (size_t done = 0; done < size; done += DATA_BLOCK_BYTES, block += block_pitch(operand))
        memcpy(values->bytes + done, block, DATA_BLOCK_BYTES);
}

void vector_store(const struct lanes *lanes, const struct aicore_vector_operand *operand,
                  char *data, size_t repeat, const struct repeat *values)
{
    const size_t used = lanes_used_in(lanes, repeat);
    const size_t per_block = (size_t)8 * DATA_BLOCK_BYTES / dtype_bits(operand->dtype);
    char *block = data + (int64_t)repeat * repeat_pitch(lanes, operand);
    const char *from = values->bytes;
    for (size_t first = 0; first < used; first += per_block) {
        if (!lanes->has_gaps && first + per_block <= used)
            memcpy(block, from, DATA_BLOCK_BYTES);
        else
            for (size_t lane = first; lane < min_size(first + per_block, used); lane++)
                if (lane_is_enabled(lanes, lane))
                    element_copy(block, lane - first, from, lane - first, operand->dtype);
        block += block_pitch(operand);
        from += DATA_BLOCK_BYTES;
    }
}

/* The operands of a call, with the destination first. */
struct walk {
    struct lanes lanes;
    size_t count;
    const struct aicore_vector_operand *operands[3];
    struct footprint footprints[3];
};

/* `is_staged` makes each result pass through the stack, as it must if it overlaps a source. */
static void map_repeats(const struct walk *walk, struct lane_job job, bool is_staged)
{
    const struct lanes *lanes = &walk->lanes;
    struct repeat values[3];
    for (size_t repeat = 0; repeat < lanes->repeats; repeat++) {
        char *arrays[3] = { NULL };
        for (size_t i = 0; i < walk->count; i++) {
            const struct aicore_vector_operand *operand = walk->operands[i];
            char *data = walk->footprints[i].data;
            if (has_plain_repeats(lanes, operand) && (i || !is_staged)) {
                arrays[i] = data + (int64_t)repeat * repeat_pitch(lanes, operand);
                continue;
            }
            arrays[i] = values[i].bytes;
            if (i || job.reads_destination)
                vector_load(lanes, operand, data, repeat, &values[i]);
        }
        job.loop(arrays[0], arrays[1], arrays[2], lanes_used_in(lanes, repeat), job.context);
        if (arrays[0] == values[0].bytes)
            vector_store(lanes, walk->operands[0], walk->footprints[0].data, repeat, &values[0]);
    }
}

static size_t widest_bits(const struct aicore_vector_call *call)
{
    size_t bits = dtype_bits(call->to.dtype);
    if (call->a.view && dtype_bits(call->a.dtype) > bits)
        bits = dtype_bits(call->a.dtype);
    return call->b.view && dtype_bits(call->b.dtype) > bits ? dtype_bits(call->b.dtype) : bits;
}

void vector_map(struct aicore *core, const struct aicore_vector_call *call, struct lane_job job)
{
    struct walk walk;
    walk.lanes = mask_choose_lanes(core, &call->lanes, widest_bits(call));
    if (!walk.lanes.repeats)
        return;
    walk.count = call->b.view ? 3 : call->a.view ? 2 : 1;
    walk.operands[0] = &call->to;
    walk.operands[1] = &call->a;
    walk.operands[2] = &call->b;
    struct footprint *footprints = walk.footprints;
    describe(&footprints[0], &walk.lanes, &call->to,
             job.reads_destination ? ACCESS_UPDATE : ACCESS_WRITE, "the destination");
    if (call->a.view)
        describe(&footprints[1], &walk.lanes, &call->a, ACCESS_READ,
                 call->b.view ? "the first source" : "the source");
    if (call->b.view)
        describe(&footprints[2], &walk.lanes, &call->b, ACCESS_READ, "the second source");
    aicore_issue(
        core, &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP, footprints, walk.count });

    bool is_one_run = !footprints[0].loops[1].count;
    bool is_staged = walk.lanes.has_gaps;
    for (size_t i = 1; i < walk.count; i++) {
        is_one_run &= !footprints[i].loops[1].count;
        is_staged |= overlap_check(&walk.lanes, &footprints[0], &footprints[i], i == 2);
    }
    if (is_one_run && !is_staged)
        job.loop(footprints[0].data, walk.count > 1 ? footprints[1].data : NULL,
                 walk.count > 2 ? footprints[2].data : NULL, footprints[0].run, job.context);
    else
        map_repeats(&walk, job, is_staged);
}
