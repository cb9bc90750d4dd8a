#include "aicore/matmul/operands.h"

#include <string.h>

#include "aicore/cube/fractal.h"
#include "aicore/dma/transfer.h"
#include "aicore/issue/instruction.h"
#include "aicore/simd/convert.h"
#include "aicore/state/warning.h"

/* How a matrix lies in memory. */
struct layout {
    const char *role;
    const struct aicore_tensor_view *view;
    enum aicore_dtype dtype;
    size_t c0;   /* for NZ, the width of a fractal; otherwise 0 */
    size_t side; /* for NZ, the number of rows; otherwise the elements from one row to the next */
    char *data;  /* where the tensor is on the host, once issue_rectangle() has checked it */
};

static size_t index_of(const struct layout *layout, size_t row, size_t column)
{
    return layout->c0 ? cube_nz(row, column, layout->side, layout->c0)
                      : row * layout->side + column;
}

/* How many elements of a row are contiguous in memory, from this column up to `end`. */
static size_t contiguous_count(const struct layout *layout, size_t column, size_t end)
{
    const size_t stop = layout->c0 ? round_up(column + 1, layout->c0) : end;
    return (stop < end ? stop : end) - column;
}

static size_t offset_of(const struct layout *layout, size_t row, size_t column)
{
    return dtype_bytes(layout->dtype, index_of(layout, row, column));
}

static char *address_of(const struct layout *layout, size_t row, size_t column)
{
    return layout->data + offset_of(layout, row, column);
}

static bool is_global(const struct aicore_tensor_view *view)
{
    return buffer_of(view->position) == BUFFER_GM;
}

/* Checks this core's part of the matrix against the whole. The declared size of a global tensor
 * need only cover the part's elements. Its rows lie as far apart as those of the whole matrix, so
 * they may reach past that size, though not past the allocation. */
static void check_part(const struct layout *layout, size_t rows, size_t columns)
{
    const struct aicore_tensor_view *view = layout->view;
    const size_t size = dtype_bytes(layout->dtype, rows * columns);
    AICORE_REQUIRE(rows == 1 || layout->c0 || columns <= layout->side,
                   "this core's part of %s has rows of %zu, and the whole has rows of only %zu",
                   layout->role, columns, layout->side);
    if (is_global(view) && view_has_memory(view) && view->bytes_left < (int64_t)size)
        aicore_warn(RISK_NONE,
                    "%s runs past its declared size: this core's part, %zu × %zu, takes %zu bytes, "
                    "and the tensor has %" PRId64 "; give the tensor the size of the part",
                    layout->role, rows, columns, size, view->bytes_left);
}

/* Issues an access to a rectangle of the matrix. In NZ, that takes up to three footprints: the rest
 * of the first column of fractals, the whole columns, and the start of the last column. */
static void issue_rectangle(struct aicore *core, struct layout *layout, struct tile area,
                            enum access access)
{
    struct aicore_tensor_view view = *layout->view;
    view.bytes_left = is_global(&view) ? AICORE_UNLIMITED : view.bytes_left;
    struct footprint pieces[3];
    size_t count = 0;
    for (size_t column = area.column, end = column + area.columns; column < end;) {
        const size_t run = contiguous_count(layout, column, end);
        const size_t strips = layout->c0 && run == layout->c0 ? (end - column) / layout->c0 : 1;
        pieces[count++] = (struct footprint){
            layout->role,
            &view,
            (uint8_t)access,
            .alignment = is_global(&view) ? (uint16_t)dtype_bytes(layout->dtype, 1) : 0,
            .bits = (uint16_t)dtype_bits(layout->dtype),
            .offset = (int64_t)offset_of(layout, area.row, column),
            .run = run,
            .loops = { { area.rows, (int64_t)offset_of(layout, 1, 0) },
                       { strips, (int64_t)offset_of(layout, 0, layout->c0) } },
        };
        column += strips * run;
    }
    if (!count)
        return;
    aicore_issue(core, &(struct instruction){ access == ACCESS_READ ? PIPE_MTE2 : PIPE_FIX,
                                              .operands = pieces, .operand_count = count,
                                              .timing = TIMING_MATMUL });
    layout->data = pieces[0].data;
}

