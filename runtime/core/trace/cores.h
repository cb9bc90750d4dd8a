/* cores.h: the timeline's lanes for the cores of each device. */
#ifndef AICPU_CORE_TRACE_CORES_H
#define AICPU_CORE_TRACE_CORES_H

/* Call it once, before the first stream exists. */
void aicpu_trace_follow_cores(void);

/* Adds the runs and waits that go on now to the next write. */
void aicpu_trace_unfinished_cores(void);

#endif
