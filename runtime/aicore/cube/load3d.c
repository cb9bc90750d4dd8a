/* load3d.c: the 3D form of LoadData, which loads a rectangle of the im2col matrix (im2col.h).
 *
 * The repeats of a load are joined into one matrix. That is first gathered in a scratch array, in
 * NZ layout. From there it goes to its destination, where it may be transposed.
 */
#include <string.h>

#include "aicore/cube/im2col.h"
#include "aicore/cube/transpose.h"
#include "aicore/state/warning.h"
#include "aicore/undefined/replay.h"

/* The least size of a piece, in bytes: four channels of int8, or eight of int4. */
#define SMALLEST_PIECE 4

struct load {
    struct im2col matrix;
    bool transposes;
    size_t to_address;
    size_t block_rows, block_columns; /* of one repeat */
    struct fractal_layout joined, result;
    char *gathered;
    struct pieces pieces[PIECE_KINDS];
};

static void validate_destination(const struct aicore *core, const struct load *load,
                                 enum aicore_buffer buffer)
{
    AICORE_REQUIRE(buffer == BUFFER_L0A || buffer == BUFFER_L0B,
                   "the destination must be in L0A or L0B");
    const bool takes_8_bits = core->arch == 3510 || core->arch == 2002;
    AICORE_REQUIRE(!load->transposes || dtype_bits(load->matrix.dtype) >= (takes_8_bits ? 8 : 16),
                   "%s takes %s16-bit and 32-bit types",
                   buffer == BUFFER_L0B ? "a load to L0B" : "enTranspose",
                   takes_8_bits ? "8-bit, " : "");
    if (core->arch == 3510 && !core->load3d.to_stride)
        aicore_warn(RISK_WRONG_RESULT,
                    "dav-3510 takes the layout of the result from dstStride, which this kernel has "
                    "not set; call SetLoadDataRepeat with it first");
}

/* Mode 0 repeats down the rows, and mode 1 along the columns. */
static void lay_out(const struct aicore *core, struct load *load, enum aicore_buffer buffer)
{
    const struct load3d_registers *registers = &core->load3d;
    const enum aicore_dtype dtype = load->matrix.dtype;
    const size_t c0 = load->matrix.c0;
    load->block_rows = round_up(load->matrix.params->mExtension, FRACTAL_ROWS);
    load->block_columns = round_up(load->matrix.params->kExtension, c0);
    size_t rows = load->block_rows * (registers->repeat_mode ? 1 : registers->repeat_time);
    size_t columns = load->block_columns * (registers->repeat_mode ? registers->repeat_time : 1);
    load->joined = layout_nz(load->transposes ? round_up(rows, c0) : rows, columns, dtype);
    load->joined.rows = rows;
    if (load->transposes) {
        const size_t old_rows = rows;
        rows = columns;
        columns = round_up(old_rows, c0);
    }
    load->result = buffer == BUFFER_L0B ? layout_nz(rows, columns, dtype)
                                        : layout_l0a(core, rows, columns, dtype);
    if (core->arch == 3510 && registers->to_stride)
        load->result.across = registers->to_stride * FRACTAL_BYTES;
    AICORE_REQUIRE(dtype_bytes(dtype, rows * columns) <= buffer_capacity(core->arch, buffer),
                   "the destination is out of range: it takes %zu bytes, and %s has %zu",
                   dtype_bytes(dtype, rows * columns), buffer_name(buffer),
                   buffer_capacity(core->arch, buffer));
}

static void reserve_scratch(struct aicore *core, struct load *load)
{
    const struct im2col *matrix = &load->matrix;
    const size_t bytes = load->joined.columns / matrix->c0 * load->joined.across;
    const size_t sizes[PIECE_KINDS] = { FRACTAL_BYTES, DATA_BLOCK_BYTES,
                                        dtype_bytes(matrix->dtype,
                                                    matrix->params->channelSize % matrix->c0) };
    const size_t most = bytes / SMALLEST_PIECE;
    load->gathered = scratch_array(core, SCRATCH_A, bytes / sizeof(uint32_t));
    uint32_t *lists = scratch_array(core, SCRATCH_B, most * 2 * PIECE_KINDS);
    for (size_t i = 0; i < PIECE_KINDS; i++, lists += 2 * most)
        load->pieces[i] = (struct pieces){ sizes[i], 0, lists, lists + most };
    /* A transposed square of int8 takes two fractals, and the last square may have only one. */
    if (load->joined.rows * DATA_BLOCK_BYTES < load->joined.across)
        memset(load->gathered, 0, bytes);
}

static void plan(const struct aicore *core, struct load *load)
{
    const struct load3d_registers *registers = &core->load3d;
    const struct im2col *matrix = &load->matrix;
    const size_t width_unit = matrix->c0 * (core->arch == 3002 ? 2 : 1);
    const size_t stride =
        registers->repeat_stride * (registers->repeat_mode ? width_unit : FRACTAL_ROWS);
    for (size_t column = 0; column < load->joined.columns; column += matrix->c0)
        for (size_t row = 0; row < load->joined.rows; row += FRACTAL_ROWS)
            im2col_plan(matrix,
                        matrix->params->mStartPt + row / load->block_rows * stride +
                            row % load->block_rows,
                        matrix->params->kStartPt + column / load->block_columns * stride +
                            column % load->block_columns,
                        load->gathered, layout_offset(&load->joined, row, column), load->pieces);
}

