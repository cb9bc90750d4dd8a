/* platform_ascendc.h: tells host code how many cores and how much memory the chip has. */
#ifndef AICPU_PLATFORM_ASCENDC_H
#define AICPU_PLATFORM_ASCENDC_H

#include <aicpu/aicore/matmul_abi.h>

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
    ASCEND310B
};

class PlatformAscendC
{
public:
    uint32_t GetCoreNum() const { return GetCoreNumAiv(); }
    uint32_t GetCoreNumAic() const { return aicpu_abi_core_platform().cube_cores; }
    uint32_t GetCoreNumAiv() const { return aicpu_abi_core_platform().vector_cores; }
    uint32_t GetLibApiWorkSpaceSize() const { return AICORE_SYSTEM_WORKSPACE_SIZE; }
    SocVersion GetSocVersion() const { return SocVersion::ASCEND910B; }

    void GetCoreMemSize(const CoreMemType &type, uint64_t &size) const
    {
        size = type < CoreMemType::RESERVED ? aicpu_abi_core_platform().sizes[int(type)] : 0;
    }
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
