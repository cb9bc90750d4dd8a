/* fixpipe.c: Fixpipe, and the DataCopy that does the same with settings from registers. Both copy
 * a result out of L0C through the epilogue, and can change its layout on the way. */
#include <string.h>

#include "aicore/cube/epilogue.h"
#include "aicore/cube/unit_flag.h"
#include "aicore/dma/transfer.h"
#include "aicore/state/warning.h"

#define MAX_ROWS_AS_ND 8192
#define MAX_MATRIX_STRIDE 512

/* One row of a fractal in L0C. */
#define SOURCE_ROW_BYTES (FRACTAL_ROWS * sizeof(union cube_sum))

/* How one side of the copy lies in memory. Each row is cut into strips of `width` columns. The
 * other fields are in bytes. */
struct side {
    size_t width;
    size_t offset, strip_pitch, row_pitch, matrix_pitch;
};

struct transfer {
    struct aicore_fixpipe_call call;
    struct epilogue epilogue;
    uint8_t table_buffers;
    enum aicore_atomic atomic;
    size_t first_column, columns;
    struct side from, to;
};

static bool is_global(const struct aicore_fixpipe_call *call)
{
    return buffer_of(call->to->position) == BUFFER_GM;
}

static void validate(const struct aicore *core, const struct aicore_fixpipe_call *call)
{
    const bool is_nz = call->layout == AICORE_RESULT_NZ;
    const bool is_ub =
        call->to->position != AICORE_NO_POSITION && buffer_of(call->to->position) == BUFFER_UB;
    unit_flag_validate(call->unit_flag);
    AICORE_REQUIRE(core->arch != 3510 || !is_ub, "aicpu lacks copies from L0C to UB");
    AICORE_REQUIRE(is_global(call) || core->arch == 3510 || dtype_bits(call->to_dtype) <= 16,
                   "it writes to GM, or with a type of 8 or 16 bits to L1");
    AICORE_REQUIRE(call->columns <= MAX_COLUMNS, "nSize is at most %d", MAX_COLUMNS - 1);
    AICORE_REQUIRE(call->to_stride || is_nz || call->rows == 1,
                   "dstStride is 0, so every row would go to one place");
    AICORE_REQUIRE(!call->splits_channels || (is_nz && call->to_dtype == AICORE_DTYPE_FLOAT),
                   "isChannelSplit is for float in NZ");
    AICORE_REQUIRE(call->layout != AICORE_RESULT_COLUMNS || call->from_row_step,
                   "srcNzC0Stride must not be 0");
}

static void warn_of_ranges(const struct aicore *core, const struct aicore_fixpipe_call *call)
{
    const bool is_nz = call->layout == AICORE_RESULT_NZ;
    if (call->columns == MAX_COLUMNS ||
        (core->arch != 3510 && !is_nz &&
         (call->rows > MAX_ROWS_AS_ND ||
          (call->matrices > 1 && call->from_matrix_stride > MAX_MATRIX_STRIDE))))
        aicore_warn(RISK_WRONG_RESULT,
                    "a size is too large for the device; keep nSize below %d, and for NZ2ND keep "
                    "mSize up to %d and srcNdStride up to %d",
                    MAX_COLUMNS, MAX_ROWS_AS_ND, MAX_MATRIX_STRIDE);
    if (is_nz && call->columns % (call->splits_channels ? FRACTAL_ROWS / 2 : FRACTAL_ROWS))
        aicore_warn(RISK_NONE,
                    "nSize, %" PRIu32 ", ends inside a fractal of the NZ result; round it up",
                    call->columns);
    if (is_nz && is_global(call) && call->to->address % DATA_BLOCK_BYTES)
        aicore_warn(RISK_WRONG_RESULT, "the NZ result is misaligned; put it at a multiple of 32");
    if (call->splits_channels && call->unit_flag)
        aicore_warn(RISK_WRONG_RESULT,
                    "the device cannot split channels while it uses a unitFlag; set that to 0");
}

/* Only dav-3510 can change the layout, or split channels, on the way to L1. */
static struct aicore_fixpipe_call without_ignored_fields(const struct aicore *core,
                                                         struct aicore_fixpipe_call call)
{
    if (!is_global(&call) && core->arch != 3510) {
        call.layout = AICORE_RESULT_NZ;
        call.splits_channels = false;
    }
    if (call.layout == AICORE_RESULT_NZ)
        call.matrices = 1;
    if (call.layout != AICORE_RESULT_COLUMNS)
        call.from_row_step = 1;
    return call;
}

static struct side source_side(const struct aicore_fixpipe_call *call)
{
    return (struct side){ FRACTAL_ROWS, 0, call->from_stride * SOURCE_ROW_BYTES,
                          call->from_row_step * SOURCE_ROW_BYTES,
                          call->from_matrix_stride *
                              (call->has_3510_units ? SOURCE_ROW_BYTES : L0C_FRACTAL_BYTES) };
}

