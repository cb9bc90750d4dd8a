/* fixpipe.h: Fixpipe and the DataCopy out of L0C, which copy the cube unit's results out, and the
 * calls that configure them. */
#ifndef AICPU_ASCEND_C_FIXPIPE_H
#define AICPU_ASCEND_C_FIXPIPE_H

#include "mmad.h"

#define __AICORE_QUANT_NAME(name, ...) name,

/* The values are those of aicore_quant_mode. */
enum QuantMode_t {
    NoQuant,
    AICORE_QUANT_MODES(__AICORE_QUANT_NAME)
};

namespace AscendC
{

using ::QuantMode_t;

enum class CO2Layout : uint8_t {
    NZ,
    ROW_MAJOR,
    COLUMN_MAJOR
};

struct FixpipeConfig {
    CO2Layout format;
    bool isToUB = false;
};

inline constexpr FixpipeConfig CFG_NZ = { CO2Layout::NZ };
inline constexpr FixpipeConfig CFG_ROW_MAJOR = { CO2Layout::ROW_MAJOR };
inline constexpr FixpipeConfig CFG_COLUMN_MAJOR = { CO2Layout::COLUMN_MAJOR };

struct FixpipeParamsV220 {
    uint16_t nSize, mSize, srcStride;
    uint32_t dstStride;
    bool reluEn;
    QuantMode_t quantPre;
    uint64_t deqScalar;
    uint16_t ndNum, srcNdStride, dstNdStride;
    uint8_t unitFlag;
    union {
        bool isChannelSplit;
        bool channelSplit; /* the vendor's manual has both names */
    };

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

    void __complete(aicore_fixpipe_call &call) const
    {
        call.matrices = ndNum;
        call.from_matrix_stride = srcNdStride;
        call.to_matrix_stride = dstNdStride;
    }
};

using FixpipeParamsM300 = FixpipeParamsV220;

struct Nz2NdParams {
    uint16_t ndNum = 1, srcNdStride = 0;
    uint32_t dstNdStride = 0;
};

struct Nz2DnParams {
    uint16_t dnNum = 1, srcNzMatrixStride = 0;
    uint32_t dstDnMatrixStride = 0;
    uint16_t srcNzC0Stride = 0;
};

template <CO2Layout format = CO2Layout::ROW_MAJOR>
struct FixpipeParamsArch3510 {
    __AICORE_NEEDS(FixpipeParamsArch3510, __AICPU_ARCH__ == 3510, "FixpipeParamsArch3510");

    uint16_t nSize = 0, mSize = 0, srcStride = 0;
    uint32_t dstStride = 0;
    QuantMode_t quantPre = NoQuant;
    uint64_t deqScalar = 0;
    bool reluEn = false;
    uint8_t unitFlag = 0;
    std::conditional_t<format == CO2Layout::NZ, uint8_t,
                       std::conditional_t<format == CO2Layout::ROW_MAJOR, Nz2NdParams, Nz2DnParams>>
        params = {};
    uint8_t dualDstCtl = 0, dualDstCtrl = 0, subBlockId = 0; /* only for a destination in UB */
    bool isChannelSplit = false;

    void __complete(aicore_fixpipe_call &call) const
    {
        call.has_3510_units = true;
        call.matrices = 1;
        if constexpr (format == CO2Layout::ROW_MAJOR) {
            call.matrices = params.ndNum;
            call.from_matrix_stride = params.srcNdStride;
            call.to_matrix_stride = params.dstNdStride;
        } else if constexpr (format == CO2Layout::COLUMN_MAJOR) {
            call.matrices = params.dnNum;
            call.from_matrix_stride = params.srcNzMatrixStride;
            call.to_matrix_stride = params.dstDnMatrixStride;
            call.from_row_step = params.srcNzC0Stride;
        }
    }
};

/* An older form, which the vendor does not document. Real kernels name it in the branch for cores
 * that have no cube unit, so it must compile. The units of its strides are unknown, so it does not
 * run. */
template <typename Sum = int32_t>
struct FixpipeParams {
    uint16_t cburstNum, burstLen, srcStride;
    uint32_t dstStride;
    struct {
        bool nz2ndEn;
        uint16_t ndNum, srcNdStride, dstNdStride, originalNSize;
    } nz2ndParams = {};
    struct {
        QuantMode_t quantPre = NoQuant;
        uint64_t deqScalar = 0;
    } quantParams;
    bool reluEn = false;
    uint8_t unitFlag = 0;

