/* atomic.c: the calls that choose how a core's stores combine with global memory. */
#include "aicore/state/aicore.h"

/* In the order of AtomicDtype, whose first value turns atomic stores off. */
static const enum aicore_dtype dtypes[] = {
    AICORE_DTYPE_OTHER, AICORE_DTYPE_FLOAT, AICORE_DTYPE_HALF,     AICORE_DTYPE_INT16,
    AICORE_DTYPE_INT32, AICORE_DTYPE_INT8,  AICORE_DTYPE_BFLOAT16,
};

#define DTYPES (sizeof dtypes / sizeof *dtypes)

static void set_mode(struct aicore *core, enum aicore_atomic mode, enum aicore_dtype dtype)
{
    core->atomic = mode;
    core->atomic_dtype = dtype;
    if (mode)
        core->last_atomic = mode;
}

void aicpu_abi_core_set_atomic(enum aicore_atomic mode, enum aicore_dtype dtype)
{
    set_mode(AICORE_ENTER("SetAtomic"), mode, dtype);
}

void aicpu_abi_core_set_atomic_type(enum aicore_dtype dtype)
{
    struct aicore *core = AICORE_ENTER("SetAtomicType");
    set_mode(core, core->last_atomic ? core->last_atomic : AICORE_ATOMIC_ADD, dtype);
}

void aicpu_abi_core_set_atomic_config(uint16_t type, uint16_t operation)
{
    struct aicore *core = AICORE_ENTER("SetStoreAtomicConfig");
    AICORE_REQUIRE(type < DTYPES && !operation, "there is no type %d with the operation %d", type,
                   operation);
    set_mode(core, type ? AICORE_ATOMIC_ADD : AICORE_ATOMIC_NONE, dtypes[type]);
}

void aicpu_abi_core_get_atomic_config(uint16_t *type, uint16_t *operation)
{
    const struct aicore *core = AICORE_ENTER("GetStoreAtomicConfig");
    *type = 0;
    for (size_t i = 1; core->atomic && i < DTYPES; i++)
        if (dtypes[i] == core->atomic_dtype)
            *type = (uint16_t)i;
    *operation = core->atomic ? (uint16_t)(core->atomic - AICORE_ATOMIC_ADD) : 0;
}
