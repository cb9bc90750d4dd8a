/* config.h: MatmulConfig, and the functions that make one. Most of its fields tune the device's
 * speed. docs/matmul.md lists those that have an effect here. */
#ifndef AICPU_LIB_MATMUL_CONFIG_H
#define AICPU_LIB_MATMUL_CONFIG_H

#include <cstdint>
#include <type_traits>

enum class IterateOrder {
    ORDER_M,
    ORDER_N,
    UNDEF
};
enum class ScheduleType {
    INNER_PRODUCT,
    OUTER_PRODUCT
};
enum class BatchMode {
    NONE,
    BATCH_LESS_THAN_L1,
    BATCH_LARGE_THAN_L1,
    SINGLE_LARGE_THAN_L1
};
enum class BatchOutMode {
    SINGLE_BATCH,
    MULTI_BATCH,
    DYNAMIC
};
enum class MatmulConfigMode {
    CONFIG_NORM,
    CONFIG_MDL,
    CONFIG_SPECIALMDL,
    CONFIG_IBSHARE
};
enum IterateMode : uint8_t {
    ITERATE_MODE_NORMAL = 1,
    ITERATE_MODE_ALL = 2,
    ITERATE_MODE_BATCH = 4,
    ITERATE_MODE_N_BATCH = 8,
    ITERATE_MODE_DEFAULT = 0xFF
};

/* Programs fill these structs by position, so the order of the fields matters. */
struct MatmulConfig {
    bool doNorm = false, doBasicBlock = false, doMultiDataLoad = false;
    uint32_t basicM = 0, basicN = 0, basicK = 0;
    bool intrinsicsCheck = false, isNBatch = false, enVecND2NZ = false, doSpecialBasicBlock = false;
    uint32_t doMTE2Preload = 0;
    uint32_t singleCoreM = 0, singleCoreN = 0, singleCoreK = 0;
    uint32_t stepM = 0, stepN = 0, baseMN = 0, singleCoreMN = 0;
    bool enUnitFlag = true, isPerTensor = false, hasAntiQuantOffset = false;
    bool doIBShareNorm = false, doSpecialMDL = false, enableInit = true;
    BatchMode batchMode = BatchMode::NONE;
    bool enableEnd = true, enableGetTensorC = true, enableSetOrgShape = true, enableSetBias = true;
    bool enableSetTail = true, enableQuantVector = true, enableSetDefineData = true;
    uint8_t iterateMode = ITERATE_MODE_DEFAULT;
    bool enableReuse = true, enableUBReuse = true, enableL1CacheUB = false;
    bool intraBlockPartSum = false;
    IterateOrder iterateOrder = IterateOrder::UNDEF;
    ScheduleType scheduleType = ScheduleType::INNER_PRODUCT;
    bool enableDoubleCache = false, isBiasBatch = true, enableStaticPadZeros = false;
    bool isPartialOutput = false, enableMixDualMaster = false, isA2B2Shared = false;
    bool isEnableChannelSplit = false, enableKdimReorderLoad = false, isCO1Shared = false;
    uint32_t sharedCO1BufferSize = 64 * 1024;
    BatchOutMode bmmOutMode = BatchOutMode::SINGLE_BATCH;
    bool enableL1BankConflictOptimise = false, enableRelu = false;
};

struct MatmulShapeParams {
    uint32_t singleCoreM = 0, singleCoreN = 0, singleCoreK = 0, basicM = 0, basicN = 0, basicK = 0;
};

struct MatmulQuantParams {
    bool isPerTensor = false, hasAntiQuantOffset = false;
};

struct MatmulBatchParams {
    bool isNBatch = false;
    BatchMode batchMode = BatchMode::NONE;
    bool isBiasBatch = true;
    BatchOutMode bmmOutMode = BatchOutMode::SINGLE_BATCH;
};

struct MatmulFuncParams {
    bool intrinsicsLimit = false, enVecND2NZ = false, enableDoubleCache = false;
    bool enableL1CacheUB = false;
    uint32_t doMTE2Preload = 0;
    IterateOrder iterateOrder = IterateOrder::UNDEF;
    ScheduleType scheduleType = ScheduleType::INNER_PRODUCT;
    bool enableReuse = true, enableUBReuse = true, isPartialOutput = false, isA2B2Shared = false;
    bool isEnableChannelSplit = false, enableKdimReorderLoad = false;
    bool enableL1BankConflictOptimise = false;
};

