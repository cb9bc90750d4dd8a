/* group_barrier.c: GroupBarrier, by which one group of vector cores waits for another.
 *
 * Slot n of the workspace counts the arrivals of member n of the first group, and the waits of
 * member n of the second. A wait ends when every member has arrived as often as it has waited.
 */
#include "aicore/state/warning.h"
#include "aicore/sync/cross_core.h"
#include "aicore/sync/workspace.h"

#define MAX_ROUNDS 1048575

/* Only one core writes each count. The arrivals pair with the loads in cross_core_await(). */
struct slot {
    _Atomic uint32_t arrivals;
    uint32_t waits;
    char unused[AICORE_GROUP_SLOT_BYTES - 2 * sizeof(uint32_t)];
};

/* aclrtMalloc aligns less here than a kernel may find on the device. So this also accepts an
 * address that is aligned within its allocation. */
static bool is_aligned(const char *workspace)
{
    if ((uintptr_t)workspace % AICORE_GROUP_SLOT_BYTES == 0)
        return true;
    aicore_services->cancel_disable();
    const char *start = aicore_services->memory_find(workspace).start;
    aicore_services->cancel_enable();
    return start && (workspace - start) % AICORE_GROUP_SLOT_BYTES == 0;
}

static struct slot *issue_slots(struct aicore *core, const struct aicore_group_barrier *barrier,
                                uint32_t index, uint32_t members)
{
    const struct aicore_tensor_view view = { (uintptr_t)barrier->workspace, AICORE_UNLIMITED,
                                             .position = AICORE_POSITION_GM };
    const size_t count =
        barrier->arrivers > barrier->waiters ? barrier->arrivers : barrier->waiters;
    if (!aicore_has_unit(core, UNIT_VECTOR))
        return NULL;
    AICORE_REQUIRE(index < members, "the index is %" PRIu32 ", and its group has %" PRIu32 " cores",
                   index, members);
    if (!is_aligned(barrier->workspace))
        aicore_warn(RISK_WRONG_RESULT,
                    "the workspace is misaligned; start it at a multiple of %d "
                    "bytes",
                    AICORE_GROUP_SLOT_BYTES);
    return (void *)workspace_issue(core, &view, 0, count * sizeof(struct slot), NULL, 0);
}

static uint32_t next_round(uint32_t round)
{
    AICORE_REQUIRE(round < MAX_ROUNDS,
                   "the workspace must start as zeros, and serves for at most %d rounds",
                   MAX_ROUNDS);
    return round + 1;
}

void aicpu_abi_core_group_arrive(const struct aicore_group_barrier *barrier, uint32_t index)
{
    struct aicore *core = AICORE_ENTER("GroupBarrier::Arrive");
    struct slot *slots = issue_slots(core, barrier, index, barrier->arrivers);
    if (slots)
        cross_core_store(core, &slots[index].arrivals, next_round(slots[index].arrivals));
}

void aicpu_abi_core_group_wait(const struct aicore_group_barrier *barrier, uint32_t index)
{
    struct aicore *core = AICORE_ENTER("GroupBarrier::Wait");
    struct slot *slots = issue_slots(core, barrier, index, barrier->waiters);
    if (!slots)
        return;
    const uint32_t round = slots[index].waits = next_round(slots[index].waits);
    for (uint32_t i = 0; i < barrier->arrivers; i++)
        cross_core_await(core, WAITS_FOR_GROUP,
                         (struct awaited_word){ &slots[i].arrivals, round, MAX_ROUNDS },
                         "each index of the other group must call Arrive once for each Wait");
}
