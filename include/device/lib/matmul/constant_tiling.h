/* constant_tiling.h: GetMatmulApiTiling, which makes a tiling at compile time. */
#ifndef AICPU_LIB_MATMUL_CONSTANT_TILING_H
#define AICPU_LIB_MATMUL_CONSTANT_TILING_H

#include "../../ascend_c/matmul_types.h"

#define __AICORE_OPEN_FIELD(name) int32_t name = -1;
#define __AICORE_COPY_FIELD(name) constants.name,

/* A field that is -1 is not a constant, and comes from the tiling that the kernel passes. */
struct MatmulApiStaticTiling {
    AICORE_TILING_FIELDS(__AICORE_OPEN_FIELD)
    MatmulConfig cfg = CFG_NORM;
};

namespace aicpu_ascendc
{

constexpr const MatmulConfig &config_of(const MatmulConfig &config)
{
    return config;
}
constexpr const MatmulConfig &config_of(const MatmulApiStaticTiling &constants)
{
    return constants.cfg;
}

constexpr TCubeTiling constants_of(const MatmulApiStaticTiling &constants)
{
    return { AICORE_TILING_FIELDS(__AICORE_COPY_FIELD) };
}

/* Of the plain configurations, only those for basic blocks fix the base tile. */
constexpr TCubeTiling constants_of(const MatmulConfig &config)
{
    TCubeTiling constants = constants_of(MatmulApiStaticTiling());
    if ((config.doBasicBlock || config.doSpecialBasicBlock) && config.basicM) {
        constants.baseM = int32_t(config.basicM);
        constants.baseN = int32_t(config.basicN);
        constants.baseK = int32_t(config.basicK);
    }
    return constants;
}

constexpr int32_t buffers_for(uint64_t size, uint64_t capacity)
{
    return 2 * size <= capacity ? 2 : 1;
}

/* The sizes are those of one base tile of A and of B, in bytes. L1 gets as many of both along K as
 * fit twice, for double buffering. */
constexpr void fill_buffers(MatmulApiStaticTiling &tiling, uint64_t a_size, uint64_t b_size,
                            uint64_t l1_size)
{
    const int32_t copies = buffers_for(a_size + b_size, l1_size);
    const int32_t fit = int32_t(l1_size / (copies * (a_size + b_size)));
    const int32_t needed =
        tiling.singleCoreK > 0 ? (tiling.singleCoreK - 1) / tiling.baseK + 1 : fit;
    tiling.stepM = tiling.stepN = 1;
    tiling.stepKa = tiling.stepKb = fit < 1 ? 1 : fit < needed ? fit : needed;
    tiling.depthA1 = tiling.depthB1 = copies * tiling.stepKa;
    tiling.dbL0A = buffers_for(a_size, ASC_L0A_SIZE);
    tiling.dbL0B = buffers_for(b_size, ASC_L0B_SIZE);
    tiling.dbL0C = buffers_for(uint64_t(4) * tiling.baseM * tiling.baseN, ASC_L0C_SIZE);
    tiling.shareL1Size = int32_t(tiling.depthA1 * (a_size + b_size));
    tiling.shareL0CSize = 4 * tiling.baseM * tiling.baseN;
    tiling.shareMode = tiling.shareUbSize = tiling.transLength = 0;
}

} // namespace aicpu_ascendc

namespace AscendC
{

using ::MatmulApiStaticTiling;

namespace Impl
{
constexpr int32_t L1_SIZE = 512 * 1024;
}

template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE>
constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig &mmCFG,
                                                   int32_t l1Size = Impl::L1_SIZE)
{
    MatmulApiStaticTiling tiling;
    tiling.cfg = mmCFG;
    if (!mmCFG.basicM || !mmCFG.basicN || !mmCFG.basicK)
        return tiling;
    tiling.baseM = int32_t(mmCFG.basicM);
    tiling.baseN = int32_t(mmCFG.basicN);
    tiling.baseK = int32_t(mmCFG.basicK);
    if (mmCFG.singleCoreM && mmCFG.singleCoreN && mmCFG.singleCoreK) {
        tiling.singleCoreM = int32_t(mmCFG.singleCoreM);
        tiling.singleCoreN = int32_t(mmCFG.singleCoreN);
        tiling.singleCoreK = int32_t(mmCFG.singleCoreK);
    }
    tiling.isBias = mmCFG.enableSetBias;
    if (mmCFG.iterateOrder != IterateOrder::UNDEF)
        tiling.iterateOrder = int32_t(mmCFG.iterateOrder);
    using aicpu_ascendc::bytes_of;
    const uint64_t bias = mmCFG.enableSetBias ? bytes_of<typename BIAS_TYPE::T>(mmCFG.basicN) : 0;
    aicpu_ascendc::fill_buffers(tiling, bytes_of<typename A_TYPE::T>(mmCFG.basicM * mmCFG.basicK),
                                bytes_of<typename B_TYPE::T>(mmCFG.basicN * mmCFG.basicK),
                                uint64_t(l1Size) > bias ? l1Size - bias : 0);
    return tiling;
}

} // namespace AscendC

#endif
