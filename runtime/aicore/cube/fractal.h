/* fractal.h: how matrices lie in the cube unit's buffers.
 *
 * They are cut into "fractals" of 16 rows, in which each row is one data block. The elements of a
 * block are C0 in number: 16 for half, 8 for float. A layout's name has two letters. The first is
 * the order of the fractals, and the second is the order inside each. Z means along the rows, and N
 * means down the columns.
 */
#ifndef AICPU_AICORE_CUBE_FRACTAL_H
#define AICPU_AICORE_CUBE_FRACTAL_H

#include "aicore/issue/instruction.h"
#include "aicore/memory/buffers.h"
#include "aicore/numeric/dtype.h"
#include "aicore/numeric/integer.h"

#define FRACTAL_ROWS 16
#define FRACTAL_BYTES ((size_t)FRACTAL_ROWS * DATA_BLOCK_BYTES)
#define L0C_FRACTAL_BYTES (2 * FRACTAL_BYTES)

static inline size_t cube_c0(enum aicore_dtype dtype)
{
    return (size_t)8 * DATA_BLOCK_BYTES / dtype_bits(dtype);
}

/* The index of an element in NZ, the layout of L1 and L0C, for a matrix of `rows` rows. */
static inline size_t cube_nz(size_t row, size_t column, size_t rows, size_t c0)
{
    return (column / c0 * round_up(rows, FRACTAL_ROWS) + row) * c0 + column % c0;
}

/* A matrix that is stored in fractals. L0B holds the NZ layout of B's transpose, which the vendor
 * calls ZN. So a row there is a column of B. */
struct fractal_layout {
    size_t rows, columns;
    size_t c0;           /* the columns of a fractal */
    size_t bits;         /* of an element */
    size_t down, across; /* in bytes, from a fractal to the one below it, and to the one beside */
};

struct fractal_layout layout_nz(size_t rows, size_t columns, enum aicore_dtype dtype);

/* ZZ, or NZ on dav-3510. */
struct fractal_layout layout_l0a(const struct aicore *core, size_t rows, size_t columns,
                                 enum aicore_dtype dtype);

/* NZ, with fractals of 16 × 16 sums. */
struct fractal_layout layout_l0c(size_t rows, size_t columns);

/* Where an element is, in bytes. */
static inline size_t layout_offset(const struct fractal_layout *layout, size_t row, size_t column)
{
    return row / FRACTAL_ROWS * layout->down + column / layout->c0 * layout->across +
           (row % FRACTAL_ROWS * layout->c0 + column % layout->c0) * layout->bits / 8;
}

/* The most columns that the cube unit's calls take, rounded up to whole fractals. */
#define MAX_COLUMNS 4096

/* The mask of a footprint, with a bit for each column. */
struct column_mask {
    uint64_t words[MAX_COLUMNS / 64];
};

/* Makes the run and the first loop of a footprint cover one row, which is cut into strips of
 * `width` columns that lie `pitch` bytes apart. The footprint may then point to `mask`. */
void footprint_cover_row(struct footprint *footprint, size_t columns, size_t width, size_t pitch,
                         struct column_mask *mask);

/* Makes a footprint cover a matrix without its padding, in no particular order. */
void footprint_cover_matrix(struct footprint *footprint, const struct fractal_layout *layout,
                            struct column_mask *mask);

/* Rounds the size of a local tensor up to 1,024 bytes, which is a fractal of L0C. The cube unit
 * moves whole fractals, and right kernels often leave that padding out of a declared size. */
struct aicore_tensor_view with_padding(const struct aicore_tensor_view *view);

#endif
