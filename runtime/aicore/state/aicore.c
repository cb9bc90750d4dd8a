#include "aicore/state/aicore.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

_Thread_local struct aicore *aicore_current;

struct aicore *aicore_enter(const char *call, uintptr_t caller)
{
    struct aicore *core = aicore_current;
    if (!core) {
        aicore_services->log_error("kernel", "%s is for AI Core kernels, and other code called it",
                                   call);
        abort();
    }
    core->call = call;
    core->caller = caller;
    core->first_tick_of_call = 0;
    if (core->run == AICPU_PROBE)
        aicore_fail_missing_prologue();
    return core;
}

void aicore_fail(const char *format, ...)
{
    char reason[AICPU_CAUSE_SIZE];
    va_list args;
    va_start(args, format);
    (void)vsnprintf(reason, sizeof reason, format, args);
    va_end(args);
    const char *call = aicore_current->call;
    aicore_services->run_fail("%s%s%s", call ? call : "", call ? ": " : "", reason);
    __builtin_unreachable();
}

void aicore_fail_missing_prologue(void)
{
    aicore_current->call = NULL;
    aicore_fail("it returns void, but aicpu-cc did not compile it as an AI Core kernel; write "
                "__global__ and its core's qualifier on the definition");
}

bool aicore_has_unit(const struct aicore *core, enum aicore_unit unit)
{
    const struct aicore_launch *launch = core->launch;
    if (core->unit == unit || launch->has_both_units || (unit == UNIT_CUBE && core->is_in_callback))
        return true;
    AICORE_REQUIRE(launch->cubes && launch->vectors,
                   "it needs a %s core, and this kernel has none; use %s",
                   unit == UNIT_CUBE ? "cube" : "vector",
                   unit == UNIT_CUBE ? "__cube__ or __mix__" : "__vector__ or __mix__");
    return false;
}

void aicpu_abi_core_reset_state(void)
{
    struct aicore *core = AICORE_ENTER("InitSocState");
    core->atomic = AICORE_ATOMIC_NONE;
    if (core->arch == 2002)
        return;
    if (core->arch == 3510)
        core->control = (core->control & CONTROL_KEEPS_INF_NAN) | CONTROL_IS_GLOBAL;
    core->mask = DEFAULT_MASK;
    core->load3d.pad_bits = core->load3d.boundary = 0;
}
