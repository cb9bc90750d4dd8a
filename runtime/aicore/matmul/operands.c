#include "aicore/matmul/operands.h"

#include <string.h>

#include "aicore/cube/panels.h"
#include "aicore/matmul/callback.h"
#include "aicore/matmul/product.h"
#include "aicore/matmul/undefined_tile.h"
#include "aicore/simd/convert.h"
#include "aicore/state/warning.h"

/* K is cut into pieces of this length, so that the floats of a piece stay in the second cache. */
#define PIECE ((size_t)2 * STRIP_DEPTH)

/* The device's copies have 16 bits for the length of a row. */
#define MAX_ROW 65535

/* The indices of a sparse B are in NZ layout. Each byte has those of two pairs, and so stands for 8
 * positions along K. */
#define K_PER_INDEX_BYTE 8
#define INDEX_FRACTAL_WIDTH 8

struct operands matmul_operands(const struct aicore_matmul *matmul)
{
    AICORE_REQUIRE(matmul->operands[AICORE_MATRIX_A].is_set &&
                       matmul->operands[AICORE_MATRIX_B].is_set,
                   "call SetTensorA and SetTensorB first");
    AICORE_REQUIRE(!matmul->is_sparse || matmul->sparse_index.address, "call SetSparseIndex first");
    AICORE_REQUIRE(matmul->types[AICORE_MATRIX_A].format != AICORE_FORMAT_VECTOR ||
                       matmul->operands[AICORE_MATRIX_A].is_scalar ||
                       matmul->tiling.singleCoreM == 1,
                   "a VECTOR has one row, and M is %" PRId32, matmul->tiling.singleCoreM);
    struct operands operands = { 0 };
    for (int which = 0; which < AICORE_MATRICES; which++)
        if (matmul->operands[which].is_set && !matmul->operands[which].is_scalar)
            operands.of[which] = input_layout(matmul, which);
    return operands;
}

/* The rectangle of A or B that a tile needs, as it is stored. */
static struct area area_for(const struct aicore_matmul *matmul, int which,
                            const struct aicore_matmul_tile *tile)
{
    const bool is_b = which == AICORE_MATRIX_B;
    const size_t first = is_b ? tile->column : tile->row;
    const size_t count = is_b ? tile->columns : tile->rows;
    if (matmul->operands[which].is_transposed != is_b)
        return (struct area){ tile->first_k, first, tile->depth, count };
    if (is_b && matmul->is_sparse)
        return (struct area){ first, tile->first_k / 2, count, round_up(tile->depth, 4) / 2 };
    return (struct area){ first, tile->first_k, count, tile->depth };
}

static void check_input(const struct aicore *core, const struct aicore_matmul *matmul, int which,
                        const struct layout *layout)
{
    const struct TCubeTiling *t = &matmul->tiling;
    const struct area part =
        area_for(matmul, which,
                 &(struct aicore_matmul_tile){ 0, 0, (size_t)t->singleCoreM, (size_t)t->singleCoreN,
                                               0, (size_t)t->singleCoreK });
    layout_check_part(layout, part.rows, part.columns);
    if (!layout->c0 && layout->side > MAX_ROW && part.rows > 1 && !matmul->takes_long_rows &&
        core->arch != 3510)
        aicore_warn(RISK_WRONG_RESULT,
                    "the rows of %s are %zu elements apart, and the device's copy takes at most "
                    "%d; set intrinsicsCheck in the MatmulConfig",
                    layout->role, layout->side, MAX_ROW);
}

/* A bad address must fault here. Inside the BLAS, a fault would leave its locks held. */
static void touch_pages(const struct layout *layout, struct area area)
{
    const size_t smallest_page = 4096;
    const size_t size = area.columns * sizeof(float);
    for (size_t row = area.row; row < area.row + area.rows; row++) {
        const volatile char *start = address_of(layout, row, area.column);
        for (size_t i = 0; i < size; i += smallest_page)
            (void)start[i];
        (void)start[size - 1];
    }
}

