/* trap.c: Trap and a failed assert, by which a kernel fails its own task; and ASSERT, which warns.
 */
#include <stdatomic.h>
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

void aicpu_abi_core_fail_as_lacking(const char *call, const char *form)
{
    AICORE_ENTER(call);
    aicore_fail("aicpu lacks %s", form);
}

/* Returns true the first time that it sees a place, for the first 64 places. Each slot pairs only
 * with itself, and guards no other data. */
static bool is_new_place(const char *file, uint32_t line)
{
    static _Atomic uint64_t seen[64];
    uint64_t hash = line;
    for (; *file; file++)
        hash = hash * 1000003 + (unsigned char)*file;
    for (size_t i = 0; i < sizeof seen / sizeof *seen; i++) {
        uint64_t found = 0;
        if (atomic_compare_exchange_strong(&seen[i], &found, hash))
            return true;
        if (found == hash)
            return false;
    }
    return false;
}

void aicpu_abi_core_warn_of_assertion(const char *file, uint32_t line)
{
    if (!is_new_place(file, line))
        return;
    aicore_services->cancel_disable();
    aicore_services->log_warning(
        "kernel",
        "an assertion is false; the device ignores it, so the kernel goes on\n  at %s:%" PRIu32,
        file, line);
    aicore_services->cancel_enable();
}
