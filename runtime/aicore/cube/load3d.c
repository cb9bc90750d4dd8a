/* load3d.c: image to column. A load copies blocks of a matrix that exists only as a formula: a row
 * for each place of the window, and a column for each channel of each of its taps. */
#include <string.h>

#include "aicore/cube/product.h"

#define MAX_SIDE 32767
#define MAX_STRIDE 63
#define MIN_BOUNDARY 1024

enum {
    LEFT,
    RIGHT,
    TOP,
    BOTTOM
};

struct image {
    const struct aicpu_load3d_params *params;
    const struct core_window *window;
    enum aicpu_element element;
    size_t c0;
    long filter_width, filter_height;
    long out_width;
    size_t rows, columns;
    const char *l1;
    size_t start; /* in L1 */
    size_t end;
};

void aicpu_abi_core_set_map(uint16_t height, uint16_t width, const uint8_t pads[4], bool is_left)
{
    struct core_window *window = &CORE_ENTER("SetFmatrix")->window;
    CORE_NEED(height <= MAX_SIDE && width <= MAX_SIDE, "l1H and l1W are at most %d", MAX_SIDE);
    if (!is_left)
        return; /* no load may select the right-hand register */
    window->height = height;
    window->width = width;
    memcpy(window->pads, pads, sizeof window->pads);
    window->is_set = true;
}

void aicpu_abi_core_set_pad(uint32_t bits)
{
    CORE_ENTER("SetLoadDataPaddingValue")->window.pad_bits = bits;
}

void aicpu_abi_core_set_boundary(uint32_t bytes)
{
    struct core *core = CORE_ENTER("SetLoadDataBoundary");
    CORE_NEED(!bytes || (bytes >= MIN_BOUNDARY && bytes % CORE_BLOCK == 0),
              "the boundary is 0, or a multiple of 32 from %d", MIN_BOUNDARY);
    core->window.boundary = bytes;
}

void aicpu_abi_core_set_repeat(uint16_t stride, uint8_t time, uint8_t mode)
{
    struct core_window *window = &CORE_ENTER("SetLoadDataRepeat")->window;
    CORE_NEED(mode <= 1, "repeatMode is %d, and must be 0 or 1; the order is stride, time, mode",
              mode);
    window->repeat_stride = stride;
    window->repeat_time = time;
    window->repeat_mode = mode;
}

static long places(long side, long filter, long dilation, long stride)
{
    const long room = side - dilation * (filter - 1) - 1;
    CORE_NEED(room >= 0, "the window is larger than the padded map");
    return room / stride + 1;
}

static void measure(struct image *image)
{
    const struct aicpu_load3d_params *params = image->params;
    const struct core_window *window = image->window;
    CORE_NEED(!params->fMatrixCtrl && !params->enSmallK, "fMatrixCtrl and enSmallK must be false");
    CORE_NEED(params->strideW && params->strideH && params->strideW <= MAX_STRIDE &&
                  params->strideH <= MAX_STRIDE,
              "a stride is from 1 to %d", MAX_STRIDE);
    CORE_NEED(params->dilationFilterW && params->dilationFilterH, "a dilation is at least 1");
    const size_t rest = params->channelSize % image->c0;
    const size_t least = image->element == AICPU_E_INT4 ? 8 : 4;
    CORE_NEED(!rest || (rest >= least && !(rest & (rest - 1))),
              "channelSize, %d, is no multiple of %zu, with or without a power of two from %zu",
              params->channelSize, image->c0, least);

    image->out_width = places(window->width + window->pads[LEFT] + window->pads[RIGHT],
                              image->filter_width, params->dilationFilterW, params->strideW);
    image->rows = (size_t)(image->out_width *
                           places(window->height + window->pads[TOP] + window->pads[BOTTOM],
                                  image->filter_height, params->dilationFilterH, params->strideH));
    image->columns = params->channelSize * (size_t)(image->filter_width * image->filter_height);

    CORE_NEED(params->kStartPt % image->c0 == 0 && params->mStartPt <= MAX_SIDE,
              "kStartPt is a multiple of %zu, and mStartPt at most %d", image->c0, MAX_SIDE);
    CORE_NEED(params->kExtension % image->c0 == 0 ||
                  params->kStartPt + core_round_up(params->kExtension, image->c0) >= image->columns,
              "kExtension is a multiple of %zu, unless it reaches the last fractal", image->c0);
    CORE_NEED(params->mExtension % CUBE_ROWS == 0 || element_bits(image->element) == 32 ||
                  params->mStartPt + core_round_up(params->mExtension, CUBE_ROWS) >= image->rows,
              "mExtension is a multiple of 16, unless it reaches the last fractal");
}

/* Beyond the matrix it gives 0. Channels after the last whole block lie densely after the others.
 */
