/* select.c: Select, which takes each lane from one of two sources, as a bit of the selector says.
 */
#include <string.h>

#include "aicore/numeric/integer.h"
#include "aicore/simd/select_loops.h"
#include "aicore/state/warning.h"
#include "aicore/undefined/compare_register.h"
#include "aicore/vector/overlap.h"
#include "aicore/vector/walk.h"

/* The operands, in the order of FLOW_SELECT. */
enum {
    TO,
    FIRST,
    SECOND,
    SELECTOR,
    ALL_OPERANDS
};

/* The overload decides whether the second source is a scalar, whatever the mode says. */
static enum aicore_select_mode check_mode(const struct aicore *core,
                                          const struct aicore_vector_call *call,
                                          enum aicore_select_mode mode)
{
    AICORE_REQUIRE(mode <= AICORE_SELECT_TENSORS, "%u is not a SELMODE", mode);
    if (core->arch == 1001 && mode != AICORE_SELECT_SAME_BITS)
        aicore_warn(RISK_WRONG_RESULT, "dav-1001 has only one mode; use VSEL_CMPMASK_SPR");
    if ((mode == AICORE_SELECT_SCALAR) == !call->b.view)
        return mode;
    aicore_warn(RISK_WRONG_RESULT, "the mode is not for a second source that is a %s; use %s",
                call->b.view ? "tensor" : "scalar",
                call->b.view ? "VSEL_TENSOR_TENSOR_MODE" : "VSEL_TENSOR_SCALAR_MODE");
    return call->b.view ? AICORE_SELECT_TENSORS : AICORE_SELECT_SCALAR;
}

static void describe_selector(struct footprint *selector, const struct lanes *lanes,
                              const struct aicore_tensor_view *view, enum aicore_select_mode mode)
{
    const size_t pitch = mode == AICORE_SELECT_SAME_BITS ? 0 : lanes->per_repeat / 8;
    footprint_in_ub(selector, "selMask", view, ACCESS_READ, 1, lanes->used);
    selector->loops[1] = (struct footprint_loop){ lanes->repeats, (int64_t)pitch };
    if (lanes->has_gaps)
        selector->mask = lanes->mask;
    if (lanes->last_used != lanes->used)
        selector->limit = (lanes->repeats - 1) * lanes->used + lanes->last_used;
}

static void select_repeats(const struct aicore_vector_call *call, const struct lanes *lanes,
                           const struct footprint *operands, struct second_source b)
{
    const struct footprint *selector = &operands[SELECTOR];
    struct repeat first;
    struct repeat second;
    b.array = b.array ? second.bytes : NULL;
    for (size_t repeat = 0; repeat < lanes->repeats; repeat++) {
        const char *bits = selector->data + (int64_t)repeat * selector->loops[1].stride;
        vector_load(lanes, &call->a, operands[FIRST].data, repeat, &first);
        if (b.array)
            vector_load(lanes, &call->b, operands[SECOND].data, repeat, &second);
        CHOSEN_VARIANT(select_loops)
            ->select(dtype_bytes(call->to.dtype, 1), first.bytes, (const uint8_t *)bits,
                     first.bytes, b, lanes_used_in(lanes, repeat));
        vector_store(lanes, &call->to, operands[TO].data, repeat, &first);
    }
}

static void compute(const struct aicore_vector_call *call, const struct lanes *lanes,
                    const struct footprint *operands, struct second_source b)
{
    bool is_one_run = operands[SELECTOR].loops[1].stride || lanes->repeats == 1;
    for (int i = TO; i <= (b.array ? SECOND : FIRST); i++) {
        is_one_run &= !operands[i].loops[1].count;
        if (i != TO && overlap_check(lanes, &operands[TO], &operands[i], false))
            is_one_run = false;
    }
    if (is_one_run)
        CHOSEN_VARIANT(select_loops)
            ->select(dtype_bytes(call->to.dtype, 1), operands[TO].data,
                     (const uint8_t *)operands[SELECTOR].data, operands[FIRST].data, b,
                     operands[TO].run);
    else
        select_repeats(call, lanes, operands, b);
}

void aicpu_abi_core_select(const struct aicore_vector_call *call,
                           const struct aicore_tensor_view *selector, enum aicore_select_mode mode)
{
    struct aicore *core = AICORE_ENTER(call->name);
    const struct lanes lanes = mask_choose_lanes(core, &call->lanes, dtype_bits(call->to.dtype));
    if (!lanes.repeats)
        return;
    mode = check_mode(core, call, mode);
    uint64_t *compare_register = core->results.compare;
    const struct aicore_tensor_view at_address = { (uint32_t)compare_register[0], AICORE_UNLIMITED,
                                                   .position = AICORE_POSITION_VECCALC };
    if (!selector && mode == AICORE_SELECT_TENSORS)
        selector = &at_address;
    struct footprint operands[ALL_OPERANDS];
    vector_describe(&operands[TO], &lanes, &call->to, ACCESS_WRITE, "the destination");
    vector_describe(&operands[FIRST], &lanes, &call->a, ACCESS_READ, "the first source");
    if (call->b.view)
        vector_describe(&operands[SECOND], &lanes, &call->b, ACCESS_READ, "the second source");
    else
        operands[SECOND] = empty_footprint;
    describe_selector(&operands[SELECTOR], &lanes, selector, mode);
    operands[SELECTOR].data = (char *)compare_register;
    aicore_issue(core,
                 &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_SELECT, operands,
                                        .operand_count = selector ? ALL_OPERANDS : SELECTOR });

    /* In this mode the device loads the selector first, so the result may overwrite it. */
    uint64_t loaded[REPEAT_BYTES / 64];
    if (selector && mode == AICORE_SELECT_SAME_BITS) {
        operands[SELECTOR].data = memcpy(loaded, operands[SELECTOR].data, sizeof loaded);
        memcpy(compare_register, loaded, sizeof core->results.compare);
        undefined_write_compare_register(core, empty_footprint, NULL, 0);
    }
    struct second_source b = { .array = operands[SECOND].data };
    if (!b.array)
        element_copy(&b.scalar, 0, call->scalar ? call->scalar : compare_register, 0,
                     call->to.dtype);
    compute(call, &lanes, operands, b);
}
