/* load.h: LoadData and its relatives, which fill L0A and L0B, the cube unit's input buffers. */
#ifndef AICPU_ASCEND_C_LOAD_H
#define AICPU_ASCEND_C_LOAD_H

#include <aicpu/aicore/cube_abi.h>

#include "mmad.h"

namespace aicpu_ascendc
{

template <typename T>
constexpr bool is_loadable =
    is_in<T>(AICORE_B8 | AICORE_I16 | AICORE_U16 | AICORE_F16 |
             (__AICORE_HAS_FIXPIPE ? AICORE_BF16 | AICORE_I32 | AICORE_U32 | AICORE_F32 : 0) |
             (__AICORE_BY_PRODUCT(true, false, true, true, false) ? AICORE_I4 : 0));

} // namespace aicpu_ascendc

namespace AscendC
{

struct LoadData2DParams : aicore_load2d_params {
    LoadData2DParams() : aicore_load2d_params{} {}

    LoadData2DParams(uint16_t start, uint8_t repeats, uint16_t stride, uint8_t id, uint16_t gap,
                     bool transposes, uint8_t mode)
        : aicore_load2d_params{ start, repeats, stride, id, gap, transposes, mode }
    {
    }
};

using LoadData2dParams = LoadData2DParams;

struct LoadData2dTransposeParams : aicore_transpose_params {
    LoadData2dTransposeParams() : aicore_transpose_params{} {}

    LoadData2dTransposeParams(uint16_t start, uint8_t repeats, uint16_t stride, uint16_t gap,
                              uint16_t fractalGap, uint8_t mode = 0)
        : aicore_transpose_params{ start, repeats, stride, gap, fractalGap, mode }
    {
    }
};

template <typename T>
struct LoadData3DParamsV2 : aicore_load3d_params {
    T padValue = 0;

    LoadData3DParamsV2() : aicore_load3d_params{ {}, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1 } {}

    LoadData3DParamsV2(const uint8_t pads[4], uint16_t height, uint16_t width, uint16_t channels,
                       uint16_t columns, uint16_t rows, uint16_t firstColumn, uint16_t firstRow,
                       uint8_t stepW, uint8_t stepH, uint8_t windowW, uint8_t windowH,
                       uint8_t dilationW, uint8_t dilationH, bool transposes, bool smallK, T pad,
                       bool isWide = false, bool isHigh = false, bool isRight = false)
        : aicore_load3d_params{ { pads[0], pads[1], pads[2], pads[3] },
                                height,
                                width,
                                channels,
                                columns,
                                rows,
                                firstColumn,
                                firstRow,
                                stepW,
                                stepH,
                                windowW,
                                windowH,
                                dilationW,
                                dilationH,
                                transposes,
                                smallK,
                                isWide,
                                isHigh,
                                isRight },
          padValue(pad)
    {
    }
};

struct LoadData3DParamsV2Pro {
    uint16_t channelSize = 0;
    bool enTranspose = false, enSmallK = false, filterSizeW = false, filterSizeH = false;
    bool fMatrixCtrl = false;
    uint64_t extConfig = 0;
    uint64_t filterConfig = 0x010101010101;

    LoadData3DParamsV2Pro() = default;

    LoadData3DParamsV2Pro(uint16_t channels, bool transposes, bool smallK, bool isWide, bool isHigh,
                          bool isRight, uint64_t extents, uint64_t filter)
        : channelSize(channels), enTranspose(transposes), enSmallK(smallK), filterSizeW(isWide),
          filterSizeH(isHigh), fMatrixCtrl(isRight), extConfig(extents), filterConfig(filter)
    {
    }
};

struct LoadDataRepeatParam {
    uint16_t repeatStride = 0;
    uint8_t repeatTime = 1;
    uint8_t repeatMode = 0;
#if __AICPU_ARCH__ == 3510
    uint16_t dstStride = 0;

    LoadDataRepeatParam(uint16_t stride, uint8_t time, uint8_t mode, uint16_t targetStride)
        : repeatStride(stride), repeatTime(time), repeatMode(mode), dstStride(targetStride)
    {
    }
#else
    static constexpr uint16_t dstStride = 0;
#endif
    uint8_t reserved = 0;

    LoadDataRepeatParam() = default;

    LoadDataRepeatParam(uint16_t stride, uint8_t time, uint8_t mode)
        : repeatStride(stride), repeatTime(time), repeatMode(mode)
    {
    }
};

struct IsResetLoad3dConfig {
    bool isSetFMatrix = true;
    bool isSetPadding = true;
};

inline constexpr IsResetLoad3dConfig IS_RESER_LOAD3D_DEFAULT_CONFIG = {};

enum class FmatrixMode : uint8_t {
    FMATRIX_LEFT,
    FMATRIX_RIGHT
};

__AICORE_CALL void SetFmatrix(uint16_t l1H, uint16_t l1W, const uint8_t padList[4],
                              const FmatrixMode &mode)
{
    aicpu_abi_core_set_map(l1H, l1W, padList, mode == FmatrixMode::FMATRIX_LEFT);
}

__AICORE_CALL void Load3DSetFMatrixCal(uint16_t l1H, uint16_t l1W, const uint8_t padList[4])
{
    SetFmatrix(l1H, l1W, padList, FmatrixMode::FMATRIX_LEFT);
}

template <typename T>
__AICORE_CALL void SetLoadDataPaddingValue(const T value)
{
    uint32_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value < sizeof bits ? sizeof value : sizeof bits);
    aicpu_abi_core_set_pad(bits);
}

