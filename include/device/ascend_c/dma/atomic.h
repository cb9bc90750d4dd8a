/* atomic.h: the calls that make a core's stores combine with what global memory holds. */
#ifndef AICPU_ASCEND_C_DMA_ATOMIC_H
#define AICPU_ASCEND_C_DMA_ATOMIC_H

#include <aicpu/aicore/dma_abi.h>

#include "../dtype.h"

namespace aicpu_ascendc
{

constexpr int basic_atomic_types = AICORE_I16 | AICORE_F16 | AICORE_F32;
constexpr int all_atomic_types = basic_atomic_types | AICORE_I8 | AICORE_BF16 | AICORE_I32;
constexpr int atomic_sum_types =
    __AICORE_BY_PRODUCT(all_atomic_types, all_atomic_types, basic_atomic_types | AICORE_I32,
                        basic_atomic_types, int(AICORE_F32));
constexpr int atomic_extreme_types =
    __AICORE_BY_PRODUCT(all_atomic_types, all_atomic_types, 0, 0, 0);

} // namespace aicpu_ascendc

namespace AscendC
{

#define __AICORE_ATOMIC(name, mode, types)                                                         \
    template <typename T>                                                                          \
    __AICORE_CALL void name()                                                                      \
    {                                                                                              \
        static_assert(aicpu_ascendc::is_in<T>(aicpu_ascendc::all_atomic_types),                    \
                      #name " does not take this type");                                           \
        __AICORE_TOLERATES(aicpu_ascendc::is_in<T>(aicpu_ascendc::types), #name,                   \
                           "this mode with this type");                                            \
        aicpu_abi_core_set_atomic(mode, aicpu_ascendc::dtype_of<T>());                             \
    }
__AICORE_ATOMIC(SetAtomicAdd, AICORE_ATOMIC_ADD, atomic_sum_types)
__AICORE_ATOMIC(SetAtomicMax, AICORE_ATOMIC_MAX, atomic_extreme_types)
__AICORE_ATOMIC(SetAtomicMin, AICORE_ATOMIC_MIN, atomic_extreme_types)

template <typename T>
__AICORE_CALL void SetAtomicType()
{
    __AICORE_NEEDS(
        T, __AICPU_ARCH__ != 1001 && aicpu_ascendc::is_in<T>(aicpu_ascendc::atomic_sum_types),
        "SetAtomicType with this type");
    aicpu_abi_core_set_atomic_type(aicpu_ascendc::dtype_of<T>());
}

__AICORE_CALL void DisableDmaAtomic()
{
    aicpu_abi_core_set_atomic(AICORE_ATOMIC_NONE, AICORE_DTYPE_OTHER);
}

__AICORE_CALL void SetAtomicNone()
{
    DisableDmaAtomic();
}

enum class AtomicDtype {
    ATOMIC_NONE,
    ATOMIC_F32,
    ATOMIC_F16,
    ATOMIC_S16,
    ATOMIC_S32,
    ATOMIC_S8,
    ATOMIC_BF16
};

enum class AtomicOp {
    ATOMIC_SUM
};

template <AtomicDtype type, AtomicOp op, typename Delay = void>
__AICORE_CALL void SetStoreAtomicConfig()
{
    __AICORE_NEEDS(Delay, __AICORE_BY_PRODUCT(1, 1, 1, 0, 0), "SetStoreAtomicConfig");
    aicpu_abi_core_set_atomic_config(uint16_t(type), uint16_t(op));
}

template <typename Delay = void>
__AICORE_CALL void GetStoreAtomicConfig(uint16_t &atomicType, uint16_t &atomicOp)
{
    __AICORE_NEEDS(Delay, __AICORE_BY_PRODUCT(1, 1, 1, 0, 0), "GetStoreAtomicConfig");
    aicpu_abi_core_get_atomic_config(&atomicType, &atomicOp);
}

} // namespace AscendC

#endif
