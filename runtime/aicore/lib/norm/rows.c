#include "aicore/lib/norm/rows.h"

#include <string.h>

#include "aicore/memory/buffers.h"
#include "aicore/numeric/dtype.h"
#include "aicore/numeric/integer.h"
#include "aicore/state/warning.h"

void rows_begin(struct rows *rows, struct aicore *core, struct row_shape shape)
{
    AICORE_REQUIRE(shape.columns <= MAX_UB_BYTES && shape.rows <= MAX_UB_BYTES,
                   "the shape is %zu by %zu, which is more than UB holds", shape.rows,
                   shape.columns);
    AICORE_REQUIRE(!shape.is_nz || shape.columns % STRIP_COLUMNS == 0,
                   "the rows have %zu elements, and in the NZ format that must be a multiple of %d",
                   shape.columns, STRIP_COLUMNS);
    rows->core = core;
    rows->shape = shape;
    rows->loops = CHOSEN_VARIANT(row_loops);
    rows->count = 0;
}

void rows_check_basic_block(const struct row_shape *shape)
{
    if (shape->rows % 8 || shape->columns % 64)
        aicore_warn(RISK_NONE,
                    "isBasicBlock is for a multiple of 8 rows with a multiple of 64 elements, and "
                    "the shape is %zu by %zu; pass false",
                    shape->rows, shape->columns);
}

static struct operand *add_operand(struct rows *rows, const char *role,
                                   const struct aicore_vector_operand *operand, enum access access,
                                   size_t run)
{
    struct footprint *footprint = &rows->footprints[rows->count];
    footprint_in_ub(footprint, role, operand->view, access, dtype_bits(operand->dtype), run);
    footprint->group = run;
    rows->operands[rows->count] = (struct operand){ footprint, operand->dtype };
    return &rows->operands[rows->count++];
}

/* A bit for each column of an NZ matrix. One call needs only the two masks that this keeps. */
static const uint64_t *column_mask(const struct rows *rows, bool of_padding)
{
    const size_t words = divide_up(rows->shape.columns, 64), used = rows->shape.used;
    uint64_t *mask = scratch_array(rows->core, SCRATCH_OFFSETS, 4 * words);
    mask += of_padding ? words : 0;
    for (size_t i = 0; i < words; i++) {
        const uint64_t bits = i < used / 64    ? UINT64_MAX
                              : i == used / 64 ? (UINT64_C(1) << used % 64) - 1
                                               : 0;
        mask[i] = of_padding ? ~bits : bits;
    }
    return mask;
}

/* Makes a footprint cover either the used columns of each row, or the others. */
static void cover_columns(const struct rows *rows, struct footprint *footprint, bool is_padding)
{
    const struct row_shape *shape = &rows->shape;
    const size_t size = footprint->bits / 8;
    const size_t count = is_padding ? shape->columns - shape->used : shape->used;
    if (shape->is_nz) {
        const int64_t strip_row = (int64_t)(STRIP_COLUMNS * size);
        footprint->run = count ? STRIP_COLUMNS : 0;
        footprint->loops[0] = (struct footprint_loop){ shape->columns / STRIP_COLUMNS,
                                                       (int64_t)shape->rows * strip_row };
        footprint->loops[1] = (struct footprint_loop){ shape->rows, strip_row };
        footprint->mask = shape->used < shape->columns ? column_mask(rows, is_padding) : NULL;
    } else {
        footprint->offset = is_padding ? (int64_t)(shape->used * size) : 0;
        footprint->run = count;
        footprint->loops[0] =
            (struct footprint_loop){ shape->rows, (int64_t)(shape->columns * size) };
    }
    footprint->group = is_padding ? 1 : count;
}

const struct operand *rows_add_matrix(struct rows *rows, const char *role,
                                      const struct aicore_vector_operand *operand,
                                      enum access access)
{
    if (!operand->view)
        return NULL;
    const size_t row_bytes = dtype_bytes(operand->dtype, rows->shape.columns);
    AICORE_REQUIRE(row_bytes % DATA_BLOCK_BYTES == 0 || rows->shape.rows <= 1,
                   "each row of %s has %zu bytes; pad the rows to a multiple of %d", role,
                   row_bytes, DATA_BLOCK_BYTES);
    const struct operand *matrix = add_operand(rows, role, operand, access, 0);
    cover_columns(rows, matrix->footprint, false);
    return matrix;
}

