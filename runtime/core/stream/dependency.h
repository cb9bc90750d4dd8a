/* dependency.h: finds the queued setter that a suspended stream waits for (see suspend.h). The lazy
 * schedule asks this at every wait, so the answer comes from an index, and not from a search of the
 * queues.
 *
 * Everything here needs the scheduler's lock. If memory runs out, a setter is left out of the
 * index, and the schedule starts it late.
 */
#ifndef AICPU_CORE_STREAM_DEPENDENCY_H
#define AICPU_CORE_STREAM_DEPENDENCY_H

#include "core/stream/stream.h"

/* Each returns the task that has to run now for the key's waiters, or a point with no stream. */
struct aicpu_point aicpu_dependency_add_setter(const void *key, struct aicpu_point task);
struct aicpu_point aicpu_dependency_remove_setter(const void *key, struct aicpu_point task);
struct aicpu_point aicpu_dependency_add_waiter(struct aicpu_stream *stream);
struct aicpu_point aicpu_dependency_remove_waiter(struct aicpu_stream *stream);

#endif
