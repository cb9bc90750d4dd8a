#include "aicore/simd/panel_loops.h"

#include "aicore/simd/sums.h"

/* A tile is the part of C whose sums stay in registers while the loop goes along K. It takes half
 * of the registers, which is enough to hide the latency of the multiplier. */
#if defined SIMD_AVX512
#define TILE_ROWS 8
#define TILE_STRIPS 2
#elif defined SIMD_AVX2 || defined __aarch64__
#define TILE_ROWS 4
#define TILE_STRIPS 1
#else
#define TILE_ROWS 2
#define TILE_STRIPS 1
#endif

#define STRIP_VECTORS (PANEL_WIDTH / SIMD_LANES)
#define TILE_VECTORS ((size_t)TILE_STRIPS * STRIP_VECTORS)

/* `vectors` is a constant in each call, so that the loops unroll and the sums are registers. */
SIMD_INLINE void multiply_tile(const struct panel_product *product, size_t row, size_t strip,
                               size_t vectors)
{
    const size_t pitch = product->panel_pitch;
    const float *a = product->a + row / PANEL_WIDTH * pitch + row % PANEL_WIDTH;
    const float *b = product->b + strip * pitch;
    vfloat sums[TILE_ROWS][TILE_VECTORS];
#pragma GCC unroll 16
    for (size_t n = 0; n < TILE_ROWS * vectors; n++)
        sums[n / vectors][n % vectors] = splat(0);

    for (size_t left = product->depth; left; left--, a += PANEL_WIDTH, b += PANEL_WIDTH) {
#pragma GCC unroll 16
        for (size_t n = 0; n < TILE_ROWS * vectors; n++) {
            const size_t i = n / vectors;
            const size_t j = n % vectors;
            const float *columns = b + j / STRIP_VECTORS * pitch + j % STRIP_VECTORS * SIMD_LANES;
            sums[i][j] = fused_multiply_add(splat(a[i]), load_float(columns), sums[i][j]);
        }
    }

    const size_t rows = product->rows - row;
    const size_t strip_pitch = product->strip_pitch;
    const bool is_integer = product->is_integer;
    char *c = product->c + strip * strip_pitch + row * PANEL_WIDTH * sizeof(float);
#pragma GCC unroll 16
    for (size_t n = 0; n < TILE_ROWS * vectors; n++) {
        const size_t i = n / vectors;
        const size_t j = n % vectors;
        const size_t in_strip = (i * STRIP_VECTORS + j % STRIP_VECTORS) * sizeof(vfloat);
        if (i < rows)
            add_to_sums(c + j / STRIP_VECTORS * strip_pitch + in_strip, sums[i][j], is_integer);
    }
}

/* The panels of B for one tile stay in the first cache while all of A passes by. */
static void multiply_add(const struct panel_product *product)
{
    size_t strip = 0;
    for (; strip + TILE_STRIPS <= product->strips; strip += TILE_STRIPS)
        for (size_t row = 0; row < product->rows; row += TILE_ROWS)
            multiply_tile(product, row, strip, TILE_VECTORS);
    for (; strip < product->strips; strip++)
        for (size_t row = 0; row < product->rows; row += TILE_ROWS)
            multiply_tile(product, row, strip, STRIP_VECTORS);
}

const struct panel_loops VARIANT(panel_loops) = { multiply_add };
