/* elementwise.c: checks and issues the calls of maths.def. */
#include "aicore/lib/maths/evaluate.h"
#include "aicore/lib/scratch.h"
#include "aicore/simd/convert.h"
#include "aicore/state/warning.h"

static const struct {
    const char *name;
    unsigned traits;
} functions[AICORE_MATHS_FUNCTIONS] = {
#define __AICORE_MATHS(call, form, sizes, traits, ...) { #call, traits },
#include <aicpu/aicore/lib/maths.def>
};

enum operand {
    TO,
    A,
    B,
    SCRATCH,
    REUSED,
    OPERAND_COUNT
};

static void describe_source(struct footprint *footprint, const char *role,
                            const struct aicore_tensor_view *view,
                            const struct aicore_maths_call *call)
{
    footprint_in_ub(footprint, role, view, ACCESS_READ, dtype_bits(call->from_dtype),
                    view ? call->count : 0);
}

/* dav-3510 keeps intermediate values in its vector registers, so it may use no scratch at all. */
static void describe_scratch(struct aicore *core, const struct aicore_maths_call *call,
                             struct footprint operands[OPERAND_COUNT])
{
    const unsigned traits =
        call->has_no_scratch || core->arch == 3510 ? 0 : functions[call->function].traits;
    const bool has_scratch = traits & AICORE_HAS_SCRATCH ||
                             (traits & AICORE_HAS_SCRATCH_FOR_HALF && operands[TO].bits == 16);
    struct aicore_scratch scratch = call->scratch;
    scratch.reuses_source &= traits & AICORE_MAY_REUSE && call->from_dtype == AICORE_DTYPE_FLOAT;
    operands[SCRATCH] = scratch_footprint(
        core, &scratch, has_scratch ? dtype_bytes(call->from_dtype, call->count) : 0);
    operands[REUSED] = scratch_in_source(&scratch, &operands[A]);
}

/* The vendor forbids most calls to work in place, but working kernels do that all the same. */
static void check_overlap(const struct footprint *to, const struct footprint *from, unsigned traits)
{
    if (!operands_overlap(to, from))
        return;
    if (to->data != from->data || to->bits != from->bits || traits & AICORE_FAILS_IN_PLACE)
        aicore_warn(RISK_WRONG_RESULT,
                    "the destination overlaps %s, so the device may read what it has already "
                    "overwritten; give the destination memory of its own",
                    from->role);
    else if (!(traits & AICORE_WORKS_IN_PLACE))
        aicore_warn(RISK_NONE,
                    "the destination is also %s, which the vendor does not support for this call; "
                    "give the destination memory of its own",
                    from->role);
}

void aicpu_abi_core_maths(const struct aicore_maths_call *call)
{
    struct aicore *core = AICORE_ENTER(functions[call->function].name);
    const unsigned traits = functions[call->function].traits;
    const bool updates = traits & AICORE_B_IS_DESTINATION;
    struct footprint operands[OPERAND_COUNT];
    footprint_in_ub(&operands[TO], "the destination", call->to,
                    updates ? ACCESS_UPDATE : ACCESS_WRITE, dtype_bits(call->to_dtype),
                    call->count);
    describe_source(&operands[A], call->b ? "the first source" : "the source", call->a, call);
    describe_source(&operands[B], call->a ? "the second source" : "the source", call->b, call);
    describe_scratch(core, call, operands);
    const struct instruction instruction = { PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP,
                                             OPERANDS(operands) };
    if (!scratch_issue(core, &instruction) || !call->count)
        return;
    check_overlap(&operands[TO], &operands[A], traits);
    check_overlap(&operands[TO], &operands[B], traits);

    const struct maths_arrays arrays = { operands[TO].data, operands[A].data,
                                         operands[updates ? TO : B].data,
                                         updates ? call->to_dtype : call->from_dtype,
                                         traits & AICORE_SCALAR_IS_SOURCE };
    maths_evaluate(call, &arrays);
    if (!(core->control & CONTROL_KEEPS_INF_NAN))
        convert_to_finite(arrays.to, call->to_dtype, call->count);
    scratch_spoil(&instruction);
}