namespace aicpu_ascendc
{

constexpr void configure(MatmulConfig &config, const MatmulShapeParams &params)
{
    config.singleCoreM = params.singleCoreM;
    config.singleCoreN = params.singleCoreN;
    config.singleCoreK = params.singleCoreK;
    config.basicM = params.basicM;
    config.basicN = params.basicN;
    config.basicK = params.basicK;
}

constexpr void configure(MatmulConfig &config, const MatmulQuantParams &params)
{
    config.isPerTensor = params.isPerTensor;
    config.hasAntiQuantOffset = params.hasAntiQuantOffset;
}

constexpr void configure(MatmulConfig &config, const MatmulBatchParams &params)
{
    config.isNBatch = params.isNBatch;
    config.batchMode = params.batchMode;
    config.isBiasBatch = params.isBiasBatch;
    config.bmmOutMode = params.bmmOutMode;
}

constexpr void configure(MatmulConfig &config, const MatmulFuncParams &params)
{
    config.intrinsicsCheck = params.intrinsicsLimit;
    config.enVecND2NZ = params.enVecND2NZ;
    config.enableDoubleCache = params.enableDoubleCache;
    config.enableL1CacheUB = params.enableL1CacheUB;
    config.doMTE2Preload = params.doMTE2Preload;
    config.iterateOrder = params.iterateOrder;
    config.scheduleType = params.scheduleType;
    config.enableReuse = params.enableReuse;
    config.enableUBReuse = params.enableUBReuse;
    config.isPartialOutput = params.isPartialOutput;
    config.isA2B2Shared = params.isA2B2Shared;
    config.isEnableChannelSplit = params.isEnableChannelSplit;
    config.enableKdimReorderLoad = params.enableKdimReorderLoad;
    config.enableL1BankConflictOptimise = params.enableL1BankConflictOptimise;
}

constexpr void configure_loosely(MatmulConfig &config, IterateOrder order)
{
    config.iterateOrder = order;
}
constexpr void configure_loosely(MatmulConfig &config, ScheduleType type)
{
    config.scheduleType = type;
}
constexpr void configure_loosely(MatmulConfig &, uint32_t) {}

template <typename... Settings>
constexpr bool is_loose =
    !(std::is_same_v<Settings, BatchMode> || ...) &&
    (((std::is_same_v<Settings, IterateOrder> || std::is_same_v<Settings, ScheduleType>) || ...) ||
     sizeof...(Settings) > 3);

/* What the configurations of all kinds share. `kind` is the field that names the kind. */
constexpr MatmulConfig start_config(bool MatmulConfig::*kind, bool intrinsicsLimit, bool batchLoop,
                                    bool isVecND2NZ, BatchMode bmmMode, bool enUnitFlag)
{
    MatmulConfig config;
    config.*kind = true;
    config.intrinsicsCheck = intrinsicsLimit;
    config.isNBatch = batchLoop;
    config.enVecND2NZ = isVecND2NZ;
    config.batchMode = bmmMode;
    config.enUnitFlag = enUnitFlag;
    return config;
}

} // namespace aicpu_ascendc

constexpr MatmulConfig GetNormalConfig(bool intrinsicsLimit = false, bool batchLoop = false,
                                       bool isVecND2NZ = false,
                                       BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1,
                                       bool isMsgReuse = true,
                                       IterateOrder iterateOrder = IterateOrder::UNDEF,
                                       ScheduleType scheduleType = ScheduleType::INNER_PRODUCT,
                                       bool enUnitFlag = true, bool enableMixDualMaster = false,
                                       BatchOutMode bmmOutMode = BatchOutMode::SINGLE_BATCH)
{
    MatmulConfig config = aicpu_ascendc::start_config(&MatmulConfig::doNorm, intrinsicsLimit,
                                                      batchLoop, isVecND2NZ, bmmMode, enUnitFlag);
    config.enableReuse = isMsgReuse;
    config.iterateOrder = iterateOrder;
    config.scheduleType = scheduleType;
    config.enableMixDualMaster = enableMixDualMaster;
    config.bmmOutMode = bmmOutMode;
    return config;
}

/* A release of aicpu took numbers, an order and a schedule at any position. */
template <typename... Settings, typename = std::enable_if_t<aicpu_ascendc::is_loose<Settings...>>>
[[deprecated(
    "the device's GetNormalConfig takes a BatchMode fourth, and the order and the schedule "
    "sixth and seventh")]] constexpr MatmulConfig
GetNormalConfig(Settings... settings)
{
    MatmulConfig config = GetNormalConfig();
    (aicpu_ascendc::configure_loosely(config, settings), ...);
    return config;
}