/* In NZ, a fractal of an 8-bit type merges two of L0C, so that its rows are whole data blocks. */
static struct side destination_side(const struct aicore_fixpipe_call *call)
{
    const size_t size = dtype_bytes(call->to_dtype, 1);
    const size_t stride = call->to_stride * size;
    const size_t matrix_pitch = call->to_matrix_stride * size;
    if (call->layout == AICORE_RESULT_ROWS)
        return (struct side){ call->columns, 0, 0, stride, matrix_pitch };
    if (call->layout == AICORE_RESULT_COLUMNS)
        return (struct side){ 1, 0, stride, size, matrix_pitch };
    const size_t width =
        call->splits_channels || size == 1 ? DATA_BLOCK_BYTES / size : FRACTAL_ROWS;
    return (struct side){ width, 0,
                          call->has_3510_units ? stride
                                               : (size_t)call->to_stride * DATA_BLOCK_BYTES,
                          .row_pitch = width * size };
}

static void warn_of_overlap(const struct transfer *transfer)
{
    const struct side *to = &transfer->to;
    const size_t rows = transfer->call.rows;
    const bool overlaps =
        transfer->call.layout == AICORE_RESULT_ROWS
            ? rows > 1 && to->row_pitch < dtype_bytes(transfer->call.to_dtype, to->width)
            : transfer->columns > to->width && to->strip_pitch < rows * to->row_pitch;
    if (overlaps)
        aicore_warn(RISK_WRONG_RESULT, "parts of the destination overlap, and the device may write "
                                       "them in any order; make dstStride larger");
}

/* Each footprint goes along the rows, so that an element and its word have the same place in all.
 */
static void cover(struct footprint *footprint, const struct transfer *transfer,
                  const struct side *side, struct column_mask *mask)
{
    footprint_cover_row(footprint, transfer->columns, side->width, side->strip_pitch, mask);
    footprint->offset = (int64_t)side->offset;
    footprint->loops[1] = (struct footprint_loop){ transfer->call.rows, (int64_t)side->row_pitch };
    footprint->loops[2] =
        (struct footprint_loop){ transfer->call.matrices, (int64_t)side->matrix_pitch };
}

static void copy_row(const struct aicore *core, const struct transfer *transfer, char *to,
                     const char *from, union cube_sum *sums)
{
    const size_t columns = transfer->columns;
    const enum aicore_dtype dtype = transfer->call.to_dtype;
    for (size_t i = 0; i < columns; i += FRACTAL_ROWS, from += transfer->from.strip_pitch)
        memcpy(sums + i, from, SOURCE_ROW_BYTES);
    epilogue_apply(core, &transfer->epilogue, sums, transfer->first_column, columns);
    for (size_t i = 0; i < columns; i += transfer->to.width, to += transfer->to.strip_pitch)
        dma_write(to, (const char *)sums + dtype_bytes(dtype, i),
                  dtype_bytes(dtype, min_size(transfer->to.width, columns - i)), transfer->atomic,
                  dtype);
}

static void copy_columns(struct aicore *core, struct transfer *transfer)
{
    const struct aicore_fixpipe_call *call = &transfer->call;
    const struct aicore_tensor_view from_view = with_padding(call->from);
    struct footprint operands[] = {
        { "the source", &from_view, ACCESS_READ, IN(L0C), .bits = 32 },
        { "the destination", call->to, transfer->atomic ? ACCESS_UPDATE : ACCESS_WRITE,
          IN(GM) | IN(L1), .bits = (uint16_t)dtype_bits(call->to_dtype) },
        { "the table of scales", call->table, ACCESS_READ, transfer->table_buffers, .bits = 64 },
    };
    struct column_mask masks[2];
    cover(&operands[0], transfer, &transfer->from, &masks[0]);
    cover(&operands[1], transfer, &transfer->to, &masks[1]);
    if (transfer->epilogue.scales == AICORE_SCALES_VECTOR)
        cover(&operands[2], transfer,
              &(struct side){ transfer->columns,
                              .offset = transfer->first_column * sizeof(uint64_t) },
              NULL);
    const struct instruction instruction = { PIPE_FIX, UNIT_CUBE, FLOW_BY_GROUP, OPERANDS(operands),
                                             .unit_flag = call->unit_flag };
    aicore_issue(core, &instruction);
    transfer->epilogue.table = operands[2].data;

    union cube_sum *sums = scratch_array(core, SCRATCH_SUMS, MAX_COLUMNS);
    struct fractal_layout taken = layout_l0c(call->rows, transfer->columns);
    taken.across = transfer->from.strip_pitch;
    for (size_t i = 0; i < call->matrices; i++) {
        const size_t from = transfer->from.offset + i * transfer->from.matrix_pitch;
        const size_t to = transfer->to.offset + i * transfer->to.matrix_pitch;
        unit_flags_pass(core, &instruction, operands[0].view->address + from, &taken);
        for (size_t row = 0; row < call->rows; row++)
            copy_row(core, transfer, operands[1].data + to + row * transfer->to.row_pitch,
                     operands[0].data + from + row * transfer->from.row_pitch, sums);
    }
}

