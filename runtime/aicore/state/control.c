/* control.c: SetCtrlSpr and its relatives. */
#include "aicore/state/aicore.h"

static const enum aicore_dtype atomic_types[] = {
    AICORE_DTYPE_OTHER, AICORE_DTYPE_FLOAT, AICORE_DTYPE_HALF,     AICORE_DTYPE_INT16,
    AICORE_DTYPE_INT32, AICORE_DTYPE_INT8,  AICORE_DTYPE_BFLOAT16,
};
#define ATOMIC_TYPES (sizeof atomic_types / sizeof *atomic_types)

static uint64_t field_mask(uint32_t first, uint32_t last)
{
    return UINT64_MAX >> (63 - (last - first)) << first;
}

uint64_t control_atomic_type(enum aicore_dtype dtype)
{
    uint64_t type = ATOMIC_TYPES - 1;
    while (type && atomic_types[type] != dtype)
        type--;
    return type << ATOMIC_TYPE_SHIFT;
}

/* While atomic stores are off, the register remembers the operation that was last written to it. */
uint64_t control_read(const struct aicore *core)
{
    if (core->atomic == AICORE_ATOMIC_NONE)
        return core->control & ~ATOMIC_TYPE_BITS;
    return (core->control & ~ATOMIC_BITS) | control_atomic_type(core->atomic_dtype) |
           (uint64_t)(core->atomic - AICORE_ATOMIC_ADD) << ATOMIC_OPERATION_SHIFT;
}

void control_write(struct aicore *core, uint64_t mask, uint64_t bits)
{
    core->control = (control_read(core) & ~mask) | (bits & mask);
    if (!(mask & ATOMIC_BITS))
        return;
    const unsigned type = core->control >> ATOMIC_TYPE_SHIFT & 7;
    const unsigned operation = core->control >> ATOMIC_OPERATION_SHIFT & 3;
    AICORE_REQUIRE(type < ATOMIC_TYPES, "bits 6 to 8 are %u, which names no type", type);
    AICORE_REQUIRE(operation < 3, "bits 9 and 10 are %u, which names no operation", operation);
    core->atomic = type ? AICORE_ATOMIC_ADD + operation : AICORE_ATOMIC_NONE;
    core->atomic_dtype = atomic_types[type];
    if (type && aicore_check_hooks())
        core->atomic_origin = aicore_check_hooks()->origin_of(core->caller);
}

uint64_t aicpu_abi_core_control(uint32_t first, uint32_t last)
{
    return (control_read(AICORE_ENTER("GetCtrlSpr")) & field_mask(first, last)) >> first;
}

void aicpu_abi_core_set_control(uint32_t first, uint32_t last, uint64_t value)
{
    struct aicore *core = AICORE_ENTER("SetCtrlSpr");
    const uint64_t mask = field_mask(first, last);
    AICORE_REQUIRE(value <= mask >> first,
                   "the value %" PRId64 " does not fit in bits %" PRIu32 " to %" PRIu32,
                   (int64_t)value, first, last);
    control_write(core, mask, value << first);
}

/* This gives the values of the vendor's table, in which bit 48 is 0. See DEFAULT_CONTROL. */
void aicpu_abi_core_reset_control(uint32_t first, uint32_t last)
{
    control_write(AICORE_ENTER("ResetCtrlSpr"), field_mask(first, last), CONTROL_IS_GLOBAL);
}
