/* matmul.h: the classes with which host code asks for a Matmul's tiling. Their setters only fill in
 * a request. GetTiling passes it to the planner in libaicpu-aicore. */
#ifndef AICPU_TILING_LIB_MATMUL_H
#define AICPU_TILING_LIB_MATMUL_H

#include "../../register/tilingdata_base.h"
#include "matmul_settings.h"

namespace matmul_tiling
{

class MatmulApiTilingBase
{
protected:
    aicore_tiling_request __request = {};
    ::TCubeTiling __result = {};

    static int32_t __set(int32_t *shape, int32_t m, int32_t n, int32_t k)
    {
        shape[0] = m, shape[1] = n, shape[2] = k;
        return m && n && k && m >= -1 && n >= -1 && k >= -1 ? 0 : -1;
    }

    int32_t __describe(int which, TPosition position, CubeFormat format, DataType type,
                       bool isTrans)
    {
        const aicore_dtype common[] = { AICORE_DTYPE_FLOAT, AICORE_DTYPE_HALF, AICORE_DTYPE_INT8,
                                        AICORE_DTYPE_INT32 };
        __request.types[which] = { aicore_position(position),
                                   aicore_format(format),
                                   type <= DataType::DT_INT32  ? common[int(type)]
                                   : type == DataType::DT_INT4 ? AICORE_DTYPE_INT4
                                                               : AICORE_DTYPE_BFLOAT16,
                                   isTrans,
                                   {},
                                   false };
        return 0;
    }

    static int32_t __set_range(int32_t (&range)[2][3], int32_t maxM, int32_t maxN, int32_t maxK,
                               int32_t minM, int32_t minN, int32_t minK)
    {
        int32_t result = __set(range[0], maxM, maxN, maxK) | __set(range[1], minM, minN, minK);
        for (int side = 0; side < 3; side++)
            result |= range[0][side] > 0 && range[1][side] > range[0][side] ? -1 : 0;
        return result;
    }

    int32_t __set_axes(int which, aicore_batch_axes axes)
    {
        __request.batch[which] = axes;
        return axes.b > 0 && axes.s > 0 && axes.n > 0 && axes.g > 0 && axes.d > 0 ? 0 : -1;
    }

    int32_t __parts(int side, int32_t part) const
    {
        return ((__request.shape[side] > 0 ? __request.shape : __request.whole)[side] + part - 1) /
               part;
    }

public:
    MatmulApiTilingBase() { __request.cores = 1; }
    explicit MatmulApiTilingBase(const platform_ascendc::PlatformAscendC &) : MatmulApiTilingBase()
    {
    }
    explicit MatmulApiTilingBase(const PlatformInfo &platform) : MatmulApiTilingBase()
    {
        SetBufferSpace(int32_t(platform.l1Size), int32_t(platform.l0CSize),
                       int32_t(platform.ubSize));
    }
    virtual ~MatmulApiTilingBase() = default;

    int32_t SetAType(TPosition at, CubeFormat format, DataType type, bool isTrans = false)
    {
        return __describe(AICORE_MATRIX_A, at, format, type, isTrans);
    }

    int32_t SetBType(TPosition at, CubeFormat format, DataType type, bool isTrans = false)
    {
        return __describe(AICORE_MATRIX_B, at, format, type, isTrans);
    }

    int32_t SetCType(TPosition at, CubeFormat format, DataType type)
    {
        return __describe(AICORE_MATRIX_C, at, format, type, false);
    }
    int32_t SetBiasType(TPosition at, CubeFormat format, DataType type)
    {
        return __describe(AICORE_MATRIX_BIAS, at, format, type, false);
    }

    int32_t SetOrgShape(int32_t m, int32_t n, int32_t k) { return SetOrgShape(m, n, k, k); }

    int32_t SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb)
    {
        __request.whole[3] = kb;
        return __set(__request.whole, m, n, ka);
    }

