/* SetAippFunctions and LoadImageToLocal, on small images whose bytes count up. */
#include <aicpu/aicore/image_abi.h>

#include "runtime/aicore/fixture/tensor.h"

/* Four channels for each pixel, and no change of values. */
static struct aicore_image image_of(enum aicore_image_format format, enum aicore_dtype dtype)
{
    return (struct aicore_image){ { counting(GM, U8, 64, 0).view, counting(GM, U8, 16, 100).view },
                                  format,
                                  dtype,
                                  .scales = { 1, 1, 1 },
                                  .channel_mode = 1,
                                  .channel_value = -1 };
}

#define loaded(image, ...) load(image, (struct aicore_image_params){ __VA_ARGS__ })

static struct tensor load(struct aicore_image image, struct aicore_image_params params)
{
    const struct tensor to = filled(L1, image.dtype, 256, 77);
    aicpu_abi_core_set_image(&image);
    aicpu_abi_core_load_image(&to.view, to.dtype, &params);
    return to;
}

KernelTest(image, each_format_gives_its_channels, .type = CUBE)
{
    struct aicore_image image = image_of(AICORE_IMAGE_YUV420SP, I8);
    expect_elements(loaded(image, 2, 2, 2, 2, 4), 10, 106, 107, -1, 11, 106, 107, -1, 14, 106, 107,
                    -1, 15, 106, 107, -1, 77);
    image.swaps_u_and_v = true;
    expect_elements(slice(loaded(image, 2, 4, 0, 0, 4), 16), 8, 105, 104, -1);
    image.format = AICORE_IMAGE_YUV400;
    expect_elements(loaded(image, 2, 2, 0, 1, 4), 4, -1, -1, -1, 5);
    image.format = AICORE_IMAGE_RGB;
    expect_elements(loaded(image, 2, 2, 0, 0, 3), 0, 1, 2, -1, 3, 4, 5, -1, 9);
    image.format = AICORE_IMAGE_XRGB;
    expect_elements(loaded(image, 2, 2, 0, 0, 2), 0, 1, 2, -1, 4);
    image.has_x_first = image.swaps_red_and_blue = image.is_one_row = true;
    expect_elements(loaded(image, 2, 0, 0, 0, 2), 3, 2, 1, -1, 7, 6, 5, -1, 77);
}

KernelTest(image, values_are_shifted_and_scaled_for_their_type, .type = CUBE)
{
    struct aicore_image image = image_of(AICORE_IMAGE_RGB, I8);
    image.means[1] = 200;
    image.minimums[2] = 0.5F;
    image.scales[2] = 3;
    expect_elements(loaded(image, 2, 2, 0, 0, 2), 0, -128, 2);
    image.dtype = F16;
    image.channel_mode = 0;
    expect_elements(slice(loaded(image, 2, 2, 0, 0, 2), 15), -1, 3, -196, 13.5, -1);
}

/* The padding is the same in both directions, so pixel (y, x) is 4 × line[y] + line[x]. */
KernelTest(image, a_border_repeats_the_edge_or_copies_or_mirrors_a_block, .type = CUBE)
{
    const int lines[][8] = { [AICORE_BORDER_NEAREST] = { 0, 0, 0, 1, 2, 3, 3, 3 },
                             [AICORE_BORDER_COPY] = { 0, 1, 0, 1, 2, 3, 2, 3 },
                             [AICORE_BORDER_MIRROR] = { 1, 0, 0, 1, 2, 3, 3, 2 } };
    struct aicore_image image = image_of(AICORE_IMAGE_YUV400, I8);
    image.border_values[1] = 9;
    expect_elements(loaded(image, 2, 2, 2, 0, 4, 0, 0, 1), 0, 9, 0, 0, 2, -1);
    for (image.border = AICORE_BORDER_NEAREST; image.border < COUNT_OF(lines); image.border++) {
        const struct tensor result = loaded(image, 4, 4, 0, 0, 4, 2, 2, 2, 2);
        for (size_t i = 0; i < 64; i++) {
            const size_t row = i / 8;
            expect_equal(get(result, 4 * i),
                         4 * lines[image.border][row] + lines[image.border][i % 8]);
        }
    }
}

KernelTest(image, limits, .type = CUBE)
{
    struct aicore_image image = image_of(AICORE_IMAGE_YUV420SP, I8);
    const struct tensor to = reserve(L1, I8, 16);
    expect_failure("call SetAippFunctions",
                   aicpu_abi_core_load_image(&to.view, I8, &(struct aicore_image_params){ 0 }));
    expect_failure("aicpu lacks the conversion of colours", image.converts_colours = true;
                   loaded(image, 2, 2, 0, 0, 2));
    expect_failure("each size is from 2 to 4095", loaded(image, 1, 2, 0, 0, 2));
    expect_failure("horizStartPos must be even", loaded(image, 2, 2, 1, 0, 4));
    expect_failure("srcHorizSize must be even", loaded(image, 2, 2, 0, 0, 3));
    expect_failure("and 0 above and below", loaded(image, 2, 2, 0, 0, 2, 1));
    expect_failure("at most 2 pixels of padding", image.border = AICORE_BORDER_MIRROR;
                   loaded(image, 2, 2, 0, 0, 2, 0, 0, 3));
}
