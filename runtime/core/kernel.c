#include "core/kernel.h"

#include <inttypes.h>
#include <string.h>

#include "core/error.h"
#include "core/run.h"

struct launch {
    struct aicpu_kernel_call call;
    void *args;
    _Atomic bool has_failed;
};

AICPU_ASSERT_OPERANDS(struct launch);

static void call_kernel(void *context)
{
    const struct launch *launch = context;
    const struct aicpu_kernel_call *call = &launch->call;
    const int64_t result =
        aicpu_thunk_call(call->site->thunk, call->trampoline, call->function, launch->args);
    if (result)
        aicpu_run_mark_failed("it returned %" PRId64 ", and only 0 means success", result);
}

static void run_block(struct aicpu_stream *stream, struct aicpu_task *task)
{
    struct launch *launch = aicpu_task_operands(task);
    struct aicpu_run run;
    aicpu_pool_share();
    if (aicpu_run(&run, call_kernel, launch))
        return;

    /* Relaxed: pairs with itself in other blocks, and only picks the one that reports. */
    if (atomic_exchange_explicit(&launch->has_failed, true, memory_order_relaxed))
        return;
    const struct aicpu_site *site = launch->call.site;
    aicpu_stream_fail(stream, ACL_ERROR_RT_AICPU_EXCEPTION, "kernel",
                      "%s failed: %s\n  launched at %s:%" PRIu32 " on stream %d", site->kernel,
                      run.cause, site->file, site->line, stream->id);
}

static enum aicpu_outcome run_launch(struct aicpu_stream *stream, struct aicpu_task *task)
{
    const struct launch *launch = aicpu_task_operands(task);
    if (launch->call.blocks > 1)
        return aicpu_grid_run(stream, launch->call.blocks, run_block);
    run_block(stream, task);
    return AICPU_DONE;
}

static const struct aicpu_task_type launch_type = { .run = run_launch };

static void commit(struct aicpu_stream *stream, struct aicpu_task *task,
                   const struct aicpu_kernel_call *call, void *args, size_t payload)
{
    struct launch *launch = aicpu_task_operands(task);
    launch->call = *call;
    launch->args = args;
    atomic_init(&launch->has_failed, false);
    aicpu_stream_commit(stream, &launch_type, payload);
}

aclError aicpu_kernel_submit_buffer(struct aicpu_stream *stream,
                                    const struct aicpu_kernel_call *call, const void *args,
                                    size_t size)
{
    /* A kernel that reads an empty copy must not reach the next task. */
    const size_t payload = args && !size ? 1 : size;
    struct aicpu_task *task;
    AICPU_TRY(aicpu_stream_reserve(stream, payload, &task));
    void *copy = args ? aicpu_task_payload(task) : NULL;
    if (args && !aicpu_copy_guarded(copy, args, size)) {
        aicpu_stream_cancel(stream);
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the %zu bytes at %p cannot all be read; pass the size of the object "
                          "that holds the arguments",
                          size, args);
    }
    commit(stream, task, call, copy, payload);
    return ACL_SUCCESS;
}

aclError aicpu_kernel_submit_values(struct aicpu_stream *stream,
                                    const struct aicpu_kernel_call *call, const void *const *values)
{
    const struct aicpu_signature *signature = &call->site->thunk->signature;
    const size_t align = signature->align > AICPU_CELL ? signature->align : AICPU_CELL;
    const size_t payload = signature->size + (align - AICPU_CELL);
    struct aicpu_task *task;
    AICPU_TRY(aicpu_stream_reserve(stream, payload, &task));

    char *copy = aicpu_task_payload(task);
    copy += -(uintptr_t)copy & (align - 1);
    for (unsigned i = 0; i < signature->count; i++)
        memcpy(copy + signature->params[i].offset, values[i], signature->params[i].size);
    commit(stream, task, call, copy, payload);
    return ACL_SUCCESS;
}
