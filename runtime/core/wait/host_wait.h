/* host_wait.h: makes a host thread wait until a stream has reached a point. Synchronizing,
 * destroying and aborting a stream all do that. */
#ifndef AICPU_CORE_WAIT_HOST_WAIT_H
#define AICPU_CORE_WAIT_HOST_WAIT_H

#include "core/base/spin.h"
#include "core/stream/stream.h"

#define AICPU_DEADLOCK_CODE ACL_ERROR_RT_WAIT_TIMEOUT

enum aicpu_wait_purpose {
    AICPU_TO_SYNCHRONIZE,
    AICPU_TO_DESTROY,     /* a deadlock that has been reported before is no failure */
    AICPU_TO_AWAIT_EVENT, /* teaches the host nothing of the stream's later tasks */
    AICPU_TO_STEP,        /* gives up quietly as soon as only a host could end the wait */
    AICPU_TO_DRAIN, /* the same, and at its deadline; is no failure, and teaches the host nothing */
};

struct aicpu_wait {
    enum aicpu_wait_purpose purpose;
    int64_t deadline;
    aclError timeout_code;
};

#define AICPU_FOR_EVER (&(const struct aicpu_wait){ .deadline = AICPU_NEVER })

aclError aicpu_point_wait(struct aicpu_point point, const struct aicpu_wait *wait);

/* Before the stream is closed, which drops whatever is left. */
aclError aicpu_stream_await_end(struct aicpu_stream *stream);

/* Before a forced close: gives the tasks that can run a short time, and warns of the rest. */
void aicpu_stream_await_briefly(struct aicpu_stream *stream);

/* Cuts the running task short. The first drops the other tasks and waits; the second keeps them
 * from ever starting. */
void aicpu_stream_abort(struct aicpu_stream *stream);
void aicpu_stream_stop(struct aicpu_stream *stream);

/* aicpu_point_wait(), which also fails if the stream is stopped or aborted. */
aclError aicpu_point_synchronize(struct aicpu_point point, const struct aicpu_wait *wait);

/* aicpu_point_is_reached(), for an answer that the program is given. */
bool aicpu_point_query(struct aicpu_point point);

#endif
