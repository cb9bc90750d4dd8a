/* block_flags.c: IBSet and IBWait, by which one vector core lets another go on.
 *
 * Each pair of an event and a block has a data block in the workspace, whose first word is the
 * flag. A set waits for 0 and writes 1, and a wait waits for 1 and writes 0. So a loop can use the
 * same flag in each round, as real kernels do.
 */
#include "aicore/sync/cross_core.h"
#include "aicore/sync/workspace.h"

static void flip(struct aicore *core, const struct aicore_block_flag *flag, uint32_t from,
                 const char *advice)
{
    if (!aicore_has_unit(core, UNIT_VECTOR))
        return;
    const uint32_t cores = workspace_core_count(core->launch);
    AICORE_REQUIRE((uint32_t)flag->block < cores,
                   "blockIdx is %" PRId32 ", and this launch has %" PRIu32 " vector cores",
                   flag->block, cores);
    AICORE_REQUIRE(flag->event >= 0, "eventID is %" PRId32, flag->event);
    const size_t per_event = (size_t)core->launch->groups * (flag->is_vector_only ? 1 : 2);
    const size_t slot = per_event * (size_t)flag->event + (size_t)flag->block;
    _Atomic uint32_t *word =
        (void *)workspace_issue(core, flag->global, slot * DATA_BLOCK_BYTES, DATA_BLOCK_BYTES,
                                flag->local, DATA_BLOCK_BYTES);
    cross_core_await(core, from ? WAITS_FOR_SET : WAITS_TO_SET,
                     (struct awaited_word){ word, from, from }, advice);
    cross_core_store(core, word, !from);
}

void aicpu_abi_core_block_set(const struct aicore_block_flag *flag)
{
    flip(AICORE_ENTER("IBSet"), flag, 0,
         "the global workspace must start as zeros, and each IBSet needs an IBWait");
}

void aicpu_abi_core_block_wait(const struct aicore_block_flag *flag)
{
    flip(AICORE_ENTER("IBWait"), flag, 1,
         "each IBWait needs an IBSet with the same arguments, on a workspace of zeros");
}
