/* sync_all.c: SyncAll, the barrier between the cores of a launch. */
#include <string.h>

#include "aicore/issue/require.h"
#include "aicore/sync/cross_core.h"

static void barrier(struct aicore *core, uint32_t counter, struct core_set set)
{
    cross_core_signal(core, 0, counter, set, set);
    cross_core_wait(core, counter);
}

void aicpu_abi_core_sync_all(bool is_vector_only)
{
    struct aicore *core = AICORE_ENTER(is_vector_only ? "SyncAll" : "SyncAll<false>");
    if (!is_vector_only || core->launch->has_both_units)
        barrier(core, FULL_BARRIER, all_cores(core->launch, UNIT_CUBE | UNIT_VECTOR));
    else if (aicore_has_unit(core, UNIT_VECTOR))
        barrier(core, VECTOR_BARRIER, all_cores(core->launch, UNIT_VECTOR));
}

/* On the device, this form is done in software, with a data block of each workspace for each core.
 * We use a counter instead, and only check that the workspaces would serve. */
void aicpu_abi_core_sync_some(const struct aicore_tensor_view *global,
                              const struct aicore_tensor_view *local, int32_t cores)
{
    struct aicore *core = AICORE_ENTER("SyncAll");
    if (!aicore_has_unit(core, UNIT_VECTOR))
        return;
    const struct aicore_launch *launch = core->launch;
    const uint32_t all = launch->groups * (launch->has_both_units ? 1 : launch->vectors);
    struct core_set set = all_cores(launch, core->unit);
    set.limit = cores ? (uint32_t)cores : all;
    AICORE_REQUIRE(set.limit <= all && core->index < set.limit,
                   "it is for %" PRId32 " cores, but this is core %" PRIu32 " of %" PRIu32, cores,
                   core->index, all);
    const size_t size = (size_t)set.limit * DATA_BLOCK_BYTES;
    tensor_require(core, local, "the local workspace", size, DATA_BLOCK_BYTES);
    const char *slot = tensor_require(core, global, "the global workspace", size, 1) +
                       (size_t)core->index * DATA_BLOCK_BYTES;
    AICORE_REQUIRE(memcmp(slot, (const char[DATA_BLOCK_BYTES]){ 0 }, DATA_BLOCK_BYTES) == 0,
                   "the global workspace must start as zeros; clear it with aclrtMemset");
    barrier(core, SOFTWARE_BARRIER, set);
}
