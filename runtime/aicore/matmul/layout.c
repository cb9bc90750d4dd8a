#include "aicore/matmul/layout.h"

#include "aicore/state/warning.h"

void layout_reshape(struct layout *layout, size_t rows, size_t columns, size_t unit)
{
    layout->rows = rows;
    layout->columns = columns;
    layout->side = layout->c0 ? rows : round_up(columns, unit);
}

struct layout input_layout(const struct aicore_matmul *matmul, int which)
{
    static const char *const roles[] = { "A", "B", NULL, "the bias" };
    const struct aicore_matmul_operand *operand = &matmul->operands[which];
    const struct aicore_matrix_type *type = &matmul->types[which];
    const struct TCubeTiling *tiling = &matmul->tiling;
    struct layout layout = { roles[which], operand->view, .dtype = type->dtype };
    if (which == AICORE_MATRIX_BIAS) {
        layout_reshape(&layout, 1, (size_t)tiling->singleCoreN, 1);
        return layout;
    }

    /* A local tensor holds only the core's part. So does a VECTOR, which has no second row. */
    const bool is_b = which == AICORE_MATRIX_B;
    const bool is_vector = type->format == AICORE_FORMAT_VECTOR;
    const bool is_nz = type->format == AICORE_FORMAT_NZ;
    const bool is_local = !is_global(&operand->view);
    /* Both arrays hold the size along M or N, and then the size along K. */
    const int32_t part[2] = { is_b ? tiling->singleCoreN : tiling->singleCoreM,
                              tiling->singleCoreK };
    const int32_t whole[2] = { is_b ? tiling->N : tiling->M, is_b ? tiling->Kb : tiling->Ka };
    const int32_t *held = is_local || is_vector ? part : whole;
    const size_t along = (size_t)held[0];
    const size_t deep =
        is_b && matmul->is_sparse ? round_up((size_t)held[1], 4) / 2 : (size_t)held[1];
    const bool has_k_down = operand->is_transposed != is_b;
    layout.c0 = is_nz ? cube_c0(type->dtype) : 0;
    layout_reshape(&layout, has_k_down ? deep : along, has_k_down ? along : deep,
                   is_local && !is_vector && !is_nz ? cube_c0(type->dtype) : 1);
    return layout;
}

size_t result_row_unit(const struct aicore_matmul *matmul)
{
    const struct aicore_matrix_type *type = &matmul->types[AICORE_MATRIX_C];
    return type->format == AICORE_FORMAT_ND_ALIGN ? cube_c0(type->dtype) : 1;
}

/* A fractal of C has 16 columns, but one data block for an 8-bit type or with split channels. */
struct layout result_layout(const struct aicore_matmul *matmul, const struct aicore_tensor_view *to)
{
    const struct aicore_matrix_type *type = &matmul->types[AICORE_MATRIX_C];
    const struct TCubeTiling *tiling = &matmul->tiling;
    struct layout layout = { "C", *to, .dtype = type->dtype };
    if (type->format == AICORE_FORMAT_NZ)
        layout.c0 = matmul->splits_channels || dtype_bits(type->dtype) == 8 ? cube_c0(type->dtype)
                                                                            : FRACTAL_ROWS;
    const int32_t columns = matmul->c_pitch ? matmul->c_pitch
                            : is_global(to) ? tiling->N
                                            : tiling->singleCoreN;
    layout_reshape(&layout, (size_t)(is_global(to) ? tiling->M : tiling->singleCoreM),
                   (size_t)columns, result_row_unit(matmul));
    return layout;
}

/* The declared size of a global tensor need only cover the part's elements. Its rows lie as far
 * apart as those of the whole matrix, so they may reach past that size, though not past the
 * allocation. */
void layout_check_part(const struct layout *layout, size_t rows, size_t columns)
{
    const struct aicore_tensor_view *view = &layout->view;
    const size_t size = dtype_bytes(layout->dtype, rows * columns);
    AICORE_REQUIRE(rows == 1 || layout->c0 || columns <= layout->side,
                   "this core's part of %s has rows of %zu, and the whole has rows of only %zu",
                   layout->role, columns, layout->side);
    AICORE_REQUIRE(layout->dtype != AICORE_DTYPE_INT4 || layout->c0 || layout->side % 2 == 0,
                   "the rows of an int4b_t matrix must have an even length");
    if (is_global(view) && view_has_memory(view) && view->bytes_left < (int64_t)size)
        aicore_warn(RISK_NONE,
                    "%s runs past its declared size: this core's part, %zu × %zu, takes %zu bytes, "
                    "and the tensor has %" PRId64 "; give the tensor the size of the part",
                    layout->role, rows, columns, size, view->bytes_left);
}

static int64_t offset_of(const struct layout *layout, size_t row, size_t column)
{
    return (int64_t)dtype_bytes(layout->dtype, index_of(layout, row, column));
}

size_t layout_pieces(const struct layout *layout, struct area area, enum access access,
                     struct footprint pieces[MAX_PIECES])
{
    const struct aicore_tensor_view *view = &layout->view;
    size_t count = 0;
    for (size_t column = area.column, end = column + area.columns; column < end;) {
        const size_t run = contiguous_count(layout, column, end);
        const size_t strips = layout->c0 && run == layout->c0 ? (end - column) / layout->c0 : 1;
        pieces[count++] = (struct footprint){
            layout->role,
            view,
            (uint8_t)access,
            .alignment = is_global(view) ? (uint16_t)dtype_bytes(layout->dtype, 1) : 0,
            .bits = (uint16_t)dtype_bits(layout->dtype),
            .offset = offset_of(layout, area.row, column),
            .run = run,
            .loops = { { area.rows, offset_of(layout, 1, 0) },
                       { strips, offset_of(layout, 0, layout->c0) } },
            .buffer = buffer_of(view->position),
            .data = is_global(view) ? (char *)(uintptr_t)view->address : layout->data,
        };
        column += strips * run;
    }
    return count;
}

void layout_issue(struct aicore *core, struct layout *layout, struct area area, enum access access)
{
    struct layout whole = *layout;
    if (is_global(&whole.view))
        whole.view.bytes_left = AICORE_UNLIMITED;
    struct footprint pieces[MAX_PIECES];
    const size_t count = layout_pieces(&whole, area, access, pieces);
    if (!count)
        return;
    aicore_issue(core, &(struct instruction){ access == ACCESS_READ ? PIPE_MTE2 : PIPE_FIX,
                                              .operands = pieces, .operand_count = count,
                                              .timing = TIMING_MATMUL });
    layout->data = pieces[0].data;
}
