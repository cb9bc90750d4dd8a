/* pipe.h: the queues of a core's instructions, which run at the same time on the device. */
#ifndef AICPU_AICORE_STATE_PIPE_H
#define AICPU_AICORE_STATE_PIPE_H

/* The values are those of pipe_t. */
enum pipe {
    PIPE_S,    /* the scalar unit */
    PIPE_V,    /* the vector unit */
    PIPE_M,    /* the cube unit */
    PIPE_MTE1, /* copies out of L1 */
    PIPE_MTE2, /* copies out of global memory */
    PIPE_MTE3, /* copies out of UB, and from L1 to global memory */
    PIPE_FIX,  /* copies out of L0C, and into the Fixpipe buffer */
    PIPES,
    PIPE_ALL = PIPES /* only for barriers and flags */
};

/* Without "PIPE_", as in the name of a HardEvent. */
static inline const char *pipe_name(enum pipe pipe)
{
    static const char *const names[] = { "S", "V", "M", "MTE1", "MTE2", "MTE3", "FIX", "ALL" };
    return names[pipe];
}

/* An event is the way from one pipe to another. These number them as HardEvent does. */
static inline unsigned event_between(enum pipe source, enum pipe target)
{
    return source * 8 + target;
}

static inline enum pipe event_source(unsigned event)
{
    return event / 8;
}

static inline enum pipe event_target(unsigned event)
{
    return event % 8;
}

#endif
