/* image.c: LoadImageToLocal, which cuts a rectangle out of an image, and prepares its pixels for a
 * convolution. The vendor calls that AIPP. The result has the channels of each pixel together. */
#include <string.h>

#include "aicore/cube/fractal.h"
#include "aicore/simd/convert.h"

#define MAX_SIDE 4095
#define MAX_BORDER 32
#define MAX_CHANNELS DATA_BLOCK_BYTES

struct load {
    const struct aicore_image *image;
    const struct aicore_image_params *params;
    long rows;                /* of the rectangle */
    const uint8_t *planes[2]; /* the rectangle's first pixel in each */
    size_t pixel_bytes;       /* in the first plane */
};

void aicpu_abi_core_set_image(const struct aicore_image *image)
{
    struct aicore *core = AICORE_ENTER("SetAippFunctions");
    AICORE_REQUIRE(!image->converts_colours, "aicpu lacks the conversion of colours (isEnableCsc)");
    AICORE_REQUIRE(image->format == AICORE_IMAGE_YUV420SP || image->format == AICORE_IMAGE_XRGB ||
                       image->format == AICORE_IMAGE_RGB || image->format == AICORE_IMAGE_YUV400,
                   "the format is %d, which is no AippInputFormat", image->format);
    AICORE_REQUIRE(image->border <= AICORE_BORDER_MIRROR && image->channel_mode <= 1,
                   "paddingMode is from 0 to 3, and cPaddingMode is 0 or 1");
    core->image = *image;
}

static enum aicore_unit unit_of(const struct aicore *core)
{
    return core->arch == 3510 ? UNIT_VECTOR : UNIT_CUBE;
}

static bool is_side(long length)
{
    return length >= 2 && length <= MAX_SIDE;
}

static void validate(const struct load *load)
{
    const struct aicore_image *image = load->image;
    const struct aicore_image_params *p = load->params;
    AICORE_REQUIRE(is_side(p->horizSize) && is_side(p->srcHorizSize) &&
                       (image->is_one_row || is_side(p->vertSize)) &&
                       p->horizStartPos <= MAX_SIDE && p->vertStartPos <= MAX_SIDE,
                   "each size is from 2 to %d, and each start is at most that", MAX_SIDE);
    AICORE_REQUIRE(p->horizStartPos % 2 == 0, "horizStartPos must be even");
    AICORE_REQUIRE(image->format != AICORE_IMAGE_YUV420SP ||
                       (p->vertStartPos % 2 == 0 && p->srcHorizSize % 2 == 0),
                   "for YUV420SP, vertStartPos and srcHorizSize must be even");
    const bool copies = image->border >= AICORE_BORDER_COPY;
    const long most_across = copies && p->horizSize < MAX_BORDER ? p->horizSize : MAX_BORDER;
    const long most_down = image->border == AICORE_BORDER_CONSTANT ? 0
                           : copies && load->rows < MAX_BORDER     ? load->rows
                                                                   : MAX_BORDER;
    AICORE_REQUIRE(p->leftPadSize <= most_across && p->rightPadSize <= most_across &&
                       p->topPadSize <= most_down && p->botPadSize <= most_down,
                   "with paddingMode %" PRIu32
                   ", this image takes at most %ld pixels of padding at "
                   "each side, and %ld above and below",
                   image->border, most_across, most_down);
}

/* Which row or column of the rectangle fills this one, which may lie in the border. */
static long source_index(long index, long length, long before, long after, uint32_t border)
{
    if (index >= 0 && index < length)
        return index;
    if (border == AICORE_BORDER_NEAREST)
        return index < 0 ? 0 : length - 1;
    if (border == AICORE_BORDER_COPY)
        return index < 0 ? index + before : index - after;
    return index < 0 ? -1 - index : 2 * length - 1 - index;
}

/* Returns how many channels the pixel has. Each 2 × 2 pixels of YUV420SP share their U and V. */
static size_t read_pixel(const struct load *load, size_t y, size_t x, float *channels)
{
    const struct aicore_image *image = load->image;
    const size_t width = load->params->srcHorizSize;
    const uint8_t *pixel = load->planes[0] + (y * width + x) * load->pixel_bytes;
    channels[0] = *pixel;
    if (image->format == AICORE_IMAGE_YUV400)
        return 1;
    if (image->format == AICORE_IMAGE_YUV420SP) {
        const uint8_t *shared = load->planes[1] + y / 2 * width + x / 2 * 2;
        channels[1] = shared[image->swaps_u_and_v];
        channels[2] = shared[!image->swaps_u_and_v];
        return 3;
    }
    pixel += image->format == AICORE_IMAGE_XRGB && image->has_x_first;
    for (size_t i = 0; i < 3; i++)
        channels[i] = pixel[image->swaps_red_and_blue ? 2 - i : i];
    return 3;
}

