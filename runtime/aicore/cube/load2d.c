/* load2d.c: the 2D form of LoadData, LoadDataWithTranspose and LoadDataWithSparse. All move whole
 * fractals. */
#include <aicpu/aicore/cube_abi.h>
#include <string.h>

#include "aicore/cube/panels.h"
#include "aicore/cube/transpose.h"
#include "aicore/state/warning.h"
#include "aicore/undefined/replay.h"

/* The indices of one fractal of a sparse matrix. */
#define INDEX_BYTES (FRACTAL_BYTES / 4)

/* Which pieces of a source a load reads. All three numbers count pieces. */
struct selection {
    size_t first, count, stride;
    bool goes_backwards;
};

static struct footprint source_footprint(const struct aicore_tensor_view *view, uint8_t buffers,
                                         struct selection selection, size_t piece_bytes)
{
    AICORE_REQUIRE(!selection.goes_backwards ||
                       (selection.count - 1) * selection.stride <= selection.first,
                   "the source is out of range: the stride leads before its start");
    const int64_t stride = (int64_t)(selection.stride * piece_bytes);
    return (struct footprint){ "the source",
                               view,
                               ACCESS_READ,
                               buffers,
                               .offset = (int64_t)(selection.first * piece_bytes),
                               .run = piece_bytes,
                               .loops = { { selection.count,
                                            selection.goes_backwards ? -stride : stride } } };
}

/* Where a round of the first loop starts on the host. */
static char *round_of(const struct footprint *footprint, size_t round)
{
    return footprint->data + footprint->offset + (int64_t)round * footprint->loops[0].stride;
}

static struct footprint_loop fractal_loop(size_t count, size_t gap)
{
    return (struct footprint_loop){ count, (int64_t)((1 + gap) * FRACTAL_BYTES) };
}

/* A load that transposes each piece of its source. */
struct transposition {
    const struct footprint *from, *to;
    enum aicore_dtype dtype;
};

/* Writes one fractal of the transpose of a square. A square of a 32-bit type is two fractals side
 * by side. In narrower types its fractals are one below another. */
static void transpose_part(char *to, const char *square, size_t part, enum aicore_dtype dtype)
{
    const size_t c0 = cube_c0(dtype);
    if (c0 >= FRACTAL_ROWS) {
        transpose_rectangle(to, DATA_BLOCK_BYTES, square + dtype_bytes(dtype, part * FRACTAL_ROWS),
                            (struct rectangle){ c0, FRACTAL_ROWS, dtype_bits(dtype) });
        return;
    }
    for (size_t half = 0; half < 2; half++)
        transpose_rectangle(to + half * FRACTAL_BYTES / 2, DATA_BLOCK_BYTES,
                            square + half * FRACTAL_BYTES + part * FRACTAL_BYTES / 2,
                            (struct rectangle){ c0, c0, 32 });
}

static void move_squares(char *to, const char *from, const void *context)
{
    const struct transposition *load = context;
    const struct footprint_loop *loops = load->to->loops;
    to += load->to->view->address;
    from += (int64_t)load->from->view->address + load->from->offset;
    for (int64_t i = 0; i < (int64_t)loops[0].count; i++)
        for (size_t part = 0; part < load->from->run / FRACTAL_BYTES; part++)
            transpose_part(to + i * loops[0].stride + (int64_t)part * loops[1].stride,
                           from + i * load->from->loops[0].stride, part, load->dtype);
}

/* The operands are the source and the destination, and have been issued. */
static void transpose_squares(struct aicore *core, const struct footprint operands[2],
                              enum aicore_dtype dtype)
{
    const struct transposition load = { &operands[0], &operands[1], dtype };
    move_squares(load.to->data - load.to->view->address, load.from->data - load.from->view->address,
                 &load);
    if (dtype_bits(dtype) >= 8)
        undefined_replay(core, load.to, load.from, 1, move_squares, &load);
}

static void validate_load2d(const struct aicore *core, enum aicore_buffer to, bool is_global,
                            enum aicore_dtype dtype, const struct aicore_load2d_params *params)
{
    const bool is_to_l1 = to == BUFFER_L1;
    AICORE_REQUIRE(to == BUFFER_L0A || to == BUFFER_L0B || (is_global && is_to_l1),
                   "it cannot load into %s from there", buffer_name(to));
    AICORE_REQUIRE(!params->ifTranspose || (!is_global && dtype_bits(dtype) == 16),
                   "ifTranspose is for 16-bit types, from L1");
    AICORE_REQUIRE(!params->addrMode || is_to_l1, "addrMode 1 is for loads from GM to L1");
    if (is_global && dtype == AICORE_DTYPE_INT4)
        aicore_warn(RISK_WRONG_RESULT,
                    "the device loads int4b_t only from L1; copy the data to L1 first");
    if (is_global && !is_to_l1 && core->arch == 3510)
        aicore_warn(RISK_WRONG_RESULT,
                    "dav-3510 cannot load from GM into %s; copy the data to L1 first",
                    buffer_name(to));
    if (params->dstGap && params->repeatTimes > 1 && core->arch == (is_to_l1 ? 1001 : 3510))
        aicore_warn(RISK_WRONG_RESULT,
                    "dav-%u ignores dstGap here, and leaves no gaps; use a call for each fractal",
                    core->arch);
}

