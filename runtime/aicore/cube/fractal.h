/* fractal.h: how matrices lie in the cube unit's buffers.
 *
 * They are cut into "fractals" of 16 rows, in which each row is one data block. The elements of a
 * block are C0 in number: 16 for half, 8 for float. A layout's name has two letters. The first is
 * the order of the fractals, and the second is the order inside each. Z means along the rows, and N
 * means down the columns.
 */
#ifndef AICPU_AICORE_CUBE_FRACTAL_H
#define AICPU_AICORE_CUBE_FRACTAL_H

#include "aicore/issue/require.h"
#include "aicore/numeric/dtype.h"
#include "aicore/numeric/integer.h"

#define FRACTAL_ROWS 16
#define FRACTAL_BYTES ((size_t)FRACTAL_ROWS * DATA_BLOCK_BYTES)

static inline size_t cube_c0(enum aicore_dtype dtype)
{
    return (size_t)8 * DATA_BLOCK_BYTES / dtype_bits(dtype);
}

/* Each of the next four returns the index of one element of a matrix. */

/* NZ, the layout of L1 and L0C, for a matrix of `rows` rows. */
static inline size_t cube_nz(size_t row, size_t column, size_t rows, size_t c0)
{
    return (column / c0 * round_up(rows, FRACTAL_ROWS) + row) * c0 + column % c0;
}

/* ZZ, for a matrix of `columns` columns. */
static inline size_t cube_zz(size_t row, size_t column, size_t columns, size_t c0)
{
    return ((row / FRACTAL_ROWS * divide_up(columns, c0) + column / c0) * FRACTAL_ROWS +
            row % FRACTAL_ROWS) *
               c0 +
           column % c0;
}

/* ZN, the layout of L0B, for a matrix of `width` columns. It is the NZ layout of the transpose. */
static inline size_t cube_zn(size_t k, size_t n, size_t width, size_t c0)
{
    return cube_nz(n, k, width, c0);
}

/* The layout of L0A, which depends on the product. */
static inline size_t cube_l0a(const struct aicore *core, size_t row, size_t column, size_t rows,
                              size_t columns, size_t c0)
{
    return core->arch == 3510 ? cube_nz(row, column, rows, c0) : cube_zz(row, column, columns, c0);
}

/* Like tensor_require_in(), but the tensor's size is first rounded up to 1,024 bytes. The cube unit
 * moves whole fractals, and that is the size of one in L0C. */
char *cube_require(struct aicore *core, const struct aicore_tensor_view *view,
                   enum aicore_buffer buffer, const char *role, size_t size);

#endif
