#include "aicore/state/aicore.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "aicore/state/launch.h"

const struct aicpu_services *core_runtime;
_Thread_local struct core *core_current;

_Thread_local int64_t aicpu_abi_core_block_idx;
_Thread_local int64_t aicpu_abi_core_block_num;
_Thread_local int64_t aicpu_abi_core_sub_block_idx;
_Thread_local int64_t aicpu_abi_core_sub_block_num;
_Thread_local int32_t aicpu_abi_core_type;

__attribute__((constructor)) static void find_runtime(void)
{
    core_runtime = aicpu_abi_services();
}

struct core *core_enter(const char *call, uintptr_t caller)
{
    struct core *core = core_current;
    if (!core) {
        core_runtime->log_error("kernel", "%s is for AI Core kernels, and other code called it",
                                call);
        abort();
    }
    core->call = call;
    core->caller = caller;
    if (core->run == AICPU_PROBE)
        gang_refuse_silence();
    return core;
}

void core_fail(const char *format, ...)
{
    char reason[AICPU_CAUSE_SIZE];
    va_list args;
    va_start(args, format);
    (void)vsnprintf(reason, sizeof reason, format, args);
    va_end(args);
    const char *call = core_current->call;
    core_runtime->run_fail("%s%s%s", call ? call : "", call ? ": " : "", reason);
    __builtin_unreachable();
}

bool core_has_unit(const struct core *core, enum core_unit unit)
{
    const struct gang *gang = core->gang;
    if (core->unit == unit || gang->is_open)
        return true;
    CORE_NEED(gang->cubes && gang->vectors, "it needs a %s core, and this kernel has none; use %s",
              unit == CORE_CUBE ? "cube" : "vector",
              unit == CORE_CUBE ? "__cube__ or __mix__" : "__vector__ or __mix__");
    return false;
}

void aicpu_abi_core_reset_state(void)
{
    struct core *core = CORE_ENTER("InitSocState");
    core->atomic = AICPU_STORE;
    core->window.pad_bits = core->window.boundary = 0;
}
