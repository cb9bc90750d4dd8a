/* exception.h: the callbacks through which a program hears of failed tasks. */
#ifndef AICPU_CORE_CONTEXT_EXCEPTION_H
#define AICPU_CORE_CONTEXT_EXCEPTION_H

#include <acl/acl_rt.h>

#include "core/stream/failure.h"

struct aclrtExceptionInfo {
    struct aicpu_failure failure;
    uint32_t task;
    uint32_t stream;
    uint32_t thread;
    uint32_t device;
};

/* A program may set one callback, which NULL clears, and apart from that register several. */
void aicpu_exception_callback_set(aclrtExceptionInfoCallback callback);
aclError aicpu_exception_callback_add(aclrtExceptionInfoCallback callback);
void aicpu_exception_callback_remove(aclrtExceptionInfoCallback callback);

/* Every stream's failure handler. Calls the callbacks, and stops a context that is in stop mode. */
aicpu_failure_handler aicpu_exception_raise;

#endif
