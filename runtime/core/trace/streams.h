/* streams.h: the timeline's lanes for streams and host threads. */
#ifndef AICPU_CORE_TRACE_STREAMS_H
#define AICPU_CORE_TRACE_STREAMS_H

/* Call it once, before the first stream exists. */
void aicpu_trace_follow_streams(void);

#endif