const struct operand *rows_add_statistic(struct rows *rows, const char *role,
                                         const struct aicore_vector_operand *operand,
                                         enum access access, bool is_packed)
{
    if (!operand->view)
        return NULL;
    const size_t lanes = is_packed ? 1 : DATA_BLOCK_BYTES / dtype_bytes(operand->dtype, 1);
    const struct operand *statistic =
        add_operand(rows, role, operand, access, rows->shape.rows * lanes);
    statistic->footprint->group = lanes;
    return statistic;
}

const struct operand *rows_add_columns(struct rows *rows, const char *role,
                                       const struct aicore_vector_operand *operand,
                                       enum access access)
{
    const struct operand *matrix = rows_add_matrix(rows, role, operand, access);
    struct footprint *footprint = matrix->footprint;
    footprint->run = 1;
    footprint->loops[1] = (struct footprint_loop){ rows->shape.columns, footprint->bits / 8 };
    footprint->group = rows->shape.rows;
    return matrix;
}

const struct operand *rows_add_elements(struct rows *rows, const char *role,
                                        const struct aicore_vector_operand *operand,
                                        enum access access, size_t count)
{
    const struct operand *elements = add_operand(rows, role, operand, access, count);
    elements->footprint->group = 1;
    return elements;
}

const struct operand *rows_add_reread(struct rows *rows, const char *role,
                                      const struct aicore_vector_operand *operand, size_t count,
                                      size_t times)
{
    if (!operand->view)
        return NULL;
    const struct operand *elements = add_operand(rows, role, operand, ACCESS_READ, count);
    elements->footprint->loops[0].count = times;
    return elements;
}

static struct footprint padding_of(const struct rows *rows, const struct operand *matrix)
{
    struct footprint padding = *matrix->footprint;
    cover_columns(rows, &padding, true);
    return padding;
}

void rows_add_zero_padding(struct rows *rows, const struct operand *matrix)
{
    struct footprint *padding = &rows->footprints[rows->count++];
    *padding = padding_of(rows, matrix);
    padding->access = ACCESS_WRITE_CONSTANT;
}

void rows_add_reused(struct rows *rows, const struct operand *source,
                     const struct aicore_scratch *scratch)
{
    if (scratch->reuses_source && source->dtype != AICORE_DTYPE_FLOAT)
        aicore_warn(RISK_NONE, "isReuseSource is only for float, and %s is %s; pass false",
                    source->footprint->role, dtype_name(source->dtype));
    else if (scratch->reuses_source)
        rows->footprints[rows->count++] = scratch_in_source(scratch, source->footprint);
}

static struct instruction instruction_of(struct rows *rows)
{
    return (struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP, .operands = rows->footprints,
                                 .operand_count = rows->count };
}

bool rows_issue(struct rows *rows, const struct aicore_scratch *scratch)
{
    if (!rows->shape.rows)
        return false;
    /* However the device splits its work, it keeps at least one row as floats. */
    if (scratch)
        rows->footprints[rows->count++] =
            scratch_footprint(rows->core, scratch, rows->shape.used * sizeof(float));
    const struct instruction instruction = instruction_of(rows);
    if (!scratch_issue(rows->core, &instruction))
        return false;
    rows->buffer_length = round_up(rows->shape.columns, STRIP_COLUMNS);
    rows->buffers = scratch_array(rows->core, SCRATCH_STAGED, ROW_BUFFERS * rows->buffer_length);
    return true;
}

void rows_issue_padding(const struct rows *rows, const struct operand *to, const struct operand *a,
                        const struct operand *b)
{
    if (rows->shape.used == rows->shape.columns)
        return;
    struct footprint operands[] = { padding_of(rows, to), padding_of(rows, a),
                                    b ? padding_of(rows, b) : empty_footprint };
    aicore_issue(rows->core,
                 &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP, .operands = operands,
                                        .operand_count = b ? 3 : 2 });
}

static void clear_span(const struct footprint *padding, struct span span, void *context)
{
    (void)context;
    const struct extent extent = span_extent(padding, span);
    memset(padding->data + extent.start, 0, (size_t)(extent.end - extent.start));
}

void rows_end(struct rows *rows)
{
    for (size_t i = 0; i < rows->count; i++)
        if (rows->footprints[i].access == ACCESS_WRITE_CONSTANT && rows->footprints[i].run)
            footprint_walk(&rows->footprints[i], clear_span, NULL);
    const struct instruction instruction = instruction_of(rows);
    scratch_spoil(&instruction);
}