/* The layout of A or B, after checking it against the tensor. */
static struct layout input_layout(const struct aicore_matmul *matmul, int which)
{
    const struct aicore_matmul_operand *operand = &matmul->operands[which];
    const struct aicore_matrix_type *type = &matmul->types[which];
    const struct TCubeTiling *tiling = &matmul->tiling;
    const bool is_b = which == AICORE_MATRIX_B;
    const bool has_k_down = operand->is_transposed != is_b;
    /* Both arrays hold the size along M or N, and then the size along K. */
    const size_t part[2] = { (size_t)(is_b ? tiling->singleCoreN : tiling->singleCoreM),
                             (size_t)tiling->singleCoreK };
    const size_t whole[2] = { (size_t)(is_b ? tiling->N : tiling->M),
                              (size_t)(is_b ? tiling->Kb : tiling->Ka) };
    const size_t *held = is_global(&operand->view) ? whole : part;
    const size_t c0 = cube_c0(type->dtype);
    const char *role = is_b ? "B" : "A";

    struct layout layout = { role, &operand->view, type->dtype, .side = held[!has_k_down] };
    if (type->format == AICORE_FORMAT_NZ)
        layout = (struct layout){ role, &operand->view, type->dtype, c0, .side = held[has_k_down] };
    else if (type->format == AICORE_FORMAT_VECTOR)
        layout.side = has_k_down ? 1 : part[1];
    else if (!is_global(&operand->view))
        layout.side = round_up(layout.side, c0);
    AICORE_REQUIRE(type->format != AICORE_FORMAT_VECTOR || part[0] == 1,
                   "a VECTOR has one row, and M is %zu", part[0]);
    AICORE_REQUIRE(type->dtype != AICORE_DTYPE_INT4 || layout.c0 || layout.side % 2 == 0,
                   "the rows of an int4b_t matrix must have an even length");
    check_part(&layout, part[has_k_down], part[!has_k_down]);
    return layout;
}

/* A bad address must fault here. Inside the BLAS, a fault would leave its locks held. */
static void touch_pages(const volatile char *start, size_t size)
{
    const size_t smallest_page = 4096;
    for (size_t i = 0; i < size; i += smallest_page)
        (void)start[i];
    (void)start[size - 1];
}

/* Returns a rectangle of A or B as floats. `along` is its range of M or N, and `deep` its range of
 * K; each is a start and a count. Row-major floats are used where they lie, without a copy. */
static struct aicore_float_matrix gather(struct aicore *core, const struct aicore_matmul *matmul,
                                         int which, const size_t along[2], const size_t deep[2])
{
    const struct aicore_matmul_operand *operand = &matmul->operands[which];
    const bool has_k_down = operand->is_transposed != (which == AICORE_MATRIX_B);
    const size_t *down = has_k_down ? deep : along;
    const size_t *across = has_k_down ? along : deep;
    struct layout layout = { 0 };
    if (!operand->is_scalar) {
        layout = input_layout(matmul, which);
        issue_rectangle(core, &layout, (struct tile){ down[0], across[0], down[1], across[1] },
                        ACCESS_READ);
    }
    const bool is_ready = !operand->is_scalar && layout.dtype == AICORE_DTYPE_FLOAT && !layout.c0 &&
                          layout.side >= across[1];
    float *floats = is_ready ? NULL
                             : scratch_array(core, which == AICORE_MATRIX_B ? SCRATCH_B : SCRATCH_A,
                                             down[1] * across[1]);
    for (size_t i = 0; operand->is_scalar && i < down[1] * across[1]; i++)
        floats[i] = operand->scalar;
    for (size_t row = 0; !operand->is_scalar && row < down[1]; row++) {
        for (size_t done = 0, count; done < across[1]; done += count) {
            count = contiguous_count(&layout, across[0] + done, across[0] + across[1]);
            const char *at = address_of(&layout, down[0] + row, across[0] + done);
            if (is_ready)
                touch_pages(at, count * sizeof(float));
            else
                convert_to_float(floats + row * across[1] + done, at, layout.dtype, count);
        }
    }
    return (struct aicore_float_matrix){
        is_ready ? (const float *)address_of(&layout, down[0], across[0]) : floats,
        (int32_t)(is_ready ? layout.side : across[1]), operand->is_transposed
    };
}

static void start_with_bias(struct aicore *core, const struct aicore_matmul *matmul,
                            struct tile tile, union cube_sum *sums)
{
    const enum aicore_dtype dtype = matmul->types[AICORE_MATRIX_BIAS].dtype;
    struct layout layout = { "the bias", &matmul->operands[AICORE_MATRIX_BIAS].view,
                             .dtype = dtype };
    check_part(&layout, 1, (size_t)matmul->tiling.singleCoreN);
    issue_rectangle(core, &layout, (struct tile){ 0, tile.column, 1, tile.columns }, ACCESS_READ);
    const char *at = address_of(&layout, 0, tile.column);
    if (dtype_is_floating(dtype))
        convert_to_float(&sums->real, at, dtype, tile.columns);
    else
        memcpy(sums, at, tile.columns * sizeof *sums);
    for (size_t row = 1; row < tile.rows; row++)
        memcpy(sums + row * tile.columns, sums, tile.columns * sizeof *sums);
}

