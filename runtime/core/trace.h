/* trace.h: writes the timeline of AICPU_TRACE, in Chrome's trace format. */
#ifndef AICPU_CORE_TRACE_H
#define AICPU_CORE_TRACE_H

/* Call it once, before the first stream exists. Returns an errno value. */
int aicpu_trace_start(const char *name);

#endif
