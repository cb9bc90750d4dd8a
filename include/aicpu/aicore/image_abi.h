/* image_abi.h: the C functions behind SetAippFunctions and LoadImageToLocal. The rules in
 * core_abi.h apply. */
#ifndef AICPU_AICORE_IMAGE_ABI_H
#define AICPU_AICORE_IMAGE_ABI_H

#include <aicpu/aicore/core_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* The values are those of AippInputFormat. */
enum aicore_image_format {
    AICORE_IMAGE_YUV420SP = 0,
    AICORE_IMAGE_XRGB = 1,
    AICORE_IMAGE_RGB = 4,
    AICORE_IMAGE_YUV400 = 9
};

/* What fills the border around an image. The values are those of paddingMode. */
enum aicore_border {
    AICORE_BORDER_CONSTANT,
    AICORE_BORDER_NEAREST,
    AICORE_BORDER_COPY,
    AICORE_BORDER_MIRROR
};

/* An image in global memory, and how to prepare its pixels. */
struct aicore_image {
    struct aicore_tensor_view planes[2]; /* the second holds U and V, for YUV420SP only */
    enum aicore_image_format format;
    enum aicore_dtype dtype; /* of the result */
    uint32_t border;         /* an enum aicore_border */
    float border_values[4];
    bool swaps_red_and_blue, swaps_u_and_v, has_x_first, is_one_row, converts_colours;
    float means[3], minimums[3], scales[3];
    uint32_t channel_mode; /* 0 fills each pixel up to a data block, and 1 up to four channels */
    float channel_value;
};

/* The vendor's parameter class derives from this, so the fields have its names. */
struct aicore_image_params {
    uint16_t horizSize, vertSize, horizStartPos, vertStartPos, srcHorizSize;
    uint8_t topPadSize, botPadSize;
    uint16_t leftPadSize, rightPadSize;
    uint8_t sid;
};

void aicpu_abi_core_set_image(const struct aicore_image *image);
void aicpu_abi_core_load_image(const struct aicore_tensor_view *to, enum aicore_dtype dtype,
                               const struct aicore_image_params *params);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
