/* pad.c: Pad and UnPad, which change the width of a matrix's rows. */
#include "aicore/lib/shapes/matrix.h"
#include "aicore/lib/shapes/moves.h"

/* Moves the first `columns` of each row of the source to the column `left` of the destination. */
static void move_rows(struct aicore *core, const struct aicore_move_call *call,
                      const struct aicore_row_padding *source, struct matrix_shape to, size_t left,
                      const void *value)
{
    struct moves moves = moves_begin(core, to.rows, to.columns);
    for (size_t row = 0; row < to.rows; row++) {
        moves.to[row] = (uint32_t)dtype_bytes(call->dtype, row * to.pitch + left);
        moves.from[row] = (uint32_t)dtype_bytes(call->dtype, row * source->width);
    }
    moves.to_size = to.rows * to.pitch;
    moves.padding = value;
    moves.needs_scratch = to.pitch != source->width;
    moves_apply(core, call, &moves);
}

static void require_tiling(const struct aicore_row_padding *padding, const char *function)
{
    AICORE_REQUIRE(padding->rows && padding->width,
                   "the tiling has no shape; fill it with %s, from a shape of two dimensions",
                   function);
    require_sane_size((double)padding->rows * padding->width);
}

void aicpu_abi_core_pad_rows(const struct aicore_move_call *call,
                             const struct aicore_row_padding *padding, const void *value)
{
    struct aicore *core = AICORE_ENTER("Pad");
    if (!aicore_has_unit(core, UNIT_VECTOR))
        return;
    require_tiling(padding, "PadTilingFunc");
    const size_t size = dtype_bytes(call->dtype, 1), width = padding->width;
    const size_t pitch = round_up(width, DATA_BLOCK_BYTES / size);
    const size_t added = (size_t)padding->left + padding->right;
    size_t columns = min_size(padding->valid_width, width);
    if (pitch == width) {
        AICORE_REQUIRE(!padding->left, "leftPad is %" PRIu32 ", and must be 0 for aligned rows",
                       padding->left);
        columns = min_size(columns, width - min_size(added, width));
    }
    AICORE_REQUIRE(columns && columns + added <= pitch,
                   "%zu columns of data and %zu of padding do not make a row of %zu", columns,
                   added, pitch);
    if (padding->rows * width * size % DATA_BLOCK_BYTES)
        aicore_warn(RISK_WRONG_RESULT, "the source has %zu bytes; make it a multiple of 32",
                    padding->rows * width * size);
    move_rows(core, call, padding, (struct matrix_shape){ padding->rows, columns, pitch },
              padding->left, value);
}

void aicpu_abi_core_unpad_rows(const struct aicore_move_call *call,
                               const struct aicore_row_padding *padding)
{
    struct aicore *core = AICORE_ENTER("UnPad");
    if (!aicore_has_unit(core, UNIT_VECTOR))
        return;
    require_tiling(padding, "UnPadTilingFunc");
    AICORE_REQUIRE(padding->right < padding->width,
                   "rightPad is %" PRIu32 ", and a row has only %" PRIu32 " columns",
                   padding->right, padding->width);
    warn_if_rows_are_misaligned("the source", padding->rows,
                                dtype_bytes(call->dtype, padding->width));
    if (!padding->right || dtype_bytes(call->dtype, padding->right) >= DATA_BLOCK_BYTES)
        aicore_warn(RISK_WRONG_RESULT,
                    "rightPad is %" PRIu32 "; remove at least one column, and less than 32 bytes",
                    padding->right);
    if (padding->left)
        aicore_warn(RISK_NONE, "leftPad takes no effect; set it to 0");
    const size_t columns = padding->width - padding->right;
    move_rows(core, call, padding, (struct matrix_shape){ padding->rows, columns, columns }, 0,
              NULL);
}
