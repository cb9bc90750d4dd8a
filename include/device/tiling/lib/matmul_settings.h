/* matmul_settings.h: the types that the setters of Matmul's tiling classes take. */
#ifndef AICPU_TILING_LIB_MATMUL_SETTINGS_H
#define AICPU_TILING_LIB_MATMUL_SETTINGS_H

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
    OUTER_PRODUCT,
    N_BUFFER_33
};
enum class DequantType : int32_t {
    SCALAR,
    TENSOR
};
enum class MatrixMadType : int32_t {
    NORMAL,
    HF32,
    MXMODE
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
    int32_t mmConfigType;
    bool enableL1CacheUB;
    ScheduleType scheduleType;
    MatrixTraverse traverse;
    bool enVecND2NZ;

    MatmulConfigParams(int32_t type = 1, bool caches = false,
                       ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                       MatrixTraverse order = MatrixTraverse::NOSET, bool reorders = false)
        : mmConfigType(type), enableL1CacheUB(caches), scheduleType(schedule), traverse(order),
          enVecND2NZ(reorders)
    {
    }
};

struct PlatformInfo {
    platform_ascendc::SocVersion socVersion;
    uint64_t l1Size = 0, l0CSize = 0, ubSize = 0, l0ASize = 0, l0BSize = 0;
};

struct SysTilingTempBufSize {
    int32_t ubSize = 0, l1Size = 0, l0cSize = 0;
};

} // namespace matmul_tiling

#endif
