#include "aicore/lib/norm/softmax_shape.h"

#include "aicore/numeric/dtype.h"
#include "aicore/numeric/integer.h"
#include "aicore/state/warning.h"

static struct row_shape attached_shape(const struct aicore_shape *shape, bool is_nz)
{
    const uint32_t *sizes = shape->shape, dims = shape->dims;
    struct row_shape found = { 1, sizes[dims - 1], 0, is_nz };
    /* The sizes of an NZ tensor are those of its strips, its rows in two parts, and a strip's row.
     */
    const uint32_t strips = is_nz && dims == 4;
    found.columns *= strips ? sizes[0] : 1;
    for (uint32_t i = strips; i + 1 < dims; i++)
        found.rows = min_size(found.rows * sizes[i], UINT32_MAX);
    const bool has_original = shape->original_dims && !(strips && shape->original_dims == 4);
    found.used = has_original ? shape->original_shape[shape->original_dims - 1] : found.columns;
    return found;
}

static struct row_shape find_shape(const struct aicore_softmax_layout *layout,
                                   enum aicore_dtype dtype)
{
    const struct aicore_softmax_size given = layout->given, constant = layout->constant;
    const size_t unit = layout->is_nz ? STRIP_COLUMNS : DATA_BLOCK_BYTES / dtype_bytes(dtype, 1);
    const bool is_constant = constant.rows && constant.columns;
    if (given.columns)
        return (struct row_shape){ given.rows, given.columns,
                                   is_constant ? constant.columns : layout->used_columns,
                                   layout->is_nz };
    if (is_constant)
        return (struct row_shape){ constant.rows, round_up(constant.columns, unit),
                                   constant.columns, layout->is_nz };
    if (layout->attached && layout->attached->dims)
        return attached_shape(layout->attached, layout->is_nz);
    return (struct row_shape){ layout->tiled.rows, layout->tiled.columns, layout->tiled.columns,
                               layout->is_nz };
}

/* The device plans its work from these, although aicpu does not. */
static void check_plan(const struct aicore_softmax_layout *layout, const struct row_shape *shape)
{
    if (layout->constant.rows && layout->constant.columns)
        return;
    if (layout->is_basic_block)
        rows_check_basic_block(shape);
    if (layout->trusts_tiling &&
        (layout->tiled.rows != shape->rows || layout->tiled.columns != shape->columns))
        aicore_warn(RISK_NONE,
                    "isCheckTiling is false, and the tiling is for %" PRIu32 " by %" PRIu32
                    " while the shape is %zu by %zu; make the tiling for this shape",
                    layout->tiled.rows, layout->tiled.columns, shape->rows, shape->columns);
}

struct row_shape softmax_shape(const struct aicore_softmax_layout *layout, enum aicore_dtype dtype)
{
    struct row_shape shape = find_shape(layout, dtype);
    AICORE_REQUIRE(shape.columns, "it has no shape; pass a SoftMaxShapeInfo");
    if (!shape.used || shape.used > shape.columns) {
        aicore_warn(RISK_WRONG_RESULT, "oriSrcK is %zu; make it at least 1, and at most srcK (%zu)",
                    shape.used, shape.columns);
        shape.used = shape.columns;
    }
    check_plan(layout, &shape);
    return shape;
}
