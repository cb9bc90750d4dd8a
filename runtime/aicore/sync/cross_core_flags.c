/* cross_core_flags.c: CrossCoreSetFlag and CrossCoreWaitFlag.
 *
 *     mode   who must set the flag               who can then wait for it
 *     0      all cores of one kind               the same cores
 *     1      the vector cores of one group       the same cores
 *     2      the cores of one kind in a group    the cores of the other kind in that group
 *     4      one core                            one core of the other kind in its group
 *
 * Only dav-3510 has mode 4. A cube core there adds 16 to an id to name its second vector core.
 */
#include "aicore/issue/instruction.h"
#include "aicore/order/clocks.h"
#include "aicore/order/events.h"
#include "aicore/state/warning.h"
#include "aicore/sync/cross_core.h"

#define PAIR_MODE 4

static struct core_set one_core(uint32_t run)
{
    return (struct core_set){ run, 1, UNIT_CUBE | UNIT_VECTOR, UINT32_MAX };
}

static void require_pair(const struct aicore *core, uint32_t id)
{
    const uint32_t ids = core->unit == UNIT_CUBE ? 2 * FLAG_IDS : FLAG_IDS;
    AICORE_REQUIRE(core->launch->cubes && core->launch->vectors == 2, "mode 4 needs __mix__(1, 2)");
    AICORE_REQUIRE(id < ids, "the id is %" PRIu32 ", and in mode 4 must be below %" PRIu32, id,
                   ids);
}

/* Each signal has one sender, so these are counted like those of mode 2, on their own counters. */
static void set_for_pair(struct aicore *core, enum pipe pipe, uint32_t id)
{
    require_pair(core, id);
    const uint32_t cube = core->run / 3 * 3;
    if (core->run == cube)
        cross_core_signal(core, pipe, 2, FLAG_IDS + id % FLAG_IDS, one_core(cube),
                          one_core(cube + 1 + id / FLAG_IDS));
    else
        cross_core_signal(core, pipe, 2, (core->run - cube) * FLAG_IDS + id, one_core(core->run),
                          one_core(cube));
}

static void set_for_many(struct aicore *core, enum pipe pipe, uint32_t mode, uint32_t id)
{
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
    cross_core_check_type(core);
    cross_core_signal(core, pipe, mode, id % FLAG_IDS, from, to);
}

static void warn_of_pipe(uint32_t pipe)
{
    aicore_warn(RISK_WRONG_RESULT,
                "the device does not support it on %s; name the pipe that does the work, such as "
                "PIPE_MTE3 or PIPE_FIX",
                pipe == PIPE_S ? "PIPE_S" : "PIPE_ALL");
}

void aicpu_abi_core_cross_set(uint32_t mode, uint32_t pipe, uint32_t id)
{
    struct aicore *core = AICORE_ENTER("CrossCoreSetFlag");
    const bool is_for_pair = mode == PAIR_MODE && core->arch == 3510;
    AICORE_REQUIRE(mode <= 2 || is_for_pair, "the mode is %" PRIu32 ", and must be 0, 1 or 2",
                   mode);
    if (pipe >= PIPE_ALL || (pipe == PIPE_S && !is_for_pair)) {
        warn_of_pipe(pipe);
        pipe = PIPE_ALL; /* so that one mistake draws one report */
    }
    if (core->clocks)
        clocks_signal_cores(core->clocks, core_has_pipe(core, pipe) ? pipe : PIPE_ALL);
    if (is_for_pair)
        set_for_pair(core, pipe, id);
    else
        set_for_many(core, pipe, mode, id);
}

/* Only dav-3510 looks at the mode and the pipe. On dav-2201, a wait holds up every pipe. */
void aicpu_abi_core_cross_wait(uint32_t mode, uint32_t pipe, uint32_t id)
{
    struct aicore *core = AICORE_ENTER("CrossCoreWaitFlag");
    const bool is_for_pair = mode == PAIR_MODE && core->arch == 3510;
    if (pipe >= PIPE_ALL && core->arch == 3510)
        warn_of_pipe(pipe);
    if (is_for_pair)
        require_pair(core, id);
    cross_core_wait(core, is_for_pair ? FLAG_IDS + id : id % FLAG_IDS);
    if (core->clocks)
        clocks_wait_cores(core->clocks, core->arch == 3510 ? pipe : PIPE_ALL);
}
