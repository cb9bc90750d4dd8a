/* load3d.c: the 3D form of LoadData, which turns a convolution into a matrix product ("im2col").
 *
 * A filter window slides over a feature map in L1. The im2col matrix has a row for each position of
 * the window. It has a column for each channel of each point ("tap") in the window. That matrix is
 * never stored: a load copies a rectangle of it, and looks each element up in the feature map.
 */
#include <aicpu/aicore/cube_abi.h>

#include "aicore/cube/fractal.h"

#define MAX_START_ROW 32767
#define MAX_STRIDE 63

/* The order of the pads. */
enum {
    LEFT,
    RIGHT,
    TOP,
    BOTTOM
};

struct image {
    const struct aicore_load3d_params *params;
    const struct load3d_registers *registers;
    enum aicore_dtype dtype;
    size_t c0;
    long filter_width, filter_height;
    long out_width;       /* how many positions the window has across the map */
    size_t rows, columns; /* of the im2col matrix */
    const char *l1;
    size_t start, end; /* the addresses in L1 of the map's tensor */
};

/* How many positions the window has along one side of the padded map. */
static long output_size(long side, long filter, long dilation, long stride)
{
    const long travel = side - dilation * (filter - 1) - 1;
    AICORE_REQUIRE(travel >= 0, "the window is larger than the padded map");
    return travel / stride + 1;
}

static void validate_and_measure(struct image *image)
{
    const struct aicore_load3d_params *params = image->params;
    const struct load3d_registers *registers = image->registers;
    AICORE_REQUIRE(!params->fMatrixCtrl && !params->enSmallK,
                   "fMatrixCtrl and enSmallK must be false");
    AICORE_REQUIRE(params->strideW && params->strideH && params->strideW <= MAX_STRIDE &&
                       params->strideH <= MAX_STRIDE,
                   "a stride is from 1 to %d", MAX_STRIDE);
    AICORE_REQUIRE(params->dilationFilterW && params->dilationFilterH, "a dilation is at least 1");
    const size_t rest = params->channelSize % image->c0;
    const size_t least = image->dtype == AICORE_DTYPE_INT4 ? 8 : 4;
    AICORE_REQUIRE(
        !rest || (rest >= least && !(rest & (rest - 1))),
        "channelSize, %d, is no multiple of %zu, with or without a power of two from %zu",
        params->channelSize, image->c0, least);

    image->out_width =
        output_size(registers->width + registers->pads[LEFT] + registers->pads[RIGHT],
                    image->filter_width, params->dilationFilterW, params->strideW);
    image->rows =
        (size_t)(image->out_width *
                 output_size(registers->height + registers->pads[TOP] + registers->pads[BOTTOM],
                             image->filter_height, params->dilationFilterH, params->strideH));
    image->columns = params->channelSize * (size_t)(image->filter_width * image->filter_height);

    AICORE_REQUIRE(params->kStartPt % image->c0 == 0 && params->mStartPt <= MAX_START_ROW,
                   "kStartPt is a multiple of %zu, and mStartPt at most %d", image->c0,
                   MAX_START_ROW);
    AICORE_REQUIRE(params->kExtension % image->c0 == 0 ||
                       params->kStartPt + round_up(params->kExtension, image->c0) >= image->columns,
                   "kExtension is a multiple of %zu, unless it reaches the last fractal",
                   image->c0);
    AICORE_REQUIRE(params->mExtension % FRACTAL_ROWS == 0 || dtype_bits(image->dtype) == 32 ||
                       params->mStartPt + round_up(params->mExtension, FRACTAL_ROWS) >= image->rows,
                   "mExtension is a multiple of 16, unless it reaches the last fractal");
}

/* Copies an element of the im2col matrix to to[index]. Outside the matrix, it is 0.
 *
 * The map holds C0 channels for every pixel, then the next C0 channels for every pixel, and so on.
 * If fewer than C0 channels are left at the end, they lie without gaps. */
