/* transpose_blocks.c: TransDataTo5HD. Each repeat takes 16 data blocks as the rows of a matrix, and
 * writes its columns, one after the other, to 16 other blocks. Elements of 8 bits use only one half
 * of each block. */
#include <aicpu/aicore/rearrange_abi.h>
#include <string.h>

#include "aicore/memory/buffers.h"
#include "aicore/numeric/dtype.h"
#include "aicore/rearrange/aliasing.h"
#include "aicore/rearrange/operands.h"
#include "aicore/rearrange/tile.h"

/* The destination or the source. */
struct side {
    const struct aicore_block_list *list;
    struct footprint rows;  /* the parts of the blocks that are used, in the order of the list */
    struct footprint table; /* the tensor that has the addresses; it is empty if there is none */
    uint32_t addresses[AICORE_BLOCK_LIST];
};

/* Each tensor of a list has its own position and its own size. */
static uint64_t address_of_tensor(struct aicore *core, const struct side *side, size_t i)
{
    struct footprint row = side->rows;
    row.view = &side->list->tensors[i];
    bounds_check(core, &row);
    return row.view->address;
}

static void load_addresses(struct aicore *core, struct side *side)
{
    const struct aicore_block_list *list = side->list;
    uint64_t addresses[AICORE_BLOCK_LIST];
    if (list->tensors) {
        for (size_t i = 0; i < AICORE_BLOCK_LIST; i++)
            addresses[i] = address_of_tensor(core, side, i);
    } else if (list->address_tensor) {
        side->table.run = AICORE_BLOCK_LIST;
        bounds_check(core, &side->table);
        memcpy(addresses, side->table.data, sizeof addresses);
    } else {
        memcpy(addresses, list->addresses, sizeof addresses);
    }
    for (size_t i = 0; i < AICORE_BLOCK_LIST; i++) {
        AICORE_REQUIRE(addresses[i] < MAX_UB_BYTES && addresses[i] % DATA_BLOCK_BYTES == 0,
                       "address %zu of %s is %" PRIu64 ", and must be a multiple of 32 inside UB",
                       i, side->rows.role, addresses[i]);
        side->addresses[i] = (uint32_t)addresses[i];
    }
}

static void describe(struct aicore *core, struct side *side, const struct aicore_block_list *list,
                     enum access access, size_t size, size_t repeats)
{
    const int64_t stride = (int64_t)list->repeat_stride * DATA_BLOCK_BYTES;
    const bool is_result = access == ACCESS_WRITE;
    side->list = list;
    side->table =
        (struct footprint){ is_result ? "the destination's addresses" : "the source's addresses",
                            list->address_tensor, ACCESS_READ_INDEX, IN(UB), .bits = 64 };
    side->rows = (struct footprint){
        is_result ? "the destination" : "the source",
        &whole_ub,
        access,
        IN(UB),
        .bits = (uint16_t)(8 * size),
        /* The device adds the stride before the first repeat, if that is the only one. */
        .offset = (repeats == 1 ? stride : 0) +
                  (size == 1 && list->is_high_half ? DATA_BLOCK_BYTES / 2 : 0),
        .run = tile_columns(size),
        .loops[2] = { repeats, stride },
    };
    load_addresses(core, side);
    side->rows.loops[0].count = AICORE_BLOCK_LIST;
    side->rows.offsets = side->addresses;
}

/* The same elements, column by column, which is the order that they have in the result. */
static struct footprint by_columns(struct footprint rows)
{
    rows.loops[1] = (struct footprint_loop){ rows.run, rows.bits / 8 };
    rows.run = 1;
    return rows;
}

/* Each caller gives a constant size of a row, and so gets loops of its own. */
static inline __attribute__((always_inline)) void
transpose_repeats(const struct footprint *to, const struct footprint *from, size_t row_bytes)
{
    for (int64_t repeat = 0; repeat < (int64_t)to->loops[2].count; repeat++) {
        const char *source = from->data + from->offset + repeat * from->loops[2].stride;
        char *result = to->data + to->offset + repeat * to->loops[2].stride;
        union tile tile;
        for (size_t i = 0; i < TILE_ROWS; i++)
            memcpy(tile.bytes + i * row_bytes, source + from->offsets[i], row_bytes);
        tile_transpose(&tile, to->bits / 8);
        for (size_t i = 0; i < TILE_ROWS; i++)
            memcpy(result + to->offsets[i], tile.bytes + i * row_bytes, row_bytes);
    }
}

void aicpu_abi_core_transpose_blocks(const struct aicore_block_list *to,
                                     const struct aicore_block_list *from, enum aicore_dtype dtype,
                                     uint8_t repeats)
{
    struct aicore *core = AICORE_ENTER("TransDataTo5HD");
    if (!aicore_has_unit(core, UNIT_VECTOR) || !repeats)
        return;
    const size_t size = dtype_bytes(dtype, 1), per_repeat = TILE_ROWS * tile_columns(size);
    struct side result, source;
    describe(core, &result, to, ACCESS_WRITE, size, repeats);
    describe(core, &source, from, ACCESS_READ, size, repeats);
    struct footprint operands[] = { result.rows, by_columns(source.rows), result.table,
                                    source.table };
    aicore_issue(core,
                 &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP, OPERANDS(operands) });
    if (repeats > 1)
        aliasing_check(core, ALIASING_ALLOWED, &result.rows, &source.rows, per_repeat, per_repeat);
    if (size == 1)
        transpose_repeats(&operands[0], &operands[1], DATA_BLOCK_BYTES / 2);
    else
        transpose_repeats(&operands[0], &operands[1], DATA_BLOCK_BYTES);
}