static void gather(const struct load *load, const char *l1)
{
    for (const struct pieces *list = load->pieces; list < load->pieces + PIECE_KINDS; list++)
        for (size_t i = 0; i < list->count; i++)
            memcpy(load->gathered + list->to[i], l1 + list->from[i], list->bytes);
}

/* A step down the result takes a whole fractal, but for a 32-bit type that is transposed. */
static void store(const struct load *load, char *to)
{
    const struct fractal_layout *result = &load->result;
    const size_t step = load->transposes ? min_size(result->c0, FRACTAL_ROWS) : FRACTAL_ROWS;
    for (size_t row = 0; row < result->rows; row += step) {
        for (size_t column = 0; column < result->columns; column += result->c0) {
            char *at = to + layout_offset(result, row, column);
            const size_t joined_row = load->transposes ? column : row;
            const size_t joined_column = load->transposes ? row : column;
            const char *from =
                load->gathered + layout_offset(&load->joined, joined_row, joined_column);
            if (load->transposes)
                transpose_rectangle(at, DATA_BLOCK_BYTES, from,
                                    (struct rectangle){ result->c0, step, result->bits });
            else
                memcpy(at, from, FRACTAL_BYTES);
        }
    }
}

/* Does the load once more, with zeros as its padding. */
static void move_again(char *to, const char *l1, const void *context)
{
    const struct load *load = context;
    memset(load->gathered, 0, load->joined.columns / load->matrix.c0 * load->joined.across);
    gather(load, l1);
    store(load, to + load->to_address);
}

/* The pieces have addresses in L1, which may lie before the source if they have wrapped around. So
 * their footprints start from address 0. */
static void run(struct aicore *core, const struct load *load, const struct aicore_tensor_view *to,
                const struct aicore_tensor_view *from)
{
    const struct aicore_tensor_view target = with_padding(to);
    struct aicore_tensor_view source = with_padding(from);
    if (load->matrix.boundary)
        source.bytes_left = AICORE_UNLIMITED;
    struct footprint operands[1 + PIECE_KINDS] = { { "the destination", &target,
                                                     .access = ACCESS_WRITE } };
    footprint_cover_matrix(&operands[0], &load->result, NULL);
    for (size_t i = 0; i < PIECE_KINDS; i++) {
        const struct pieces *list = &load->pieces[i];
        operands[1 + i] = (struct footprint){ "the source",
                                              &source,
                                              ACCESS_READ,
                                              IN(L1),
                                              .offset = -(int64_t)from->address,
                                              .run = list->count ? list->bytes : 0,
                                              .loops = { { list->count } },
                                              .offsets = list->from };
    }
    aicore_issue(core,
                 &(struct instruction){ PIPE_MTE1, UNIT_CUBE, FLOW_UNKNOWN, OPERANDS(operands) });
    gather(load, buffer_base(core, BUFFER_L1));
    store(load, operands[0].data);
    if (load->result.bits >= 8)
        undefined_replay(core, &operands[0], &operands[1], PIECE_KINDS, move_again, load);
}

static struct im2col describe_matrix(const struct aicore *core, size_t start,
                                     enum aicore_dtype dtype,
                                     const struct aicore_load3d_params *params)
{
    const struct load3d_registers *registers = &core->load3d;
    struct im2col matrix = { params,
                             &registers->maps[params->fMatrixCtrl],
                             dtype,
                             cube_c0(dtype),
                             .filter_width = params->filterW + 256 * params->filterSizeW,
                             .filter_height = params->filterH + 256 * params->filterSizeH,
                             .start = start,
                             .boundary = registers->boundary };
    for (size_t i = 0; i < matrix.c0; i++)
        element_copy(matrix.padding, i, &registers->pad_bits, 0, dtype);
    return matrix;
}

void aicpu_abi_core_load3d(const struct aicore_tensor_view *to,
                           const struct aicore_tensor_view *from, enum aicore_dtype dtype,
                           const struct aicore_load3d_params *params)
{
    struct aicore *core = AICORE_ENTER("LoadData");
    if (!aicore_has_unit(core, UNIT_CUBE))
        return;
    const enum aicore_buffer buffer = buffer_of(to->position);
    struct load load = { describe_matrix(core, from->address, dtype, params),
                         .transposes = buffer == BUFFER_L0B || params->enTranspose, to->address };
    struct im2col *matrix = &load.matrix;
    AICORE_REQUIRE(matrix->map->is_set,
                   "it reads the map's register, which nothing has set; call SetFmatrix");
    if (!matrix->map->height || !matrix->map->width || !params->channelSize ||
        !params->kExtension || !params->mExtension || !matrix->filter_width ||
        !matrix->filter_height || !core->load3d.repeat_time)
        return;
    im2col_measure(matrix);
    validate_destination(core, &load, buffer);
    AICORE_REQUIRE(!matrix->boundary || matrix->start < matrix->boundary,
                   "the source starts past the boundary");
    lay_out(core, &load, buffer);
    reserve_scratch(core, &load);
    plan(core, &load);
    run(core, &load, to, from);
}
