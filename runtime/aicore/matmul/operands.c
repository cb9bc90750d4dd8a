/* matmul_data.c: where a Matmul's operands lie, and how they become floats and back. */
#include <string.h>

#include "aicore/matmul/operands.h"

/* A matrix as it is stored. */
struct layout {
    const struct aicpu_span *span;
    enum aicpu_element element;
    size_t c0;   /* 0 unless it is NZ */
    size_t side; /* its rows if it is NZ, and otherwise its pitch */
};

static size_t index_of(const struct layout *layout, size_t row, size_t column)
{
    return layout->c0 ? cube_nz(row, column, layout->side, layout->c0)
                      : row * layout->side + column;
}

/* How many elements from this column lie in a row. */
static size_t run_at(const struct layout *layout, size_t column, size_t end)
{
    const size_t stop = layout->c0 ? core_round_up(column + 1, layout->c0) : end;
    return (stop < end ? stop : end) - column;
}

static char *address_of(const struct layout *layout, size_t row, size_t column)
{
    return layout->span->data + element_bytes(layout->element, index_of(layout, row, column));
}

static bool is_global(const struct aicpu_span *span)
{
    return memory_buffer_of(span->position) == CORE_GM;
}

/* A global tensor need only be as large as the part, though the part's rows lie further apart. */
static void need(struct core *core, const struct layout *layout, const char *role, size_t rows,
                 size_t columns)
{
    struct aicpu_span span = *layout->span;
    const size_t size = element_bytes(layout->element, rows * columns);
    CORE_NEED(rows == 1 || layout->c0 || columns <= layout->side,
              "this core's part of %s has rows of %zu, and the whole has rows of only %zu", role,
              columns, layout->side);
    CORE_NEED(!span.data || span.room >= (int64_t)size,
              "%s is too small: this core's part, %zu × %zu, takes %zu bytes, and the tensor has "
              "%" PRId64,
              role, rows, columns, size, span.room);
    span.room = is_global(&span) ? AICPU_UNLIMITED : span.room;
    memory_need(core, &span, role,
                element_bytes(layout->element, index_of(layout, rows - 1, columns - 1) + 1),
                is_global(&span) ? element_bytes(layout->element, 1) : CORE_BLOCK);
}

static struct layout find_factor(struct core *core, const struct aicpu_matmul *matmul, int which)
{
    const struct aicpu_operand *operand = &matmul->operands[which];
    const struct aicpu_matrix_type *type = &matmul->types[which];
    const struct TCubeTiling *tiling = &matmul->tiling;
    const bool is_b = which == AICPU_B;
    const bool has_k_down = operand->is_transposed != is_b;
    /* Each pair is the side of M or N, then that of K. */
    const size_t part[2] = { (size_t)(is_b ? tiling->singleCoreN : tiling->singleCoreM),
                             (size_t)tiling->singleCoreK };
    const size_t whole[2] = { (size_t)(is_b ? tiling->N : tiling->M),
                              (size_t)(is_b ? tiling->Kb : tiling->Ka) };
    const size_t *held = is_global(&operand->span) ? whole : part;
    const size_t c0 = cube_c0(type->element);

    struct layout layout = { &operand->span, type->element, 0, held[!has_k_down] };
    if (type->format == AICPU_NZ)
        layout = (struct layout){ &operand->span, type->element, c0, held[has_k_down] };
    else if (type->format == AICPU_VECTOR)
        layout.side = has_k_down ? 1 : part[1];
    else if (!is_global(&operand->span))
        layout.side = core_round_up(layout.side, c0);
    CORE_NEED(type->format != AICPU_VECTOR || part[0] == 1, "a VECTOR has one row, and M is %zu",
              part[0]);
    CORE_NEED(type->element != AICPU_E_INT4 || layout.c0 || layout.side % 2 == 0,
              "the rows of an int4b_t matrix must have an even length");
    need(core, &layout, is_b ? "B" : "A", part[has_k_down], part[!has_k_down]);
    return layout;
}

/* A bad address must fault here, and not inside the BLAS, which holds locks and buffers. */
static void touch_pages(const volatile char *start, size_t size)
{
    const size_t smallest_page = 4096;
    for (size_t i = 0; i < size; i += smallest_page)
        (void)start[i];
    (void)start[size - 1];
}