void matmul_compute(struct aicore *core, const struct aicore_matmul *matmul, struct tile tile,
                    union cube_sum *sums, bool adds)
{
    AICORE_REQUIRE(matmul->operands[AICORE_MATRIX_A].is_set &&
                       matmul->operands[AICORE_MATRIX_B].is_set,
                   "call SetTensorA and SetTensorB first");
    if (!adds && matmul->operands[AICORE_MATRIX_BIAS].is_set) {
        start_with_bias(core, matmul, tile, sums);
        adds = true;
    }
    const size_t k = (size_t)matmul->tiling.singleCoreK;
    for (size_t first = 0; first < k; first += CUBE_EXACT_DEPTH, adds = true) {
        const size_t deep[2] = { first, min_size(k - first, CUBE_EXACT_DEPTH) };
        const struct cube_product product = {
            matmul->multiply,
            !dtype_is_floating(matmul->types[AICORE_MATRIX_A].dtype),
            gather(core, matmul, AICORE_MATRIX_A, (size_t[]){ tile.row, tile.rows }, deep),
            gather(core, matmul, AICORE_MATRIX_B, (size_t[]){ tile.column, tile.columns }, deep),
            { (int32_t)tile.rows, (int32_t)tile.columns, (int32_t)deep[1] },
        };
        cube_multiply(core, &product, sums, adds);
    }
}

/* Converts sums to the type of C, and stores them side by side. */
static void store_run(char *at, const union cube_sum *sums, size_t count, enum aicore_dtype dtype,
                      enum aicore_atomic mode)
{
    uint16_t narrow[PANEL];
    const bool is_narrow = dtype_bits(dtype) == 16;
    for (size_t done = 0, part; done < count; done += part) {
        part = min_size(count - done, PANEL);
        if (is_narrow)
            convert_from_float(narrow, &sums[done].real, dtype, part);
        dma_write(at + dtype_bytes(dtype, done), is_narrow ? narrow : (const void *)&sums[done],
                  dtype_bytes(dtype, part), mode, dtype);
    }
}

void matmul_store(struct aicore *core, const struct aicore_matmul *matmul, struct tile tile,
                  const union cube_sum *sums, const struct aicore_tensor_view *to,
                  size_t packed_pitch, enum aicore_atomic mode)
{
    static const union cube_sum zeros[FRACTAL_ROWS];
    const struct aicore_matrix_type *type = &matmul->types[AICORE_MATRIX_C];
    const struct TCubeTiling *tiling = &matmul->tiling;
    const int32_t pitch = matmul->c_pitch ? matmul->c_pitch
                          : is_global(to) ? tiling->N
                                          : tiling->singleCoreN;
    const size_t rows = (size_t)(is_global(to) ? tiling->M : tiling->singleCoreM);
    if (packed_pitch)
        tile.row = tile.column = 0;
    const size_t alignment = type->format == AICORE_FORMAT_ND_ALIGN ? cube_c0(type->dtype) : 1;
    struct layout layout = { "C", to, type->dtype,
                             .side =
                                 round_up(packed_pitch ? packed_pitch : (size_t)pitch, alignment) };
    if (type->format == AICORE_FORMAT_NZ)
        layout = (struct layout){ "C", to, type->dtype, FRACTAL_ROWS,
                                  .side = packed_pitch ? tile.rows : rows };
    const size_t end = tile.column + tile.columns;
    const size_t filler = round_up(end, alignment) - end;
    check_part(&layout, tile.row + tile.rows, end + filler);
    mode = is_global(to) ? mode : AICORE_ATOMIC_NONE;
    issue_rectangle(core, &layout, tile, mode ? ACCESS_UPDATE : ACCESS_WRITE);
    issue_rectangle(core, &layout, (struct tile){ tile.row, end, tile.rows, filler },
                    mode ? ACCESS_UPDATE : ACCESS_WRITE_CONSTANT);

    for (size_t row = tile.row; row < tile.row + tile.rows; row++) {
        for (size_t column = tile.column, count; column < end; column += count, sums += count) {
            count = contiguous_count(&layout, column, end);
            store_run(address_of(&layout, row, column), sums, count, type->dtype, mode);
        }
        store_run(address_of(&layout, row, end), zeros, filler, type->dtype, mode);
    }
}
