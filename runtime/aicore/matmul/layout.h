/* layout.h: where the elements of a Matmul's matrices are in memory. */
#ifndef AICPU_AICORE_MATMUL_LAYOUT_H
#define AICPU_AICORE_MATMUL_LAYOUT_H

#include <aicpu/aicore/matmul_abi.h>

#include "aicore/cube/fractal.h"

struct layout {
    const char *role;
    struct aicore_tensor_view view;
    enum aicore_dtype dtype;
    size_t c0;   /* for NZ, the width of a fractal; otherwise 0 */
    size_t side; /* for NZ, the number of rows; otherwise the elements from one row to the next */
    size_t rows; /* of the whole matrix */
    size_t columns;
    char *data; /* where the tensor is on the host, once layout_issue() has checked it */
};

/* A rectangle of a matrix as it is stored. */
struct area {
    size_t row, column, rows, columns;
};

static inline bool is_global(const struct aicore_tensor_view *view)
{
    return buffer_of(view->position) == BUFFER_GM;
}

/* The rest of a tensor, from this element on. */
static inline struct aicore_tensor_view view_from(struct aicore_tensor_view view,
                                                  enum aicore_dtype dtype, size_t element)
{
    view.address += dtype_bytes(dtype, element);
    view.bytes_left -= (int64_t)dtype_bytes(dtype, element);
    return view;
}

static inline size_t index_of(const struct layout *layout, size_t row, size_t column)
{
    return layout->c0 ? cube_nz(row, column, layout->side, layout->c0)
                      : row * layout->side + column;
}

static inline char *address_of(const struct layout *layout, size_t row, size_t column)
{
    return layout->data + dtype_bytes(layout->dtype, index_of(layout, row, column));
}

/* How many elements of a row are contiguous in memory, from this column up to `end`. */
static inline size_t contiguous_count(const struct layout *layout, size_t column, size_t end)
{
    return min_size(layout->c0 ? round_up(column + 1, layout->c0) : end, end) - column;
}

/* The elements that the whole matrix takes, with its padding. */
static inline size_t layout_size(const struct layout *layout)
{
    return layout->c0 ? index_of(layout, 0, round_up(layout->columns, layout->c0))
                      : layout->rows * layout->side;
}

/* Gives the layout a matrix of this shape. In ND, its rows are padded to a multiple of `unit`. */
void layout_reshape(struct layout *layout, size_t rows, size_t columns, size_t unit);

/* The layout of A, B or the bias, according to `which`. */
struct layout input_layout(const struct aicore_matmul *matmul, int which);

/* The layout of C in this tensor, and the elements to which it pads its rows. */
struct layout result_layout(const struct aicore_matmul *matmul,
                            const struct aicore_tensor_view *to);
size_t result_row_unit(const struct aicore_matmul *matmul);

/* Checks this core's part of the matrix against the whole, and against the tensor's size. */
void layout_check_part(const struct layout *layout, size_t rows, size_t columns);

/* Describes a rectangle, and returns how many footprints that takes. In NZ, they are the rest of
 * the first column of fractals, the whole columns, and the start of the last column. */
#define MAX_PIECES 3
size_t layout_pieces(const struct layout *layout, struct area area, enum access access,
                     struct footprint pieces[MAX_PIECES]);

/* Issues an access to a rectangle of the matrix, and sets the layout's `data`. */
void layout_issue(struct aicore *core, struct layout *layout, struct area area, enum access access);

#endif
