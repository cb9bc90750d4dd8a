/* sort_values.c: Sort with a SortConfig, whose results are plain values and indices. */
#include <aicpu/aicore/lib/sorting_abi.h>
#include <string.h>

#include "aicore/lib/shapes/matrix.h"
#include "aicore/lib/shapes/rank.h"

/* It is empty if the call has no such tensor. */
static struct footprint all_of(const char *role, const struct aicore_tensor_view *view,
                               enum access access, enum aicore_dtype dtype, size_t count)
{
    return array_footprint(role, view, access, dtype_bits(dtype), view ? count : 0);
}

void aicpu_abi_core_sort_values(const struct aicore_value_sort_call *call)
{
    struct aicore *core = AICORE_ENTER("Sort");
    const size_t count = call->count;
    if (!aicore_has_unit(core, UNIT_VECTOR) || !count)
        return;
    const struct footprint from = all_of("the source", call->from, ACCESS_READ, call->dtype, count);
    struct footprint operands[] = {
        all_of("the destination", call->to, ACCESS_WRITE, call->dtype, count),
        from,
        all_of("dstIndexTensor", call->to_indices, ACCESS_WRITE, call->index_dtype, count),
        all_of("srcIndexTensor", call->from_indices, ACCESS_READ, call->index_dtype, count),
        scratch_footprint(core, &call->scratch, dtype_bytes(call->dtype, count)),
        scratch_in_source(&call->scratch, &from),
    };
    warn_if_overlapping(RISK_WRONG_RESULT, &operands[0], &operands[1]);
    warn_if_overlapping(RISK_WRONG_RESULT, &operands[2], &operands[3]);
    const struct instruction instruction = { PIPE_V, UNIT_VECTOR, FLOW_UNKNOWN,
                                             OPERANDS(operands) };
    scratch_issue(core, &instruction);
    const uint32_t *places = rank_values(core, operands[1].data, call->dtype, count,
                                         call->is_descending ? DOWNWARDS : UPWARDS);
    for (size_t i = 0; i < count; i++) {
        element_copy(operands[0].data, i, operands[1].data, places[i], call->dtype);
        if (call->from_indices)
            element_copy(operands[2].data, i, operands[3].data, places[i], call->index_dtype);
    }
    if (call->to_indices && !call->from_indices)
        memcpy(operands[2].data, places, count * sizeof *places);
    scratch_spoil(&instruction);
}