static void convert_area(float *to, size_t pitch, const struct layout *layout, struct area area)
{
    const size_t end = area.column + area.columns;
    for (size_t row = 0; row < area.rows; row++) {
        for (size_t column = area.column, count; column < end; column += count) {
            count = contiguous_count(layout, column, end);
            convert_to_float(to + row * pitch + column - area.column,
                             address_of(layout, area.row + row, column), layout->dtype, count);
        }
    }
}

/* Each pair of elements in the area becomes four floats. */
static void expand_area(struct aicore *core, const struct aicore_matmul *matmul, float *to,
                        size_t pitch, const struct layout *b, struct area area)
{
    struct layout index = { "the sparse index", matmul->sparse_index, AICORE_DTYPE_UINT8,
                            INDEX_FRACTAL_WIDTH, .side = b->rows };
    const size_t end = area.column + area.columns;
    const size_t per_byte = K_PER_INDEX_BYTE / 2;
    layout_issue(core, &index,
                 (struct area){ area.row, area.column / per_byte, area.rows,
                                divide_up(end, per_byte) - area.column / per_byte },
                 ACCESS_READ);
    memset(to, 0, area.rows * pitch * sizeof *to);
    for (size_t row = area.row; row < area.row + area.rows; row++, to += pitch)
        for (size_t column = area.column; column < end; column += 2)
            expand_sparse_pair(to + 2 * (column - area.column), 1, address_of(b, row, column),
                               (uint8_t)*address_of(&index, row, column / per_byte) >>
                                   column % per_byte * 2);
}

/* On a cube core, SetHF32Mode holds for Matmul too. */
static bool rounds_to_hf32(const struct aicore *core, const struct aicore_matmul *matmul)
{
    return matmul->types[AICORE_MATRIX_A].dtype == AICORE_DTYPE_FLOAT &&
           (matmul->is_hf32 || (core->unit == UNIT_CUBE && core->mmad.is_hf32));
}

static enum hf32_ties ties_of(const struct aicore *core, const struct aicore_matmul *matmul)
{
    return !matmul->is_hf32            ? mmad_ties(core)
           : matmul->hf32_ties_go_away ? TIES_AWAY
                                       : TIES_TO_EVEN;
}

/* Returns what the tile needs of A or B, as floats. Row-major floats are used where they lie. */
static struct aicore_float_matrix gather(struct aicore *core, const struct aicore_matmul *matmul,
                                         int which, struct layout layout,
                                         const struct aicore_matmul_tile *tile)
{
    const struct aicore_matmul_operand *operand = &matmul->operands[which];
    const bool is_sparse = which == AICORE_MATRIX_B && matmul->is_sparse;
    struct area area = area_for(matmul, which, tile);
    if (!operand->is_scalar && matmul->callbacks[which]) {
        layout = callback_load(core, matmul, which, tile);
        area.row = area.column = 0;
    } else if (!operand->is_scalar) {
        check_input(core, matmul, which, &layout);
    }
    if (!operand->is_scalar)
        layout_issue(core, &layout, area, ACCESS_READ);
    if (!operand->is_scalar && layout.dtype == AICORE_DTYPE_FLOAT && !layout.c0 &&
        layout.side >= area.columns && !rounds_to_hf32(core, matmul)) {
        touch_pages(&layout, area);
        return (
            struct aicore_float_matrix){ (const float *)address_of(&layout, area.row, area.column),
                                         (int32_t)layout.side, operand->is_transposed };
    }

    /* An odd number of cache lines from one row to the next spreads a column over the cache. */
    const size_t pitch = round_up(area.columns << is_sparse, FRACTAL_ROWS) | FRACTAL_ROWS;
    float *floats =
        scratch_array(core, which == AICORE_MATRIX_B ? SCRATCH_B : SCRATCH_A, area.rows * pitch);
    if (operand->is_scalar)
        for (size_t i = 0; i < area.rows * pitch; i++)
            floats[i] = operand->scalar;
    else if (is_sparse)
        expand_area(core, matmul, floats, pitch, &layout, area);
    else
        convert_area(floats, pitch, &layout, area);
    if (rounds_to_hf32(core, matmul))
        round_to_hf32(core, ties_of(core, matmul), floats, area.rows * pitch);
    return (struct aicore_float_matrix){ floats, (int32_t)pitch, operand->is_transposed };
}

