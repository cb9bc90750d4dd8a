/* softmax_adjust.c: AdjustSoftMaxRes, which fills the rows whose maximum has a given value. */
#include <string.h>

#include "aicore/lib/norm/softmax_shape.h"
#include "aicore/memory/buffers.h"
#include "aicore/numeric/dtype.h"

/* Stores the byte offset of each matching row. Returns how many there are. */
static size_t find_rows(const struct aicore_softmax_adjust_call *call, struct rows *rows,
                        uint32_t **offsets)
{
    const struct operand *max =
        rows_add_statistic(rows, "the maximum", &call->max, ACCESS_READ, call->is_packed);
    if (!rows_issue(rows, NULL))
        return 0;
    const size_t size = dtype_bytes(max->dtype, 1);
    const size_t row_bytes =
        dtype_bytes(call->to.dtype, rows->shape.is_nz ? STRIP_COLUMNS : rows->shape.columns);
    size_t count = 0;
    *offsets = scratch_array(rows->core, SCRATCH_OFFSETS, rows->shape.rows);
    for (size_t row = 0; row < rows->shape.rows; row++) {
        uint32_t bits = 0;
        memcpy(&bits, max->footprint->data + row * max->footprint->group * size, size);
        if (bits == (size == sizeof bits ? call->bits : (uint16_t)call->bits))
            (*offsets)[count++] = (uint32_t)(row * row_bytes);
    }
    return count;
}

static void fill_span(const struct footprint *to, struct span span, void *context)
{
    const struct aicore_softmax_adjust_call *call = context;
    for (size_t i = 0; i < span.count; i++)
        element_copy(to->data + span.first_bit / 8, i, call->value, 0, call->to.dtype);
}

bool aicpu_abi_core_softmax_adjust(const struct aicore_softmax_adjust_call *call)
{
    struct rows rows;
    struct aicore *core = AICORE_ENTER("AdjustSoftMaxRes");
    const struct row_shape shape = softmax_shape(&call->layout, call->to.dtype);
    rows_begin(&rows, core, shape);
    uint32_t *offsets = NULL;
    const size_t count = find_rows(call, &rows, &offsets);
    if (!count)
        return false;

    struct footprint to;
    footprint_in_ub(&to, "softMaxRes", call->to.view, ACCESS_WRITE_CONSTANT,
                    dtype_bits(call->to.dtype), shape.is_nz ? STRIP_COLUMNS : shape.columns);
    to.offsets = offsets;
    to.loops[0].count = count;
    to.loops[1] =
        (struct footprint_loop){ shape.columns / to.run,
                                 (int64_t)dtype_bytes(call->to.dtype, shape.rows * to.run) };
    aicore_issue(core,
                 &(struct instruction){ PIPE_V, UNIT_VECTOR, .operands = &to, .operand_count = 1 });
    footprint_walk(&to, fill_span, (void *)call);
    return true;
}
