/* cross_core_flags.c: CrossCoreSetFlag and CrossCoreWaitFlag.
 *
 *     mode   who must set the flag               who can then wait for it
 *     0      all cores of one kind               the same cores
 *     1      the vector cores of one group       the same cores
 *     2      the cores of one kind in a group    the cores of the other kind in that group
 */
#include "aicore/sync/cross_core.h"

void aicpu_abi_core_cross_set(uint32_t mode, uint32_t id)
{
    struct aicore *core = AICORE_ENTER("CrossCoreSetFlag");
    AICORE_REQUIRE(mode <= 2, "the mode is %" PRIu32 ", and must be 0, 1 or 2", mode);
    const struct aicore_launch *launch = core->launch;
    const uint32_t members = launch->cubes + launch->vectors;
    struct core_set from = all_cores(launch, core->unit);
    if (mode)
        from = (struct core_set){ core->run / members * members, members, core->unit, UINT32_MAX };
    struct core_set to = from;
    AICORE_REQUIRE(mode != 1 || core->unit == UNIT_VECTOR, "mode 1 is for vector cores");
    AICORE_REQUIRE(mode != 2 || (launch->cubes && launch->vectors),
                   "mode 2 is between a cube core and its vector cores; use __mix__");
    if (mode == 2)
        to.units ^= UNIT_CUBE | UNIT_VECTOR;
    cross_core_signal(core, mode, id % CROSS_CORE_FLAGS, from, to);
}

void aicpu_abi_core_cross_wait(uint32_t id)
{
    cross_core_wait(AICORE_ENTER("CrossCoreWaitFlag"), id % CROSS_CORE_FLAGS);
}
