/* errors.c: reading back why calls failed. */
#include "acl/entry.h"

static aclError check_level(aclrtLastErrLevel level)
{
    if (level != ACL_RT_THREAD_LEVEL)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "%d is no level; pass ACL_RT_THREAD_LEVEL",
                          (int)level);
    return ACL_SUCCESS;
}

aclError aclrtPeekAtLastError(aclrtLastErrLevel level)
{
    AICPU_ENTER();
    AICPU_TRY(check_level(level));
    return aicpu_thread.last_error;
}

aclError aclrtGetLastError(aclrtLastErrLevel level)
{
    AICPU_ENTER();
    AICPU_TRY(check_level(level));
    const aclError error = aicpu_thread.last_error;
    aicpu_thread.last_error = ACL_SUCCESS;
    return error;
}

const char *aclGetRecentErrMsg(void)
{
    return aicpu_error_take_messages();
}