void aicpu_abi_core_load2d(const struct aicore_tensor_view *to,
                           const struct aicore_tensor_view *from, enum aicore_dtype dtype,
                           const struct aicore_load2d_params *params)
{
    struct aicore *core = AICORE_ENTER("LoadData");
    const size_t count = params->repeatTimes;
    if (!count || !aicore_has_unit(core, UNIT_CUBE))
        return;
    const bool is_global = buffer_of(from->position) == BUFFER_GM;
    validate_load2d(core, buffer_of(to->position), is_global, dtype, params);
    const struct aicore_tensor_view source = with_padding(from), target = with_padding(to);
    const struct selection selection = { params->startIndex, count, params->srcStride,
                                         params->addrMode };
    struct footprint operands[] = {
        source_footprint(&source, IN(GM) | IN(L1), selection, FRACTAL_BYTES),
        { "the destination", &target, ACCESS_WRITE, .run = FRACTAL_BYTES,
          .loops = { fractal_loop(count, params->dstGap) } },
    };
    aicore_issue(core, &(struct instruction){ is_global ? PIPE_MTE2 : PIPE_MTE1, UNIT_CUBE,
                                              params->ifTranspose ? FLOW_UNKNOWN : FLOW_BY_GROUP,
                                              OPERANDS(operands) });
    if (params->ifTranspose)
        transpose_squares(core, operands, dtype);
    else
        for (size_t i = 0; i < count; i++)
            memcpy(round_of(&operands[1], i), round_of(&operands[0], i), FRACTAL_BYTES);
}

/* Each repeat transposes the smallest square that is made of whole fractals: one fractal of half,
 * two of float or int8, or four of int4. */
void aicpu_abi_core_load_transposed(const struct aicore_tensor_view *to,
                                    const struct aicore_tensor_view *from, enum aicore_dtype dtype,
                                    const struct aicore_transpose_params *params)
{
    struct aicore *core = AICORE_ENTER("LoadDataWithTranspose");
    const size_t count = params->repeatTimes;
    if (!count || !aicore_has_unit(core, UNIT_CUBE))
        return;
    const bool is_left = buffer_of(to->position) == BUFFER_L0A;
    AICORE_REQUIRE(dtype != AICORE_DTYPE_INT4 || !is_left, "int4b_t goes only to L0B");
    if (is_left && core->arch == 3510)
        aicore_warn(RISK_WRONG_RESULT, "on dav-3510 it cannot load into L0A; use LoadData");
    const size_t parts = dtype_bits(dtype) == 32 ? 2 : cube_c0(dtype) / FRACTAL_ROWS;
    const struct aicore_tensor_view source = with_padding(from), target = with_padding(to);
    const struct selection selection = { params->startIndex, count, params->srcStride,
                                         params->addrMode };
    struct footprint operands[] = {
        source_footprint(&source, IN(L1), selection, parts * FRACTAL_BYTES),
        { "the destination", &target, ACCESS_WRITE, IN(L0A) | IN(L0B), .run = FRACTAL_BYTES,
          .loops = { fractal_loop(count, params->dstGap),
                     fractal_loop(parts, params->dstFracGap) } },
    };
    aicore_issue(core,
                 &(struct instruction){ PIPE_MTE1, UNIT_CUBE, FLOW_UNKNOWN, OPERANDS(operands) });
    transpose_squares(core, operands, dtype);
}

void aicpu_abi_core_load_sparse(const struct aicore_tensor_view *to,
                                const struct aicore_tensor_view *from,
                                const struct aicore_tensor_view *indices,
                                const struct aicore_load2d_params *params)
{
    struct aicore *core = AICORE_ENTER("LoadDataWithSparse");
    const size_t count = params->repeatTimes;
    if (!count)
        return;
    const struct aicore_tensor_view views[] = { with_padding(from), with_padding(indices),
                                                with_padding(to) };
    const struct selection selection = { params->startIndex, count, .stride = 1 };
    struct footprint operands[] = {
        source_footprint(&views[0], IN(L1), selection, FRACTAL_BYTES),
        source_footprint(&views[1], IN(L1), selection, INDEX_BYTES),
        { "the destination", &views[2], ACCESS_WRITE, IN(L0B), .run = count * FRACTAL_BYTES,
          .group = 4 },
    };
    operands[0].group = 4;
    operands[1].role = "the index";
    if (!aicore_issue(
            core, &(struct instruction){ PIPE_MTE1, UNIT_CUBE, FLOW_BY_GROUP, OPERANDS(operands) }))
        return;
    memcpy(operands[2].data, round_of(&operands[0], 0), count * FRACTAL_BYTES);
    memcpy(sparse_indices(core) + to->address / 4, round_of(&operands[1], 0), count * INDEX_BYTES);
}
