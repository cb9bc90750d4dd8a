/* cumsum.c: CumSum. The sums are doubles, and each is rounded only when it is stored. */
#include <aicpu/aicore/lib/maths_abi.h>
#include <string.h>

#include "aicore/lib/scratch.h"
#include "aicore/numeric/integer.h"
#include "aicore/simd/convert.h"
#include "aicore/state/warning.h"

#define CHUNK 512

/* Adds `count` elements from `first` on to the sums, and stores what those then are. With a step of
 * 0 all go to one sum, and with a step of 1 each goes to its own. */
static inline void accumulate(const struct footprint operands[2], enum aicore_dtype dtype,
                              size_t first, size_t count, double *sums, size_t step)
{
    float values[CHUNK];
    convert_to_float(values, operands[1].data + dtype_bytes(dtype, first), dtype, count);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(sums[i * step] += values[i]);
    convert_from_float(operands[0].data + dtype_bytes(dtype, first), values, dtype, count);
}

static void sum_along_rows(const struct aicore_cumsum_call *call,
                           const struct footprint operands[2])
{
    for (size_t row = 0; row < call->rows; row++) {
        double sum = 0;
        for (size_t column = 0; column < call->columns; column += CHUNK)
            accumulate(operands, call->dtype, row * call->columns + column,
                       min_size(call->columns - column, CHUNK), &sum, 0);
    }
}

static void sum_down_columns(const struct aicore_cumsum_call *call,
                             const struct footprint operands[2])
{
    for (size_t column = 0; column < call->columns; column += CHUNK) {
        double sums[CHUNK] = { 0 };
        for (size_t row = 0; row < call->rows; row++)
            accumulate(operands, call->dtype, row * call->columns + column,
                       min_size(call->columns - column, CHUNK), sums, 1);
    }
}

/* The instruction names the source's last row, and not the destination's, because the kernel needs
 * no barrier between the two parts of one call. */
static void copy_last_row(struct aicore *core, const struct aicore_cumsum_call *call,
                          const char *sums)
{
    const size_t bits = dtype_bits(call->dtype),
                 row_bytes = dtype_bytes(call->dtype, call->columns);
    struct footprint operands[2];
    footprint_in_ub(&operands[0], "lastRowTensor", call->last_row, ACCESS_WRITE, bits,
                    call->columns);
    footprint_in_ub(&operands[1], "the source", call->from, ACCESS_READ, bits, call->columns);
    operands[1].offset = (int64_t)((call->rows - 1) * row_bytes);
    if (aicore_issue(
            core, &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP, OPERANDS(operands) }))
        memmove(operands[0].data, sums + operands[1].offset, row_bytes);
}

void aicpu_abi_core_cumsum(const struct aicore_cumsum_call *call)
{
    struct aicore *core = AICORE_ENTER("CumSum");
    const size_t bits = dtype_bits(call->dtype), count = (size_t)call->rows * call->columns;
    if (!aicore_has_unit(core, UNIT_VECTOR))
        return;
    AICORE_REQUIRE(count <= UINT32_MAX, "%" PRIu32 " rows of %" PRIu32 " are more than UB holds",
                   call->rows, call->columns);
    if (!count || dtype_bytes(call->dtype, call->columns) % DATA_BLOCK_BYTES)
        aicore_warn(RISK_WRONG_RESULT,
                    "outter is %" PRIu32 " and inner is %" PRIu32 "; make both more than 0, and "
                    "pad each row to a multiple of 32 bytes",
                    call->rows, call->columns);

    /* A sum does not depend on the elements after it, which are often padding. So the groups are
     * single elements, although that hides the elements before it from the checker. */
    const bool has_scratch = core->arch != 3510 && (call->is_along_rows || bits == 16);
    struct footprint operands[3];
    footprint_in_ub(&operands[0], "the destination", call->to, ACCESS_WRITE, bits, count);
    footprint_in_ub(&operands[1], "the source", call->from, ACCESS_READ, bits, count);
    operands[2] = scratch_footprint(
        core, &call->scratch, has_scratch && count ? dtype_bytes(call->dtype, call->columns) : 0);
    const struct instruction instruction = { PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP,
                                             OPERANDS(operands) };
    if (!scratch_issue(core, &instruction) || !count)
        return;
    (call->is_along_rows ? sum_along_rows : sum_down_columns)(call, operands);
    if (!(core->control & CONTROL_KEEPS_INF_NAN))
        convert_to_finite(operands[0].data, call->dtype, count);
    scratch_spoil(&instruction);
    if (call->last_row)
        copy_last_row(core, call, operands[0].data);
}
