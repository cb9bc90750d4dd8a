#include "aicore/cube/panels.h"

#include <string.h>

#include "aicore/cube/transpose.h"
#include "aicore/simd/convert.h"
#include "aicore/simd/panel_loops.h"
#include "aicore/state/warning.h"

/* K is cut into pieces of this length. Then two panels take 16 KiB, which suits the first cache,
 * and a sum of products of int8 is exact in a float. It is a multiple of every C0. */
#define PIECE 128

/* A range of positions along K, and the space that one panel of it takes, in floats. */
struct piece {
    size_t first, depth, pitch;
};

static float *reserve_panels(struct aicore *core, unsigned slot, size_t rows, struct piece piece)
{
    return scratch_array(core, slot, divide_up(rows, FRACTAL_ROWS) * piece.pitch);
}

void round_to_hf32(const struct aicore *core, enum hf32_ties ties, float *values, size_t count)
{
    const unsigned dropped = core->arch == 3510 ? 13 : 12;
    const uint32_t unit = 1U << dropped;
    const uint32_t to_even = ties == TIES_TO_EVEN;
    const uint32_t half_unit = unit / 2 - (ties != TIES_AWAY);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const union {
            float real;
            uint32_t bits;
        } old = { values[i] },
          rounded = { .bits = (old.bits + half_unit + (old.bits >> dropped & to_even)) & -unit };
        values[i] = (old.bits & 0x7F800000) == 0x7F800000 ? old.real : rounded.real;
    }
}

static void convert_input(const struct aicore *core, float *to, const char *from,
                          enum aicore_dtype dtype, size_t count)
{
    convert_to_float(to, from, dtype, count);
    if (dtype == AICORE_DTYPE_FLOAT && core->mmad.is_hf32)
        round_to_hf32(core, mmad_ties(core), to, count);
}

/* A panel is the transpose of a row of fractals. Transposing comes first, while the data is small.
 */
static float *pack(struct aicore *core, unsigned slot, const char *data, enum aicore_dtype dtype,
                   const struct fractal_layout *layout, struct piece piece)
{
    float *panels = reserve_panels(core, slot, layout->rows, piece);
    const struct rectangle fractal = { FRACTAL_ROWS, layout->c0, layout->bits };
    const size_t fractals = divide_up(piece.depth, layout->c0);
    const char *from = data + layout_offset(layout, 0, piece.first);
    for (size_t panel = 0; panel * FRACTAL_ROWS < layout->rows; panel++, from += layout->down) {
        _Alignas(64) char transposed[PIECE * PANEL_WIDTH * sizeof(float)];
        for (size_t i = 0; i < fractals; i++)
            transpose_rectangle(transposed + i * FRACTAL_BYTES, dtype_bytes(dtype, PANEL_WIDTH),
                                from + i * layout->across, fractal);
        convert_input(core, panels + panel * piece.pitch, transposed, dtype,
                      piece.depth * PANEL_WIDTH);
    }
    return panels;
}

static float *pack_vector(struct aicore *core, const struct fractal_product *product,
                          struct piece piece)
{
    float values[PIECE];
    convert_input(core, values, product->a + dtype_bytes(product->dtype, piece.first),
                  product->dtype, piece.depth);
    float *panel = reserve_panels(core, SCRATCH_A, 1, piece);
    memset(panel, 0, piece.pitch * sizeof *panel);
    for (size_t i = 0; i < piece.depth; i++)
        panel[i * PANEL_WIDTH] = values[i];
    return panel;
}

/* The first index of a pair counts from the first of the four places, and the second index from the
 * second place. */
void expand_sparse_pair(float *places, size_t step, const char pair[2], unsigned indices)
{
    const unsigned first = indices & 3;
    const unsigned second = (indices >> 2 & 3) + 1;
    if (first == 3 || second == 4)
        aicore_warn(RISK_WRONG_RESULT, "an index of the sparse matrix is 3; load indices from 0 to "
                                       "2 with LoadDataWithSparse or SetSparseIndex");
    places[first * step] += (float)(int8_t)pair[0];
    places[min_size(second < first ? first : second, 3) * step] += (float)(int8_t)pair[1];
}

static void expand_pair(float *places, const struct fractal_product *product, size_t offset)
{
    expand_sparse_pair(places, PANEL_WIDTH, product->b + offset,
                       product->indices[offset / 4] >> offset % 4 * 2);
}

static float *pack_sparse(struct aicore *core, const struct fractal_product *product,
                          struct piece piece)
{
    const struct fractal_layout *layout = &product->b_layout;
    float *panels = reserve_panels(core, SCRATCH_B, layout->rows, piece);
    memset(panels, 0, divide_up(layout->rows, FRACTAL_ROWS) * piece.pitch * sizeof *panels);
    for (size_t row = 0; row < layout->rows; row++)
        for (size_t k = 0; k < piece.depth; k += 4)
            expand_pair(panels + row / PANEL_WIDTH * piece.pitch + k * PANEL_WIDTH +
                            row % PANEL_WIDTH,
                        product, layout_offset(layout, row, (piece.first + k) / 2));
    return panels;
}

void panels_multiply_add(struct aicore *core, const struct fractal_product *product)
{
    const size_t k = product->a_layout.columns;
    for (size_t first = 0; first < k; first += PIECE) {
        const size_t depth = min_size(PIECE, k - first);
        const struct piece piece = { first, depth, round_up(depth, 4) * PANEL_WIDTH };
        const struct panel_product panels = {
            .a = product->is_gemv
                     ? pack_vector(core, product, piece)
                     : pack(core, SCRATCH_A, product->a, product->dtype, &product->a_layout, piece),
            .b = product->indices
                     ? pack_sparse(core, product, piece)
                     : pack(core, SCRATCH_B, product->b, product->dtype, &product->b_layout, piece),
            .panel_pitch = piece.pitch,
            .depth = depth,
            .rows = product->c_layout.rows,
            .strips = divide_up(product->c_layout.columns, PANEL_WIDTH),
            .c = product->c,
            .strip_pitch = product->c_layout.across,
            .is_integer = !dtype_is_floating(product->dtype),
        };
        CHOSEN_VARIANT(panel_loops)->multiply_add(&panels);
    }
}

uint8_t *sparse_indices(struct aicore *core)
{
    return scratch_array(core, SCRATCH_SPARSE_INDEX,
                         buffer_capacity(core->arch, BUFFER_L0B) / 4 / sizeof(uint32_t));
}
