/* atomic.c: the calls that choose how a core's stores combine with global memory. */
#include "aicore/state/aicore.h"

void aicpu_abi_core_set_atomic(enum aicore_atomic mode, enum aicore_dtype dtype)
{
    struct aicore *core = AICORE_ENTER("SetAtomic");
    if (mode == AICORE_ATOMIC_NONE)
        control_write(core, ATOMIC_TYPE_BITS, 0);
    else
        control_write(core, ATOMIC_BITS,
                      control_atomic_type(dtype) | (uint64_t)(mode - AICORE_ATOMIC_ADD)
                                                       << ATOMIC_OPERATION_SHIFT);
}

void aicpu_abi_core_set_atomic_type(enum aicore_dtype dtype)
{
    control_write(AICORE_ENTER("SetAtomicType"), ATOMIC_TYPE_BITS, control_atomic_type(dtype));
}

void aicpu_abi_core_set_atomic_config(uint16_t type, uint16_t operation)
{
    control_write(AICORE_ENTER("SetStoreAtomicConfig"), ATOMIC_BITS,
                  (uint64_t)type << ATOMIC_TYPE_SHIFT | (uint64_t)operation
                                                            << ATOMIC_OPERATION_SHIFT);
}

void aicpu_abi_core_get_atomic_config(uint16_t *type, uint16_t *operation)
{
    const uint64_t bits = control_read(AICORE_ENTER("GetStoreAtomicConfig")) & ATOMIC_BITS;
    *type = (uint16_t)((bits & ATOMIC_TYPE_BITS) >> ATOMIC_TYPE_SHIFT);
    *operation = (uint16_t)(bits >> ATOMIC_OPERATION_SHIFT);
}
