/* kernel.h: the task that launches a kernel. It carries a copy of the kernel's arguments. */
#ifndef AICPU_CORE_TASKS_KERNEL_H
#define AICPU_CORE_TASKS_KERNEL_H

#include <acl/acl_rt_kernel.h>

#include "core/state/call_site.h"
#include "core/stream/stream.h"
#include "core/tasks/thunk.h"

#define AICPU_MAX_BLOCKS 65535

/* What only some launches have. Each member is 0 unless it is used. */
struct aicpu_launch_options {
    int64_t time_limit;
    const void *device_args; /* the kernel gets this address, and nothing is copied */
    uint32_t device_args_size;
    uint32_t placeholder_count;
    uint32_t core_limits[AICPU_CORE_KINDS];
};

struct aicpu_kernel_call {
    const struct aicpu_site *site;
    aicpu_function trampoline; /* NULL for a plain C function */
    aicpu_function function;
    uint32_t blocks;
    const struct aicpu_launch_options *options; /* or NULL */
    const aclrtPlaceHolderInfo *placeholders;
};

/* Both copy the arguments before they return. */
aclError aicpu_kernel_submit_buffer(struct aicpu_stream *stream,
                                    const struct aicpu_kernel_call *call, const void *args,
                                    size_t size);

aclError aicpu_kernel_submit_values(struct aicpu_stream *stream,
                                    const struct aicpu_kernel_call *call,
                                    const void *const *values);

#endif
