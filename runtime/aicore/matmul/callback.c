#include "aicore/matmul/callback.h"

#include <string.h>

#include "aicore/matmul/undefined_tile.h"
#include "aicore/memory/claims.h"

static struct aicore_tensor_view find_room(const struct aicore *core, enum aicore_position position,
                                           size_t size)
{
    const enum aicore_buffer buffer = buffer_of(position);
    size_t start = 0;
    for (const struct claim *claim; (claim = claims_find(&core->claims, buffer, (int64_t)start,
                                                         (int64_t)(start + size), NULL));)
        start = round_up(claim->end, L0C_FRACTAL_BYTES);
    AICORE_REQUIRE(start + size <= buffer_capacity(core->arch, buffer),
                   "its callback needs %zu bytes of %s, and the kernel has not left so many", size,
                   buffer_name(buffer));
    return (struct aicore_tensor_view){ start, (int64_t)size, .position = (uint8_t)position };
}

static void call_back(struct aicore *core, const struct aicore_matmul *matmul, int which,
                      struct aicore_matmul_copy *copy)
{
    const char *call = core->call;
    const uintptr_t caller = core->caller;
    copy->tiling = matmul->user_tiling;
    copy->data = matmul->user_data;
    core->is_in_callback = true;
    matmul->callbacks[which](copy);
    core->is_in_callback = false;
    aicore_enter(call, caller);
}

/* The cube unit transposes squares, so where K goes down it pads the rows to C0 as well. */
struct layout callback_load(struct aicore *core, const struct aicore_matmul *matmul, int which,
                            const struct aicore_matmul_tile *tile)
{
    const struct TCubeTiling *tiling = &matmul->tiling;
    const bool is_b = which == AICORE_MATRIX_B;
    const enum aicore_dtype dtype = matmul->types[which].dtype;
    const size_t along = is_b ? tile->columns : tile->rows;
    struct layout block = { is_b ? "the block of B" : "the block of A", .dtype = dtype,
                            .c0 = cube_c0(dtype) };
    if (matmul->operands[which].is_transposed != is_b)
        layout_reshape(&block, round_up(tile->depth, block.c0), along, 1);
    else
        layout_reshape(&block, along, tile->depth, 1);
    const size_t base = (size_t)(is_b ? tiling->baseN : tiling->baseM);
    const size_t unit = round_up(block.c0, FRACTAL_ROWS);
    block.view =
        find_room(core, is_b ? AICORE_POSITION_B1 : AICORE_POSITION_A1,
                  dtype_bytes(dtype, round_up(base, unit) * round_up((size_t)tiling->baseK, unit)));

    struct aicore_matmul_copy copy = {
        block.view, .global = (const void *)(uintptr_t)matmul->operands[which].view.address
    };
    copy.block[is_b] = (int32_t)((is_b ? tile->column : tile->row) / base);
    copy.block[!is_b] = (int32_t)tile->first_k / tiling->baseK;
    copy.block[2 + is_b] = (int32_t)along;
    copy.block[2 + !is_b] = (int32_t)tile->depth;
    call_back(core, matmul, which, &copy);
    return block;
}

static struct layout issue_l0c(struct aicore *core, const struct aicore_tensor_view *view,
                               const struct aicore_matmul_tile *tile, enum access access)
{
    struct layout layout = { "C", with_padding(view), AICORE_DTYPE_FLOAT, .c0 = FRACTAL_ROWS };
    AICORE_REQUIRE(view_has_memory(view) && buffer_of(view->position) == BUFFER_L0C,
                   "the tensor for C must be in L0C; allocate it at TPosition::CO1");
    layout_reshape(&layout, tile->rows, tile->columns, 1);
    layout_issue(core, &layout, (struct area){ 0, 0, tile->rows, tile->columns }, access);
    return layout;
}

static void copy_l0c(const struct layout *layout, union cube_sum *sums, bool writes)
{
    const size_t pitch = round_up(layout->columns, FRACTAL_ROWS);
    for (size_t row = 0; row < layout->rows; row++) {
        for (size_t column = 0; column < layout->columns; column += FRACTAL_ROWS) {
            void *fractal = address_of(layout, row, column);
            void *plain = sums + row * pitch + column;
            memcpy(writes ? fractal : plain, writes ? plain : fractal,
                   contiguous_count(layout, column, layout->columns) * sizeof *sums);
        }
    }
}

void l0c_write(struct aicore *core, const struct aicore_tensor_view *to,
               const struct aicore_matmul_tile *tile, const union cube_sum *sums)
{
    const struct layout layout = issue_l0c(core, to, tile, ACCESS_WRITE);
    if (aicore_check_hooks())
        undefined_tile_store(core, (struct tile_sums){ tile, sums }, &layout,
                             (struct area){ 0, 0, tile->rows, tile->columns }, ACCESS_WRITE);
    copy_l0c(&layout, (union cube_sum *)sums, true);
}

void l0c_read(struct aicore *core, const struct aicore_tensor_view *from,
              const struct aicore_matmul_tile *tile, union cube_sum *sums)
{
    const struct layout layout = issue_l0c(core, from, tile, ACCESS_READ);
    if (aicore_check_hooks())
        undefined_tile_clear((struct tile_sums){ tile, sums });
    copy_l0c(&layout, sums, false);
}

static uint64_t put_table_in_l1(struct aicore *core, const char *table, size_t columns)
{
    const size_t size = columns * sizeof(uint64_t);
    struct layout layout = { "the scales",
                             find_room(core, AICORE_POSITION_C1, round_up(size, FRACTAL_BYTES)),
                             .dtype = AICORE_DTYPE_UINT64 };
    layout_issue(core, &layout, (struct area){ 0, 0, 1, columns }, ACCESS_WRITE);
    memcpy(layout.data, table, size);
    return layout.view.address;
}

/* A burst is a strip of 16 columns. Its length and the gaps count in data blocks, but for ND the
 * destination's stride is the elements from one row to the next. */
void callback_store(struct aicore *core, const struct aicore_matmul *matmul,
                    const struct aicore_matmul_tile *tile, const union cube_sum *sums,
                    const struct layout *c, size_t element, const char *table)
{
    AICORE_REQUIRE(is_global(&c->view), "aicpu lacks the callback for a C in local memory");
    const size_t row_blocks = FRACTAL_ROWS * sizeof *sums / DATA_BLOCK_BYTES;
    const size_t padded_rows = round_up(tile->rows, FRACTAL_ROWS);
    const size_t gap = dtype_bytes(c->dtype, index_of(c, 0, c->c0) - tile->rows * c->c0);
    struct aicore_matmul_copy copy = {
        find_room(core, AICORE_POSITION_CO1, padded_rows * sums_pitch(tile) * sizeof *sums),
        (const void *)(uintptr_t)view_from(c->view, c->dtype, element).address,
        .params = {
            .cBurstNum = (uint16_t)divide_up(tile->columns, FRACTAL_ROWS),
            .burstLen = (uint16_t)(tile->rows * row_blocks),
            .srcStride = (uint16_t)((padded_rows - tile->rows) * row_blocks),
            .dstStride = (uint32_t)(c->c0 ? gap / DATA_BLOCK_BYTES : c->side),
            .oriNSize = (uint16_t)tile->columns,
            .quantScalar = matmul->quant_word,
            .cbufWorkspaceAddr = table ? put_table_in_l1(core, table, tile->columns) : 0,
        },
    };
    l0c_write(core, &copy.local, tile, sums);
    call_back(core, matmul, AICORE_MATRIX_C, &copy);
}
