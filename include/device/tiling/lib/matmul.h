/* matmul.h: the classes with which host code asks for a Matmul's tiling. Their setters only fill in
 * a request. GetTiling passes it to the planner in libaicpu-aicore. */
#ifndef AICPU_TILING_LIB_MATMUL_H
#define AICPU_TILING_LIB_MATMUL_H

#include "../../register/tilingdata_base.h"
#include "../platform/platform_ascendc.h"

namespace matmul_tiling
{

enum class TPosition : int32_t {
    GM,
    A1,
    A2,
    B1,
    B2,
    C1,
    C2,
    CO1,
    CO2,
    VECIN,
    VECOUT,
    VECCALC,
    LCM = VECCALC,
    SPM,
    SHM = SPM,
    TSCM
};
enum class CubeFormat : int32_t {
    ND,
    NZ,
    ZN,
    ZZ,
    NN,
    ND_ALIGN,
    SCALAR,
    VECTOR,
    ROW_MAJOR = ND
};
enum class MatrixTraverse : int32_t {
    NOSET,
    FIRSTM,
    FIRSTN
};
enum class ScheduleType : int32_t {
    INNER_PRODUCT,
    OUTER_PRODUCT
};
enum class DataType : int32_t {
    DT_FLOAT,
    DT_FLOAT16,
    DT_INT8,
    DT_INT32,
    DT_BF16 = 27,
    DT_INT4 = 29,
    DT_BFLOAT16 = 33
};

struct MatmulConfigParams {
    MatrixTraverse traverse;

    MatmulConfigParams(int32_t = 1, bool = false, ScheduleType = ScheduleType::INNER_PRODUCT,
                       MatrixTraverse order = MatrixTraverse::NOSET, bool = false)
        : traverse(order)
    {
    }
};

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
        __request.types[which] = { aicore_position(position), aicore_format(format),
                                   type <= DataType::DT_INT32  ? common[int(type)]
                                   : type == DataType::DT_INT4 ? AICORE_DTYPE_INT4
                                                               : AICORE_DTYPE_BFLOAT16,
                                   isTrans };
        return 0;
    }

public:
    MatmulApiTilingBase() { __request.cores = 1; }
    explicit MatmulApiTilingBase(const platform_ascendc::PlatformAscendC &) : MatmulApiTilingBase()
    {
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
        if (params.traverse != MatrixTraverse::NOSET)
            SetTraverse(params.traverse);
    }

    void SetMatmulConfigParams(int32_t type = 1, bool caches = false,
                               ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                               MatrixTraverse order = MatrixTraverse::NOSET, bool reorders = false)
    {
        SetMatmulConfigParams(MatmulConfigParams(type, caches, schedule, order, reorders));
    }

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
    int32_t __parts(int side, int32_t part) const
    {
        return ((__request.shape[side] > 0 ? __request.shape : __request.whole)[side] + part - 1) /
               part;
    }

public:
    using MatmulApiTilingBase::MatmulApiTilingBase;

    int32_t SetDim(int32_t cores) { return (__request.cores = cores) > 0 ? 0 : -1; }
    int32_t SetSingleShape(int32_t m = -1, int32_t n = -1, int32_t k = -1)
    {
        return __set(__request.single, m, n, k);
    }
    int32_t SetAlignSplit(int32_t m, int32_t n, int32_t k)
    {
        return __set(__request.alignment, m, n, k);
    }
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

} // namespace matmul_tiling

#endif
