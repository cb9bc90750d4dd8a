/* fixpipe.c: Fixpipe, which copies a result out of L0C. On the way it can apply ReLU, convert to a
 * 16-bit type, and change the layout from NZ to row-major. */
#include <string.h>

#include "aicore/cube/fractal.h"
#include "aicore/cube/product.h"
#include "aicore/simd/elementwise.h"

static void validate(const struct aicore_fixpipe_call *call)
{
    const enum aicore_buffer buffer = buffer_of(call->to->position);
    const bool converts = call->to_dtype != call->from_dtype;
    AICORE_REQUIRE(call->quant_dtype == (converts ? call->to_dtype : AICORE_DTYPE_OTHER),
                   "quantPre does not lead from %s to %s; a conversion has to be asked for",
                   dtype_name(call->from_dtype), dtype_name(call->to_dtype));
    AICORE_REQUIRE(buffer == BUFFER_GM || (buffer == BUFFER_L1 && converts),
                   "it writes to GM, or with a 16-bit type to L1");
    AICORE_REQUIRE(call->to_stride || call->is_nz || call->rows == 1,
                   "dstStride is 0, so every row would go to one place");
    AICORE_REQUIRE(!call->splits_channels || (call->is_nz && call->to_dtype == AICORE_DTYPE_FLOAT),
                   "isChannelSplit is for float in NZ");
}

/* Where an element goes in the destination, in bytes. L1 always gets the NZ layout. */
static size_t offset_out(const struct aicore_fixpipe_call *call, size_t matrix, size_t row,
                         size_t column)
{
    const size_t width = call->splits_channels ? FRACTAL_ROWS / 2 : FRACTAL_ROWS;
    if (!call->is_nz && buffer_of(call->to->position) == BUFFER_GM)
        return dtype_bytes(call->to_dtype,
                           matrix * call->to_matrix_stride + row * call->to_stride + column);
    return column / width * call->to_stride * DATA_BLOCK_BYTES +
           dtype_bytes(call->to_dtype, row * width + column % width);
}

/* Where an element is in L0C. */
static size_t index_of_sum(const struct aicore_fixpipe_call *call, size_t matrix, size_t row,
                           size_t column)
{
    return (matrix * call->from_matrix_stride * FRACTAL_ROWS +
            column / FRACTAL_ROWS * call->from_stride + row) *
               FRACTAL_ROWS +
           column % FRACTAL_ROWS;
}

void aicpu_abi_core_fixpipe(const struct aicore_fixpipe_call *call)
{
    struct aicore *core = AICORE_ENTER("Fixpipe");
    if (!call->rows || !call->columns || !call->matrices || !aicore_has_unit(core, UNIT_CUBE))
        return;
    validate(call);
    const bool is_global = buffer_of(call->to->position) == BUFFER_GM;
    const size_t matrices = call->is_nz || !is_global ? 1 : call->matrices;
    const size_t unit = dtype_bytes(call->to_dtype, 1);
    const union cube_sum *from = (const void *)cube_require(
        core, call->from, BUFFER_L0C, "the source",
        (index_of_sum(call, matrices - 1, call->rows - 1, call->columns - 1) + 1) * sizeof *from);
    char *to =
        tensor_require(core, call->to, "the destination",
                       offset_out(call, matrices - 1, call->rows - 1, call->columns - 1) + unit,
                       is_global ? unit : DATA_BLOCK_BYTES);
    const size_t width = call->splits_channels ? FRACTAL_ROWS / 2 : FRACTAL_ROWS;
    for (size_t i = 0; i < matrices * call->rows; i++) {
        for (size_t column = 0; column < call->columns; column += width) {
            const size_t count = min_size(width, call->columns - column);
            union cube_sum values[FRACTAL_ROWS];
            memcpy(values, from + index_of_sum(call, i / call->rows, i % call->rows, column),
                   count * sizeof *values);
            if (call->applies_relu)
                elementwise_apply(AICORE_OP_RELU, call->from_dtype, values, values, values, count);
            cube_store(core, call->to,
                       to + offset_out(call, i / call->rows, i % call->rows, column), values, count,
                       call->to_dtype, core->atomic);
        }
    }
}
