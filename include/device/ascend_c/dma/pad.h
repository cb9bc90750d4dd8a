/* pad.h: DataCopyPad, which moves any number of bytes, and pads them in UB. */
#ifndef AICPU_ASCEND_C_DMA_PAD_H
#define AICPU_ASCEND_C_DMA_PAD_H

#include "copy.h"

namespace AscendC
{

enum class PaddingMode : uint8_t {
    Normal,
    Compact
};

struct DataCopyExtParams {
    using __stride = std::conditional_t<__AICPU_ARCH__ == 3510, int64_t, uint32_t>;

    uint16_t blockCount = 1;
    uint32_t blockLen = 0;
    __stride srcStride = 0, dstStride = 0;
    uint32_t rsv = 0;

    constexpr DataCopyExtParams() {}

    constexpr DataCopyExtParams(uint16_t count, uint32_t length, __stride sourceGap,
                                __stride targetGap, uint32_t reserved)
        : blockCount(count), blockLen(length), srcStride(sourceGap), dstStride(targetGap),
          rsv(reserved)
    {
    }
};

template <typename T>
struct DataCopyPadExtParams {
    bool isPad = false;
    uint8_t leftPadding = 0;
    uint8_t rightPadding = 0;
    T paddingValue = 0;

    DataCopyPadExtParams() = default;

    constexpr DataCopyPadExtParams(bool pads, uint8_t left, uint8_t right, T value)
        : isPad(pads), leftPadding(left), rightPadding(right), paddingValue(value)
    {
    }
};

/* Here paddingValue holds the bits of one element, whatever its type is. */
using DataCopyPadParams = DataCopyPadExtParams<uint64_t>;

} // namespace AscendC

namespace aicpu_ascendc
{

template <AscendC::PaddingMode MODE, typename Params>
constexpr aicore_copy_ext_params bursts_of(const Params &params)
{
    constexpr bool is_compact = MODE == AscendC::PaddingMode::Compact;
    __AICORE_NEEDS(Params, !is_compact || __AICPU_ARCH__ == 3510, "PaddingMode::Compact");
    return { params.blockCount, params.blockLen, params.srcStride, params.dstStride, is_compact };
}

template <typename T>
constexpr aicore_padding padding_of(const AscendC::DataCopyPadExtParams<T> &pad)
{
    return { pad.isPad, pad.leftPadding, pad.rightPadding, &pad.paddingValue };
}

template <typename T>
__AICORE_CALL void copy_padded(const tensor<T> &to, const tensor<T> &from,
                               const aicore_copy_ext_params &bursts, const aicore_padding *padding)
{
    __AICORE_TOLERATES(sizeof(T) <= 4 || __AICPU_ARCH__ != 3002, "DataCopyPad",
                       "a type of 64 bits");
    const aicore_copy_operands operands = aicpu_ascendc::copy_operands_of(to, from);
    __AICORE_USES(AICORE_USES_COPIES);
    aicpu_abi_core_copy_padded(&operands, &bursts, padding);
}

template <typename T>
__AICORE_CALL void copy_padded_to_nz(const tensor<T> &to, const tensor<T> &from,
                                     const aicore_copy_ext_params &bursts,
                                     const aicore_nd2nz_params &layout)
{
    __AICORE_NEEDS(T, __AICORE_BY_PRODUCT(1, 1, 0, 0, 0), "DataCopyPad from UB to L1");
    const aicore_copy_operands operands = aicpu_ascendc::copy_operands_of(to, from);
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_copy_padded_to_nz(&operands, &bursts, &layout);
}

} // namespace aicpu_ascendc

namespace AscendC
{

/* Each direction takes either struct of parameters. They must be separate overloads, because
 * kernels pass a bare list in braces. */
#define __AICORE_PADDED_COPIES(Params, PadParams)                                                  \
    template <typename T, PaddingMode mode = PaddingMode::Normal>                                  \
    __AICORE_CALL void DataCopyPad(const LocalTensor<T> &dst, const GlobalTensor<T> &src,          \
                                   const Params &params, const PadParams &pad)                     \
    {                                                                                              \
        const aicore_padding padding = aicpu_ascendc::padding_of(pad);                             \
        aicpu_ascendc::copy_padded(dst, src, aicpu_ascendc::bursts_of<mode>(params), &padding);    \
    }                                                                                              \
                                                                                                   \
    template <typename T, PaddingMode mode = PaddingMode::Normal>                                  \
    __AICORE_CALL void DataCopyPad(const GlobalTensor<T> &dst, const LocalTensor<T> &src,          \
                                   const Params &params)                                           \
    {                                                                                              \
        aicpu_ascendc::copy_padded(dst, src, aicpu_ascendc::bursts_of<mode>(params), nullptr);     \
    }                                                                                              \
                                                                                                   \
    template <typename T>                                                                          \
    __AICORE_CALL void DataCopyPad(const LocalTensor<T> &dst, const LocalTensor<T> &src,           \
                                   const Params &params, const Nd2NzParams &layout)                \
    {                                                                                              \
        aicpu_ascendc::copy_padded_to_nz(                                                          \
            dst, src, aicpu_ascendc::bursts_of<PaddingMode::Normal>(params), layout);              \
    }
__AICORE_PADDED_COPIES(DataCopyExtParams, DataCopyPadExtParams<T>)
__AICORE_PADDED_COPIES(DataCopyParams, DataCopyPadParams)

template <typename T, TPosition pos = TPosition::MAX>
__AICORE_CALL void SetPadValue(T paddingValue)
{
    __AICORE_NEEDS(T, __AICORE_BY_PRODUCT(1, 1, 0, 0, 0) && sizeof(T) <= 8,
                   "SetPadValue with this type");
    static_assert(pos == TPosition::MAX || pos == TPosition::VECIN || pos == TPosition::VECOUT,
                  "SetPadValue is for VECIN and VECOUT");
    aicpu_abi_core_set_pad_value(&paddingValue, sizeof paddingValue);
}

} // namespace AscendC

#endif
