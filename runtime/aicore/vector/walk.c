#include "aicore/vector/walk.h"

#include <string.h>

#include "aicore/numeric/dtype.h"
#include "aicore/numeric/integer.h"
#include "aicore/state/warning.h"
#include "aicore/vector/overlap.h"
#include "aicore/vector/rows.h"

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
static inline bool is_plain(const struct lanes *lanes, const struct aicore_vector_operand *operand)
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
    /* GCC would clear a compound literal with a string instruction, which is slow to start. A copy
     * takes a few moves, and the empty asm keeps the compiler from turning it back into that. */
    static const struct footprint in_ub = { .buffers = IN(UB) };
    const struct footprint *blank = &in_ub;
    __asm__("" : "+r"(blank));
    *footprint = *blank;
    footprint->role = role;
    footprint->view = operand->view;
    footprint->access = (uint8_t)access;
    footprint->bits = (uint16_t)dtype_bits(operand->dtype);
    if (is_plain(lanes, operand))
        footprint->run = lane_count(lanes);
    else
        describe_repeats(footprint, lanes, operand);
}

void vector_describe(struct footprint *footprint, const struct lanes *lanes,
                     const struct aicore_vector_operand *operand, enum access access,
                     const char *role)
{
    describe(footprint, lanes, operand, access, role);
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

/* Copies the elements of a data block that have a bit in `chosen`. */
static void store_elements(char *block, const char *from, uint64_t chosen, enum aicore_dtype dtype)
{
    const size_t bits = dtype_bits(dtype);
    for (; chosen; chosen &= chosen - 1) {
        const size_t i = (size_t)__builtin_ctzll(chosen);
        if (bits == 32)
            memcpy(block + 4 * i, from + 4 * i, 4);
        else if (bits == 16)
            memcpy(block + 2 * i, from + 2 * i, 2);
        else
            element_copy(block, i, from, i, dtype);
    }
}

void vector_store(const struct lanes *lanes, const struct aicore_vector_operand *operand,
                  char *data, size_t repeat, const struct repeat *values)
{
    const size_t used = lanes_used_in(lanes, repeat);
    const size_t per_block = (size_t)8 * DATA_BLOCK_BYTES / dtype_bits(operand->dtype);
    const uint64_t whole_block = UINT64_MAX >> (64 - per_block);
    char *block = data + (int64_t)repeat * repeat_pitch(lanes, operand);
    const char *from = values->bytes;
    for (size_t first = 0; first < used; first += per_block) {
        uint64_t chosen = UINT64_MAX >> (64 - min_size(per_block, used - first));
        if (lanes->has_gaps)
            chosen &= lanes->mask[first / 64] >> first % 64;
        if (chosen == whole_block)
            memcpy(block, from, DATA_BLOCK_BYTES);
        else
            store_elements(block, from, chosen, operand->dtype);
        block += block_pitch(operand);
        from += DATA_BLOCK_BYTES;
    }
}

/* The result of a staged call passes through the stack. */
static void map_repeats(const struct issued_call *issued, struct lane_job job)
{
    const struct lanes *lanes = &issued->lanes;
    struct repeat values[3];
    for (size_t repeat = 0; repeat < lanes->repeats; repeat++) {
        char *arrays[3] = { NULL };
        for (size_t i = 0; i < issued->count; i++) {
            const struct aicore_vector_operand *operand = issued->operands[i];
            char *data = issued->footprints[i].data;
            if (has_plain_repeats(lanes, operand) && (i || !issued->is_staged)) {
                arrays[i] = data + (int64_t)repeat * repeat_pitch(lanes, operand);
                continue;
            }
            arrays[i] = values[i].bytes;
            if (i || job.reads_destination)
                vector_load(lanes, operand, data, repeat, &values[i]);
        }
        job.loop(arrays[0], arrays[1], arrays[2], lanes_used_in(lanes, repeat), job.context);
        if (arrays[0] == values[0].bytes)
            vector_store(lanes, issued->operands[0], issued->footprints[0].data, repeat, values);
    }
}

bool vector_issue(struct aicore *core, const struct aicore_vector_call *call,
                  bool reads_destination, const struct elementwise_job *arithmetic,
                  struct issued_call *issued)
{
    /* The footprints point at this mask, so it must last as long as they do. */
    issued->lanes = mask_choose_lanes(core, &call->lanes, widest_bits(call));
    const struct lanes *lanes = &issued->lanes;
    if (!lanes->repeats)
        return false;
    struct footprint *footprints = issued->footprints;
    const size_t count = call->b.view ? 3 : call->a.view ? 2 : 1;
    describe(&footprints[0], lanes, &call->to, reads_destination ? ACCESS_UPDATE : ACCESS_WRITE,
             "the destination");
    if (call->a.view)
        describe(&footprints[1], lanes, &call->a, ACCESS_READ,
                 call->b.view ? "the first source" : "the source");
    else if (!reads_destination)
        footprints[0].access = ACCESS_WRITE_CONSTANT;
    if (call->b.view)
        describe(&footprints[2], lanes, &call->b, ACCESS_READ, "the second source");
    aicore_issue(core,
                 &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP, .operands = footprints,
                                        count, .arithmetic = arithmetic });
    if (footprints[0].loops[0].count && !footprints[0].loops[0].stride)
        aicore_warn(RISK_WRONG_RESULT, "the destination has a block stride of 0, for which the "
                                       "device's result is undefined; use a stride of 1 or more");

    issued->is_one_run = !footprints[0].loops[1].count;
    issued->is_staged = lanes->has_gaps;
    for (size_t i = 1; i < count; i++) {
        issued->is_one_run &= !footprints[i].loops[1].count;
        issued->is_staged |= overlap_check(lanes, &footprints[0], &footprints[i], i == 2);
    }
    issued->count = count;
    issued->operands[0] = &call->to;
    issued->operands[1] = &call->a;
    issued->operands[2] = &call->b;
    return true;
}

void vector_compute(const struct issued_call *issued, struct lane_job job)
{
    const struct footprint *footprints = issued->footprints;
    if (issued->is_one_run && !issued->is_staged)
        job.loop(footprints[0].data, issued->count > 1 ? footprints[1].data : NULL,
                 issued->count > 2 ? footprints[2].data : NULL, footprints[0].run, job.context);
    else
        map_repeats(issued, job);
}

__attribute__((noinline)) static void issue_and_compute(struct aicore *core,
                                                        const struct aicore_vector_call *call,
                                                        const struct lane_job *job)
{
    struct issued_call issued;
    if (vector_issue(core, call, job->reads_destination, NULL, &issued))
        vector_compute(&issued, *job);
}

void vector_map(struct aicore *core, const struct aicore_vector_call *call, struct lane_job job)
{
    struct vector_rows rows;
    if (!vector_find_rows(core, call, &rows) || rows.b.is_block) {
        issue_and_compute(core, call, &job);
        return;
    }
    for (size_t row = 0; row < rows.rows; row++)
        job.loop(rows.to.data + row * rows.to.pitch,
                 rows.a.data ? rows.a.data + row * rows.a.pitch : NULL,
                 rows.b.data ? rows.b.data + row * rows.b.pitch : NULL, rows.count, job.context);
}