    int32_t SetShape(int32_t m, int32_t n, int32_t k) { return __set(__request.shape, m, n, k); }
    int32_t SetFixSplit(int32_t m = -1, int32_t n = -1, int32_t k = -1)
    {
        const uint64_t l0c = aicpu_abi_core_platform().sizes[2];
        const bool fits = m < 0 || n < 0 || uint64_t(m) * n * 4 <= l0c;
        return __set(__request.base, m, n, k) == 0 && fits ? 0 : -1;
    }
    int32_t EnableBias(bool has = false) { return __request.has_bias = has, 0; }
    int32_t SetBias(bool has = false) { return EnableBias(has); }
    int32_t SetTraverse(MatrixTraverse order)
    {
        return __request.goes_along_n = order == MatrixTraverse::FIRSTN, 0;
    }

    int32_t SetBufferSpace(int32_t l1 = -1, int32_t l0C = -1, int32_t ub = -1,
                           int32_t /* bt */ = -1)
    {
        __request.l1_size = l1, __request.l0c_size = l0C, __request.ub_size = ub;
        return 0;
    }

    void SetMatmulConfigParams(const MatmulConfigParams &params)
    {
        __request.holds_3_by_3 = params.scheduleType == ScheduleType::N_BUFFER_33;
        if (params.traverse != MatrixTraverse::NOSET)
            SetTraverse(params.traverse);
    }

    void SetMatmulConfigParams(int32_t type = 1, bool caches = false,
                               ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                               MatrixTraverse order = MatrixTraverse::NOSET, bool reorders = false)
    {
        SetMatmulConfigParams(MatmulConfigParams(type, caches, schedule, order, reorders));
    }

    int32_t SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d)
    {
        return __set_axes(AICORE_MATRIX_A, { b, s, n, g, d });
    }
    int32_t SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d)
    {
        return __set_axes(AICORE_MATRIX_B, { b, s, n, g, d });
    }
    int32_t SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d)
    {
        return __set_axes(AICORE_MATRIX_C, { b, s, n, g, d });
    }
    int32_t SetBatchNum(int32_t batch) { return (__request.batch_count = batch) > 0 ? 0 : -1; }

    /* This also gives the shape, unless SetOrgShape has done so. */
    int32_t SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m, int32_t n, int32_t k)
    {
        const int32_t most = batchA > batchB ? batchA : batchB;
        if (!__request.whole[0])
            SetOrgShape(m, n, k);
        return SetALayout(batchA, m, 1, 1, k) | SetBLayout(batchB, n, 1, 1, k) |
               SetCLayout(most, m, 1, 1, n) | SetBatchNum(most);
    }

    int32_t SetDequantType(DequantType type)
    {
        __request.scales =
            type == DequantType::TENSOR ? AICORE_SCALES_VECTOR : AICORE_SCALES_SCALAR;
        return 0;
    }

    int32_t SetSparse(bool isSparse = false) { return __request.is_sparse = isSparse, 0; }

    int32_t SetSplitRange(int32_t maxM = -1, int32_t maxN = -1, int32_t maxK = -1,
                          int32_t minM = -1, int32_t minN = -1, int32_t minK = -1)
    {
        return __set_range(__request.base_range, maxM, maxN, maxK, minM, minN, minK);
    }

    int32_t SetDoubleBuffer(bool a, bool b, bool c, bool /* bias */, bool = true, bool = true)
    {
        bool *has_one = __request.has_one_buffer;
        has_one[AICORE_MATRIX_A] = !a, has_one[AICORE_MATRIX_B] = !b, has_one[AICORE_MATRIX_C] = !c;
        return 0;
    }

    /* HF32 needs the same tiling as float. */
    int32_t SetMadType(MatrixMadType type)
    {
        if (type != MatrixMadType::MXMODE)
            return 0;
        std::fputs("aicpu: warning: tiling: SetMadType returns -1: aicpu lacks MXMODE\n", stderr);
        return -1;
    }

    /* Our tilings do not keep the halves of L1 apart, which that setting needs. */
    bool EnableL1BankConflictOptimise() const { return false; }

    int64_t GetTiling(::TCubeTiling &tiling)
    {
        if (!aicpu_abi_core_plan(&__request, &__result))
            return -1;
        tiling = __result;
        return 0;
    }

    int32_t GetBaseM() const { return __result.baseM; }
    int32_t GetBaseN() const { return __result.baseN; }
    int32_t GetBaseK() const { return __result.baseK; }
};