    FixpipeParams(uint16_t bursts = 0, uint16_t length = 0, uint16_t sourceStride = 0,
                  uint32_t targetStride = 0)
        : cburstNum(bursts), burstLen(length), srcStride(sourceStride), dstStride(targetStride)
    {
    }
};

struct DataCopyCO12DstParams {
    uint16_t nSize = 0, mSize = 0;
    uint32_t dstStride = 0;
    uint16_t srcStride = 0;
    QuantMode_t quantPre = NoQuant;
    uint8_t reluPre = 0;
    bool channelSplit = false, nz2ndEn = false;
    uint8_t unitFlag = 0, sid = 0;

    DataCopyCO12DstParams() = default;

    DataCopyCO12DstParams(uint16_t columns, uint16_t rows, uint32_t targetStride,
                          uint16_t sourceStride, QuantMode_t conversion, uint8_t relu, bool splits,
                          bool isRowMajor)
        : nSize(columns), mSize(rows), dstStride(targetStride), srcStride(sourceStride),
          quantPre(conversion), reluPre(relu), channelSplit(splits), nz2ndEn(isRowMajor)
    {
    }
};

} // namespace AscendC

namespace aicpu_ascendc
{

/* Fills in what the parameters of Fixpipe and DataCopy have in common. */
template <typename T, typename Sum, typename Params>
aicore_fixpipe_call describe_result(const tensor<T> &dst, const tensor<Sum> &src, const Params &p)
{
    constexpr uint32_t from_either = AICORE_B8 | AICORE_F16;
    static_assert(is_among<Sum, float> ? is_in<T>(from_either | AICORE_BF16 | AICORE_F32)
                                       : is_among<Sum, int32_t> &&
                                             is_in<T>(from_either | AICORE_I32 |
                                                      (__AICPU_ARCH__ == 3510 ? AICORE_BF16 : 0)),
                  "a copy out of L0C takes float or int32_t to the same type, to half, or to an "
                  "8-bit type; or float to bfloat16_t");
    aicore_fixpipe_call call = {};
    call.to = &dst.__view;
    call.from = &src.__view;
    call.to_dtype = dtype_of<T>();
    call.from_dtype = dtype_of<Sum>();
    call.quant_mode = aicore_quant_mode(p.quantPre);
    call.rows = p.mSize;
    call.columns = p.nSize;
    call.from_stride = p.srcStride;
    call.to_stride = p.dstStride;
    call.unit_flag = p.unitFlag;
    return call;
}

template <AscendC::CO2Layout format, typename T, typename Sum, typename Params>
__AICORE_CALL void fixpipe(const tensor<T> &dst, const tensor<Sum> &src,
                           const aicore_tensor_view *table, const Params &p)
{
    using AscendC::CO2Layout;
    static_assert(format != CO2Layout::COLUMN_MAJOR ||
                      !is_among<Params, AscendC::FixpipeParamsV220>,
                  "CFG_COLUMN_MAJOR needs FixpipeParamsArch3510");
    __AICORE_TOLERATES(__AICORE_HAS_FIXPIPE, "Fixpipe", "this call");
    __AICORE_USES(AICORE_USES_CUBE);
    aicore_fixpipe_call call = describe_result(dst, src, p);
    call.layout = format == CO2Layout::NZ          ? AICORE_RESULT_NZ
                  : format == CO2Layout::ROW_MAJOR ? AICORE_RESULT_ROWS
                                                   : AICORE_RESULT_COLUMNS;
    call.applies_relu = p.reluEn;
    call.splits_channels = p.isChannelSplit;
    call.word = p.deqScalar;
    call.table = table;
    p.__complete(call);
    aicpu_abi_core_fixpipe(&call);
}

template <AscendC::CO2Layout, typename T, typename Sum, typename Named>
__AICORE_CALL void fixpipe(const tensor<T> &, const tensor<Sum> &, const aicore_tensor_view *,
                           const AscendC::FixpipeParams<Named> &)
{
    __AICORE_USES(AICORE_USES_CUBE);
    if (aicpu_abi_core_type == AscendC::AIC || !__AICORE_IS_SPLIT)
        aicpu_abi_core_fail_as_lacking("Fixpipe", "the form with FixpipeParams");
}

} // namespace aicpu_ascendc

