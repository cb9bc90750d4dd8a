/* platform_ascendc.h: tells host code how many cores and how much memory the chip has. */
#ifndef AICPU_PLATFORM_ASCENDC_H
#define AICPU_PLATFORM_ASCENDC_H

#include <aicpu/aicore/matmul_abi.h>

#include "../../platform/soc_spec.h"
#include "../standard_headers.h"

namespace fe
{
class PlatFormInfos;
}

namespace platform_ascendc
{

enum class CoreMemType {
    L0_A,
    L0_B,
    L0_C,
    L1,
    L2,
    UB,
    HBM,
    FB,
    BT,
    RESERVED
};
enum class SocVersion {
    ASCEND910,
    ASCEND910B,
    ASCEND310P,
    ASCEND310B,
    ASCEND910_93,
    ASCEND950,
    ASCEND910_95 = ASCEND950,
    RESERVED_VERSION = 99999
};
enum class ReservedSize {
    RESERVED_SIZE_8K,
    RESERVED_SIZE_16K,
    RESERVED_SIZE_32K
};

class PlatformAscendC
{
    uint32_t __reserved_ub = 0;

    bool __is_950() const { return GetCurNpuArch() == NpuArch::DAV_3510; }

public:
    PlatformAscendC() = default;
    explicit PlatformAscendC(fe::PlatFormInfos *) {}

    NpuArch GetCurNpuArch() const { return NpuArch(aicpu_abi_core_platform_arch()); }

    /* The vendor gives Atlas A3 the value of Atlas A2, because they run the same kernels. */
    SocVersion GetSocVersion() const
    {
        return __is_950() ? SocVersion::ASCEND950 : SocVersion::ASCEND910B;
    }

    /* These are the calling thread's resource limits, where the program has set any. */
    uint32_t GetCoreNum() const { return GetCoreNumAiv(); }
    uint32_t GetCoreNumAic() const { return aicpu_abi_core_platform().cube_cores; }
    uint32_t GetCoreNumAiv() const { return aicpu_abi_core_platform().vector_cores; }

    /* Only the inference chips have Vector Cores beside their AI Cores. */
    uint32_t GetCoreNumVector() const { return 0; }

    /* Only dav-3510 has vector registers. */
    uint32_t GetVecRegLen() const { return __is_950() ? 256 : 0; }

    /* How many blocks give `slices` vector cores. A kernel without a unit passes 0 for it. */
    uint32_t CalcTschNumBlocks(uint32_t slices, uint32_t cubes, uint32_t vectors) const
    {
        const uint32_t ratio = cubes && vectors > cubes ? vectors / cubes : 1;
        return slices / ratio + (slices % ratio != 0);
    }

    uint32_t CalcTschBlockDim(uint32_t slices, uint32_t cubes, uint32_t vectors) const
    {
        return CalcTschNumBlocks(slices, cubes, vectors);
    }

    void ReserveLocalMemory(ReservedSize size) { __reserved_ub = 8192U << int(size); }

    void GetCoreMemSize(const CoreMemType &type, uint64_t &size) const
    {
        size = type < CoreMemType::RESERVED ? aicpu_abi_core_platform().sizes[int(type)] : 0;
        if (type == CoreMemType::UB)
            size -= __reserved_ub;
    }

    /* The vendor publishes no figures for the rest. docs/tiling.md lists our choices. */
    void GetCoreMemBw(const CoreMemType &type, uint64_t &bytes_per_cycle) const
    {
        bytes_per_cycle = type == CoreMemType::L2 ? 128 : type == CoreMemType::HBM ? 32 : 0;
    }

    uint32_t GetLibApiWorkSpaceSize() const { return AICORE_SYSTEM_WORKSPACE_SIZE; }
    uint32_t GetResGroupBarrierWorkSpaceSize() const { return 1 << 20; }
    uint32_t GetResCubeGroupWorkSpaceSize() const { return 1 << 20; }
};

class PlatformAscendCManager
{
public:
    /* The chip's name is ignored. The result always describes the chip that kernels will run on. */
    static PlatformAscendC *GetInstance(const char * = nullptr)
    {
        static PlatformAscendC platform;
        return &platform;
    }
};

} // namespace platform_ascendc

#endif
