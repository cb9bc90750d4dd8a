#include "aicore/order/clocks.h"

#include <string.h>

/* The flags and the handovers keep their old ticks, which are now complete anyway. */
void clocks_restart(struct pipe_clocks *clocks)
{
    for (enum pipe pipe = 0; pipe < PIPES; pipe++)
        clocks->issued.done[pipe] = clocks->now;
    clocks_order(clocks, PIPE_ALL, PIPE_ALL);
    memset(clocks->held_ids, 0, sizeof clocks->held_ids);
}

struct pipe_clock clocks_signal(const struct pipe_clocks *clocks, enum pipe pipe)
{
    if (pipe >= PIPE_ALL)
        return clocks->issued;
    struct pipe_clock signal = clocks->before[pipe];
    signal.done[pipe] = clocks->issued.done[pipe];
    return signal;
}

void clocks_wait(struct pipe_clocks *clocks, enum pipe pipe, const struct pipe_clock *signal)
{
    if (pipe != PIPE_S && pipe < PIPE_ALL) {
        clock_join(&clocks->before[pipe], signal);
        return;
    }
    for (enum pipe each = 0; each < PIPES; each++)
        clock_join(&clocks->before[each], signal);
}

void clocks_order(struct pipe_clocks *clocks, enum pipe source, enum pipe target)
{
    const struct pipe_clock signal = clocks_signal(clocks, source);
    clocks_wait(clocks, target, &signal);
}

void clocks_set_flag(struct pipe_clocks *clocks, unsigned event, unsigned id,
                     const struct check_origin *origin)
{
    clocks->flags[event][id] = (struct pipe_flag){ clocks_signal(clocks, event_source(event)),
                                                   clocks->now, .origin = origin };
}

void clocks_wait_flag(struct pipe_clocks *clocks, unsigned event, unsigned id)
{
    struct pipe_flag *flag = &clocks->flags[event][id];
    flag->waited_at = clocks->now;
    clocks_wait(clocks, event_target(event), &flag->clock);
    if (flag->set_at != clocks->now)
        clocks->held_ids[event] |= (uint8_t)(1U << id);
}

void clocks_signal_cores(struct pipe_clocks *clocks, enum pipe pipe)
{
    const struct pipe_clock signal = clocks_signal(clocks, pipe);
    clock_join(&clocks->published, &signal);
}

void clocks_wait_cores(struct pipe_clocks *clocks, enum pipe pipe)
{
    clocks_wait(clocks, pipe, &clocks->published);
}
