/* errors.c: the last error of a thread, and its messages. */
#include "acl/entry.h"

/* These two work even where every other call is refused, to say so. */
static aclError begin(const char *call, aclrtLastErrLevel level)
{
    aicpu_thread.call = call;
    if (level != ACL_RT_THREAD_LEVEL)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "%d is no level; pass ACL_RT_THREAD_LEVEL",
                          (int)level);
    return ACL_SUCCESS;
}

aclError aclrtPeekAtLastError(aclrtLastErrLevel level)
{
    AICPU_TRY(begin(__func__, level));
    return aicpu_thread.last_error;
}

aclError aclrtGetLastError(aclrtLastErrLevel level)
{
    AICPU_TRY(begin(__func__, level));
    const aclError error = aicpu_thread.last_error;
    aicpu_thread.last_error = ACL_SUCCESS;
    return error;
}

const char *aclGetRecentErrMsg(void)
{
    return aicpu_error_take_messages();
}

/* It describes faults of the hardware, and there is none. */
aclError aclrtGetErrorVerbose(int32_t device, aclrtErrorInfo *info)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(info);
    AICPU_TRY(aicpu_need_device(device));
    *info = (aclrtErrorInfo){ .errorType = ACL_RT_NO_ERROR };
    return ACL_SUCCESS;
}