/* The position counts from the rectangle's first pixel, so it is negative in part of the border. */
static void prepare_pixel(const struct load *load, long y, long x, float channels[MAX_CHANNELS])
{
    const struct aicore_image *image = load->image;
    const struct aicore_image_params *p = load->params;
    for (size_t i = 0; i < MAX_CHANNELS; i++)
        channels[i] = image->channel_value;
    if (image->border == AICORE_BORDER_CONSTANT && (x < 0 || x >= p->horizSize)) {
        memcpy(channels, image->border_values, sizeof image->border_values);
        return;
    }
    const size_t count = read_pixel(
        load, (size_t)source_index(y, load->rows, p->topPadSize, p->botPadSize, image->border),
        (size_t)source_index(x, p->horizSize, p->leftPadSize, p->rightPadSize, image->border),
        channels);
    for (size_t i = 0; i < count && image->dtype != AICORE_DTYPE_UINT8; i++) {
        channels[i] -= image->means[i];
        if (image->dtype == AICORE_DTYPE_HALF)
            channels[i] = (channels[i] - image->minimums[i]) * image->scales[i];
    }
}

/* Returns where the destination is on the host. */
static char *issue(struct aicore *core, struct load *load, const struct aicore_tensor_view *to,
                   size_t result_bytes)
{
    const struct aicore_image *image = load->image;
    const struct aicore_image_params *p = load->params;
    const bool has_two_planes = image->format == AICORE_IMAGE_YUV420SP;
    const bool goes_to_ub = unit_of(core) == UNIT_VECTOR;
    const int64_t pitch = (int64_t)(p->srcHorizSize * load->pixel_bytes);
    struct footprint operands[] = {
        { "the image", &image->planes[0], ACCESS_READ, IN(GM),
          .alignment = has_two_planes                       ? 2
                       : image->format == AICORE_IMAGE_XRGB ? 4
                                                            : 1,
          .offset = p->vertStartPos * pitch + (int64_t)(p->horizStartPos * load->pixel_bytes),
          .run = p->horizSize * load->pixel_bytes, .loops = { { (size_t)load->rows, pitch } } },
        { "the plane of U and V", &image->planes[1], ACCESS_READ, IN(GM), .alignment = 2,
          .offset = p->vertStartPos / 2 * pitch + p->horizStartPos,
          .run = has_two_planes ? round_up(p->horizSize, 2) : 0,
          .loops = { { divide_up((size_t)load->rows, 2), pitch } } },
        { "the destination", to, ACCESS_WRITE, goes_to_ub ? IN(UB) : IN(L1), .run = result_bytes },
    };
    aicore_issue(
        core, &(struct instruction){ PIPE_MTE2, unit_of(core), FLOW_UNKNOWN, OPERANDS(operands) });
    for (size_t i = 0; i < (has_two_planes ? 2U : 1U); i++)
        load->planes[i] = (const uint8_t *)operands[i].data + operands[i].offset;
    return operands[2].data;
}

void aicpu_abi_core_load_image(const struct aicore_tensor_view *to, enum aicore_dtype dtype,
                               const struct aicore_image_params *params)
{
    struct aicore *core = AICORE_ENTER("LoadImageToLocal");
    const struct aicore_image *image = &core->image;
    if (!aicore_has_unit(core, unit_of(core)))
        return;
    AICORE_REQUIRE(image->dtype != AICORE_DTYPE_OTHER, "there is no image; call SetAippFunctions");
    AICORE_REQUIRE(image->dtype == dtype, "the destination holds %s, and AippParams is for %s",
                   dtype_name(dtype), dtype_name(image->dtype));
    struct load load = { image, params, image->is_one_row ? 1 : params->vertSize,
                         .pixel_bytes = image->format == AICORE_IMAGE_XRGB  ? 4
                                        : image->format == AICORE_IMAGE_RGB ? 3
                                                                            : 1 };
    validate(&load);
    const size_t channels = image->channel_mode ? 4 : cube_c0(dtype);
    const long right = params->horizSize + params->rightPadSize;
    const long bottom = load.rows + params->botPadSize;
    const size_t pixels = (size_t)((params->leftPadSize + right) * (params->topPadSize + bottom));
    char *result = issue(core, &load, to, dtype_bytes(dtype, pixels * channels));
    for (long y = -params->topPadSize; y < bottom; y++) {
        for (long x = -params->leftPadSize; x < right;
             x++, result += dtype_bytes(dtype, channels)) {
            float values[MAX_CHANNELS];
            prepare_pixel(&load, y, x, values);
            convert_from_float(result, values, dtype, channels);
        }
    }
}
