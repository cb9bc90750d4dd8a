/* copy.h: DataCopy, which moves whole data blocks between buffers, and Copy, which stays in UB.
 *
 * A tensor's buffer is known only when the kernel runs. So the library, and not this header, checks
 * whether the product has a form between two buffers.
 */
#ifndef AICPU_ASCEND_C_DMA_COPY_H
#define AICPU_ASCEND_C_DMA_COPY_H

#include <aicpu/aicore/dma_abi.h>

#include "../vector/forms.h"

namespace aicpu_ascendc
{

template <typename T, typename U>
__AICORE_CALL aicore_copy_operands copy_operands_of(const tensor<T> &to, const tensor<U> &from)
{
    constexpr bool widens =
        is_among<T, float> && is_in<U>(AICORE_F16 | (__AICPU_ARCH__ == 3510 ? AICORE_BF16 : 0));
    static_assert(is_among<U, std::remove_cv_t<T>> || widens, "DataCopy takes tensors of one type");
    __AICORE_TOLERATES((!is_among<U, bfloat16_t> || __AICORE_BY_PRODUCT(1, 1, 1, 0, 0)), "DataCopy",
                       "bfloat16_t");
    return { &to.__view, &from.__view, sizeof(U), widens ? dtype_of<U>() : AICORE_DTYPE_OTHER };
}

} // namespace aicpu_ascendc

enum class pad_t : uint8_t {
    PAD_NONE
};

namespace AscendC
{

struct DataCopyParams : aicore_copy_params {
    constexpr DataCopyParams() : DataCopyParams(1, 0, 0, 0) {}

    constexpr DataCopyParams(uint16_t count, uint16_t length, uint16_t sourceGap,
                             uint16_t targetGap)
        : aicore_copy_params{ count, length, { sourceGap }, { targetGap } }
    {
    }
};

struct Nd2NzParams : aicore_nd2nz_params {
    constexpr Nd2NzParams() : aicore_nd2nz_params{} {}

    constexpr Nd2NzParams(uint16_t matrices, uint16_t rows, uint16_t columns,
                          uint16_t sourceMatrixStride, uint16_t sourcePitch, uint16_t c0Stride,
                          uint16_t rowStride, uint16_t matrixStride)
        : aicore_nd2nz_params{ matrices,    rows,     columns,   sourceMatrixStride,
                               sourcePitch, c0Stride, rowStride, matrixStride }
    {
    }
};

struct Nz2NdParamsFull : aicore_nz2nd_params {
    constexpr Nz2NdParamsFull() : Nz2NdParamsFull(1, 0, 0, 1, 0, 0, 1) {}

    constexpr Nz2NdParamsFull(uint16_t matrices, uint16_t rows, uint16_t columns,
                              uint16_t sourceMatrixStride, uint16_t columnStride, uint16_t pitch,
                              uint16_t matrixStride)
        : aicore_nz2nd_params{ matrices,     rows,  columns,     sourceMatrixStride,
                               columnStride, pitch, matrixStride }
    {
    }
};

/* This must add no field, because the library walks arrays of it. */
struct SliceInfo : aicore_slice {
    constexpr SliceInfo() : aicore_slice{} {}

    constexpr SliceInfo(uint32_t start, uint32_t end, uint32_t gap, uint32_t blocks, uint32_t shape)
        : aicore_slice{ start, end, gap, blocks, shape }
    {
    }
};

struct CopyRepeatParams {
    uint16_t dstStride = 1, srcStride = 1, dstRepeatSize = 8, srcRepeatSize = 8;

    constexpr CopyRepeatParams() {}

    constexpr CopyRepeatParams(uint16_t toBlock, uint16_t fromBlock, uint16_t toRepeat,
                               uint16_t fromRepeat)
        : dstStride(toBlock), srcStride(fromBlock), dstRepeatSize(toRepeat),
          srcRepeatSize(fromRepeat)
    {
    }
};

enum class BlockMode : uint8_t {
    BLOCK_MODE_NORMAL,
    BLOCK_MODE_MATRIX,
    BLOCK_MODE_VECTOR,
    BLOCK_MODE_SMALL_CHANNEL,
    BLOCK_MODE_DEPTHWISE
};

enum class DeqScale : uint8_t {
    DEQ_NONE,
    DEQ,
    VDEQ,
    DEQ8,
    VDEQ8,
    DEQ16,
    VDEQ16
};

/* These have an effect only on dav-2002's path from L0C to UB, which aicpu lacks. */
struct DataCopyEnhancedParams {
    BlockMode blockMode = BlockMode::BLOCK_MODE_NORMAL;
    DeqScale deqScale = DeqScale::DEQ_NONE;
    uint64_t deqValue = 0;
    uint8_t sidStoreMode = 0;
    bool isRelu = false;
    pad_t padMode = pad_t::PAD_NONE;
    uint64_t padValue = 0, deqTensorAddr = 0;

    constexpr DataCopyEnhancedParams() {}

