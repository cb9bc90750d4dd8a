/* mmad.h: Mmad, which multiplies on the cube unit, and Fixpipe, which copies its results out. */
#ifndef AICPU_ASCEND_C_MMAD_H
#define AICPU_ASCEND_C_MMAD_H

#include <aicpu/aicore/cube_abi.h>

#include "tensor.h"

enum QuantMode_t {
    NoQuant,
    F322F16,
    F322BF16
};

namespace aicpu_ascendc
{

template <typename T>
using sum_of = std::conditional_t<is_among<T, int8_t, int4b_t>, int32_t, float>;

template <typename Sum, typename A, typename B>
void mmad(const tensor<Sum> &c, const tensor<A> &a, const tensor<B> &b,
          const aicore_tensor_view *bias, const aicore_mmad_params &params)
{
    static_assert(
        is_among<A, half, bfloat16_t, float, int8_t, int4b_t> && is_among<A, B> &&
            is_among<Sum, sum_of<A>>,
        "Mmad takes half, bfloat16_t or float into float, or int8_t or int4b_t into int32_t");
    __AICORE_USES(AICORE_USES_CUBE);
    const aicore_mmad_call call = { &c.__view, &a.__view,     &b.__view,
                                    bias,      dtype_of<A>(), aicpu_abi_blas_multiply };
    aicpu_abi_core_mmad(&call, &params);
}

} // namespace aicpu_ascendc

namespace AscendC
{

using ::QuantMode_t;

struct MmadParams : aicore_mmad_params {
    MmadParams() : MmadParams(0, 0, 0, 0, false, true) {}

    MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, uint8_t flag, bool fromBiasTable,
               bool startsAtZero)
        : aicore_mmad_params{ rows,  columns, depth,         false,        0,    false, false,
                              false, flag,    fromBiasTable, startsAtZero, false }
    {
    }

    MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, bool keepsC, int32_t offset,
               bool sparse, bool winogradA, bool winogradB)
        : aicore_mmad_params{ rows,      columns,   depth, keepsC, offset, sparse,
                              winogradA, winogradB, 0,     false,  true,   false }
    {
    }
};

template <typename T, typename A, typename B>
void Mmad(const LocalTensor<T> &c, const LocalTensor<A> &a, const LocalTensor<B> &b,
          const MmadParams &params)
{
    aicpu_ascendc::mmad(c, a, b, nullptr, params);
}

template <typename T, typename A, typename B, typename Bias>
void Mmad(const LocalTensor<T> &c, const LocalTensor<A> &a, const LocalTensor<B> &b,
          const LocalTensor<Bias> &bias, const MmadParams &params)
{
    static_assert(std::is_same_v<T, Bias>, "Mmad's bias has the type of its result");
    aicpu_ascendc::mmad(c, a, b, &bias.__view, params);
}

enum class CO2Layout : uint8_t {
    NZ,
    ROW_MAJOR
};

struct FixpipeConfig {
    CO2Layout format;
};

inline constexpr FixpipeConfig CFG_NZ = { CO2Layout::NZ };
inline constexpr FixpipeConfig CFG_ROW_MAJOR = { CO2Layout::ROW_MAJOR };

struct FixpipeParamsV220 {
    uint16_t nSize, mSize, srcStride;
    uint32_t dstStride;
    bool reluEn;
    QuantMode_t quantPre;
    uint64_t deqScalar;
    uint16_t ndNum, srcNdStride, dstNdStride;
    uint8_t unitFlag;
    bool isChannelSplit;

    FixpipeParamsV220() : FixpipeParamsV220(0, 0, 0, 0, false) {}

    FixpipeParamsV220(uint16_t columns, uint16_t rows, uint16_t sourceStride, uint32_t targetStride,
                      bool relu, QuantMode_t conversion = NoQuant, uint64_t scale = 0,
                      uint16_t matrices = 1, uint16_t sourceMatrixStride = 0,
                      uint16_t targetMatrixStride = 0, uint8_t flag = 0, bool splits = false)
        : nSize(columns), mSize(rows), srcStride(sourceStride), dstStride(targetStride),
          reluEn(relu), quantPre(conversion), deqScalar(scale), ndNum(matrices),
          srcNdStride(sourceMatrixStride), dstNdStride(targetMatrixStride), unitFlag(flag),
          isChannelSplit(splits)
    {
    }
};

template <typename T, typename Sum, const FixpipeConfig &config = CFG_ROW_MAJOR>
void Fixpipe(const aicpu_ascendc::tensor<T> &dst, const LocalTensor<Sum> &src,
             const FixpipeParamsV220 &p)
{
    using namespace aicpu_ascendc;
    static_assert(
        is_among<Sum, float> ? is_among<T, float, half, bfloat16_t>
                             : is_among<Sum, int32_t> && is_among<T, int32_t>,
        "Fixpipe takes float to float, half or bfloat16_t, or int32_t as it is; aicpu has "
        "no quantisation");
    const aicore_dtype quant_dtype[] = { AICORE_DTYPE_OTHER, AICORE_DTYPE_HALF,
                                         AICORE_DTYPE_BFLOAT16 };
    const aicore_fixpipe_call call = { &dst.__view,
                                       &src.__view,
                                       dtype_of<T>(),
                                       dtype_of<Sum>(),
                                       quant_dtype[p.quantPre],
                                       p.mSize,
                                       p.nSize,
                                       p.ndNum,
                                       p.srcStride,
                                       p.dstStride,
                                       p.srcNdStride,
                                       p.dstNdStride,
                                       config.format == CO2Layout::NZ,
                                       p.reluEn,
                                       p.isChannelSplit };
    aicpu_abi_core_fixpipe(&call);
}

} // namespace AscendC

#endif
