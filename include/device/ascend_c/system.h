/* system.h: the calls that ask about the chip, and Async, which runs a function on one kind of
 * core.
 */
#ifndef AICPU_ASCEND_C_SYSTEM_H
#define AICPU_ASCEND_C_SYSTEM_H

#include "base.h"

namespace AscendC
{

template <typename None = void>
constexpr int16_t GetDataBlockSizeInBytes()
{
    __AICORE_NEEDS(None, __AICPU_ARCH__ != 3002, "GetDataBlockSizeInBytes");
    return ONE_BLK_SIZE;
}

template <typename None = void>
void GetArchVersion(uint32_t &coreVersion)
{
    __AICORE_NEEDS(None, __AICORE_IS_SPLIT || __AICPU_ARCH__ == 2002, "GetArchVersion");
    coreVersion = __AICORE_BY_PRODUCT(0x2201, 0x3510, 0x3002, 0x2002, 0x1001);
}

template <typename None = void>
__AICORE_CALL int64_t GetProgramCounter()
{
    __AICORE_NEEDS(None, __AICORE_IS_SPLIT || __AICPU_ARCH__ == 2002, "GetProgramCounter");
    return aicpu_abi_core_program_counter();
}

template <typename None = void>
__AICORE_CALL int64_t GetSystemCycle()
{
    __AICORE_NEEDS(None, __AICORE_IS_SPLIT, "GetSystemCycle");
    return aicpu_abi_core_cycle();
}

/* The values are those of g_coreType. */
enum class EngineType : int32_t {
    AIC = 1,
    AIV = 2
};

template <EngineType engine, auto funPtr, typename... Args>
void Async(Args... args)
{
    __AICORE_NEEDS(decltype(funPtr), __AICORE_IS_SPLIT, "Async");
    __AICORE_USES(AICORE_ASKS_FOR_KIND |
                  (engine == EngineType::AIC ? AICORE_USES_CUBE : AICORE_USES_VECTOR));
    if (aicpu_abi_core_type == int32_t(engine))
        funPtr(args...);
}

} // namespace AscendC

#endif
