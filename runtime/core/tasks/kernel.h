/* kernel.h: the task that launches a kernel. It carries a copy of the kernel's arguments. */
#ifndef AICPU_CORE_TASKS_KERNEL_H
#define AICPU_CORE_TASKS_KERNEL_H

#include "core/state/call_site.h"
#include "core/stream/stream.h"
#include "core/tasks/thunk.h"

#define AICPU_MAX_BLOCKS 65535

struct aicpu_kernel_call {
    const struct aicpu_site *site;
    aicpu_function trampoline; /* NULL for a plain C function */
    aicpu_function function;
    uint32_t blocks;
};

/* Both copy the arguments before they return. */
aclError aicpu_kernel_submit_buffer(struct aicpu_stream *stream,
                                    const struct aicpu_kernel_call *call, const void *args,
                                    size_t size);

aclError aicpu_kernel_submit_values(struct aicpu_stream *stream,
                                    const struct aicpu_kernel_call *call,
                                    const void *const *values);

#endif
