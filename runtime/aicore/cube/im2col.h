/* im2col.h: finds the elements of the matrix that turns a convolution into a matrix product.
 *
 * A filter window slides over a feature map in L1. The im2col matrix has a row for each position of
 * the window. It has a column for each channel of each point ("tap") in the window. That matrix is
 * never stored: a load takes some fractals of it, and looks their pieces up in the feature map.
 *
 * The map holds C0 channels for every pixel, then the next C0 channels for every pixel, and so on.
 * If fewer than C0 channels are left at the end, they lie without gaps.
 */
#ifndef AICPU_AICORE_CUBE_IM2COL_H
#define AICPU_AICORE_CUBE_IM2COL_H

#include <aicpu/aicore/cube_abi.h>

#include "aicore/cube/fractal.h"

struct im2col {
    const struct aicore_load3d_params *params;
    const struct map_register *map;
    enum aicore_dtype dtype;
    size_t c0;
    long filter_width, filter_height;
    long out_width;       /* how many positions the window has across the map */
    size_t rows, columns; /* of the matrix */
    size_t start;         /* the map's address in L1 */
    size_t boundary;      /* addresses wrap around here, unless it is 0 */
    char padding[DATA_BLOCK_BYTES];
};

/* A list of copies of one size, from addresses of L1 to offsets in an array. */
struct pieces {
    size_t bytes, count;
    uint32_t *from, *to;
};

enum {
    WHOLE_FRACTALS,
    DATA_BLOCKS,
    LAST_CHANNELS, /* of one pixel, where they do not fill a data block */
    PIECE_KINDS
};

/* Fails the task if the parameters break a rule. Sets the fields from `out_width` to `columns`. */
void im2col_measure(struct im2col *matrix);

/* Plans how to fill array[offset] with the fractal that starts at this row and column. It writes
 * the padding at once, and adds what must come from L1 to the lists. Outside the matrix is 0. */
void im2col_plan(const struct im2col *matrix, size_t row, size_t column, char *array, size_t offset,
                 struct pieces lists[PIECE_KINDS]);

#endif
