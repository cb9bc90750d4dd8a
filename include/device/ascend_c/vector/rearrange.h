/* rearrange.h: the calls that broadcast and gather elements, and the one that makes indices. */
#ifndef AICPU_ASCEND_C_VECTOR_REARRANGE_H
#define AICPU_ASCEND_C_VECTOR_REARRANGE_H

#include <aicpu/aicore/rearrange_abi.h>

#include "forms.h"

namespace aicpu_ascendc
{

/* The types that every product moves with these calls, if it has the call. */
constexpr uint32_t movable_16 = AICORE_I16 | AICORE_U16 | AICORE_F16;
constexpr uint32_t movable_16_32 = movable_16 | AICORE_I32 | AICORE_U32 | AICORE_F32;
constexpr uint32_t movable_8_16_32 = movable_16_32 | AICORE_I8 | AICORE_U8;
constexpr uint32_t movable_on_3510 = movable_8_16_32 | AICORE_BF16 | AICORE_I64 | AICORE_U64;

template <typename T, bool HAS_COUNT>
__AICORE_CALL void create_index(const aicore_vector_call &call)
{
    constexpr uint32_t usual = AICORE_I16 | AICORE_F16 | AICORE_I32 | AICORE_F32;
    constexpr uint32_t on_3510 = usual | (HAS_COUNT ? AICORE_I8 | AICORE_I64 : 0);
    __AICORE_NEEDS(T, is_in<T>(__AICORE_BY_PRODUCT(usual, on_3510, usual, usual, 0)),
                   "this form of CreateVecIndex with this type");
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_create_index(&call);
}

template <typename T, bool HAS_COUNT>
__AICORE_CALL void gather(const aicore_vector_call &call, uint32_t base)
{
    constexpr uint32_t on_3510 = movable_on_3510 & ~(HAS_COUNT ? 0 : AICORE_I8 | AICORE_U8);
    __AICORE_NEEDS(T,
                   is_in<T>(__AICORE_BY_PRODUCT(movable_16_32 | AICORE_BF16, on_3510,
                                                movable_8_16_32, movable_16_32, 0)),
                   "this form of Gather with this type");
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_gather(&call, base);
}

} // namespace aicpu_ascendc

namespace AscendC
{

/* The device ignores all but the destination's two strides, in both of these. */
struct BrcbRepeatParams {
    uint32_t blockNumber = 8;
    uint16_t dstBlkStride = 1, dstRepStride = 8;
    uint8_t src0BlkStride = 1, src1BlkStride = 1, src0RepStride = 8, src1RepStride = 8;
    bool repeatStrideMode = false, strideSizeMode = false;

    constexpr BrcbRepeatParams() {}

    constexpr BrcbRepeatParams(uint16_t toBlock, uint16_t toRepeat)
        : dstBlkStride(toBlock), dstRepStride(toRepeat)
    {
    }
};

struct GatherRepeatParams : BrcbRepeatParams {
    using BrcbRepeatParams::BrcbRepeatParams;
};

template <typename T>
__AICORE_CALL void Brcb(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint8_t repeatTime,
                        const BrcbRepeatParams &params)
{
    using namespace aicpu_ascendc;
    __AICORE_NEEDS(T,
                   is_in<T>(__AICORE_BY_PRODUCT(movable_16_32 | AICORE_BF16, movable_on_3510, 0,
                                                movable_16_32, 0)),
                   "Brcb with this type");
    const aicore_vector_operand to = operand_of(dst, params.dstBlkStride, params.dstRepStride);
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_broadcast_blocks(&to, &src.__view, repeatTime);
}

template <typename T>
__AICORE_CALL void CreateVecIndex(const LocalTensor<T> &dst, const T &firstValue, uint32_t count)
{
    using namespace aicpu_ascendc;
    aicpu_ascendc::create_index<T, true>(
        { "CreateVecIndex", lanes_of(count), operand_of(dst), {}, {}, &firstValue });
}

template <typename T>
__AICORE_CALL void CreateVecIndex(LocalTensor<T> &dst, const T &firstValue,
                                  aicpu_ascendc::mask_argument mask, uint8_t repeatTime,
                                  uint16_t dstBlkStride, uint8_t dstRepStride)
{
    using namespace aicpu_ascendc;
    const aicore_vector_operand to = operand_of(dst, dstBlkStride, dstRepStride);
    aicpu_ascendc::create_index<T, false>(
        { "CreateVecIndex", lanes_of(mask, repeatTime, true), to, {}, {}, &firstValue });
}

template <typename T>
__AICORE_CALL void Gather(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                          const LocalTensor<uint32_t> &srcOffset, uint32_t srcBaseAddr,
                          uint32_t count)
{
    using namespace aicpu_ascendc;
    aicpu_ascendc::gather<T, true>({ "Gather", lanes_of(count), operand_of(dst), operand_of(src),
                                     operand_of(srcOffset), nullptr },
                                   srcBaseAddr);
}

template <typename T>
__AICORE_CALL void Gather(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                          const LocalTensor<uint32_t> &srcOffset, uint32_t srcBaseAddr,
                          aicpu_ascendc::mask_argument mask, uint8_t repeatTime,
                          uint16_t dstRepStride)
{
    using namespace aicpu_ascendc;
    aicpu_ascendc::gather<T, false>({ "Gather", lanes_of(mask, repeatTime, true),
                                      operand_of(dst, 1, dstRepStride), operand_of(src),
                                      operand_of(srcOffset), nullptr },
                                    srcBaseAddr);
}

template <typename T>
__AICORE_CALL void Gatherb(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           const LocalTensor<uint32_t> &offset, uint8_t repeatTime,
                           const GatherRepeatParams &params)
{
    using namespace aicpu_ascendc;
    __AICORE_NEEDS(T,
                   is_in<T>(__AICORE_BY_PRODUCT(AICORE_U16 | AICORE_U32, movable_on_3510,
                                                movable_on_3510 & ~AICORE_U64, 0, 0)),
                   "Gatherb with this type");
    const aicore_vector_operand to = operand_of(dst, params.dstBlkStride, params.dstRepStride);
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_gather_blocks(&to, &src.__view, &offset.__view, repeatTime);
}

template <typename T>
__AICORE_CALL void BilinearInterpolation(const LocalTensor<T> &dst, const LocalTensor<T> &src0,
                                         const LocalTensor<uint32_t> &src0Offset,
                                         const LocalTensor<T> &src1,
                                         aicpu_ascendc::mask_argument mask, uint8_t hRepeat,
                                         bool repeatMode, uint16_t dstBlkStride, uint16_t vROffset,
                                         uint8_t vRepeat, const LocalTensor<uint8_t> &temporary)
{
    using namespace aicpu_ascendc;
    __AICORE_NEEDS(T, is_in<T>(AICORE_F16) && __AICORE_BY_PRODUCT(true, true, false, true, false),
                   "BilinearInterpolation with this type");
    const aicore_bilinear_call call = {
        &dst.__view,  &src0.__view,      &src0Offset.__view,
        &src1.__view, &temporary.__view, lanes_of(mask, vRepeat, true),
        hRepeat,      repeatMode,        dstBlkStride,
        vROffset
    };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_bilinear(&call);
}

} // namespace AscendC

#endif