static void fetch(const struct image *image, size_t row, size_t column, char *to, size_t index)
{
    if (row >= image->rows || column >= image->columns) {
        element_move(to, index, &(uint32_t){ 0 }, 0, image->element);
        return;
    }
    const struct aicpu_load3d_params *params = image->params;
    const struct core_window *window = image->window;
    const size_t taps = (size_t)(image->filter_width * image->filter_height);
    const size_t group = column / (taps * image->c0);
    const size_t left = params->channelSize - group * image->c0;
    const size_t channels = left < image->c0 ? left : image->c0;
    column -= group * taps * image->c0;
    const long tap = (long)(column / channels);
    const long y = (long)row / image->out_width * params->strideH +
                   tap / image->filter_width * params->dilationFilterH - window->pads[TOP];
    const long x = (long)row % image->out_width * params->strideW +
                   tap % image->filter_width * params->dilationFilterW - window->pads[LEFT];
    if (y < 0 || y >= window->height || x < 0 || x >= window->width) {
        element_move(to, index, &window->pad_bits, 0, image->element);
        return;
    }
    const size_t offset = group * window->height * window->width * image->c0 +
                          (size_t)(y * window->width + x) * channels + column % channels;
    size_t address = image->start + offset * element_bits(image->element) / 8;
    address = window->boundary ? address % window->boundary : address;
    CORE_NEED(address < image->end,
              "the source is out of range: the map runs past the end of its tensor");
    element_move(to, index, image->l1 + address, image->element == AICPU_E_INT4 ? offset % 2 : 0,
                 image->element);
}

/* Where an element of the joined matrix goes. */
static size_t place(const struct core *core, const struct image *image, bool is_right, size_t row,
                    size_t column, const size_t joined[2])
{
    if (is_right)
        return cube_zn(row, column, joined[1], image->c0);
    const bool swaps = image->params->enTranspose;
    return cube_l0a(core, swaps ? column : row, swaps ? row : column, joined[swaps], joined[!swaps],
                    image->c0);
}

void aicpu_abi_core_load3d(const struct aicpu_span *to, const struct aicpu_span *from,
                           enum aicpu_element element, const struct aicpu_load3d_params *params)
{
    struct core *core = CORE_ENTER("LoadData");
    const struct core_window *window = &core->window;
    struct image image = { params,
                           window,
                           element,
                           cube_c0(element),
                           params->filterW + 256 * params->filterSizeW,
                           .filter_height = params->filterH + 256 * params->filterSizeH };
    if (!core_has_unit(core, CORE_CUBE))
        return;
    CORE_NEED(window->is_set,
              "it reads the map's register, which nothing has set; call SetFmatrix");
    if (!window->height || !window->width || !params->channelSize || !params->kExtension ||
        !params->mExtension || !image.filter_width || !image.filter_height || !window->repeat_time)
        return;
    measure(&image);
    const bool is_right = memory_buffer_of(to->position) == CORE_L0B;
    CORE_NEED(is_right || memory_buffer_of(to->position) == CORE_L0A,
              "the destination must be in L0A or L0B");
    CORE_NEED(element_bits(element) >= 16 || !(is_right || params->enTranspose),
              "%s takes 16-bit and 32-bit types", is_right ? "a load to L0B" : "enTranspose");
    image.l1 = memory_base(core, CORE_L1);
    image.start = (size_t)(cube_need(core, from, CORE_L1, "the source", 1) - image.l1);
    const size_t capacity = memory_capacity(core, CORE_L1);
    const size_t room = core_round_up((uint64_t)from->room, 2 * CUBE_FRACTAL);
    image.end = window->boundary || room > capacity - image.start ? capacity : image.start + room;
    CORE_NEED(!window->boundary || image.start < window->boundary,
              "the source starts past the boundary");

    /* Both pairs are rows, then columns, as the mode is. */
    const size_t mode = window->repeat_mode;
    const size_t block[2] = { core_round_up(params->mExtension, CUBE_ROWS),
                              core_round_up(params->kExtension, image.c0) };
    size_t joined[2] = { block[0], block[1] };
    joined[mode] *= window->repeat_time;
    const size_t width_unit = image.c0 * (core->arch == 3002 ? 2 : 1);
    const size_t stride = window->repeat_stride * (mode ? width_unit : CUBE_ROWS);
    const size_t end = place(core, &image, is_right, joined[0] - 1, joined[1] - 1, joined) + 1;
    char *target = cube_need(core, to, is_right ? CORE_L0B : CORE_L0A, "the destination",
                             element_bytes(element, end));
    for (size_t row = 0; row < joined[0]; row++)
        for (size_t column = 0; column < joined[1]; column++)
            fetch(&image, params->mStartPt + row / block[0] * stride + row % block[0],
                  params->kStartPt + column / block[1] * stride + column % block[1], target,
                  place(core, &image, is_right, row, column, joined));
}
