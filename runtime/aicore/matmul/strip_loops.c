#include "aicore/matmul/strip_loops.h"

#include "aicore/numeric/integer.h"
#include "aicore/simd/sums.h"

/* The part of C whose sums stay in registers while the loop goes along K. The other registers hold
 * one row of the strip, and one element of A. */
#define HELD_ROWS 6
#if defined SIMD_AVX512 || defined __aarch64__
#define HELD_VECTORS 4
#else
#define HELD_VECTORS 2
#endif

#define STRIP_WIDTH ((size_t)HELD_VECTORS * SIMD_LANES)

/* A rectangle of B: where it starts, and its size. */
struct strip {
    size_t first_k, column, depth, width;
    float *values; /* its rows are STRIP_WIDTH apart, and have zeros after `width` */
};

static void copy_strip(const struct aicore_float_matrix *b, const struct strip *strip)
{
    const size_t pitch = (size_t)b->pitch;
    const size_t depth = strip->depth;
    float *restrict to = strip->values;
    if (strip->width < STRIP_WIDTH)
        memset(to, 0, depth * STRIP_WIDTH * sizeof *to);
    if (b->is_transposed) {
        const float *from = b->data + strip->column * pitch + strip->first_k;
        for (size_t j = 0; j < strip->width; j++, from += pitch)
#pragma GCC unroll 8
            for (size_t k = 0; k < depth; k++)
                to[k * STRIP_WIDTH + j] = from[k];
        return;
    }
    const float *from = b->data + strip->first_k * pitch + strip->column;
    for (size_t k = 0; k < depth; k++, from += pitch, to += STRIP_WIDTH) {
        if (strip->width < STRIP_WIDTH) {
            memcpy(to, from, strip->width * sizeof *to);
            continue;
        }
#pragma GCC unroll 4
        for (size_t j = 0; j < STRIP_WIDTH; j += SIMD_LANES)
            store_float(to + j, load_float(from + j));
    }
}

/* `height` and `vectors` are constants in each call, so that the loops unroll and the sums are
 * registers. Rows past the end of A repeat its last row, and are not stored. */
SIMD_INLINE void multiply_rows(const struct strip_product *product, const struct strip *strip,
                               size_t row, size_t height, size_t vectors)
{
    const size_t rows = min_size(product->rows - row, height);
    const size_t pitch = (size_t)product->a.pitch;
    const size_t down = product->a.is_transposed ? 1 : pitch;
    const size_t along = product->a.is_transposed ? pitch : 1;
    const float *a[HELD_ROWS];
    vfloat sums[HELD_ROWS * HELD_VECTORS];
#pragma GCC unroll 8
    for (size_t i = 0; i < height; i++)
        a[i] = product->a.data + (row + min_size(i, rows - 1)) * down + strip->first_k * along;
#pragma GCC unroll 32
    for (size_t n = 0; n < height * vectors; n++)
        sums[n] = splat(0);

    const float *b = strip->values;
    for (size_t k = 0, end = strip->depth * along; k < end; k += along, b += STRIP_WIDTH) {
#pragma GCC unroll 32
        for (size_t n = 0; n < height * vectors; n++)
            sums[n] = fused_multiply_add(splat(a[n / vectors][k]),
                                         load_float(b + n % vectors * SIMD_LANES), sums[n]);
    }

    const bool adds = product->adds || strip->first_k;
    const bool is_integer = product->is_integer;
    const size_t c_pitch = product->pitch;
    float *c = (float *)product->sums + row * c_pitch + strip->column;
#pragma GCC unroll 32
    for (size_t n = 0; n < height * vectors; n++) {
        float *at = c + n / vectors * c_pitch + n % vectors * SIMD_LANES;
        if (n / vectors < rows && adds)
            add_to_sums((char *)at, sums[n], is_integer);
        else if (n / vectors < rows)
            store_float(at, is_integer ? (vfloat) __builtin_convertvector(sums[n], vint) : sums[n]);
    }
}

SIMD_INLINE void multiply_strip(const struct strip_product *product, const struct strip *strip,
                                size_t vectors)
{
    size_t row = 0;
    for (; row + 2 < product->rows; row += HELD_ROWS)
        multiply_rows(product, strip, row, HELD_ROWS, vectors);
    if (row < product->rows)
        multiply_rows(product, strip, row, 2, vectors);
}

// NOLINTNEXTLINE(readability-non-const-parameter): copy_strip() writes through it
static void multiply(const struct strip_product *product, float *values)
{
    for (size_t k = 0; k < product->depth; k += STRIP_DEPTH) {
        for (size_t column = 0; column < product->columns;) {
            const size_t left = product->columns - column;
            const size_t vectors = divide_up(left, SIMD_LANES);
            const size_t taken = vectors >= HELD_VECTORS ? HELD_VECTORS : min_size(vectors, 2);
            const struct strip strip = { k, column, min_size(product->depth - k, STRIP_DEPTH),
                                         min_size(left, taken * SIMD_LANES), values };
            copy_strip(&product->b, &strip);
            if (taken == 1)
                multiply_strip(product, &strip, 1);
            else if (taken < HELD_VECTORS)
                multiply_strip(product, &strip, HELD_VECTORS / 2);
            else
                multiply_strip(product, &strip, HELD_VECTORS);
            column += strip.width;
        }
    }
}

const struct strip_loops VARIANT(strip_loops) = { multiply };
