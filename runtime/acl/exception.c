/* exception.c: the callbacks for failed tasks, and the time limit of kernels. */
#include "core/context/exception.h"
#include "acl/entry.h"
#include "core/tasks/watchdog.h"

aclError aclrtSetExceptionInfoCallback(aclrtExceptionInfoCallback callback)
{
    AICPU_ENTER_ANYWHERE();
    aicpu_exception_callback_set(callback);
    return ACL_SUCCESS;
}

aclError aclrtExceptionInfoCallbackRegister(aclrtExceptionInfoCallback callback)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(callback);
    return aicpu_exception_callback_add(callback);
}

aclError aclrtExceptionInfoCallbackUnregister(aclrtExceptionInfoCallback callback)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(callback);
    aicpu_exception_callback_remove(callback);
    return ACL_SUCCESS;
}

uint32_t aclrtGetTaskIdFromExceptionInfo(const aclrtExceptionInfo *info)
{
    return info ? info->task : UINT32_MAX;
}

uint32_t aclrtGetStreamIdFromExceptionInfo(const aclrtExceptionInfo *info)
{
    return info ? info->stream : UINT32_MAX;
}

uint32_t aclrtGetThreadIdFromExceptionInfo(const aclrtExceptionInfo *info)
{
    return info ? info->thread : UINT32_MAX;
}

uint32_t aclrtGetDeviceIdFromExceptionInfo(const aclrtExceptionInfo *info)
{
    return info ? info->device : UINT32_MAX;
}

uint32_t aclrtGetErrorCodeFromExceptionInfo(const aclrtExceptionInfo *info)
{
    return info ? (uint32_t)info->failure.code : UINT32_MAX;
}

static aclError need_kernel(const aclrtExceptionInfo *info, const void *result)
{
    AICPU_NEED(info);
    AICPU_NEED(result);
    return info->failure.kernel
               ? ACL_SUCCESS
               : aicpu_fail_expected(ACL_ERROR_INVALID_PARAM, "the task that failed is no kernel");
}

aclError aclrtGetArgsFromExceptionInfo(const aclrtExceptionInfo *info, void **args, uint32_t *size)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(size);
    AICPU_TRY(need_kernel(info, args));
    *args = info->failure.args;
    *size = info->failure.args_size;
    return ACL_SUCCESS;
}

aclError aclrtGetFuncHandleFromExceptionInfo(const aclrtExceptionInfo *info,
                                             aclrtFuncHandle *kernel)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_TRY(need_kernel(info, kernel));
    void *handle = info->failure.function ? aicpu_handle_of(info->failure.function) : NULL;
    *kernel = handle ? handle : (void *)(uintptr_t)info->failure.kernel;
    return ACL_SUCCESS;
}

aclError aclrtSetOpExecuteTimeOut(uint32_t seconds)
{
    AICPU_ENTER();
    aicpu_watchdog_set_limit(seconds ? seconds * AICPU_SECOND : AICPU_DEFAULT_TIME_LIMIT);
    return ACL_SUCCESS;
}

aclError aclrtSetOpExecuteTimeOutV2(uint64_t microseconds, uint64_t *actual)
{
    AICPU_ENTER();
    AICPU_NEED(actual);
    const int64_t limit = aicpu_time_limit_of(microseconds);
    *actual = limit == AICPU_NEVER ? UINT64_MAX : (uint64_t)(limit / AICPU_US);
    aicpu_watchdog_set_limit(limit);
    return ACL_SUCCESS;
}

aclError aclrtGetOpTimeOutInterval(uint64_t *microseconds)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(microseconds);
    *microseconds = AICPU_TIME_LIMIT_STEP / AICPU_US;
    return ACL_SUCCESS;
}

aclError aclrtGetOpExecuteTimeout(uint32_t *milliseconds)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(milliseconds);
    const int64_t limit = aicpu_watchdog_limit() / AICPU_MS;
    *milliseconds = limit < UINT32_MAX ? (uint32_t)limit : UINT32_MAX;
    return ACL_SUCCESS;
}
