/* turns.c: WaitPreBlock and NotifyNextBlock, by which the vector cores take turns.
 *
 * The first word of the workspace says whose turn it is. After the last core, the first one has its
 * next turn. The workspace need not start as zeros, so the values are different in each launch.
 */
#include "aicore/sync/cross_core.h"
#include "aicore/sync/workspace.h"

static _Atomic uint32_t *issue_turn(struct aicore *core, const struct aicore_tensor_view *global,
                                    const struct aicore_tensor_view *local)
{
    const size_t size = (size_t)core->launch->groups * DATA_BLOCK_BYTES;
    return (void *)workspace_issue(core, global, 0, size, local, size + DATA_BLOCK_BYTES);
}

/* The odd factor spreads the launches over all values, away from the small ones of real data. */
static uint32_t turn_of(struct aicore *core, uint32_t index)
{
    return cross_core_serial(core) * UINT32_C(0x9E3779B1) +
           index % workspace_core_count(core->launch);
}

void aicpu_abi_core_begin_turns(const struct aicore_tensor_view *global,
                                const struct aicore_tensor_view *local)
{
    struct aicore *core = AICORE_ENTER("InitDetermineComputeWorkspace");
    _Atomic uint32_t *turn = issue_turn(core, global, local);
    if (turn && core->index == 0)
        cross_core_store(core, turn, turn_of(core, 0));
}

void aicpu_abi_core_wait_turn(const struct aicore_tensor_view *global,
                              const struct aicore_tensor_view *local)
{
    struct aicore *core = AICORE_ENTER("WaitPreBlock");
    const _Atomic uint32_t *turn = issue_turn(core, global, local);
    if (!turn)
        return;
    const uint32_t own = turn_of(core, core->index);
    cross_core_await(core, WAITS_FOR_TURN, (struct awaited_word){ turn, own, own },
                     "each core must call InitDetermineComputeWorkspace first, and NotifyNextBlock "
                     "after each WaitPreBlock");
}

void aicpu_abi_core_pass_turn(const struct aicore_tensor_view *global,
                              const struct aicore_tensor_view *local)
{
    struct aicore *core = AICORE_ENTER("NotifyNextBlock");
    _Atomic uint32_t *turn = issue_turn(core, global, local);
    if (turn)
        cross_core_store(core, turn, turn_of(core, core->index + 1));
}
