#include "aicore/sync/leftovers.h"

#include <stdio.h>

#include "aicore/order/clocks.h"
#include "aicore/order/events.h"

static void report(const struct check_origin *origin, bool is_warning, const char *message,
                   const char *cure)
{
    const struct aicpu_core_report found = {
        "leftover-state", NULL, is_warning, message, cure, .sides = { { origin, "sets it" } }
    };
    if (origin && aicore_check_hooks()->is_new(&found))
        aicore_check_hooks()->reports(&found);
}

/* The cube core of a Matmul kernel returns early, through no fault of the kernel. */
static void report_flag(const struct aicore *core, unsigned event, unsigned id)
{
    const struct aicore_launch *launch = core->launch;
    if (!(launch->has_both_units || unit_has_event(core->unit, event)) ||
        (launch->has_used_matmul && core->unit == UNIT_CUBE && !core->has_matmul))
        return;
    const char *source = pipe_name(event_source(event));
    const char *target = pipe_name(event_target(event));
    char message[160];
    char cure[160];
    (void)snprintf(message, sizeof message,
                   "the kernel ends with flag %u of %s_%s set, so a later kernel may pass a wait "
                   "too early, or hang",
                   id, source, target);
    (void)snprintf(cure, sizeof cure,
                   "call WaitFlag<HardEvent::%s_%s>(%u) on each path to the end of the kernel",
                   source, target, id);
    report(core->clocks->flags[event][id].origin, false, message, cure);
}

/* The two modes are warnings, because a kernel that has a TPipe or calls InitSocState resets them.
 */
void leftovers_report(const struct aicore *core)
{
    for (unsigned event = 0; event < AICORE_EVENTS; event++)
        for (unsigned ids = core->set_flags[event]; ids; ids &= ids - 1)
            report_flag(core, event, (unsigned)__builtin_ctz(ids));
    if (core->atomic != AICORE_ATOMIC_NONE)
        report(core->atomic_origin, true,
               "the kernel ends with atomic stores on, and the next kernel may inherit that",
               "call DisableDmaAtomic() or SetAtomicNone() after the last atomic store");
    if (core->mask.is_counter && core_has_pipe(core, PIPE_V))
        report(
            core->counter_origin, true,
            "the kernel ends with the mask in counter mode, and the next kernel may inherit that",
            "call SetMaskNorm() and ResetMask() after the last call that needs the counter");
}
