/* events.h: which pipes a core has, and between which of them it has flags. */
#ifndef AICPU_AICORE_ORDER_EVENTS_H
#define AICPU_AICORE_ORDER_EVENTS_H

#include "aicore/state/aicore.h"

/* Each has a bit for each pipe. Both kinds of core have the other pipes. */
#define ONLY_VECTOR_PIPES (1U << PIPE_V)
#define ONLY_CUBE_PIPES (1U << PIPE_M | 1U << PIPE_MTE1 | 1U << PIPE_FIX)

static inline unsigned pipes_of_event(unsigned event)
{
    return 1U << event_source(event) | 1U << event_target(event);
}

static inline bool unit_has_pipes(enum aicore_unit unit, unsigned pipes)
{
    return !(pipes & (unit == UNIT_CUBE ? ONLY_VECTOR_PIPES : ONLY_CUBE_PIPES));
}

static inline bool core_has_pipe(const struct aicore *core, enum pipe pipe)
{
    return core->launch->has_both_units || unit_has_pipes(core->unit, 1U << pipe);
}

/* By the vendor's tables for dav-2201. A vector core has a flag for each pair of its pipes. A cube
 * core has none for the scalar unit, and none between the cube unit and MTE3. */
static inline bool unit_has_event(enum aicore_unit unit, unsigned event)
{
    const unsigned pipes = pipes_of_event(event);
    return unit_has_pipes(unit, pipes) &&
           (unit == UNIT_VECTOR ||
            (!(pipes & 1U << PIPE_S) && pipes != (1U << PIPE_M | 1U << PIPE_MTE3)));
}

#endif
