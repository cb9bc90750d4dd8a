/* capture.h: records the tasks of streams into a graph, and refuses the calls that are illegal
 * during that. */
#ifndef AICPU_CORE_GRAPH_CAPTURE_H
#define AICPU_CORE_GRAPH_CAPTURE_H

#include "core/graph/graph.h"

/* Relaxed: a hint that spares programs without captures the lock. Written under it. */
extern _Atomic unsigned aicpu_capture_count;

static inline bool aicpu_captures_exist(void)
{
    return __builtin_expect(atomic_load_explicit(&aicpu_capture_count, memory_order_relaxed) != 0,
                            0);
}

aclError aicpu_capture_begin(struct aicpu_stream *stream, aclmdlRICaptureMode mode);
aclError aicpu_capture_end(struct aicpu_stream *stream, void **graph);
aclmdlRICaptureStatus aicpu_capture_status(struct aicpu_stream *stream, void **graph);
bool aicpu_graph_is_capturing(const struct aicpu_graph *graph);

/* aicpu_event_submit(), unless a capture has a say. */
aclError aicpu_capture_event(struct aicpu_event *event, enum aicpu_event_action action,
                             struct aicpu_stream *stream, uint32_t seconds, bool is_external);

enum aicpu_hazard {
    AICPU_WAITS_FOR_STREAM,
    AICPU_WAITS_FOR_EVENT,
    AICPU_WAITS_FOR_CONTEXT,
    AICPU_USES_DEFAULT_STREAM, /* of a context */
    AICPU_TOUCHES_MEMORY,      /* at once, and so not in any replay */
    AICPU_COPIES_PAGEABLE,     /* on a stream */
};

__attribute__((cold)) aclError aicpu_capture_refuse(enum aicpu_hazard hazard, const void *object);

/* Spoils each capture that forbids the hazard, and then fails. */
static inline aclError aicpu_capture_permits(enum aicpu_hazard hazard, const void *object)
{
    return aicpu_captures_exist() ? aicpu_capture_refuse(hazard, object) : ACL_SUCCESS;
}

#endif
