/* registers.c: the calls that read what the latest reduction has left in a register. */
#include <aicpu/aicore/reduce_abi.h>
#include <string.h>

#include "aicore/issue/instruction.h"
#include "aicore/numeric/dtype.h"
#include "aicore/state/warning.h"
#include "aicore/undefined/flow.h"

/* `writer` names the calls after which the register is right. */
static void read_register(struct aicore *core, const struct reduction_register *result,
                          enum aicore_dtype dtype, void *value, const char *writer)
{
    memcpy(value, &result->value, dtype_bytes(dtype, 1));
    if (!aicore_issue(core, &(struct instruction){ PIPE_S, .unit = UNIT_VECTOR }))
        return;
    undefined_check_register(core, result->cause);
    if (result->dtype == AICORE_DTYPE_OTHER || result->is_unreliable)
        aicore_warn(RISK_WRONG_RESULT, "the register's value is undefined; read it after %s",
                    writer);
    else if (result->dtype != dtype)
        aicore_warn(RISK_WRONG_RESULT,
                    "the register holds a %s, and is read as a %s; use the type "
                    "of the reduction",
                    dtype_name(result->dtype), dtype_name(dtype));
}

void aicpu_abi_core_get_sum(const char *call, enum aicore_dtype dtype, void *value)
{
    struct aicore *core = AICORE_ENTER(call);
    read_register(core, &core->results.sum, dtype, value, "the ReduceSum that takes a count");
}

void aicpu_abi_core_get_extreme(const char *call, enum aicore_dtype dtype, void *value, void *index)
{
    struct aicore *core = AICORE_ENTER(call);
    read_register(core, &core->results.extreme, dtype, value,
                  "a maximum or minimum of contiguous repeats, in the mask's normal mode");
    memcpy(index, &core->results.extreme.index, dtype_bytes(dtype, 1));
}
