/* reduce.c: the rules and the footprints of Sum, Mean, ReduceXorSum and the pattern reductions. */
#include "aicore/lib/shapes/fold.h"
#include "aicore/lib/shapes/matrix.h"
#include "aicore/vector/mask.h"

/* Makes each group of the matrix the elements that go into one result. */
static struct footprint in_groups(struct footprint matrix, bool is_by_column)
{
    if (is_by_column) {
        matrix.loops[1] = (struct footprint_loop){ matrix.run, matrix.bits / 8 };
        matrix.run = 1;
    }
    matrix.group = is_by_column ? matrix.loops[0].count : matrix.run;
    return matrix;
}

/* The device can do without scratch if one instruction reduces the axis, or it has the source. */
static size_t scratch_bytes(const struct aicore_axis_call *call)
{
    const bool is_short = call->is_by_column
                              ? call->rows <= 2
                              : dtype_bytes(call->dtype, call->columns) <= REPEAT_BYTES;
    return is_short || call->scratch.reuses_source ? 0 : DATA_BLOCK_BYTES;
}

void aicpu_abi_core_reduce_axis(const struct aicore_axis_call *call)
{
    struct aicore *core = AICORE_ENTER(call->name);
    const size_t bits = dtype_bits(call->dtype);
    const size_t results = call->is_by_column ? call->columns : call->rows;
    if (!aicore_has_unit(core, UNIT_VECTOR) || !results)
        return;
    if (!call->rows || !call->columns) {
        aicore_warn(RISK_WRONG_RESULT, "the axis to reduce is empty; give it at least one element");
        return;
    }
    AICORE_REQUIRE(call->rows == 1 || call->columns <= call->pitch,
                   "n is %" PRIu32 ", and must be at most inner, which is %" PRIu32, call->columns,
                   call->pitch);
    require_sane_size((double)call->rows * call->columns);
    warn_if_rows_are_misaligned("the source", call->rows, dtype_bytes(call->dtype, call->pitch));
    const struct footprint from =
        matrix_footprint("the source", call->from, ACCESS_READ, bits,
                         (struct matrix_shape){ call->rows, call->columns, call->pitch });
    struct footprint operands[] = {
        array_footprint("the destination", call->to, ACCESS_WRITE, bits, results),
        in_groups(from, call->is_by_column),
        scratch_footprint(core, &call->scratch, scratch_bytes(call)),
        scratch_in_source(&call->scratch, &from),
    };
    /* Real kernels put a sum in the place of its first term. */
    if (results > 1)
        warn_if_overlapping(call->to->address == call->from->address ? RISK_NONE
                                                                     : RISK_WRONG_RESULT,
                            &operands[0], &from);
    const struct instruction instruction = { PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP,
                                             OPERANDS(operands) };
    scratch_issue(core, &instruction);
    fold_matrix(core, call, operands[0].data, operands[1].data);
    scratch_spoil(&instruction);
}

static int16_t sum_of_xors(const int16_t *a, const int16_t *b, size_t count)
{
    int64_t sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++)
        sum += a[i] ^ b[i];
    return (int16_t)(sum < INT16_MIN ? INT16_MIN : sum > INT16_MAX ? INT16_MAX : sum);
}

void aicpu_abi_core_xor_sum(const struct aicore_tensor_view *to, const struct aicore_tensor_view *a,
                            const struct aicore_tensor_view *b,
                            const struct aicore_scratch *scratch, uint32_t count)
{
    struct aicore *core = AICORE_ENTER("ReduceXorSum");
    if (!aicore_has_unit(core, UNIT_VECTOR) || !count)
        return;
    const struct footprint first = array_footprint("src0Tensor", a, ACCESS_READ, 16, count);
    const struct footprint second = array_footprint("src1Tensor", b, ACCESS_READ, 16, count);
    struct footprint operands[] = {
        array_footprint("the destination", to, ACCESS_WRITE, 16, 1),
        in_groups(first, false),
        in_groups(second, false),
        scratch_footprint(core, scratch, count * sizeof(int16_t)),
        scratch_in_source(scratch, &first),
        scratch_in_source(scratch, &second),
    };
    warn_if_overlapping(RISK_WRONG_RESULT, &operands[0], &first);
    warn_if_overlapping(RISK_WRONG_RESULT, &operands[0], &second);
    const struct instruction instruction = { PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP,
                                             OPERANDS(operands) };
    scratch_issue(core, &instruction);
    *(int16_t *)operands[0].data =
        sum_of_xors((const int16_t *)operands[1].data, (const int16_t *)operands[2].data, count);
    scratch_spoil(&instruction);
}
