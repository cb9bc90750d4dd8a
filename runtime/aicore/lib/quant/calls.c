/* calls.c: the rules and the shapes of AscendQuant, AscendDequant and AscendAntiQuant. */
#include "aicore/lib/quant/affine.h"
#include "aicore/lib/scratch.h"
#include "aicore/numeric/dtype.h"
#include "aicore/numeric/integer.h"
#include "aicore/state/warning.h"

static void warn_of_overlap(const struct aicore_quant_call *call, size_t to_count,
                            size_t from_count)
{
    const struct footprint to = { .view = call->to.view,
                                  .run = dtype_bytes(call->to.dtype, to_count) };
    const struct footprint from = { .view = call->from.view,
                                    .run = dtype_bytes(call->from.dtype, from_count) };
    if (operands_overlap(&to, &from))
        aicore_warn(RISK_WRONG_RESULT, "the destination overlaps the source; keep the two apart");
}

void aicpu_abi_core_quant(const struct aicore_quant_call *call, uint32_t count)
{
    struct aicore *core = AICORE_ENTER("AscendQuant");
    const size_t columns = call->scale.tensor.view ? call->scale.width : count;
    if (!count || !aicore_has_unit(core, UNIT_VECTOR))
        return;
    AICORE_REQUIRE(columns, "scaleCount is 0");
    AICORE_REQUIRE(!call->offset.tensor.view || call->offset.width == columns,
                   "offsetCount is %" PRIu32 ", and must be equal to scaleCount, %zu",
                   call->offset.width, columns);
    if (call->scale.tensor.view && columns % DATA_BLOCK_BYTES)
        aicore_warn(RISK_WRONG_RESULT, "scaleCount is %zu; make it a multiple of 32", columns);
    else if (count % columns)
        aicore_warn(RISK_NONE,
                    "the count, %" PRIu32
                    ", ends inside a row of %zu; make it a multiple of scaleCount",
                    count, columns);
    affine_apply(
        core, call,
        &(struct affine){ divide_up(count, columns), columns, columns, columns, count, false });
}

void aicpu_abi_core_dequant(const struct aicore_quant_call *call, uint32_t rows, uint32_t columns,
                            uint32_t count, bool may_fold)
{
    struct aicore *core = AICORE_ENTER("AscendDequant");
    if (!rows || !columns || !aicore_has_unit(core, UNIT_VECTOR))
        return;
    AICORE_REQUIRE(count && count <= columns,
                   "calCount is %" PRIu32 ", and must be from 1 to n, which is %" PRIu32, count,
                   columns);
    AICORE_REQUIRE(rows == 1 || columns * sizeof(int32_t) % DATA_BLOCK_BYTES == 0,
                   "n is %" PRIu32
                   ", so the rows of the source are misaligned; make it a multiple of 8",
                   columns);
    const size_t per_block = DATA_BLOCK_BYTES / dtype_bytes(call->to.dtype, 1);
    if (may_fold && rows == 1 && count % per_block == 0 && columns % count == 0) {
        rows = columns / count;
        columns = count;
    }
    struct aicore_quant_call shaped = *call;
    shaped.scale.height = 1;
    shaped.scale.width = count;
    const size_t pitch = round_up(columns, per_block);
    warn_of_overlap(call, rows * pitch, (size_t)rows * columns);
    affine_apply(core, &shaped,
                 &(struct affine){ rows, count, pitch, columns, (size_t)rows * count, false });
}

static void require_groups(const struct aicore_quant_factor *factor, const char *role,
                           const struct affine *shape, bool is_transposed)
{
    const size_t height = factor->height, width = factor->width;
    AICORE_REQUIRE(!factor->tensor.view || (height && width),
                   "%s has no shape; pass an AntiQuantShapeInfo, or call SetShapeInfo", role);
    AICORE_REQUIRE(
        !factor->tensor.view ||
            (is_transposed ? height == shape->rows && shape->columns % width == 0
                           : width == shape->columns && shape->rows % height == 0),
        "%s is %zu × %zu, which does not divide the source, %zu × %zu, into groups along k", role,
        height, width, shape->rows, shape->columns);
}

void aicpu_abi_core_antiquant(const struct aicore_quant_call *call, uint32_t count, uint32_t k,
                              bool is_transposed)
{
    struct aicore *core = AICORE_ENTER("AscendAntiQuant");
    if (!count || !aicore_has_unit(core, UNIT_VECTOR))
        return;
    struct affine shape = { 1, count, count, count, count, true };
    if (call->scale.tensor.view) {
        AICORE_REQUIRE(k && count % k == 0,
                       "the source has %" PRIu32 " elements, which is no multiple of k, %" PRIu32,
                       count, k);
        shape.rows = is_transposed ? count / k : k;
        shape.columns = shape.to_pitch = shape.from_pitch = count / shape.rows;
        AICORE_REQUIRE(shape.columns * dtype_bits(call->from.dtype) % 8 == 0,
                       "the rows of an int4b_t matrix must have an even length");
        require_groups(&call->scale, "the scale", &shape, is_transposed);
        require_groups(&call->offset, "the offset", &shape, is_transposed);
    }
    if (is_transposed && dtype_bytes(call->from.dtype, k) % DATA_BLOCK_BYTES)
        aicore_warn(RISK_WRONG_RESULT,
                    "k is %" PRIu32
                    ", so the rows of the source are misaligned; make each a multiple of 32 bytes",
                    k);
    warn_of_overlap(call, count, count);
    affine_apply(core, call, &shape);
}
