/* clocks.h: a vector clock for each pipe of a core, which says what is ordered before that pipe's
 * next instruction. Only the checker needs them, so without it core->clocks is NULL.
 *
 * Each instruction gets the next tick of one counter. A pipe starts its instructions in order, but
 * may start one before the last has ended. So not even a pipe's own work is ordered before its next
 * instruction, until a barrier or a chain of flags says so.
 *
 * A core's ticks do not start at 0. Every tick from before its start counts as complete.
 *
 * Invariant: no pipe's clock is behind that of the scalar unit, which issues every instruction.
 */
#ifndef AICPU_AICORE_ORDER_CLOCKS_H
#define AICPU_AICORE_ORDER_CLOCKS_H

#include "aicore/state/aicore.h"

/* For each pipe, the tick up to which its instructions are complete. */
struct pipe_clock {
    uint64_t done[PIPES];
};

struct pipe_clocks {
    uint64_t now;             /* the tick of the latest instruction */
    struct pipe_clock issued; /* the tick of each pipe's latest instruction */
    struct pipe_clock before[PIPES];

    /* What each flag carries from its SetFlag to its WaitFlag, and the latest tick at each of
     * those. */
    struct pipe_flag {
        struct pipe_clock clock;
        uint64_t set_at, waited_at;
        const struct check_origin *origin; /* of the SetFlag */
    } flags[AICORE_EVENTS][EVENT_IDS];
    /* A bit for each id that has stayed set while an instruction was issued. */
    uint8_t held_ids[AICORE_EVENTS];

    struct pipe_clock published;               /* by all the flags that it set for other cores */
    struct handover **handovers[BUFFER_KINDS]; /* see memory/handover.h */
};

/* Makes all earlier work complete, for a new core. */
void clocks_restart(struct pipe_clocks *clocks);

/* Returns the tick of a new instruction. */
static inline uint64_t clocks_tick(struct pipe_clocks *clocks, enum pipe pipe)
{
    return clocks->issued.done[pipe] = ++clocks->now;
}

static inline void clock_join(struct pipe_clock *clock, const struct pipe_clock *other)
{
    for (enum pipe pipe = 0; pipe < PIPES; pipe++)
        clock->done[pipe] =
            clock->done[pipe] > other->done[pipe] ? clock->done[pipe] : other->done[pipe];
}

/* What is complete when a flag that the pipe sets now takes effect. That is all the pipe's own
 * work, and what is ordered before that. With PIPE_ALL, it is all work. */
struct pipe_clock clocks_signal(const struct pipe_clocks *clocks, enum pipe pipe);

/* Adds that signal to a flag. Not for PIPE_ALL. */
static inline void clocks_add_signal(const struct pipe_clocks *clocks, enum pipe pipe,
                                     struct pipe_clock *flag)
{
    clock_join(flag, &clocks->before[pipe]);
    flag->done[pipe] = clocks->issued.done[pipe];
}

/* Orders what a signal holds before the pipe's later work. With PIPE_S or PIPE_ALL, that is the
 * later work of every pipe. */
void clocks_wait(struct pipe_clocks *clocks, enum pipe pipe, const struct pipe_clock *signal);

/* A signal and its wait at once. From a pipe to itself, that is a barrier. */
void clocks_order(struct pipe_clocks *clocks, enum pipe source, enum pipe target);

void clocks_set_flag(struct pipe_clocks *clocks, unsigned event, unsigned id,
                     const struct check_origin *origin);
void clocks_wait_flag(struct pipe_clocks *clocks, unsigned event, unsigned id);

/* A flag for other cores, and a wait for one. Their answer may depend on any flag that this core
 * has set, so a wait counts as ordered after all of those. */
void clocks_signal_cores(struct pipe_clocks *clocks, enum pipe pipe);
void clocks_wait_cores(struct pipe_clocks *clocks, enum pipe pipe);

#endif
