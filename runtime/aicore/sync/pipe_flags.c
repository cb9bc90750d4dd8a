/* pipe_flags.c: what orders the pipes of one core: SetFlag and WaitFlag, the ids of their flags,
 * and PipeBarrier.
 *
 * A core's calls run in program order here, so nothing ever waits. The flags are kept to find a
 * flag that is set twice and a wait that would hang the device, and for the checker's clocks.
 */
#include "aicore/issue/instruction.h"
#include "aicore/order/clocks.h"
#include "aicore/order/events.h"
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

/* Both kinds of core in a mixed kernel run the same code, and each skips the other's flags. */
static bool is_for_other_core(const struct aicore *core, unsigned event)
{
    return !unit_has_pipes(core->unit, pipes_of_event(event)) && core->launch->cubes &&
           core->launch->vectors;
}

/* Shared code may hold such a flag and not rely on it. If it does, that shows as a race. */
static void check_event(const struct aicore *core, unsigned event)
{
    const struct aicore_launch *launch = core->launch;
    const bool has_cube = launch->cubes || launch->has_both_units;
    const bool has_vector = launch->vectors || launch->has_both_units;
    if (core->arch == 2201 && !(has_cube && unit_has_event(UNIT_CUBE, event)) &&
        !(has_vector && unit_has_event(UNIT_VECTOR, event)))
        aicore_warn(RISK_NONE,
                    "%s core of dav-2201 has %s flag from PIPE_%s to PIPE_%s; use a pair of pipes "
                    "that the core has, or PipeBarrier<PIPE_ALL>()",
                    has_cube && has_vector ? "no"
                    : has_cube             ? "a cube"
                                           : "a vector",
                    has_cube && has_vector ? "a" : "no", pipe_name(event_source(event)),
                    pipe_name(event_target(event)));
}

/* The vendor calls the effect undefined. We count the sets, so that as many waits can pass. */
static void set_again(struct aicore *core, unsigned event, int32_t id)
{
    aicore_warn(RISK_WRONG_RESULT,
                "id %" PRId32 " of %s_%s is set already, and to set it again can hang the device; "
                "wait for it first, or use another id",
                id, pipe_name(event_source(event)), pipe_name(event_target(event)));
    if (core->extra_sets[event][id] < UINT8_MAX) {
        core->extra_sets[event][id]++;
        core->all_extra_sets++;
    }
}

void aicpu_abi_core_set_flag(uint32_t event, int32_t id)
{
    struct aicore *core = AICORE_ENTER("SetFlag");
    const uint8_t bit = bit_of(id);
    if (core->clocks)
        check_event(core, event);
    if (is_for_other_core(core, event))
        return;
    if (core->set_flags[event] & bit)
        set_again(core, event, id);
    core->set_flags[event] |= bit;
    if (core->clocks)
        clocks_set_flag(core->clocks, event, (unsigned)id,
                        aicore_check_hooks()->origin_of(core->caller));
}

void aicpu_abi_core_wait_flag(uint32_t event, int32_t id)
{
    struct aicore *core = AICORE_ENTER("WaitFlag");
    const uint8_t bit = bit_of(id);
    if (is_for_other_core(core, event))
        return;
    core->is_deadlocked = !(core->set_flags[event] & bit);
    AICORE_REQUIRE(!core->is_deadlocked,
                   "this can never complete: no SetFlag has set id %" PRId32 " of this event", id);
    if (core->extra_sets[event][id]) {
        core->extra_sets[event][id]--;
        core->all_extra_sets--;
    } else {
        core->set_flags[event] &= (uint8_t)~bit;
    }
    if (core->clocks)
        clocks_wait_flag(core->clocks, event, (unsigned)id);
}

/* Kernels have a barrier after most vector calls, so without the checker such a one does not even
 * look for the core. */
void aicpu_abi_core_barrier(uint32_t pipe)
{
    if (pipe == PIPE_ALL && aicore_current && aicore_current->all_extra_sets) {
        AICORE_ENTER("PipeBarrier")->is_deadlocked = true;
        aicore_fail("this can never complete: a flag has been set twice with no wait between");
    }
    if (!aicore_check_hooks() || !aicore_current)
        return;
    struct aicore *core = AICORE_ENTER("PipeBarrier");
    AICORE_REQUIRE(pipe <= PIPE_ALL, "there is no pipe %" PRIu32, pipe);
    aicore_issue(core, &(struct instruction){ pipe, .timing = TIMING_BARRIER });
}
