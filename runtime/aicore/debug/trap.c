/* trap.c: Trap and a failed assert, by which a kernel fails its own task. */
#include <stdlib.h>

#include "aicore/state/aicore.h"

void aicpu_abi_core_stop(const char *expression)
{
    if (!aicore_current)
        abort();
    AICORE_ENTER(expression ? "assert" : "Trap");
    if (expression)
        aicore_fail("%s is false", expression);
    aicore_fail("the kernel stopped itself");
}