constexpr MatmulConfig
GetMDLConfig(bool intrinsicsLimit = false, bool batchLoop = false, uint32_t doMTE2Preload = 0,
             bool isVecND2NZ = false, bool isPerTensor = false, bool hasAntiQuantOffset = false,
             bool enUnitFlag = false, bool isMsgReuse = true, bool enableUBReuse = true,
             bool enableL1CacheUB = false, bool enableMixDualMaster = false,
             bool enableKdimReorderLoad = false, bool enableL1BankConflictOptimise = false)
{
    MatmulConfig config =
        aicpu_ascendc::start_config(&MatmulConfig::doMultiDataLoad, intrinsicsLimit, batchLoop,
                                    isVecND2NZ, BatchMode::NONE, enUnitFlag);
    aicpu_ascendc::configure(config, MatmulQuantParams{ isPerTensor, hasAntiQuantOffset });
    config.doMTE2Preload = doMTE2Preload;
    config.enableReuse = isMsgReuse;
    config.enableUBReuse = enableUBReuse;
    config.enableL1CacheUB = enableL1CacheUB;
    config.enableMixDualMaster = enableMixDualMaster;
    config.enableKdimReorderLoad = enableKdimReorderLoad;
    config.enableL1BankConflictOptimise = enableL1BankConflictOptimise;
    return config;
}

constexpr MatmulConfig GetSpecialMDLConfig(bool intrinsicsLimit = false, bool batchLoop = false,
                                           uint32_t doMTE2Preload = 0, bool isVecND2NZ = false,
                                           bool isPerTensor = false,
                                           bool hasAntiQuantOffset = false)
{
    MatmulConfig config = GetMDLConfig(intrinsicsLimit, batchLoop, doMTE2Preload, isVecND2NZ,
                                       isPerTensor, hasAntiQuantOffset);
    config.doMultiDataLoad = false;
    config.doSpecialMDL = true;
    return config;
}

constexpr MatmulConfig GetIBShareNormConfig(bool intrinsicsLimit = false, bool batchLoop = false,
                                            bool isVecND2NZ = false,
                                            BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1,
                                            bool isDoubleCache = false, bool enUnitFlag = true)
{
    MatmulConfig config = aicpu_ascendc::start_config(&MatmulConfig::doIBShareNorm, intrinsicsLimit,
                                                      batchLoop, isVecND2NZ, bmmMode, enUnitFlag);
    config.enableDoubleCache = isDoubleCache;
    return config;
}

constexpr MatmulConfig GetBasicConfig(uint32_t basicM, uint32_t basicN, uint32_t basicK,
                                      bool intrinsicsLimit = false, bool batchLoop = false,
                                      BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1)
{
    MatmulConfig config = aicpu_ascendc::start_config(&MatmulConfig::doBasicBlock, intrinsicsLimit,
                                                      batchLoop, false, bmmMode, false);
    aicpu_ascendc::configure(config, MatmulShapeParams{ 0, 0, 0, basicM, basicN, basicK });
    return config;
}

inline constexpr MatmulConfig CFG_NORM = GetNormalConfig();
inline constexpr MatmulConfig CFG_MDL = GetMDLConfig();
inline constexpr MatmulConfig CFG_IBSHARE_NORM = GetIBShareNormConfig();
inline constexpr MatmulConfig MM_CFG_BB = GetBasicConfig(128, 128, 128);

template <MatmulConfigMode configMode, typename... ArgTypes>
constexpr MatmulConfig GetMMConfig(ArgTypes &&...args)
{
    MatmulConfig config = configMode == MatmulConfigMode::CONFIG_NORM      ? CFG_NORM
                          : configMode == MatmulConfigMode::CONFIG_MDL     ? CFG_MDL
                          : configMode == MatmulConfigMode::CONFIG_IBSHARE ? CFG_IBSHARE_NORM
                                                                           : GetSpecialMDLConfig();
    (aicpu_ascendc::configure(config, args), ...);
    return config;
}

namespace AscendC
{

using ::BatchMode, ::BatchOutMode, ::IterateMode, ::IterateOrder, ::ScheduleType;
using ::CFG_IBSHARE_NORM, ::CFG_MDL, ::CFG_NORM, ::MM_CFG_BB;
using ::GetBasicConfig, ::GetIBShareNormConfig, ::GetMDLConfig, ::GetMMConfig, ::GetNormalConfig;
using ::GetSpecialMDLConfig, ::MatmulConfig, ::MatmulConfigMode;
using ::MatmulBatchParams, ::MatmulFuncParams, ::MatmulQuantParams, ::MatmulShapeParams;

} // namespace AscendC

#endif