    constexpr DataCopyEnhancedParams(BlockMode mode, DeqScale scale, uint64_t factor,
                                     uint8_t storeMode, bool rectifies, pad_t padding,
                                     uint64_t filler)
        : blockMode(mode), deqScale(scale), deqValue(factor), sidStoreMode(storeMode),
          isRelu(rectifies), padMode(padding), padValue(filler)
    {
    }
};

template <typename T, typename U>
__AICORE_CALL void DataCopy(const aicpu_ascendc::any_tensor<T> &dst,
                            const aicpu_ascendc::any_tensor<U> &src, uint32_t count)
{
    const aicore_copy_operands operands = aicpu_ascendc::copy_operands_of(dst, src);
    __AICORE_TOLERATES(sizeof(T) == sizeof(U), "DataCopy", "a count with tensors of two types");
    __AICORE_USES(AICORE_USES_COPIES);
    aicpu_abi_core_copy(&operands, aicpu_ascendc::bytes_of<U>(count));
}

template <typename T, typename U>
__AICORE_CALL void DataCopy(const aicpu_ascendc::any_tensor<T> &dst,
                            const aicpu_ascendc::any_tensor<U> &src, const DataCopyParams &params)
{
    const aicore_copy_operands operands = aicpu_ascendc::copy_operands_of(dst, src);
    __AICORE_USES(AICORE_USES_COPIES);
    aicpu_abi_core_copy_blocks(&operands, &params);
}

template <typename T, typename U>
__AICORE_CALL void DataCopy(const aicpu_ascendc::any_tensor<T> &dst,
                            const aicpu_ascendc::any_tensor<U> &src, const DataCopyParams &params,
                            const DataCopyEnhancedParams &)
{
    static_assert(aicpu_ascendc::is_among<U, T> || sizeof(U) < sizeof(T),
                  "aicpu lacks the DataCopy that converts on its way from L0C to UB");
    AscendC::DataCopy(dst, src, params);
}

template <typename T, bool enableSmallC0 = false>
__AICORE_CALL void DataCopy(const LocalTensor<T> &dst, const aicpu_ascendc::any_tensor<T> &src,
                            const Nd2NzParams &params)
{
    __AICORE_NEEDS(T, !enableSmallC0 || __AICPU_ARCH__ == 3510, "enableSmallC0");
    static_assert(!enableSmallC0 || __AICPU_ARCH__ != 3510, "aicpu lacks enableSmallC0");
    __AICORE_TOLERATES(sizeof(T) <= 4, "DataCopy", "a type of 64 bits from ND to NZ");
    const aicore_copy_operands operands = aicpu_ascendc::copy_operands_of(dst, src);
    __AICORE_USES(AICORE_USES_COPIES);
    aicpu_abi_core_copy_to_nz(&operands, &params);
}

template <typename T>
__AICORE_CALL void DataCopy(const GlobalTensor<T> &dst, const LocalTensor<T> &src,
                            const Nz2NdParamsFull &params)
{
    constexpr bool is_usual = sizeof(T) == 2 || sizeof(T) == 4;
    __AICORE_NEEDS(T, __AICORE_BY_PRODUCT(is_usual, sizeof(T) <= 8, false, is_usual, false),
                   "DataCopy from NZ to ND with this type");
    const aicore_copy_operands operands = aicpu_ascendc::copy_operands_of(dst, src);
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_copy_from_nz(&operands, &params);
}

template <typename T>
__AICORE_CALL void DataCopy(const aicpu_ascendc::any_tensor<T> &dst,
                            const aicpu_ascendc::any_tensor<T> &src, const SliceInfo dstSliceInfo[],
                            const SliceInfo srcSliceInfo[], uint32_t dimValue = 1)
{
    __AICORE_NEEDS(T, sizeof(T) <= __AICORE_BY_PRODUCT(4, 8, 0, 4, 0),
                   "DataCopy of slices with this type");
    const aicore_copy_operands operands = aicpu_ascendc::copy_operands_of(dst, src);
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_copy_slices(&operands, dstSliceInfo, srcSliceInfo, dimValue);
}

template <typename T, bool isSetMask = true>
__AICORE_CALL void Copy(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                        aicpu_ascendc::mask_argument mask, uint8_t repeatTime,
                        const CopyRepeatParams &params)
{
    constexpr uint32_t usual =
        AICORE_I16 | AICORE_U16 | AICORE_F16 | AICORE_BF16 | AICORE_I32 | AICORE_U32 | AICORE_F32;
    constexpr uint32_t all = usual | AICORE_I8 | AICORE_U8 | AICORE_I64 | AICORE_U64;
    __AICORE_NEEDS(T, aicpu_ascendc::is_in<T>(__AICORE_BY_PRODUCT(usual, all, usual, 0, 0)),
                   "Copy with this type");
    const aicore_vector_call call = {
        "Copy",
        aicpu_ascendc::lanes_of(mask, repeatTime, isSetMask),
        aicpu_ascendc::operand_of(dst, params.dstStride, params.dstRepeatSize),
        aicpu_ascendc::operand_of(src, params.srcStride, params.srcRepeatSize),
        {},
        nullptr
    };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_copy_lanes(&call);
}

} // namespace AscendC

#endif
