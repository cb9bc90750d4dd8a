/* callback.c: host functions, and the threads that are subscribed to run them. */
#include "core/tasks/callback.h"
#include "acl/entry.h"

static aclError launch(enum aicpu_callback_kind kind, aclrtStream handle, aclrtHostFunc function,
                       void *data, bool holds_stream)
{
    AICPU_NEED(function);
    struct aicpu_stream *stream;
    AICPU_TRY(aicpu_need_own_stream(handle, &stream));
    return aicpu_callback_submit(kind, stream, function, data, holds_stream);
}

aclError aclrtLaunchHostFunc(aclrtStream stream, aclrtHostFunc function, void *data)
{
    AICPU_ENTER();
    return launch(AICPU_HOST_FUNCTION, stream, function, data, true);
}

aclError aclrtLaunchCallback(aclrtCallback function, void *data, aclrtCallbackBlockType blocking,
                             aclrtStream stream)
{
    AICPU_ENTER();
    if ((unsigned)blocking > ACL_CALLBACK_BLOCK)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%d is no block type; pass ACL_CALLBACK_BLOCK or ACL_CALLBACK_NO_BLOCK",
                          (int)blocking);
    return launch(AICPU_REPORT, stream, function, data, blocking == ACL_CALLBACK_BLOCK);
}

static aclError change(enum aicpu_callback_kind kind, uint64_t thread, aclrtStream stream,
                       bool subscribes)
{
    if (kind == AICPU_HOST_FUNCTION)
        AICPU_NEED(stream);
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_stream(stream, &found));
    return (subscribes ? aicpu_callback_subscribe : aicpu_callback_unsubscribe)(kind, thread,
                                                                                found);
}

aclError aclrtSubscribeReport(uint64_t thread, aclrtStream stream)
{
    AICPU_ENTER();
    return change(AICPU_REPORT, thread, stream, true);
}

aclError aclrtUnSubscribeReport(uint64_t thread, aclrtStream stream)
{
    AICPU_ENTER();
    return change(AICPU_REPORT, thread, stream, false);
}

aclError aclrtSubscribeHostFunc(uint64_t thread, aclrtStream stream)
{
    AICPU_ENTER();
    return change(AICPU_HOST_FUNCTION, thread, stream, true);
}

aclError aclrtUnSubscribeHostFunc(uint64_t thread, aclrtStream stream)
{
    AICPU_ENTER();
    return change(AICPU_HOST_FUNCTION, thread, stream, false);
}

static aclError process(enum aicpu_callback_kind kind, int32_t milliseconds)
{
    int64_t deadline;
    AICPU_TRY(aicpu_need_deadline(milliseconds, &deadline));
    return aicpu_callback_process(kind, deadline);
}

aclError aclrtProcessReport(int32_t milliseconds)
{
    AICPU_ENTER();
    return process(AICPU_REPORT, milliseconds);
}

aclError aclrtProcessHostFunc(int32_t milliseconds)
{
    AICPU_ENTER();
    return process(AICPU_HOST_FUNCTION, milliseconds);
}
