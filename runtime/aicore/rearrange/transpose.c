/* transpose.c: Transpose, of a square of 16 by 16 or between the layouts NCHW and NHWC. */
#include <aicpu/aicore/rearrange_abi.h>
#include <string.h>

#include "aicore/memory/buffers.h"
#include "aicore/numeric/dtype.h"
#include "aicore/rearrange/aliasing.h"
#include "aicore/rearrange/operands.h"
#include "aicore/rearrange/tile.h"
#include "aicore/state/warning.h"

#define MAX_SIDE 4095

/* A stack of matrices, as the source has them. */
struct shape {
    size_t matrices, rows, columns, element_size;
};

/* The source's footprint goes down the columns, and so has the order of the result. */
static void issue(struct aicore *core, const struct aicore_transpose_call *call, struct shape shape,
                  size_t temporary_size, struct footprint operands[3])
{
    const uint16_t bits = (uint16_t)(8 * shape.element_size);
    const int64_t row_bytes = (int64_t)(shape.columns * shape.element_size);
    operands[0] =
        (struct footprint){ "the destination", call->to,
                            ACCESS_WRITE,      IN(UB),
                            .bits = bits,      .run = shape.matrices * shape.rows * shape.columns };
    operands[1] = (struct footprint){
        "the source",
        call->from,
        ACCESS_READ,
        IN(UB),
        .bits = bits,
        .run = 1,
        .loops = { { shape.rows, row_bytes },
                   { shape.columns, (int64_t)shape.element_size },
                   { shape.matrices, (int64_t)shape.rows * row_bytes } },
    };
    if (temporary_size)
        operands[2] = temporary_footprint(call->temporary, temporary_size);
    aicore_issue(core, &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP,
                                              .operands = operands, temporary_size ? 3 : 2 });
    if (temporary_size)
        temporary_overwrite(&operands[2]);
}

static void transpose_square(struct aicore *core, const struct aicore_transpose_call *call)
{
    AICORE_REQUIRE(dtype_bits(call->dtype) == 16,
                   "TRANSPOSE_ND2ND_B16 takes elements of 16 bits, and not %s",
                   dtype_name(call->dtype));
    if (call->temporary && call->dtype != AICORE_DTYPE_UINT16 &&
        (core->arch != 3510 || call->dtype == AICORE_DTYPE_BFLOAT16))
        aicore_warn(RISK_WRONG_RESULT,
                    "this product does not support TRANSPOSE_ND2ND_B16 with %s; cast the tensors "
                    "to uint16_t",
                    dtype_name(call->dtype));
    if (call->h != TILE_ROWS || call->w != TILE_ROWS)
        aicore_warn(RISK_WRONG_RESULT,
                    "hSize is %u and wSize is %u; set both to 16 for TRANSPOSE_ND2ND_B16", call->h,
                    call->w);
    struct footprint operands[3];
    issue(core, call, (struct shape){ 1, TILE_ROWS, TILE_ROWS, 2 }, 0, operands);
    union tile tile;
    memcpy(&tile, operands[1].data, sizeof tile);
    tile_transpose(&tile, 2);
    memcpy(operands[0].data, &tile, sizeof tile);
}

/* Each caller gives a constant size, and so gets a loop of its own. */
static inline __attribute__((always_inline)) void
transpose_matrices(char *to, const char *from, struct shape shape, size_t size)
{
    for (size_t n = 0; n < shape.matrices; n++, from += shape.rows * shape.columns * size)
        for (size_t column = 0; column < shape.columns; column++)
            for (size_t row = 0; row < shape.rows; row++, to += size)
                memmove(to, from + (row * shape.columns + column) * size, size);
}

static size_t temporary_bytes(unsigned arch, const struct aicore_transpose_call *call)
{
    const size_t tile_bytes = (size_t)(dtype_bits(call->dtype) == 8 ? 32 : 16) * DATA_BLOCK_BYTES;
    const size_t tiles =
        call->type == AICORE_TRANSPOSE_NCHW_TO_NHWC ? call->c + 2U : 2U * call->c + 1;
    return arch == 2002 ? 0 : tiles * tile_bytes;
}

static void change_layout(struct aicore *core, const struct aicore_transpose_call *call)
{
    const size_t size = dtype_bytes(call->dtype, 1), plane = (size_t)call->h * call->w;
    AICORE_REQUIRE(core->arch != 3002, "this product supports only TRANSPOSE_ND2ND_B16");
    if (!call->n || !call->c || !plane)
        return;
    AICORE_REQUIRE(call->c <= MAX_SIDE && plane <= MAX_SIDE,
                   "cSize is %u and hSize * wSize is %zu, and neither may be more than %d", call->c,
                   plane, MAX_SIDE);
    AICORE_REQUIRE(plane * size % DATA_BLOCK_BYTES == 0,
                   "hSize * wSize elements take %zu bytes, which must be a multiple of 32",
                   plane * size);
    AICORE_REQUIRE((size_t)call->n * call->c * plane * size <=
                       buffer_capacity(core->arch, BUFFER_UB),
                   "the shape is out of range: it has more elements than UB holds");
    const struct shape shape = call->type == AICORE_TRANSPOSE_NCHW_TO_NHWC
                                   ? (struct shape){ call->n, call->c, plane, size }
                                   : (struct shape){ call->n, plane, call->c, size };
    struct footprint operands[3];
    issue(core, call, shape, temporary_bytes(core->arch, call), operands);
    const size_t count = operands[0].run;
    aliasing_check(core, ALIASING_FORBIDDEN, &operands[0], &operands[1], count, count);
    if (size == 1)
        transpose_matrices(operands[0].data, operands[1].data, shape, 1);
    else if (size == 2)
        transpose_matrices(operands[0].data, operands[1].data, shape, 2);
    else
        transpose_matrices(operands[0].data, operands[1].data, shape, 4);
}

void aicpu_abi_core_transpose(const struct aicore_transpose_call *call)
{
    struct aicore *core = AICORE_ENTER("Transpose");
    if (!aicore_has_unit(core, UNIT_VECTOR) || call->type == AICORE_TRANSPOSE_NONE)
        return;
    AICORE_REQUIRE(call->type >= AICORE_TRANSPOSE_SQUARE &&
                       call->type <= AICORE_TRANSPOSE_NHWC_TO_NCHW,
                   "transposeType is %u, and must be TRANSPOSE_ND2ND_B16, TRANSPOSE_NCHW2NHWC or "
                   "TRANSPOSE_NHWC2NCHW",
                   call->type);
    if (call->type == AICORE_TRANSPOSE_SQUARE)
        transpose_square(core, call);
    else
        change_layout(core, call);
}