namespace AscendC
{

template <typename T, typename Sum, const FixpipeConfig &config = CFG_ROW_MAJOR,
          typename Params = FixpipeParamsV220>
__AICORE_CALL void Fixpipe(const aicpu_ascendc::any_tensor<T> &dst, const LocalTensor<Sum> &src,
                           const Params &params)
{
    aicpu_ascendc::fixpipe<config.format>(dst, src, nullptr, params);
}

template <typename T, typename Sum, const FixpipeConfig &config = CFG_ROW_MAJOR,
          typename Word = uint64_t, typename Params = FixpipeParamsV220>
__AICORE_CALL void Fixpipe(const aicpu_ascendc::any_tensor<T> &dst, const LocalTensor<Sum> &src,
                           const LocalTensor<Word> &cbufWorkspace, const Params &params)
{
    static_assert(aicpu_ascendc::is_in<Word>(AICORE_U64), "Fixpipe's cbufWorkspace holds uint64_t");
    aicpu_ascendc::fixpipe<config.format>(dst, src, &cbufWorkspace.__view, params);
}

template <typename T, typename Sum>
__AICORE_CALL void DataCopy(const aicpu_ascendc::any_tensor<T> &dst, const LocalTensor<Sum> &src,
                            const DataCopyCO12DstParams &params)
{
    __AICORE_NEEDS(T, __AICORE_HAS_FIXPIPE, "DataCopy with DataCopyCO12DstParams");
    __AICORE_USES(AICORE_USES_CUBE);
    aicore_fixpipe_call call = aicpu_ascendc::describe_result(dst, src, params);
    call.layout = params.nz2ndEn ? AICORE_RESULT_ROWS : AICORE_RESULT_NZ;
    call.applies_relu = params.reluPre;
    call.splits_channels = params.channelSplit;
    aicpu_abi_core_copy_result(&call);
}

template <typename T = void>
__AICORE_CALL void SetFixpipePreQuantFlag(uint64_t config)
{
    __AICORE_NEEDS(T, __AICORE_HAS_FIXPIPE, "SetFixpipePreQuantFlag");
    aicpu_abi_core_set_quant_word(config);
}

template <typename T = void>
__AICORE_CALL void
SetFixpipeNz2ndFlag(uint16_t ndNum, uint16_t srcNdStride,
                    std::conditional_t<__AICPU_ARCH__ == 3510, uint32_t, uint16_t> dstNdStride)
{
    __AICORE_NEEDS(T, __AICORE_HAS_FIXPIPE, "SetFixpipeNz2ndFlag");
    aicpu_abi_core_set_nz2nd(ndNum, srcNdStride, dstNdStride);
}

/* The same three numbers in one word, with 16 bits for each of the first two. */
template <typename T = void>
__AICORE_CALL void SetNdParaImpl(uint64_t bits)
{
    SetFixpipeNz2ndFlag<T>(uint16_t(bits), uint16_t(bits >> 16), uint32_t(bits >> 32));
}

template <typename T, bool setRelu = false>
__AICORE_CALL void SetFixPipeConfig(const LocalTensor<T> &preData, bool isUnitFlag = false)
{
    __AICORE_NEEDS(T, __AICORE_HAS_FIXPIPE && !setRelu, "This form of SetFixPipeConfig");
    aicpu_abi_core_set_quant_table(&preData.__view, isUnitFlag);
}

/* The vendor reserves the first tensor for later use. */
template <typename T>
__AICORE_CALL void SetFixPipeConfig(const LocalTensor<T> &, const LocalTensor<T> &quantPre,
                                    bool isUnitFlag = false)
{
    SetFixPipeConfig(quantPre, isUnitFlag);
}

template <typename T, bool setRelu = false>
__AICORE_CALL void SetFixPipeConfigImpl(const LocalTensor<T> &preData, bool isUnitFlag = false)
{
    SetFixPipeConfig<T, setRelu>(preData, isUnitFlag);
}

} // namespace AscendC

#endif
