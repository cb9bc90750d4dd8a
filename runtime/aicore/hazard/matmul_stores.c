#include "aicore/hazard/matmul_stores.h"

#include "aicore/hazard/races.h"

static bool is_awaited(const struct pipe_clocks *clocks, enum pipe source, uint64_t tick)
{
    for (enum pipe pipe = 0; pipe < PIPES; pipe++)
        if (clocks->before[pipe].done[source] >= tick)
            return true;
    return false;
}

static void check_track(struct aicore *core, const struct footprint *operand, enum pipe pipe,
                        enum use use)
{
    struct hazards *hazards = core->hazards;
    struct pipe_clocks *clocks = &hazards->clocks;
    const uint64_t done = clocks->before[PIPE_S].done[pipe];
    const unsigned track = track_of(pipe, use);
    if (clocks->issued.done[pipe] <= done || !(hazards->shadow.tracks[BUFFER_GM] >> track & 1))
        return;
    const uint64_t stamp = shadow_latest(&hazards->shadow, operand, track, last_stamp_of(done));
    if (stamp_tick(stamp) <= done)
        return;
    /* Two atomic stores do not race. */
    if (use == USE_ATOMIC && operand->access == ACCESS_UPDATE)
        return;
    if (!is_awaited(clocks, pipe, stamp_tick(stamp))) {
        const struct site own = { aicore_check_hooks()->origin_of(core->caller), core->call, 0 };
        races_add(core, &(struct conflict){ operand, pipe, use, stamp, .is_warning = true }, PIPE_S,
                  sites_number(&hazards->sites, &own));
    }
    struct pipe_clock stored = clocks_signal(clocks, pipe);
    stored.done[pipe] = stamp_tick(stamp);
    clocks_wait(clocks, PIPE_S, &stored);
}

void matmul_stores_check(struct aicore *core, const struct instruction *instruction)
{
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct footprint *operand = &instruction->operands[i];
        if (!operand->run || operand->buffer != BUFFER_GM)
            continue;
        for (enum pipe pipe = PIPE_MTE3; pipe <= PIPE_FIX; pipe++) {
            check_track(core, operand, pipe, USE_WRITE);
            check_track(core, operand, pipe, USE_ATOMIC);
        }
    }
}