__AICORE_CALL void SetLoadDataBoundary(uint32_t bytes)
{
    __AICORE_TOLERATES(__AICORE_BY_PRODUCT(true, false, false, true, false), "SetLoadDataBoundary",
                       "this call");
    aicpu_abi_core_set_boundary(bytes);
}

template <typename T = void>
__AICORE_CALL void SetLoadDataRepeat(const LoadDataRepeatParam &repeatParams)
{
    __AICORE_NEEDS(T, __AICORE_HAS_FIXPIPE, "SetLoadDataRepeat");
    aicpu_abi_core_set_repeat(repeatParams.repeatStride, repeatParams.repeatTime,
                              repeatParams.repeatMode, repeatParams.dstStride);
}

template <typename T>
__AICORE_CALL void LoadData(const LocalTensor<T> &dst, const aicpu_ascendc::any_tensor<T> &src,
                            const LoadData2DParams &params)
{
    __AICORE_TOLERATES(aicpu_ascendc::is_loadable<T>, "LoadData", "this type");
    __AICORE_USES(AICORE_USES_CUBE);
    aicpu_abi_core_load2d(&dst.__view, &src.__view, aicpu_ascendc::dtype_of<T>(), &params);
}

template <typename T>
__AICORE_CALL void LoadDataWithTranspose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                                         const LoadData2dTransposeParams &params)
{
    static_assert(aicpu_ascendc::dtype_of<T>() != AICORE_DTYPE_OTHER && sizeof(T) <= 4,
                  "LoadDataWithTranspose takes numbers of up to 32 bits");
    __AICORE_TOLERATES(__AICORE_HAS_FIXPIPE && aicpu_ascendc::is_loadable<T>,
                       "LoadDataWithTranspose", "this call with this type");
    __AICORE_USES(AICORE_USES_CUBE);
    aicpu_abi_core_load_transposed(&dst.__view, &src.__view, aicpu_ascendc::dtype_of<T>(), &params);
}

template <typename T = int8_t, typename U = uint8_t>
__AICORE_CALL void LoadDataWithSparse(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                                      const LocalTensor<U> &idx, const LoadData2DParams &params)
{
    __AICORE_NEEDS(T, __AICPU_ARCH__ == 2201, "LoadDataWithSparse");
    static_assert(aicpu_ascendc::is_among<T, int8_t> && aicpu_ascendc::is_among<U, uint8_t>,
                  "LoadDataWithSparse takes int8_t, with indices in uint8_t");
    __AICORE_USES(AICORE_USES_CUBE);
    aicpu_abi_core_load_sparse(&dst.__view, &src.__view, &idx.__view, &params);
}

template <typename T, const IsResetLoad3dConfig &config = IS_RESER_LOAD3D_DEFAULT_CONFIG,
          typename U = PrimT<T>>
__AICORE_CALL void LoadData(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                            const LoadData3DParamsV2<U> &params)
{
    static_assert(aicpu_ascendc::is_among<U, T>, "padValue must have the type of the elements");
    static_assert(aicpu_ascendc::is_among<T, half, bfloat16_t, float, int32_t, uint32_t, int8_t,
                                          uint8_t, int4b_t>,
                  "LoadData with LoadData3DParamsV2 does not take this type");
    __AICORE_TOLERATES(__AICPU_ARCH__ != 1001 && aicpu_ascendc::is_loadable<T>, "LoadData",
                       "LoadData3DParamsV2 with this type");
    __AICORE_USES(AICORE_USES_CUBE);
    if (config.isSetFMatrix)
        SetFmatrix(params.l1H, params.l1W, params.padList, FmatrixMode(params.fMatrixCtrl));
    if (config.isSetPadding)
        SetLoadDataPaddingValue(params.padValue);
    aicpu_abi_core_load3d(&dst.__view, &src.__view, aicpu_ascendc::dtype_of<T>(), &params);
}

template <typename T>
__AICORE_CALL void LoadData(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                            const LoadData3DParamsV2Pro &pro)
{
    static constexpr IsResetLoad3dConfig from_registers = { false, false };
    const uint8_t pads[4] = {};
    const uint64_t extents = pro.extConfig, filter = pro.filterConfig;
    LoadData<T, from_registers>(
        dst, src,
        LoadData3DParamsV2<PrimT<T>>(
            pads, 0, 0, pro.channelSize, extents, extents >> 16, extents >> 32, extents >> 48,
            filter, filter >> 8, filter >> 16, filter >> 24, filter >> 32, filter >> 40,
            pro.enTranspose, pro.enSmallK, 0, pro.filterSizeW, pro.filterSizeH, pro.fMatrixCtrl));
}

} // namespace AscendC

#endif
