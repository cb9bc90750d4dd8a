/* copy.h: DataCopy and DataCopyPad, which move data between global memory and a core's buffers. */
#ifndef AICPU_ASCEND_C_COPY_H
#define AICPU_ASCEND_C_COPY_H

#include <aicpu/aicore/dma_abi.h>

#include "tensor.h"

namespace aicpu_ascendc
{

template <typename T, typename U>
aicore_copy_operands copy_operands_of(const tensor<T> &to, const tensor<U> &from)
{
    constexpr bool widens = is_among<T, float> && is_among<U, half>;
    static_assert(is_among<U, T> || widens, "DataCopy takes tensors of one type");
    return { &to.__view, &from.__view, sizeof(U), widens };
}

} // namespace aicpu_ascendc

namespace AscendC
{

struct DataCopyParams : aicore_copy_params {
    DataCopyParams() : DataCopyParams(1, 0, 0, 0) {}

    DataCopyParams(uint16_t count, uint16_t length, uint16_t sourceGap, uint16_t targetGap)
        : aicore_copy_params{ count, length, { sourceGap }, { targetGap } }
    {
    }
};

struct DataCopyExtParams : aicore_copy_ext_params {
    DataCopyExtParams() : DataCopyExtParams(1, 0, 0, 0, 0) {}

    DataCopyExtParams(uint16_t count, uint32_t length, uint32_t sourceGap, uint32_t targetGap,
                      uint32_t reserved)
        : aicore_copy_ext_params{ count, length, sourceGap, targetGap, reserved }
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

    DataCopyPadExtParams(bool pads, uint8_t left, uint8_t right, T value)
        : isPad(pads), leftPadding(left), rightPadding(right), paddingValue(value)
    {
    }
};

/* Here paddingValue holds the bits of one element, whatever its type is. */
using DataCopyPadParams = DataCopyPadExtParams<uint64_t>;

struct Nd2NzParams : aicore_nd2nz_params {
    Nd2NzParams() : aicore_nd2nz_params{} {}

    Nd2NzParams(uint16_t matrices, uint16_t rows, uint16_t columns, uint16_t sourceMatrixStride,
                uint16_t sourcePitch, uint16_t c0Stride, uint16_t rowStride, uint16_t matrixStride)
        : aicore_nd2nz_params{ matrices,    rows,     columns,   sourceMatrixStride,
                               sourcePitch, c0Stride, rowStride, matrixStride }
    {
    }
};

template <typename T, typename U>
void DataCopy(const aicpu_ascendc::tensor<T> &dst, const aicpu_ascendc::tensor<U> &src,
              uint32_t count)
{
    const aicore_copy_operands operands = aicpu_ascendc::copy_operands_of(dst, src);
    __AICORE_USES(AICORE_USES_COPIES);
    aicpu_abi_core_copy(&operands, aicpu_ascendc::bytes_of<U>(count));
}

template <typename T, typename U>
void DataCopy(const aicpu_ascendc::tensor<T> &dst, const aicpu_ascendc::tensor<U> &src,
              const DataCopyParams &params)
{
    const aicore_copy_operands operands = aicpu_ascendc::copy_operands_of(dst, src);
    __AICORE_USES(AICORE_USES_COPIES);
    aicpu_abi_core_copy_blocks(&operands, &params);
}

template <typename T>
void DataCopy(const LocalTensor<T> &dst, const aicpu_ascendc::tensor<T> &src,
              const Nd2NzParams &params)
{
    const aicore_copy_operands operands = aicpu_ascendc::copy_operands_of(dst, src);
    aicpu_abi_core_copy_to_nz(&operands, &params);
}

template <typename T>
void DataCopyPad(const LocalTensor<T> &dst, const GlobalTensor<T> &src,
                 const DataCopyExtParams &params, const DataCopyPadExtParams<T> &pad)
{
    const aicore_copy_operands operands = aicpu_ascendc::copy_operands_of(dst, src);
    const aicore_padding padding = { pad.isPad, pad.leftPadding, pad.rightPadding,
                                     &pad.paddingValue };
    __AICORE_USES(AICORE_USES_COPIES);
    aicpu_abi_core_copy_padded(&operands, &params, &padding);
}

template <typename T>
void DataCopyPad(const GlobalTensor<T> &dst, const LocalTensor<T> &src,
                 const DataCopyExtParams &params)
{
    const aicore_copy_operands operands = aicpu_ascendc::copy_operands_of(dst, src);
    __AICORE_USES(AICORE_USES_COPIES);
    aicpu_abi_core_copy_padded(&operands, &params, nullptr);
}

template <typename T>
void DataCopyPad(const LocalTensor<T> &dst, const GlobalTensor<T> &src,
                 const DataCopyParams &params, const DataCopyPadParams &pad)
{
    T value;
    __builtin_memcpy((void *)&value, &pad.paddingValue, sizeof value);
    DataCopyPad(dst, src, { params.blockCount, params.blockLen, params.srcGap, params.dstGap, 0 },
                DataCopyPadExtParams<T>{ pad.isPad, pad.leftPadding, pad.rightPadding, value });
}

template <typename T>
void DataCopyPad(const GlobalTensor<T> &dst, const LocalTensor<T> &src,
                 const DataCopyParams &params)
{
    DataCopyPad(dst, src, { params.blockCount, params.blockLen, params.srcGap, params.dstGap, 0 });
}

#define __AICORE_ATOMIC(name, mode)                                                                \
    template <typename T>                                                                          \
    void name()                                                                                    \
    {                                                                                              \
        static_assert(                                                                             \
            aicpu_ascendc::is_among<T, int8_t, int16_t, int32_t, half, bfloat16_t, float>,         \
            #name " does not take this type");                                                     \
        aicpu_abi_core_set_atomic(mode, aicpu_ascendc::dtype_of<T>());                             \
    }
__AICORE_ATOMIC(SetAtomicAdd, AICORE_ATOMIC_ADD)
__AICORE_ATOMIC(SetAtomicMax, AICORE_ATOMIC_MAX)
__AICORE_ATOMIC(SetAtomicMin, AICORE_ATOMIC_MIN)

inline void SetAtomicNone()
{
    aicpu_abi_core_set_atomic(AICORE_ATOMIC_NONE, AICORE_DTYPE_OTHER);
}

} // namespace AscendC

#endif
