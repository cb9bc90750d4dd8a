/* failure.h: what follows when a task fails. */
#ifndef AICPU_CORE_FAILURE_H
#define AICPU_CORE_FAILURE_H

#include <acl/acl_rt.h>

#include "core/stream.h"

struct aicpu_failure {
    aclError code;
    const char *kind;
    bool is_quiet;
    /* For a kernel. */
    void (*kernel)(void);
    void *args;
    uint32_t args_size;
};

struct aclrtExceptionInfo {
    struct aicpu_failure failure;
    uint32_t task;
    uint32_t stream;
    uint32_t thread;
    uint32_t device;
};

/* For the stream's first task, as it runs. Prints the text with the task's place, keeps it for the
 * next synchronize, and calls the exception callbacks. */
__attribute__((format(printf, 3, 4))) void aicpu_stream_fail(struct aicpu_stream *stream,
                                                             const struct aicpu_failure *failure,
                                                             const char *format, ...);

/* Records, returns and clears the failure of a finished task, unless that has stopped the context.
 */
aclError aicpu_stream_take_error(struct aicpu_stream *stream);

void aicpu_stream_pass_failure(struct aicpu_stream *from, struct aicpu_stream *to);
void aicpu_stream_forget_failure(struct aicpu_stream *stream);

/* The one slot, which NULL clears; and the set, which is apart from it. */
void aicpu_exception_callback_set(aclrtExceptionInfoCallback callback);
aclError aicpu_exception_callback_add(aclrtExceptionInfoCallback callback);
void aicpu_exception_callback_remove(aclrtExceptionInfoCallback callback);

#endif
