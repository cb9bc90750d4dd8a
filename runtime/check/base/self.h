/* self.h: the checker's thread-local variables. */
#ifndef AICPU_CHECK_BASE_SELF_H
#define AICPU_CHECK_BASE_SELF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/base/thread.h"

struct check_self {
    struct check_thread *thread; /* NULL until it is first needed */
    uintptr_t stack;             /* of a worker, with its thread-locals */
    size_t stack_size;
    uint32_t device_depth; /* calls in progress of functions from device files */
    bool is_kernel;
    bool is_aicore;
    bool is_batching; /* it has the mutex, for several steps */
    uintptr_t
        last_host_access; /* where the running kernel was last reported to use the host's memory */
    bool has_entered_device_file; /* the running kernel is from a device file */
    bool has_polled;              /* the running kernel has read a flag */
    bool has_lock;
};

extern AICPU_THREAD_LOCAL struct check_self check_self;

#endif
