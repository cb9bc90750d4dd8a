/* callback.h: tasks that call a function of the host's, on a worker or on a thread that the program
 * has subscribed. */
#ifndef AICPU_CORE_TASKS_CALLBACK_H
#define AICPU_CORE_TASKS_CALLBACK_H

#include "core/stream/stream.h"

#define AICPU_MAX_SUBSCRIBERS 1024

/* Each has subscriptions of its own. A host function with none runs on a worker. */
enum aicpu_callback_kind {
    AICPU_REPORT,
    AICPU_HOST_FUNCTION,
};

typedef void aicpu_host_function(void *data);

aclError aicpu_callback_subscribe(enum aicpu_callback_kind kind, uint64_t thread,
                                  struct aicpu_stream *stream);
aclError aicpu_callback_unsubscribe(enum aicpu_callback_kind kind, uint64_t thread,
                                    struct aicpu_stream *stream);
void aicpu_callbacks_forget(struct aicpu_stream *stream);

aclError aicpu_callback_submit(enum aicpu_callback_kind kind, struct aicpu_stream *stream,
                               aicpu_host_function *function, void *data, bool holds_stream);

/* Waits for one of this thread's callbacks, and runs it. */
aclError aicpu_callback_process(enum aicpu_callback_kind kind, int64_t deadline);

/* For a stream that is suspended on a callback. Needs the scheduler's lock. */
bool aicpu_callback_has_started(const struct aicpu_stream *stream);

/* Calls the function on a worker, in the stream's context, and as a callback. */
void aicpu_call_back(struct aicpu_stream *stream, aicpu_host_function *function, void *data);

#endif
