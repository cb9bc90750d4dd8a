/* transpose.h: the calls that transpose matrices in UB. */
#ifndef AICPU_ASCEND_C_VECTOR_TRANSPOSE_H
#define AICPU_ASCEND_C_VECTOR_TRANSPOSE_H

#include "rearrange.h"

namespace AscendC
{

#ifndef NCHW_CONV_ADDR_LIST_SIZE
constexpr int32_t NCHW_CONV_ADDR_LIST_SIZE = AICORE_BLOCK_LIST;
#endif

enum class TransposeType : uint8_t {
    TRANSPOSE_TYPE_NONE,
    TRANSPOSE_NZ2ND_0213,
    TRANSPOSE_NZ2NZ_0213,
    TRANSPOSE_NZ2NZ_012_WITH_N,
    TRANSPOSE_NZ2ND_012_WITH_N,
    TRANSPOSE_NZ2ND_012_WITHOUT_N,
    TRANSPOSE_NZ2NZ_012_WITHOUT_N,
    TRANSPOSE_ND2ND_ONLY,
    TRANSPOSE_ND_UB_GM,
    TRANSPOSE_GRAD_ND_UB_GM,
    TRANSPOSE_ND2ND_B16,
    TRANSPOSE_NCHW2NHWC,
    TRANSPOSE_NHWC2NCHW,
    TRANSPOSE_ND2ND_021,
    TRANSPOSE_ND2ND_102,
    TRANSPOSE_ND2ND_210,
    TRANSPOSE_ND2NZ_WITH_INTLV
};

struct TransposeParamsExt {
    uint16_t nSize = 0, cSize = 0, hSize = 0, wSize = 0;
    TransposeType transposeType = TransposeType::TRANSPOSE_ND2ND_B16;

    constexpr TransposeParamsExt() {}

    constexpr TransposeParamsExt(uint16_t n, uint16_t c, uint16_t h, uint16_t w, TransposeType type)
        : nSize(n), cSize(c), hSize(h), wSize(w), transposeType(type)
    {
    }
};

struct TransDataTo5HDParams {
    bool dstHighHalf = false, srcHighHalf = false;
    uint8_t repeatTimes = 1;
    uint16_t dstRepStride = 0, srcRepStride = 0;

    constexpr TransDataTo5HDParams() {}

    constexpr TransDataTo5HDParams(bool toHighHalf, bool fromHighHalf, uint8_t repeats,
                                   uint16_t toRepeat, uint16_t fromRepeat)
        : dstHighHalf(toHighHalf), srcHighHalf(fromHighHalf), repeatTimes(repeats),
          dstRepStride(toRepeat), srcRepStride(fromRepeat)
    {
    }
};

} // namespace AscendC

namespace aicpu_ascendc
{

template <typename T>
__AICORE_CALL void transpose_blocks(aicore_block_list to, aicore_block_list from,
                                    const AscendC::TransDataTo5HDParams &params)
{
    __AICORE_NEEDS(T,
                   is_in<T>(__AICORE_BY_PRODUCT(movable_8_16_32, movable_8_16_32 | AICORE_BF16,
                                                movable_8_16_32, movable_8_16_32,
                                                movable_16 | AICORE_I8 | AICORE_U8)),
                   "TransDataTo5HD with this type");
    to.is_high_half = params.dstHighHalf;
    to.repeat_stride = params.dstRepStride;
    from.is_high_half = params.srcHighHalf;
    from.repeat_stride = params.srcRepStride;
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_transpose_blocks(&to, &from, dtype_of<T>(), params.repeatTimes);
}

} // namespace aicpu_ascendc

namespace AscendC
{

template <typename T>
__AICORE_CALL void Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src)
{
    using namespace aicpu_ascendc;
    __AICORE_NEEDS(T, is_in<T>(movable_16), "Transpose with this type");
    const aicore_transpose_call call = {
        &dst.__view, &src.__view, nullptr, dtype_of<T>(), AICORE_TRANSPOSE_SQUARE, 0, 0, 16, 16
    };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_transpose(&call);
}

template <typename T>
__AICORE_CALL void Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                             const LocalTensor<uint8_t> &temporary,
                             const TransposeParamsExt &params)
{
    using namespace aicpu_ascendc;
    __AICORE_NEEDS(T,
                   is_in<T>(__AICORE_BY_PRODUCT(movable_8_16_32, movable_8_16_32 | AICORE_BF16,
                                                AICORE_U16, movable_8_16_32, 0)),
                   "Transpose with TransposeParamsExt and this type");
    const aicore_transpose_call call = {
        &dst.__view,  &src.__view,  &temporary.__view, dtype_of<T>(), uint8_t(params.transposeType),
        params.nSize, params.cSize, params.hSize,      params.wSize
    };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_transpose(&call);
}

template <typename T>
__AICORE_CALL void TransDataTo5HD(uint64_t dstList[AICORE_BLOCK_LIST],
                                  uint64_t srcList[AICORE_BLOCK_LIST],
                                  const TransDataTo5HDParams &params)
{
    aicpu_ascendc::transpose_blocks<T>({ dstList, nullptr, nullptr, false, 0 },
                                       { srcList, nullptr, nullptr, false, 0 }, params);
}

template <typename T>
__AICORE_CALL void TransDataTo5HD(const LocalTensor<uint64_t> &dst,
                                  const LocalTensor<uint64_t> &src,
                                  const TransDataTo5HDParams &params)
{
    aicpu_ascendc::transpose_blocks<T>({ nullptr, &dst.__view, nullptr, false, 0 },
                                       { nullptr, &src.__view, nullptr, false, 0 }, params);
}

template <typename T>
__AICORE_CALL void TransDataTo5HD(const LocalTensor<T> (&dstList)[AICORE_BLOCK_LIST],
                                  const LocalTensor<T> (&srcList)[AICORE_BLOCK_LIST],
                                  const TransDataTo5HDParams &params)
{
    aicore_tensor_view to[AICORE_BLOCK_LIST], from[AICORE_BLOCK_LIST];
    for (int i = 0; i < AICORE_BLOCK_LIST; i++) {
        to[i] = dstList[i].__view;
        from[i] = srcList[i].__view;
    }
    aicpu_ascendc::transpose_blocks<T>({ nullptr, nullptr, to, false, 0 },
                                       { nullptr, nullptr, from, false, 0 }, params);
}

} // namespace AscendC

#endif
