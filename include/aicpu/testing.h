/* testing.h: lets a test decide when each task of a stream runs, whatever AICPU_SCHEDULE says. */
#ifndef AICPU_TESTING_H
#define AICPU_TESTING_H

#include <acl/acl.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* After this call, the stream's tasks run only through aicpu_stream_step(). Destroying the stream
 * releases it. */
aclError aicpu_stream_hold(aclrtStream stream);

/* Runs the next task of a held stream, and waits until it ends. If the task is a wait that no
 * stream can satisfy now, this returns ACL_ERROR_RT_STREAM_NOT_COMPLETE, and the next step tries
 * the same wait again. If the task fails, the next synchronize returns its error. */
aclError aicpu_stream_step(aclrtStream stream);

/* Lets the stream's tasks start by themselves again. */
aclError aicpu_stream_release(aclrtStream stream);

/* Describes one task. The strings stay valid as long as the process runs. */
typedef struct aicpu_task_info {
    const char *name;  /* of the kernel, or of the function that queued it */
    const char *place; /* "file:line" */
    bool is_kernel;
} aicpu_task_info;

/* Counts the tasks that have not ended, and describes the first `capacity` of them. */
aclError aicpu_stream_pending(aclrtStream stream, aicpu_task_info *tasks, size_t capacity,
                              size_t *count);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
