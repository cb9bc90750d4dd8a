/* sync_all.c: SyncAll, the barrier between the cores of a launch. */
#include <string.h>

#include "aicore/order/clocks.h"
#include "aicore/state/warning.h"
#include "aicore/sync/cross_core.h"
#include "aicore/sync/workspace.h"

static void meet(struct aicore *core, enum pipe pipe, uint32_t counter, struct core_set set)
{
    cross_core_signal(core, pipe, 0, counter, set, set);
    cross_core_wait(core, counter);
}

/* A core signals when the pipe has finished its earlier work. */
static void sync_in_hardware(struct aicore *core, bool is_vector_only, enum pipe pipe)
{
    const struct aicore_launch *launch = core->launch;
    const bool is_full = !is_vector_only || launch->has_both_units;
    if (!aicore_issue(core, &(struct instruction){ pipe, is_full ? 0 : UNIT_VECTOR,
                                                   .timing = TIMING_BARRIER }))
        return;
    cross_core_check_type(core);
    if (!is_vector_only && !launch->cubes && !launch->has_both_units)
        aicore_warn(RISK_WRONG_RESULT, "it hangs on the device, because this kernel has no cube "
                                       "cores; use SyncAll<true>");
    meet(core, pipe, is_full ? FULL_BARRIER : VECTOR_BARRIER,
         all_cores(launch, is_full ? UNIT_CUBE | UNIT_VECTOR : UNIT_VECTOR));
}

void aicpu_abi_core_sync_all(bool is_vector_only)
{
    sync_in_hardware(AICORE_ENTER(is_vector_only ? "SyncAll" : "SyncAll<false>"), is_vector_only,
                     PIPE_ALL);
}

static void require_config_pipe(uint32_t pipe, const char *field)
{
    AICORE_REQUIRE(pipe == PIPE_MTE2 || pipe == PIPE_MTE3 || pipe == PIPE_ALL,
                   "%s must be PIPE_MTE2, PIPE_MTE3 or PIPE_ALL", field);
}

void aicpu_abi_core_sync_pipes(uint32_t trigger_pipe, uint32_t waiting_pipe)
{
    struct aicore *core = AICORE_ENTER("SyncAll");
    require_config_pipe(trigger_pipe, "triggerPipe");
    require_config_pipe(waiting_pipe, "waitPipe");
    sync_in_hardware(core, true, trigger_pipe);
    if (core->clocks && aicore_has_unit(core, UNIT_VECTOR))
        clocks_order(core->clocks, trigger_pipe, waiting_pipe);
}

/* On the device, this form is done in software, with a data block of each workspace for each core.
 * We use a counter instead, and only check that the workspaces would serve. */
void aicpu_abi_core_sync_some(const struct aicore_tensor_view *global,
                              const struct aicore_tensor_view *local, int32_t cores)
{
    struct aicore *core = AICORE_ENTER("SyncAll");
    if (!aicore_has_unit(core, UNIT_VECTOR))
        return;
    const uint32_t all = workspace_core_count(core->launch);
    struct core_set set = all_cores(core->launch, core->unit);
    set.limit = cores ? (uint32_t)cores : all;
    AICORE_REQUIRE(set.limit <= all && core->index < set.limit,
                   "it is for %" PRId32 " cores, but this is core %" PRIu32 " of %" PRIu32, cores,
                   core->index, all);
    const size_t size = (size_t)set.limit * DATA_BLOCK_BYTES;
    const char *slot = workspace_issue(core, global, 0, size, local, size) +
                       (size_t)core->index * DATA_BLOCK_BYTES;
    AICORE_REQUIRE(memcmp(slot, (const char[DATA_BLOCK_BYTES]){ 0 }, DATA_BLOCK_BYTES) == 0,
                   "the global workspace must start as zeros; clear it with aclrtMemset");
    meet(core, PIPE_ALL, SOFTWARE_BARRIER, set);
}
