/* validate.h: the checks that every form of launch makes. */
#ifndef AICPU_LAUNCH_VALIDATE_H
#define AICPU_LAUNCH_VALIDATE_H

#include <inttypes.h>

#include "acl/entry.h"
#include "core/context/core_limit.h"
#include "core/tasks/kernel.h"

/* Finds the stream, and completes the call with its block count. */
static inline aclError aicpu_launch_begin(struct aicpu_kernel_call *call, int64_t blocks,
                                          aclrtStream handle, struct aicpu_stream **stream)
{
    if (!call->function)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "the kernel is NULL; pass a function");
    if (blocks < 1 || blocks > AICPU_MAX_BLOCKS)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the block count is %" PRId64 "; it must be from 1 to %d", blocks,
                          AICPU_MAX_BLOCKS);
    call->blocks = (uint32_t)blocks;
    return aicpu_need_own_stream(handle, stream);
}

/* An AI Core launch keeps the limits that were in force when it was submitted, also in a graph. It
 * gets one core even if a limit is 0. Returns whether there is any limit. */
static inline bool aicpu_launch_limit_cores(struct aicpu_launch_options *options,
                                            const struct aicpu_stream *stream)
{
    bool is_limited = false;
    for (enum aicpu_core_kind kind = 0; kind < AICPU_CORE_KINDS; kind++) {
        const uint32_t limit = aicpu_stream_core_limit(stream, kind);
        if (limit < aicpu_cores_on_chip(kind)) {
            options->core_limits[kind] = limit ? limit : 1;
            is_limited = true;
        }
    }
    return is_limited;
}

static inline aclError aicpu_launch_check_size(size_t size)
{
    if (size > AICPU_MAX_ARGS_SIZE)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the arguments take %zu bytes, and a launch copies at most %zu MiB; put "
                          "the data in device memory, and pass its address",
                          size, AICPU_MAX_ARGS_SIZE >> 20);
    return ACL_SUCCESS;
}

static inline aclError aicpu_launch_check_args(const void *args, size_t size)
{
    AICPU_TRY(aicpu_launch_check_size(size));
    if (!args && size)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the arguments are NULL, but their size is %zu; pass their address, or a "
                          "size of 0",
                          size);
    return ACL_SUCCESS;
}

static inline aclError aicpu_launch_buffer(struct aicpu_kernel_call *call, int64_t blocks,
                                           aclrtStream handle, const void *args, size_t size)
{
    struct aicpu_stream *stream;
    AICPU_TRY(aicpu_launch_begin(call, blocks, handle, &stream));
    AICPU_TRY(aicpu_launch_check_args(args, size));
    return aicpu_kernel_submit_buffer(stream, call, args, size);
}

#endif