static void load_element(const struct image *image, size_t row, size_t column, char *to,
                         size_t index)
{
    if (row >= image->rows || column >= image->columns) {
        element_copy(to, index, &(uint32_t){ 0 }, 0, image->dtype);
        return;
    }
    const struct aicore_load3d_params *params = image->params;
    const struct load3d_registers *registers = image->registers;
    const size_t taps = (size_t)(image->filter_width * image->filter_height);
    const size_t group = column / (taps * image->c0);
    const size_t left = params->channelSize - group * image->c0;
    const size_t channels = left < image->c0 ? left : image->c0;
    column -= group * taps * image->c0;
    const long tap = (long)(column / channels);
    const long y = (long)row / image->out_width * params->strideH +
                   tap / image->filter_width * params->dilationFilterH - registers->pads[TOP];
    const long x = (long)row % image->out_width * params->strideW +
                   tap % image->filter_width * params->dilationFilterW - registers->pads[LEFT];
    if (y < 0 || y >= registers->height || x < 0 || x >= registers->width) {
        element_copy(to, index, &registers->pad_bits, 0, image->dtype);
        return;
    }
    const size_t offset = group * registers->height * registers->width * image->c0 +
                          (size_t)(y * registers->width + x) * channels + column % channels;
    size_t address = image->start + offset * dtype_bits(image->dtype) / 8;
    address = registers->boundary ? address % registers->boundary : address;
    AICORE_REQUIRE(address < image->end,
                   "the source is out of range: the map runs past the end of its tensor");
    element_copy(to, index, image->l1 + address, image->dtype == AICORE_DTYPE_INT4 ? offset % 2 : 0,
                 image->dtype);
}

/* The repeats of a load are joined into one matrix. This is where an element of that goes. */
static size_t destination_index(const struct aicore *core, const struct image *image, bool is_right,
                                size_t row, size_t column, const size_t joined[2])
{
    if (is_right)
        return cube_zn(row, column, joined[1], image->c0);
    const bool swaps = image->params->enTranspose;
    return cube_l0a(core, swaps ? column : row, swaps ? row : column, joined[swaps], joined[!swaps],
                    image->c0);
}

void aicpu_abi_core_load3d(const struct aicore_tensor_view *to,
                           const struct aicore_tensor_view *from, enum aicore_dtype dtype,
                           const struct aicore_load3d_params *params)
{
    struct aicore *core = AICORE_ENTER("LoadData");
    const struct load3d_registers *registers = &core->load3d;
    struct image image = { params,
                           registers,
                           dtype,
                           cube_c0(dtype),
                           params->filterW + 256 * params->filterSizeW,
                           .filter_height = params->filterH + 256 * params->filterSizeH };
    if (!aicore_has_unit(core, UNIT_CUBE))
        return;
    AICORE_REQUIRE(registers->is_set,
                   "it reads the map's register, which nothing has set; call SetFmatrix");
    if (!registers->height || !registers->width || !params->channelSize || !params->kExtension ||
        !params->mExtension || !image.filter_width || !image.filter_height ||
        !registers->repeat_time)
        return;
    validate_and_measure(&image);
    const bool is_right = buffer_of(to->position) == BUFFER_L0B;
    AICORE_REQUIRE(is_right || buffer_of(to->position) == BUFFER_L0A,
                   "the destination must be in L0A or L0B");
    AICORE_REQUIRE(dtype_bits(dtype) >= 16 || !(is_right || params->enTranspose),
                   "%s takes 16-bit and 32-bit types", is_right ? "a load to L0B" : "enTranspose");
    image.l1 = buffer_base(core, BUFFER_L1);
    image.start = (size_t)(cube_require(core, from, BUFFER_L1, "the source", 1) - image.l1);
    const size_t capacity = buffer_capacity(core->arch, BUFFER_L1);
    const size_t bytes_left = round_up((uint64_t)from->bytes_left, 2 * FRACTAL_BYTES);
    image.end = registers->boundary || bytes_left > capacity - image.start
                    ? capacity
                    : image.start + bytes_left;
    AICORE_REQUIRE(!registers->boundary || image.start < registers->boundary,
                   "the source starts past the boundary");

    /* Both arrays hold rows and then columns. Mode 0 repeats along the first, and mode 1 along the
     * second. */
    const size_t mode = registers->repeat_mode;
    const size_t block[2] = { round_up(params->mExtension, FRACTAL_ROWS),
                              round_up(params->kExtension, image.c0) };
    size_t joined[2] = { block[0], block[1] };
    joined[mode] *= registers->repeat_time;
    const size_t width_unit = image.c0 * (core->arch == 3002 ? 2 : 1);
    const size_t stride = registers->repeat_stride * (mode ? width_unit : FRACTAL_ROWS);
    const size_t end =
        destination_index(core, &image, is_right, joined[0] - 1, joined[1] - 1, joined) + 1;
    char *target = cube_require(core, to, is_right ? BUFFER_L0B : BUFFER_L0A, "the destination",
                                dtype_bytes(dtype, end));
    for (size_t row = 0; row < joined[0]; row++)
        for (size_t column = 0; column < joined[1]; column++)
            load_element(&image, params->mStartPt + row / block[0] * stride + row % block[0],
                         params->kStartPt + column / block[1] * stride + column % block[1], target,
                         destination_index(core, &image, is_right, row, column, joined));
}
