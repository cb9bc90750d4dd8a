/* image.h: SetAippFunctions and LoadImageToLocal, which load an image and prepare its pixels. */
#ifndef AICPU_ASCEND_C_IMAGE_H
#define AICPU_ASCEND_C_IMAGE_H

#include <aicpu/aicore/image_abi.h>

#include "tensor.h"

namespace AscendC
{

enum class AippInputFormat : uint8_t {
    YUV420SP_U8 = AICORE_IMAGE_YUV420SP,
    XRGB8888_U8 = AICORE_IMAGE_XRGB,
    RGB888_U8 = AICORE_IMAGE_RGB,
    YUV400_U8 = AICORE_IMAGE_YUV400
};

template <typename T>
struct AippPaddingParams {
    uint32_t paddingMode = 0;
    T paddingValueCh0 = 0, paddingValueCh1 = 0, paddingValueCh2 = 0, paddingValueCh3 = 0;
};

struct AippSwapParams {
    bool isSwapRB = false, isSwapUV = false, isSwapAX = false;
};

struct AippSingleLineParams {
    bool isSingleLineCopy = false;
};

struct AippDataTypeConvParams {
    uint8_t dtcMeanCh0 = 0, dtcMeanCh1 = 0, dtcMeanCh2 = 0;
    half dtcMinCh0 = 0, dtcMinCh1 = 0, dtcMinCh2 = 0;
    half dtcVarCh0 = 1, dtcVarCh1 = 1, dtcVarCh2 = 1;
    uint32_t dtcRoundMode = 0;
};

template <typename T>
struct AippChannelPaddingParams {
    uint32_t cPaddingMode = 0;
    T cPaddingValue = 0;
};

struct AippColorSpaceConvParams {
    bool isEnableCsc = false;
    int16_t cscMatrixR0C0 = 0, cscMatrixR0C1 = 0, cscMatrixR0C2 = 0;
    int16_t cscMatrixR1C0 = 0, cscMatrixR1C1 = 0, cscMatrixR1C2 = 0;
    int16_t cscMatrixR2C0 = 0, cscMatrixR2C1 = 0, cscMatrixR2C2 = 0;
    uint8_t cscBiasIn0 = 0, cscBiasIn1 = 0, cscBiasIn2 = 0;
    uint8_t cscBiasOut0 = 0, cscBiasOut1 = 0, cscBiasOut2 = 0;
};

template <typename T>
struct AippParams {
    AippPaddingParams<T> paddingParams;
    AippSwapParams swapParams;
    AippSingleLineParams singleLineParams;
    AippDataTypeConvParams dtcParams;
    AippChannelPaddingParams<T> cPaddingParams;
    AippColorSpaceConvParams cscParams;
};

struct LoadImageToLocalParams : aicore_image_params {
    LoadImageToLocalParams() : aicore_image_params{} {}

    LoadImageToLocalParams(uint16_t width, uint16_t height, uint16_t x, uint16_t y, uint16_t pitch,
                           uint8_t top, uint8_t bottom, uint16_t left, uint16_t right,
                           uint8_t id = 0)
        : aicore_image_params{ width, height, x, y, pitch, top, bottom, left, right, id }
    {
    }
};

template <typename T, typename U>
__AICORE_CALL void SetAippFunctions(const GlobalTensor<T> &src0, const GlobalTensor<T> &src1,
                                    AippInputFormat format, const AippParams<U> &config)
{
    __AICORE_NEEDS(T, __AICPU_ARCH__ != 1001, "SetAippFunctions");
    static_assert(aicpu_ascendc::is_among<T, uint8_t>, "an image holds uint8_t");
    const AippPaddingParams<U> &pad = config.paddingParams;
    const AippDataTypeConvParams &dtc = config.dtcParams;
    const aicore_image image = { { src0.__view, src1.__view },
                                 aicore_image_format(format),
                                 aicpu_ascendc::dtype_of<U>(),
                                 pad.paddingMode,
                                 { float(pad.paddingValueCh0), float(pad.paddingValueCh1),
                                   float(pad.paddingValueCh2), float(pad.paddingValueCh3) },
                                 config.swapParams.isSwapRB,
                                 config.swapParams.isSwapUV,
                                 config.swapParams.isSwapAX,
                                 config.singleLineParams.isSingleLineCopy,
                                 config.cscParams.isEnableCsc,
                                 { float(dtc.dtcMeanCh0), float(dtc.dtcMeanCh1),
                                   float(dtc.dtcMeanCh2) },
                                 { dtc.dtcMinCh0, dtc.dtcMinCh1, dtc.dtcMinCh2 },
                                 { dtc.dtcVarCh0, dtc.dtcVarCh1, dtc.dtcVarCh2 },
                                 config.cPaddingParams.cPaddingMode,
                                 float(config.cPaddingParams.cPaddingValue) };
    aicpu_abi_core_set_image(&image);
}

template <typename T, typename U>
__AICORE_CALL void SetAippFunctions(const GlobalTensor<T> &src0, AippInputFormat format,
                                    const AippParams<U> &config)
{
    SetAippFunctions(src0, GlobalTensor<T>(), format, config);
}

template <typename T>
__AICORE_CALL void LoadImageToLocal(const LocalTensor<T> &dst, const LoadImageToLocalParams &params)
{
    constexpr uint32_t types = AICORE_I8 | AICORE_F16, more = types | AICORE_U8;
    __AICORE_NEEDS(T, aicpu_ascendc::is_in<T>(__AICORE_BY_PRODUCT(types, more, more, more, 0)),
                   "LoadImageToLocal with this type");
    __AICORE_USES(__AICPU_ARCH__ == 3510 ? AICORE_USES_VECTOR : AICORE_USES_CUBE);
    aicpu_abi_core_load_image(&dst.__view, aicpu_ascendc::dtype_of<T>(), &params);
}

} // namespace AscendC

#endif
