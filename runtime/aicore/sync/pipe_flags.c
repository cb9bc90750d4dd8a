/* pipe_flags.c: what orders the pipes of one core: SetFlag and WaitFlag, the ids of their flags,
 * and PipeBarrier.
 *
 * A core's calls run in program order here, so nothing ever waits. The flags are kept only to find
 * a flag that is set twice, and a wait that would hang the device.
 */
#include "aicore/issue/instruction.h"
#include "aicore/state/warning.h"

static uint8_t bit_of(int32_t id)
{
    AICORE_REQUIRE(id >= 0 && id < EVENT_IDS, "the id %" PRId32 " is out of range: ids are 0 to 7",
                   id);
    if (id >= EVENT_IDS / 2 && aicore_current->arch == 1001)
        aicore_warn(RISK_WRONG_RESULT, "dav-1001 has no id %" PRId32 "; use the ids 0 to 3", id);
    return (uint8_t)(1U << id);
}

int32_t aicpu_abi_core_event_id(uint32_t event, bool takes_it)
{
    uint8_t *taken =
        &AICORE_ENTER(takes_it ? "AllocEventID" : "FetchEventID")->tpipe.taken_ids[event];
    AICORE_REQUIRE(*taken != UINT8_MAX, "all ids of this event are taken; call ReleaseEventID");
    const int32_t id = __builtin_ctz(~(unsigned)*taken);
    if (takes_it)
        *taken |= bit_of(id);
    return id;
}

void aicpu_abi_core_release_event_id(uint32_t event, int32_t id)
{
    uint8_t *taken = &AICORE_ENTER("ReleaseEventID")->tpipe.taken_ids[event];
    *taken &= (uint8_t)~bit_of(id);
}

void aicpu_abi_core_set_flag(uint32_t event, int32_t id)
{
    uint8_t *flags = &AICORE_ENTER("SetFlag")->set_flags[event];
    AICORE_REQUIRE(!(*flags & bit_of(id)),
                   "id %" PRId32 " of this event is set already; wait for it first", id);
    *flags |= bit_of(id);
}

void aicpu_abi_core_wait_flag(uint32_t event, int32_t id)
{
    struct aicore *core = AICORE_ENTER("WaitFlag");
    core->is_deadlocked = !(core->set_flags[event] & bit_of(id));
    AICORE_REQUIRE(!core->is_deadlocked,
                   "this can never complete: no SetFlag has set id %" PRId32 " of this event", id);
    core->set_flags[event] &= (uint8_t)~bit_of(id);
}

/* Only the checker has any use for a barrier. Kernels have one after most vector calls, so without
 * the checker this does not even look for the core. */
void aicpu_abi_core_barrier(uint32_t pipe)
{
    if (!aicore_check_hooks() || !aicore_current)
        return;
    struct aicore *core = AICORE_ENTER("PipeBarrier");
    AICORE_REQUIRE(pipe <= PIPE_ALL, "there is no pipe %" PRIu32, pipe);
    aicore_issue(core, &(struct instruction){ pipe, .timing = TIMING_BARRIER });
}
