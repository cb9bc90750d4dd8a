/* clock.c: GetSystemCycle, GetProgramCounter and PrintTimeStamp.
 *
 * The cycle counter is the host's clock, at the rate of the product. So it measures how long a
 * kernel takes here, which says nothing about the device.
 */
#include "aicore/debug/print.h"
#include "core/base/spin.h"

/* The counter runs at 1 GHz on dav-3510, and at 50 MHz on dav-2201. */
static int64_t cycles_at(const struct aicore *core, int64_t nanoseconds)
{
    return core->arch == 3510 ? nanoseconds : nanoseconds / 20;
}

int64_t aicpu_abi_core_cycle(void)
{
    return cycles_at(AICORE_ENTER("GetSystemCycle"), aicpu_now());
}

int64_t aicpu_abi_core_program_counter(void)
{
    return (int64_t)AICORE_ENTER("GetProgramCounter")->caller;
}

void aicpu_abi_core_time_stamp(uint32_t description)
{
    const struct aicore *core = AICORE_ENTER("PrintTimeStamp");
    print_format(core,
                 "descId is %" PRIu32 ", rsv is 0, timeStamp is %" PRId64 ", pcPtr is %" PRIuPTR
                 ", entry is %" PRId64 ".\n",
                 description, cycles_at(core, aicpu_now()), core->caller,
                 cycles_at(core, core->launch->start_time));
}