/* Each range is a start and a count: along M for A, or N for B; and along K. */
static struct aicpu_factor gather(struct core *core, const struct aicpu_matmul *matmul, int which,
                                  const size_t along[2], const size_t deep[2])
{
    const struct aicpu_operand *operand = &matmul->operands[which];
    const bool has_k_down = operand->is_transposed != (which == AICPU_B);
    const size_t *down = has_k_down ? deep : along;
    const size_t *across = has_k_down ? along : deep;
    const struct layout layout =
        operand->is_scalar ? (struct layout){ 0 } : find_factor(core, matmul, which);
    const bool is_ready = !operand->is_scalar && layout.element == AICPU_E_FLOAT && !layout.c0 &&
                          layout.side >= across[1];
    float *floats = is_ready
                        ? NULL
                        : memory_scratch(core, which == AICPU_B ? CORE_SCRATCH_B : CORE_SCRATCH_A,
                                         down[1] * across[1]);
    for (size_t i = 0; operand->is_scalar && i < down[1] * across[1]; i++)
        floats[i] = operand->scalar;
    for (size_t row = 0; !operand->is_scalar && row < down[1]; row++) {
        for (size_t done = 0, count; done < across[1]; done += count) {
            count = run_at(&layout, across[0] + done, across[0] + across[1]);
            const char *at = address_of(&layout, down[0] + row, across[0] + done);
            memory_note(core, layout.span, at, element_bytes(layout.element, count),
                        AICPU_DMA_READ);
            if (is_ready)
                touch_pages(at, count * sizeof(float));
            else
                element_widen(floats + row * across[1] + done, at, layout.element, count);
        }
    }
    return (struct aicpu_factor){ is_ready ? (const float *)address_of(&layout, down[0], across[0])
                                           : floats,
                                  (int32_t)(is_ready ? layout.side : across[1]),
                                  operand->is_transposed };
}

static void start_with_bias(struct core *core, const struct aicpu_matmul *matmul, struct tile tile,
                            union cube_sum *sums)
{
    const enum aicpu_element element = matmul->types[AICPU_BIAS].element;
    const struct layout layout = { &matmul->operands[AICPU_BIAS].span, element, 0, 0 };
    need(core, &layout, "the bias", 1, (size_t)matmul->tiling.singleCoreN);
    const char *at = address_of(&layout, 0, tile.column);
    memory_note(core, layout.span, at, element_bytes(element, tile.columns), AICPU_DMA_READ);
    if (element_is_real(element))
        element_widen(&sums->real, at, element, tile.columns);
    else
        memcpy(sums, at, tile.columns * sizeof *sums);
    for (size_t row = 1; row < tile.rows; row++)
        memcpy(sums + row * tile.columns, sums, tile.columns * sizeof *sums);
}

void matmul_compute(struct core *core, const struct aicpu_matmul *matmul, struct tile tile,
                    union cube_sum *sums, bool adds)
{
    CORE_NEED(matmul->operands[AICPU_A].is_set && matmul->operands[AICPU_B].is_set,
              "call SetTensorA and SetTensorB first");
    if (!adds && matmul->operands[AICPU_BIAS].is_set) {
        start_with_bias(core, matmul, tile, sums);
        adds = true;
    }
    const size_t k = (size_t)matmul->tiling.singleCoreK;
    for (size_t first = 0; first < k; first += CUBE_EXACT_DEPTH, adds = true) {
        const size_t deep[2] = { first,
                                 k - first < CUBE_EXACT_DEPTH ? k - first : CUBE_EXACT_DEPTH };
        const struct cube_product product = {
            matmul->multiply,
            !element_is_real(matmul->types[AICPU_A].element),
            gather(core, matmul, AICPU_A, (size_t[]){ tile.row, tile.rows }, deep),
            gather(core, matmul, AICPU_B, (size_t[]){ tile.column, tile.columns }, deep),
            { (int32_t)tile.rows, (int32_t)tile.columns, (int32_t)deep[1] },
        };
        cube_multiply(core, &product, sums, adds);
    }
}

void matmul_store(struct core *core, const struct aicpu_matmul *matmul, struct tile tile,
                  const union cube_sum *sums, const struct aicpu_span *to, size_t packed_pitch,
                  enum aicpu_atomic mode)
{
    static const union cube_sum zeros[CUBE_ROWS];
    const struct aicpu_matrix_type *type = &matmul->types[AICPU_C];
    const struct TCubeTiling *tiling = &matmul->tiling;
    const int32_t pitch = matmul->c_pitch ? matmul->c_pitch
                          : is_global(to) ? tiling->N
                                          : tiling->singleCoreN;
    const size_t rows = (size_t)(is_global(to) ? tiling->M : tiling->singleCoreM);
    if (packed_pitch)
        tile.row = tile.column = 0;
    const size_t grain = type->format == AICPU_ND_ALIGN ? cube_c0(type->element) : 1;
    struct layout layout = { to, type->element, 0,
                             core_round_up(packed_pitch ? packed_pitch : (size_t)pitch, grain) };
    if (type->format == AICPU_NZ)
        layout = (struct layout){ to, type->element, CUBE_ROWS, packed_pitch ? tile.rows : rows };
    const size_t end = tile.column + tile.columns;
    const size_t filler = core_round_up(end, grain) - end;
    need(core, &layout, "C", tile.row + tile.rows, end + filler);

    for (size_t row = tile.row; row < tile.row + tile.rows; row++) {
        for (size_t column = tile.column, count; column < end; column += count, sums += count) {
            count = run_at(&layout, column, end);
            cube_store(core, to, address_of(&layout, row, column), sums, count, type->element,
                       mode);
        }
        cube_store(core, to, address_of(&layout, row, end), zeros, filler, type->element, mode);
    }
}