class MatmulApiTiling : public MatmulApiTilingBase
{
public:
    using MatmulApiTilingBase::MatmulApiTilingBase;
};

class MultiCoreMatmulTiling : public MatmulApiTilingBase
{
public:
    using MatmulApiTilingBase::MatmulApiTilingBase;

    int32_t SetDim(int32_t cores) { return (__request.cores = cores) > 0 ? 0 : -1; }
    int32_t SetSingleShape(int32_t m = -1, int32_t n = -1, int32_t k = -1)
    {
        return __set(__request.single, m, n, k);
    }
    int32_t SetSingleRange(int32_t maxM = -1, int32_t maxN = -1, int32_t maxK = -1,
                           int32_t minM = -1, int32_t minN = -1, int32_t minK = -1)
    {
        return __set_range(__request.single_range, maxM, maxN, maxK, minM, minN, minK);
    }
    int32_t SetAlignSplit(int32_t m, int32_t n, int32_t k)
    {
        return __set(__request.alignment, m ? m : -1, n ? n : -1, k ? k : -1);
    }
    void SetSplitK(bool splits) { EnableMultiCoreSplitK(splits); }
    void EnableMultiCoreSplitK(bool splits) { __request.splits_k = splits; }

    int32_t GetSingleShape(int32_t &m, int32_t &n, int32_t &k) const
    {
        m = __result.singleCoreM, n = __result.singleCoreN, k = __result.singleCoreK;
        return __result.usedCoreNum ? 0 : -1;
    }

    int32_t GetCoreNum(int32_t &cores, int32_t &down, int32_t &across) const
    {
        if (!(cores = __result.usedCoreNum))
            return -1;
        down = __parts(0, __result.singleCoreM), across = __parts(1, __result.singleCoreN);
        return 0;
    }
};

class BatchMatmulTiling : public MultiCoreMatmulTiling
{
public:
    using MultiCoreMatmulTiling::GetCoreNum;
    using MultiCoreMatmulTiling::MultiCoreMatmulTiling;

    /* The planner leaves it to the kernel to divide a batch among cores. */
    int32_t GetCoreNum(int32_t &cores, int32_t &down, int32_t &across, int32_t &batchCoreM,
                       int32_t &batchCoreN) const
    {
        batchCoreM = batchCoreN = 1;
        return GetCoreNum(cores, down, across);
    }
};

} // namespace matmul_tiling

/* Hosts pass ubSize on to InitBuffer, which takes no less than a data block. */
inline int32_t MatmulGetTmpBufSize(const ::TCubeTiling &tiling,
                                   matmul_tiling::SysTilingTempBufSize &sizes)
{
    if (tiling.baseM <= 0 || tiling.baseN <= 0)
        return -1;
    sizes.ubSize = tiling.transLength > 32 ? tiling.transLength : 32;
    sizes.l1Size = tiling.shareL1Size;
    sizes.l0cSize = 4 * tiling.baseM * tiling.baseN * (tiling.dbL0C == 2 ? 2 : 1);
    return 0;
}

/* Each kind of tiling has the same fields, so one rule serves all. */
#define __AICPU_MATMUL_SIZES(name)                                                                 \
    inline int32_t name(const ::TCubeTiling &tiling, matmul_tiling::SysTilingTempBufSize &sizes)   \
    {                                                                                              \
        return MatmulGetTmpBufSize(tiling, sizes);                                                 \
    }

__AICPU_MATMUL_SIZES(MatmulGetTmpBufSizeV2)
__AICPU_MATMUL_SIZES(MultiCoreMatmulGetTmpBufSize)
__AICPU_MATMUL_SIZES(MultiCoreMatmulGetTmpBufSizeV2)
__AICPU_MATMUL_SIZES(BatchMatmulGetTmpBufSize)
__AICPU_MATMUL_SIZES(BatchMatmulGetTmpBufSizeV2)

namespace matmul_tiling
{
using ::BatchMatmulGetTmpBufSize;
using ::BatchMatmulGetTmpBufSizeV2;
using ::MatmulGetTmpBufSize;
using ::MatmulGetTmpBufSizeV2;
using ::MultiCoreMatmulGetTmpBufSize;
using ::MultiCoreMatmulGetTmpBufSizeV2;
} // namespace matmul_tiling

#endif
