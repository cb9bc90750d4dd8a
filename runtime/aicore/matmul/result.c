#include "aicore/matmul/result.h"

#include <string.h>

#include "aicore/dma/transfer.h"
#include "aicore/matmul/callback.h"
#include "aicore/matmul/undefined_tile.h"
#include "aicore/simd/convert.h"

/* How many sums go through the epilogue at a time, on the stack. */
#define CHUNK 256

/* On a cube core, SetAtomicAdd and the like also hold for a call that has no enAtomic. */
static enum aicore_atomic mode_of(const struct aicore *core, const struct layout *c, uint8_t atomic)
{
    AICORE_REQUIRE(atomic <= AICORE_ATOMIC_MIN, "enAtomic is %d, and at most 3", atomic);
    if (!is_global(&c->view))
        return AICORE_ATOMIC_NONE;
    return atomic ? atomic : core->unit == UNIT_CUBE ? core->atomic : AICORE_ATOMIC_NONE;
}

/* The types alone say whether there are scales. The table starts at the tile's first column. */
static struct epilogue epilogue_for(struct aicore *core, const struct aicore_matmul *matmul,
                                    const struct aicore_matmul_tile *tile)
{
    const bool is_integer = !dtype_is_floating(matmul->types[AICORE_MATRIX_A].dtype);
    struct epilogue epilogue = { is_integer ? AICORE_DTYPE_INT32 : AICORE_DTYPE_FLOAT,
                                 matmul->types[AICORE_MATRIX_C].dtype,
                                 .applies_relu = matmul->applies_relu };
    if (dtype_bits(epilogue.to) > (is_integer ? 16 : 8))
        return epilogue;
    AICORE_REQUIRE(matmul->scales || matmul->callbacks[AICORE_MATRIX_C],
                   "sums of %s need a scale to become %s; call SetQuantScalar or SetQuantVector "
                   "first",
                   dtype_name(epilogue.from), dtype_name(epilogue.to));
    epilogue.scales = matmul->scales;
    epilogue.word = matmul->quant_word;
    if (epilogue.scales == AICORE_SCALES_VECTOR) {
        struct layout table = { "the table of scales", matmul->quant_table,
                                .dtype = AICORE_DTYPE_UINT64 };
        layout_check_part(&table, 1, (size_t)matmul->tiling.singleCoreN);
        layout_issue(core, &table, (struct area){ 0, tile->column, 1, tile->columns }, ACCESS_READ);
        epilogue.table = address_of(&table, 0, tile->column);
    }
    return epilogue;
}

/* Stores one row of the area. The device never makes an infinity of an integer sum. */
static void store_row(const struct aicore *core, const struct epilogue *epilogue,
                      const struct layout *c, struct area area, const union cube_sum *sums,
                      enum aicore_atomic mode)
{
    const bool is_plain = epilogue->from == epilogue->to && !epilogue->applies_relu;
    for (size_t done = 0; done < area.columns; done += CHUNK) {
        union cube_sum chunk[CHUNK];
        const size_t count = min_size(area.columns - done, CHUNK);
        const char *values = (const char *)(is_plain ? sums + done : chunk);
        if (!is_plain) {
            memcpy(chunk, sums + done, count * sizeof *chunk);
            epilogue_apply(core, epilogue, chunk, done, count);
            if (epilogue->from == AICORE_DTYPE_INT32 && epilogue->to == AICORE_DTYPE_HALF)
                convert_to_finite(chunk, epilogue->to, count);
        }
        const size_t first = area.column + done;
        for (size_t column = first, run; column < first + count; column += run) {
            run = contiguous_count(c, column, first + count);
            dma_write(address_of(c, area.row, column),
                      values + dtype_bytes(c->dtype, column - first), dtype_bytes(c->dtype, run),
                      mode, c->dtype);
        }
    }
}

/* For ND_ALIGN, zeros follow the area's rows up to a multiple of `unit` elements. */
static void store_area(struct aicore *core, const struct epilogue *epilogue, struct layout c,
                       struct area area, size_t unit, struct tile_sums tile,
                       enum aicore_atomic mode)
{
    static const char zeros[DATA_BLOCK_BYTES];
    const size_t end = area.column + area.columns;
    const size_t filler = round_up(end, unit) - end;
    layout_check_part(&c, area.row + area.rows, end + filler);
    const enum access access = mode ? ACCESS_UPDATE : ACCESS_WRITE;
    layout_issue(core, &c, area, access);
    if (aicore_check_hooks())
        undefined_tile_store(core, tile, &c, area, access);
    layout_issue(core, &c, (struct area){ area.row, end, area.rows, filler },
                 mode ? ACCESS_UPDATE : ACCESS_WRITE_CONSTANT);
    const union cube_sum *sums = tile.sums;
    for (size_t i = 0; i < area.rows; i++, sums += round_up(area.columns, FRACTAL_ROWS)) {
        store_row(core, epilogue, &c, (struct area){ area.row + i, area.column, 1, area.columns },
                  sums, mode);
        if (filler)
            dma_write(address_of(&c, area.row + i, end), zeros, dtype_bytes(c.dtype, filler), mode,
                      c.dtype);
    }
}

void matmul_store(struct aicore *core, const struct aicore_matmul *matmul,
                  const struct aicore_matmul_tile *tile, const union cube_sum *sums,
                  struct layout *c, size_t packed_pitch, uint8_t atomic)
{
    const enum aicore_atomic mode = mode_of(core, c, atomic);
    const struct epilogue epilogue = epilogue_for(core, matmul, tile);
    struct area area = { tile->row, tile->column, tile->rows, tile->columns };
    if (packed_pitch) {
        area.row = area.column = 0;
        layout_reshape(c, tile->rows, packed_pitch, result_row_unit(matmul));
    }
    if (matmul->callbacks[AICORE_MATRIX_C]) {
        /* The callback's own Fixpipe stores with the call's enAtomic. */
        const enum aicore_atomic old_mode = core->atomic;
        core->atomic = mode;
        callback_store(core, matmul, tile, sums, c, index_of(c, area.row, area.column),
                       epilogue.table);
        core->atomic = old_mode;
    } else {
        store_area(core, &epilogue, *c, area, result_row_unit(matmul),
                   (struct tile_sums){ tile, sums }, mode);
    }
    if (packed_pitch)
        c->view = view_from(c->view, c->dtype, layout_size(c));
}
