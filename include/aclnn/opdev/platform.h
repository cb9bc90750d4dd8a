/* platform.h: the chip that is modelled, which AICPU_SOC chooses. */
#ifndef AICPU_OPDEV_PLATFORM_H
#define AICPU_OPDEV_PLATFORM_H
#pragma GCC system_header

#include "op_log.h"

namespace op
{

enum class SocVersion {
    ASCEND910,
    ASCEND910B,
    ASCEND910_93,
    ASCEND950,
    ASCEND910_95 = ASCEND950,
    ASCEND910E,
    ASCEND310,
    ASCEND310P,
    ASCEND310B,
    ASCEND310C,
    ASCEND610LITE,
    RESERVED_VERSION = 99999
};

class PlatformInfo
{
public:
    PlatformInfo() : chip_(aicpu_abi_nn_chip()), name_(chip_.name) {}

    SocVersion GetSocVersion() const
    {
        if (name_.rfind("Ascend910_93", 0) == 0)
            return SocVersion::ASCEND910_93;
        return name_.rfind("Ascend910B", 0) == 0  ? SocVersion::ASCEND910B
               : name_.rfind("Ascend950", 0) == 0 ? SocVersion::ASCEND950
                                                  : SocVersion::RESERVED_VERSION;
    }

    /* Wrappers keep the c_str() of this. */
    const std::string &GetSocLongVersion() const { return name_; }
    uint32_t GetCubeCoreNum() const { return static_cast<uint32_t>(chip_.cube_cores); }
    uint32_t GetVectorCoreNum() const { return static_cast<uint32_t>(chip_.vector_cores); }

private:
    aicpu_nn_chip chip_;
    std::string name_;
};

AICPU_PER_MODULE inline const PlatformInfo &GetCurrentPlatformInfo()
{
    static const PlatformInfo info;
    return info;
}

} // namespace op

#endif
