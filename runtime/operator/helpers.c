/* helpers.c: what an operator asks of the device while it runs: its cores, and a copy. */
#include <operator/driver/ascend_hal.h>
#include <string.h>

#include "operator/message.h"

uint32_t aicpu_abi_op_cpu_count(void)
{
    return (uint32_t)op_core()->chip()->aicpu_cores;
}

static void run_loop(void *loop)
{
    op_services()->parallel_for(loop);
}

uint32_t aicpu_abi_op_parallel_for(int64_t total, int64_t unit,
                                   void (*body)(void *work, int64_t begin, int64_t end), void *work)
{
    if (total <= 0)
        return OP_OK;
    if (!body) {
        op_log_error("ParallelFor was given an empty function");
        return OP_INNER_ERROR;
    }
    struct aicpu_loop loop = { body, work, total, unit > 0 ? unit : 1,
                               __builtin_return_address(0) };
    /* A test may call Compute itself. The loop then becomes a run of its own. */
    const struct aicpu_host_call call = { "ParallelFor", loop.caller, (aicpu_function)body,
                                          run_loop, &loop };
    return op_services()->host_run(&call) ? OP_OK : OP_INNER_ERROR;
}

drvError_t halSdmaCopy(DVdeviceptr to, size_t capacity, DVdeviceptr from, size_t count)
{
    if (!to || !from || count > capacity)
        return DRV_ERROR_INVALID_VALUE;
    OP_OBSERVE(kernel_copies, (void *)to, (const void *)from, count,
               (uintptr_t)__builtin_return_address(0));
    memmove((void *)to, (const void *)from, count);
    return DRV_ERROR_NONE;
}