/* Where fractals merge in pairs, an odd one at the end keeps its 16 columns. */
static void copy_all_columns(struct aicore *core, struct transfer *transfer)
{
    const size_t columns = transfer->columns;
    const size_t pair = (size_t)2 * FRACTAL_ROWS;
    const bool has_odd_fractal = transfer->call.layout == AICORE_RESULT_NZ &&
                                 transfer->to.width == pair && divide_up(columns, FRACTAL_ROWS) % 2;
    const size_t pairs = columns / pair;
    transfer->columns = has_odd_fractal ? pairs * pair : columns;
    if (transfer->columns)
        copy_columns(core, transfer);
    if (!has_odd_fractal)
        return;
    transfer->first_column = pairs * pair;
    transfer->columns = columns % pair;
    transfer->from.offset = 2 * pairs * transfer->from.strip_pitch;
    transfer->to =
        (struct side){ FRACTAL_ROWS, pairs * transfer->to.strip_pitch, .row_pitch = FRACTAL_ROWS };
    copy_columns(core, transfer);
}

static void copy_out(struct aicore *core, const struct aicore_fixpipe_call *call,
                     enum aicore_scales scales, uint8_t table_buffers)
{
    validate(core, call);
    warn_of_ranges(core, call);
    if (scales == AICORE_SCALES_SCALAR)
        epilogue_check_word(call->word);
    struct transfer transfer = {
        *call,
        { call->from_dtype, call->to_dtype, call->applies_relu, scales, .word = call->word },
        table_buffers,
        is_global(call) ? core->atomic : AICORE_ATOMIC_NONE,
        .columns = call->columns,
        .from = source_side(call),
        .to = destination_side(call),
    };
    warn_of_overlap(&transfer);
    copy_all_columns(core, &transfer);
}

void aicpu_abi_core_fixpipe(const struct aicore_fixpipe_call *call)
{
    struct aicore *core = AICORE_ENTER("Fixpipe");
    if (!call->rows || !call->columns || !call->matrices || !aicore_has_unit(core, UNIT_CUBE))
        return;
    struct fixpipe_registers *registers = &core->fixpipe;
    struct aicore_fixpipe_call copy = without_ignored_fields(core, *call);
    const enum aicore_scales scales =
        epilogue_check_mode(core, copy.quant_mode, copy.from_dtype, copy.to_dtype);
    AICORE_REQUIRE(scales != AICORE_SCALES_VECTOR || call->table || registers->has_table,
                   "quantPre takes a scale for each column; pass them as cbufWorkspace, or call "
                   "SetFixPipeConfig first");
    if (!call->table)
        copy.table = &registers->table;
    copy_out(core, &copy, scales, call->table ? IN(L1) : IN(FB));

    /* On the device this call sets the registers and then copies, so a DataCopy may rely on them.
     */
    if (scales == AICORE_SCALES_SCALAR) {
        registers->word = copy.word;
        registers->has_word = true;
    }
    if (copy.layout == AICORE_RESULT_ROWS) {
        registers->batch = (struct batch_register){ copy.matrices, copy.from_matrix_stride,
                                                    copy.to_matrix_stride };
        registers->has_batch = true;
    }
}

static void warn_unless_set(bool is_set, const char *setter)
{
    if (!is_set)
        aicore_warn(RISK_WRONG_RESULT,
                    "it reads a register that this kernel has not set; call %s first", setter);
}

void aicpu_abi_core_copy_result(const struct aicore_fixpipe_call *call)
{
    struct aicore *core = AICORE_ENTER("DataCopy");
    if (!call->rows || !call->columns || !aicore_has_unit(core, UNIT_CUBE))
        return;
    const struct fixpipe_registers *registers = &core->fixpipe;
    struct aicore_fixpipe_call copy = without_ignored_fields(core, *call);
    const enum aicore_scales scales =
        epilogue_check_mode(core, copy.quant_mode, copy.from_dtype, copy.to_dtype);
    warn_unless_set(scales != AICORE_SCALES_SCALAR || registers->has_word,
                    "SetFixpipePreQuantFlag");
    AICORE_REQUIRE(scales != AICORE_SCALES_VECTOR || registers->has_table,
                   "quantPre takes a scale for each column; call SetFixPipeConfig first");
    copy.word = registers->word;
    copy.table = &registers->table;
    if (copy.layout == AICORE_RESULT_ROWS) {
        warn_unless_set(registers->has_batch, "SetFixpipeNz2ndFlag");
        copy.matrices = registers->has_batch ? registers->batch.matrices : 1;
        copy.from_matrix_stride = registers->batch.from_stride;
        copy.to_matrix_stride = registers->batch.to_stride;
    }
    /* dav-3510's register counts in rows. Its NZ stride is in data blocks, as on other products. */
    copy.has_3510_units = core->arch == 3510 && copy.layout == AICORE_RESULT_ROWS;
    if (copy.matrices)
        copy_out(core, &copy, scales, IN(FB));
}