static void start_with_bias(struct aicore *core, struct layout bias,
                            const struct aicore_matmul_tile *tile, union cube_sum *sums)
{
    const size_t pitch = sums_pitch(tile);
    layout_check_part(&bias, 1, bias.columns);
    const struct area area = { 0, tile->column, 1, tile->columns };
    layout_issue(core, &bias, area, ACCESS_READ);
    if (aicore_check_hooks())
        undefined_tile_add(core, (struct tile_sums){ tile, sums },
                           &(struct tile_source){ &bias, area, .has_k_down = true });
    const char *at = address_of(&bias, 0, tile->column);
    memset(sums, 0, pitch * sizeof *sums);
    if (dtype_is_floating(bias.dtype))
        convert_to_float(&sums->real, at, bias.dtype, tile->columns);
    else
        memcpy(sums, at, tile->columns * sizeof *sums);
    for (size_t row = 1; row < tile->rows; row++)
        memcpy(sums + row * pitch, sums, pitch * sizeof *sums);
}

/* A sparse B leaves out half of A, and a callback decides by itself what it reads. */
static void follow_factors(struct aicore *core, const struct aicore_matmul *matmul,
                           const struct operands *operands, const struct aicore_matmul_tile *piece,
                           const struct strip_product *product)
{
    for (int which = AICORE_MATRIX_A; which <= AICORE_MATRIX_B && !matmul->is_sparse; which++) {
        const struct aicore_matmul_operand *operand = &matmul->operands[which];
        const bool is_left = which == AICORE_MATRIX_A;
        if (operand->is_scalar || matmul->callbacks[which])
            continue;
        const struct tile_source source = { &operands->of[which], area_for(matmul, which, piece),
                                            is_left, operand->is_transposed == is_left,
                                            is_left ? &product->b : &product->a };
        undefined_tile_add(core, (struct tile_sums){ piece, product->sums }, &source);
    }
}

void matmul_compute(struct aicore *core, const struct aicore_matmul *matmul,
                    const struct operands *operands, const struct aicore_matmul_tile *tile,
                    union cube_sum *sums, bool adds)
{
    if (!adds && aicore_check_hooks())
        undefined_tile_clear((struct tile_sums){ tile, sums });
    if (!adds && matmul->operands[AICORE_MATRIX_BIAS].is_set) {
        AICORE_REQUIRE(!matmul->is_partial, "a partial output cannot have a bias");
        start_with_bias(core, operands->of[AICORE_MATRIX_BIAS], tile, sums);
        adds = true;
    }
    const bool has_blocks =
        matmul->callbacks[AICORE_MATRIX_A] || matmul->callbacks[AICORE_MATRIX_B];
    const size_t step = has_blocks ? (size_t)matmul->tiling.baseK : PIECE;
    const bool is_integer = !dtype_is_floating(matmul->types[AICORE_MATRIX_A].dtype);
    struct aicore_matmul_tile piece = *tile;
    for (size_t done = 0; done < tile->depth; done += step, piece.first_k += step, adds = true) {
        piece.depth = min_size(tile->depth - done, step);
        struct strip_product product = {
            .rows = tile->rows, tile->columns, piece.depth, sums, sums_pitch(tile), adds, is_integer
        };
        product.a = gather(core, matmul, AICORE_MATRIX_A, operands->of[AICORE_MATRIX_A], &piece);
        product.b = gather(core, matmul, AICORE_MATRIX_B, operands->of[AICORE_MATRIX_B], &piece);
        if (aicore_check_hooks())
            follow_factors(core, matmul, operands, &piece, &product);
        matmul_multiply(core, matmul->multiply, &product);
    }
    if (!is_integer && core->unit == UNIT_CUBE && !(core->control & CONTROL_KEEPS_INF_NAN))
        saturate_floats(&sums->real, tile->rows * sums_pitch(tile));
}
