#include "aicore/cube/fractal.h"

#include <string.h>

struct fractal_layout layout_nz(size_t rows, size_t columns, enum aicore_dtype dtype)
{
    return (struct fractal_layout){ rows,
                                    columns,
                                    cube_c0(dtype),
                                    dtype_bits(dtype),
                                    .down = FRACTAL_BYTES,
                                    .across = divide_up(rows, FRACTAL_ROWS) * FRACTAL_BYTES };
}

struct fractal_layout layout_l0a(const struct aicore *core, size_t rows, size_t columns,
                                 enum aicore_dtype dtype)
{
    struct fractal_layout layout = layout_nz(rows, columns, dtype);
    if (core->arch != 3510) {
        layout.down = divide_up(columns, layout.c0) * FRACTAL_BYTES;
        layout.across = FRACTAL_BYTES;
    }
    return layout;
}

struct fractal_layout layout_l0c(size_t rows, size_t columns)
{
    return (struct fractal_layout){ rows,
                                    columns,
                                    FRACTAL_ROWS,
                                    32,
                                    .down = L0C_FRACTAL_BYTES,
                                    .across = divide_up(rows, FRACTAL_ROWS) * L0C_FRACTAL_BYTES };
}

void footprint_cover_row(struct footprint *footprint, size_t columns, size_t width, size_t pitch,
                         struct column_mask *mask)
{
    footprint->run = min_size(columns, width);
    footprint->loops[0] = (struct footprint_loop){ divide_up(columns, width), (int64_t)pitch };
    if (columns % footprint->run == 0)
        return;
    memset(mask->words, 0xFF, columns / 64 * sizeof *mask->words);
    mask->words[columns / 64] = (UINT64_C(1) << columns % 64) - 1;
    footprint->mask = mask->words;
}

void footprint_cover_matrix(struct footprint *footprint, const struct fractal_layout *layout,
                            struct column_mask *mask)
{
    const struct footprint_loop down = { divide_up(layout->rows, FRACTAL_ROWS),
                                         (int64_t)layout->down };
    footprint->bits = (uint16_t)layout->bits;
    if (layout->rows % FRACTAL_ROWS == 0 && layout->columns % layout->c0 == 0) {
        footprint->run = FRACTAL_ROWS * layout->c0;
        footprint->loops[0] = down;
        footprint->loops[1] =
            (struct footprint_loop){ layout->columns / layout->c0, (int64_t)layout->across };
        return;
    }
    footprint_cover_row(footprint, layout->columns, layout->c0, layout->across, mask);
    footprint->loops[1] =
        (struct footprint_loop){ FRACTAL_ROWS, (int64_t)(layout->c0 * layout->bits / 8) };
    footprint->loops[2] = down;
    footprint->limit = layout->rows * layout->columns;
}

struct aicore_tensor_view with_padding(const struct aicore_tensor_view *view)
{
    struct aicore_tensor_view padded = *view;
    if (padded.bytes_left > 0 && buffer_of(view->position) != BUFFER_GM)
        padded.bytes_left = (int64_t)round_up((uint64_t)padded.bytes_left, L0C_FRACTAL_BYTES);
    return padded;
}
