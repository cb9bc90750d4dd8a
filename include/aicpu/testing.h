/* testing.h: lets a test decide when each task of a stream runs, whatever AICPU_SCHEDULE says. */
#ifndef AICPU_TESTING_H
#define AICPU_TESTING_H

#include <acl/acl.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* From now on no task of the stream starts by itself. Destroying the stream releases it. */
aclError aicpu_stream_hold(aclrtStream stream);

/* Runs the next task of a held stream, and waits for it. If that is a wait which no stream can end
 * now, returns ACL_ERROR_RT_STREAM_NOT_COMPLETE; the next step is then that same wait. A task's
 * failure is for the next synchronize to return. */
aclError aicpu_stream_step(aclrtStream stream);

aclError aicpu_stream_release(aclrtStream stream);

/* Its strings last as long as the process. */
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
