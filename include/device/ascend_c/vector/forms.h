/* forms.h: what the three forms of the vector unit's calls are made of. One takes a count of
 * elements. The other two take a mask, a number of repeats, and strides. */
#ifndef AICPU_ASCEND_C_VECTOR_FORMS_H
#define AICPU_ASCEND_C_VECTOR_FORMS_H

#include <aicpu/aicore/vector_abi.h>

#include "../tensor.h"

namespace AscendC
{

/* A program may have a macro of one of these names. */
#ifndef MASK_PLACEHOLDER
constexpr uint64_t MASK_PLACEHOLDER = 0;
#endif
#ifndef DEFAULT_BLK_NUM
constexpr int32_t DEFAULT_BLK_NUM = 8;
#endif
#ifndef DEFAULT_BLK_STRIDE
constexpr int32_t DEFAULT_BLK_STRIDE = 1;
#endif

struct UnaryRepeatParams {
    uint32_t blockNumber = 8;
    uint16_t dstBlkStride = 1, srcBlkStride = 1;
    uint8_t dstRepStride = 8, srcRepStride = 8;
    bool repeatStrideMode = false, strideSizeMode = false, halfBlock = false;

    constexpr UnaryRepeatParams() {}

    constexpr UnaryRepeatParams(uint16_t toBlock, uint16_t fromBlock, uint8_t toRepeat,
                                uint8_t fromRepeat, bool isUpperHalf = false)
        : dstBlkStride(toBlock), srcBlkStride(fromBlock), dstRepStride(toRepeat),
          srcRepStride(fromRepeat), halfBlock(isUpperHalf)
    {
    }
};

struct BinaryRepeatParams {
    uint32_t blockNumber = 8;
    uint8_t dstBlkStride = 1, src0BlkStride = 1, src1BlkStride = 1;
    uint8_t dstRepStride = 8, src0RepStride = 8, src1RepStride = 8;
    bool repeatStrideMode = false, strideSizeMode = false;

    constexpr BinaryRepeatParams() {}

    constexpr BinaryRepeatParams(uint8_t toBlock, uint8_t aBlock, uint8_t bBlock, uint8_t toRepeat,
                                 uint8_t aRepeat, uint8_t bRepeat)
        : dstBlkStride(toBlock), src0BlkStride(aBlock), src1BlkStride(bBlock),
          dstRepStride(toRepeat), src0RepStride(aRepeat), src1RepStride(bRepeat)
    {
    }
};

} // namespace AscendC

namespace aicpu_ascendc
{

/* A parameter of this type takes a length or an array of bits, so one overload serves two forms. */
struct mask_argument {
    int64_t length = 0;
    const uint64_t *bits = nullptr;

    constexpr mask_argument(uint64_t first_lanes) : length(int64_t(first_lanes)) {}

    /* As a template, this does not take a literal 0 for a null pointer. */
    template <typename Word>
    constexpr mask_argument(const Word *words) : bits(words)
    {
    }
};

constexpr aicore_lanes lanes_of(int64_t count, bool sets_mask = true)
{
    return { AICORE_FORM_COUNT, sets_mask, 1, count, nullptr };
}

constexpr aicore_lanes lanes_of(mask_argument mask, int32_t repeats, bool sets_mask)
{
    return { mask.bits ? AICORE_FORM_BITS : AICORE_FORM_LENGTH, sets_mask, repeats, mask.length,
             mask.bits };
}

template <typename T>
constexpr aicore_vector_operand operand_of(const tensor<T> &operand)
{
    return { &operand.__view, dtype_of<T>(), false, 0, 0 };
}

template <typename T>
constexpr aicore_vector_operand operand_of(const tensor<T> &operand, int32_t block_stride,
                                           int32_t repeat_stride)
{
    return { &operand.__view, dtype_of<T>(), true, block_stride, repeat_stride };
}

} // namespace aicpu_ascendc

#endif
