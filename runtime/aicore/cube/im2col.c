#include "aicore/cube/im2col.h"

#include <string.h>

#define MAX_START_ROW 32767
#define MAX_STRIDE 63

/* The order of the pads. */
enum {
    LEFT,
    RIGHT,
    TOP,
    BOTTOM
};

/* How many positions the window has along one side of the padded map. */
static long output_size(long side, long filter, long dilation, long stride)
{
    const long travel = side - dilation * (filter - 1) - 1;
    AICORE_REQUIRE(travel >= 0, "the window is larger than the padded map");
    return travel / stride + 1;
}

static void validate_window(const struct im2col *matrix)
{
    const struct aicore_load3d_params *params = matrix->params;
    AICORE_REQUIRE(!params->enSmallK, "enSmallK must be false");
    AICORE_REQUIRE(params->strideW && params->strideH && params->strideW <= MAX_STRIDE &&
                       params->strideH <= MAX_STRIDE,
                   "a stride is from 1 to %d", MAX_STRIDE);
    const size_t rest = params->channelSize % matrix->c0;
    const size_t least = matrix->dtype == AICORE_DTYPE_INT4 ? 8 : 4;
    AICORE_REQUIRE(
        !rest || (rest >= least && !(rest & (rest - 1))),
        "channelSize, %d, is no multiple of %zu, with or without a power of two from %zu",
        params->channelSize, matrix->c0, least);
}

static void validate_extent(const struct im2col *matrix)
{
    const struct aicore_load3d_params *params = matrix->params;
    const size_t c0 = matrix->c0;
    AICORE_REQUIRE(params->kStartPt % c0 == 0 && params->mStartPt <= MAX_START_ROW,
                   "kStartPt is a multiple of %zu, and mStartPt at most %d", c0, MAX_START_ROW);
    AICORE_REQUIRE(params->kExtension % c0 == 0 ||
                       params->kStartPt + round_up(params->kExtension, c0) >= matrix->columns,
                   "kExtension is a multiple of %zu, unless it reaches the last fractal", c0);
    AICORE_REQUIRE(params->mExtension % FRACTAL_ROWS == 0 || dtype_bits(matrix->dtype) == 32 ||
                       params->mStartPt + round_up(params->mExtension, FRACTAL_ROWS) >=
                           matrix->rows,
                   "mExtension is a multiple of 16, unless it reaches the last fractal");
}

void im2col_measure(struct im2col *matrix)
{
    const struct aicore_load3d_params *params = matrix->params;
    const struct map_register *map = matrix->map;
    validate_window(matrix);
    matrix->out_width = output_size(map->width + map->pads[LEFT] + map->pads[RIGHT],
                                    matrix->filter_width, params->dilationFilterW, params->strideW);
    const long out_height =
        output_size(map->height + map->pads[TOP] + map->pads[BOTTOM], matrix->filter_height,
                    params->dilationFilterH, params->strideH);
    matrix->rows = (size_t)(matrix->out_width * out_height);
    matrix->columns = params->channelSize * (size_t)(matrix->filter_width * matrix->filter_height);
    validate_extent(matrix);
}

/* An address that 32 bits cannot hold stays far outside L1, so that the bounds check sees it. */
static void add_piece(const struct im2col *matrix, struct pieces *list, size_t address, size_t to)
{
    list->from[list->count] =
        (uint32_t)min_size(matrix->boundary ? address % matrix->boundary : address, INT32_MAX);
    list->to[list->count++] = (uint32_t)to;
}

/* Whether row n of the matrix is simply pixel n, as when a kernel loads a plain NZ matrix. */
static bool is_plain(const struct im2col *matrix)
{
    static const uint8_t no_pads[4];
    return matrix->filter_width == 1 && matrix->filter_height == 1 &&
           matrix->params->strideW == 1 && matrix->params->strideH == 1 && !matrix->boundary &&
           !memcmp(matrix->map->pads, no_pads, sizeof no_pads);
}

/* The part of a fractal that comes from one tap, in the channels that start at `plane` in L1. */
struct tap_part {
    long tap;
    size_t plane;
    size_t row, rows;
    size_t offset; /* of the part's first row in the array */
};

static void plan_tap(const struct im2col *matrix, struct tap_part part, char *array,
                     struct pieces *list)
{
    const struct aicore_load3d_params *params = matrix->params;
    const struct map_register *map = matrix->map;
    const long top = part.tap / matrix->filter_width * params->dilationFilterH - map->pads[TOP];
    const long left = part.tap % matrix->filter_width * params->dilationFilterW - map->pads[LEFT];
    long down = (long)part.row / matrix->out_width;
    long across = (long)part.row % matrix->out_width;
    for (size_t i = 0; i < part.rows; i++) {
        const long y = top + down * params->strideH;
        const long x = left + across * params->strideW;
        const size_t to = part.offset + i * DATA_BLOCK_BYTES;
        if (y < 0 || y >= map->height || x < 0 || x >= map->width)
            memcpy(array + to, matrix->padding, list->bytes);
        else
            add_piece(matrix, list, part.plane + (size_t)(y * map->width + x) * list->bytes, to);
        if (++across == matrix->out_width) {
            across = 0;
            down++;
        }
    }
}

void im2col_plan(const struct im2col *matrix, size_t row, size_t column, char *array, size_t offset,
                 struct pieces lists[PIECE_KINDS])
{
    const size_t c0 = matrix->c0;
    const size_t taps = (size_t)(matrix->filter_width * matrix->filter_height);
    const size_t rows = row < matrix->rows ? min_size(FRACTAL_ROWS, matrix->rows - row) : 0;
    const size_t columns = column < matrix->columns ? min_size(c0, matrix->columns - column) : 0;
    if (rows < FRACTAL_ROWS || columns < c0)
        memset(array + offset, 0, FRACTAL_BYTES);
    if (!rows || !columns)
        return;

    const size_t group = column / (taps * c0);
    const size_t channels = min_size(c0, matrix->params->channelSize - group * c0);
    const size_t plane =
        matrix->start + group * matrix->map->height * matrix->map->width * DATA_BLOCK_BYTES;
    if (rows == FRACTAL_ROWS && channels == c0 && is_plain(matrix)) {
        add_piece(matrix, &lists[WHOLE_FRACTALS], plane + row * DATA_BLOCK_BYTES, offset);
        return;
    }
    struct pieces *list = &lists[channels == c0 ? DATA_BLOCKS : LAST_CHANNELS];
    const size_t first_tap = (column - group * taps * c0) / channels;
    for (size_t i = 0; i < columns / channels; i++)
        plan_tap(
            matrix,
            (struct tap_part){ (long)(first_tap + i), plane, row, rows, offset + i * list->bytes },
            array, list);
}
