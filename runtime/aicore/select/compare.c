/* compare.c: Compare and Compares, which give a bit for each lane, and the compare register. */
#include <string.h>

#include "aicore/simd/select_loops.h"
#include "aicore/state/warning.h"
#include "aicore/undefined/compare_register.h"
#include "aicore/vector/walk.h"

static size_t whole_repeats_in(size_t count, size_t per_repeat)
{
    const size_t rest = count & (per_repeat - 1);
    if (rest)
        aicore_warn(RISK_WRONG_RESULT,
                    "the last %zu of the %zu elements are not compared; make the count fill a "
                    "multiple of %d bytes",
                    rest, count, REPEAT_BYTES);
    return count >> __builtin_ctzll(per_repeat);
}

/* A comparison into memory neither reads nor changes the mask register, except with a mask argument
 * on two of the products. */
static struct lanes choose_lanes(struct aicore *core, const struct aicore_vector_call *call)
{
    const size_t bits = dtype_bits(call->a.dtype);
    const bool has_count = call->lanes.form == AICORE_FORM_COUNT;
    if (!call->to.view || (!has_count && (core->arch == 3510 || core->arch == 3002)) ||
        (core->unit != UNIT_VECTOR && !aicore_has_unit(core, UNIT_VECTOR)))
        return mask_choose_lanes(core, &call->lanes, bits);
    const size_t per_repeat = (size_t)8 * REPEAT_BYTES >> __builtin_ctzll(bits);
    const size_t repeats = has_count ? whole_repeats_in((size_t)call->lanes.count, per_repeat)
                                     : (size_t)call->lanes.repeats;
    return (struct lanes){ repeats, per_repeat, .used = per_repeat, .last_used = per_repeat };
}

/* A lane that is not enabled gets a 0. */
static void clear_disabled(const struct lanes *lanes, size_t repeat, uint8_t *bits)
{
    const size_t used = lanes_used_in(lanes, repeat);
    for (size_t lane = lanes->has_gaps ? 0 : used; lane < lanes->per_repeat; lane++)
        if (lane >= used || !lane_is_enabled(lanes, lane))
            bits[lane / 8] &= (uint8_t) ~(1U << lane % 8);
}

static void compare_repeats(const struct aicore_vector_call *call, enum aicore_comparison mode,
                            const struct lanes *lanes, const struct footprint sources[2],
                            struct second_source b, uint8_t *to)
{
    struct repeat values[2] = { 0 };
    b.array = b.array ? values[1].bytes : NULL;
    for (size_t repeat = 0; repeat < lanes->repeats; repeat++, to += lanes->per_repeat / 8) {
        vector_load(lanes, &call->a, sources[0].data, repeat, &values[0]);
        if (b.array)
            vector_load(lanes, &call->b, sources[1].data, repeat, &values[1]);
        CHOSEN_VARIANT(select_loops)
            ->compare(mode, call->a.dtype, to, values[0].bytes, b, lanes->per_repeat);
        clear_disabled(lanes, repeat, to);
    }
}

void aicpu_abi_core_compare(const struct aicore_vector_call *call, enum aicore_comparison mode)
{
    struct aicore *core = AICORE_ENTER(call->name);
    AICORE_REQUIRE(mode <= AICORE_COMPARE_NE, "%u is not a CMPMODE", mode);
    const struct lanes lanes = choose_lanes(core, call);
    if (!lanes.repeats)
        return;
    AICORE_REQUIRE(call->to.view || lanes.repeats == 1,
                   "the mask counts more elements than the compare register has room for");
    if (core->arch == 2201 && call->a.dtype == AICORE_DTYPE_INT32 && mode != AICORE_COMPARE_EQ)
        aicore_warn(RISK_WRONG_RESULT, "dav-2201 compares int32_t only with CMPMODE::EQ; cast the "
                                       "sources to float first");
    const size_t count = lanes.repeats * lanes.per_repeat;
    struct footprint operands[3];
    footprint_in_ub(&operands[0], "the destination", call->to.view, ACCESS_WRITE, 1,
                    call->to.view ? count : 0);
    vector_describe(&operands[1], &lanes, &call->a, ACCESS_READ,
                    call->b.view ? "the first source" : "the source");
    if (call->b.view)
        vector_describe(&operands[2], &lanes, &call->b, ACCESS_READ, "the second source");
    else
        operands[2] = empty_footprint;
    const bool has_all_lanes = !lanes.has_gaps && lanes.last_used == lanes.per_repeat;
    aicore_issue(core, &(struct instruction){ PIPE_V, UNIT_VECTOR,
                                              has_all_lanes ? FLOW_BY_GROUP : FLOW_UNKNOWN,
                                              operands, .operand_count = call->b.view ? 3 : 2 });

    struct second_source b = { .array = operands[2].data };
    if (call->scalar)
        element_copy(&b.scalar, 0, call->scalar, 0, call->a.dtype);
    uint8_t *to = (uint8_t *)operands[0].data;
    if (!call->to.view) {
        to = memset(core->results.compare, 0, sizeof core->results.compare);
        const struct footprint bits = { .bits = 1,
                                        .run = lanes.last_used,
                                        .mask = lanes.has_gaps ? lanes.mask : NULL };
        undefined_write_compare_register(core, bits, &operands[1], 2);
    }
    if (has_all_lanes && !operands[1].loops[1].count && !operands[2].loops[1].count)
        CHOSEN_VARIANT(select_loops)->compare(mode, call->a.dtype, to, operands[1].data, b, count);
    else
        compare_repeats(call, mode, &lanes, &operands[1], b, to);
}

/* Returns where the register's bytes are in memory, or NULL on a cube core. */
static char *issue_register_copy(struct aicore *core, const char *role,
                                 const struct aicore_tensor_view *view, enum access access)
{
    const size_t size = sizeof core->results.compare;
    struct footprint operands[] = { { role, view, access, IN(UB), (uint16_t)size, .run = size } };
    if (!aicore_issue(
            core, &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_UNKNOWN, OPERANDS(operands) }))
        return NULL;
    if (access == ACCESS_READ)
        undefined_write_compare_register(core, (struct footprint){ .run = size }, operands, 1);
    else
        undefined_read_compare_register(core, operands);
    return operands[0].data;
}

void aicpu_abi_core_get_compare_register(const struct aicore_tensor_view *to)
{
    struct aicore *core = AICORE_ENTER("GetCmpMask");
    char *data = issue_register_copy(core, "the destination", to, ACCESS_WRITE_CONSTANT);
    if (data)
        memcpy(data, core->results.compare, sizeof core->results.compare);
}

void aicpu_abi_core_set_compare_register(const struct aicore_tensor_view *from)
{
    struct aicore *core = AICORE_ENTER("SetCmpMask");
    const char *data = issue_register_copy(core, "the source", from, ACCESS_READ);
    if (data)
        memcpy(core->results.compare, data, sizeof core->results.compare);
}
