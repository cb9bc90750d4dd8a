/* stream.c: making, awaiting and ending streams. */
#include "acl/entry.h"

aclError aclrtCreateStream(aclrtStream *stream)
{
    AICPU_ENTER();
    AICPU_NEED(stream);
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    struct aicpu_stream *created;
    AICPU_TRY(aicpu_context_add_stream(context, &created));
    *stream = aicpu_handle_of(&created->object);
    return ACL_SUCCESS;
}

static aclError destroy(aclrtStream handle, bool waits)
{
    struct aicpu_stream *stream;
    AICPU_TRY(aicpu_need_own_stream(handle, &stream));
    if (stream == stream->context->default_stream)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the default stream (NULL) goes with its context; pass a stream from "
                          "aclrtCreateStream");
    if (waits)
        aicpu_point_wait(aicpu_stream_tail(stream));
    return aicpu_context_remove_stream(handle);
}

aclError aclrtDestroyStream(aclrtStream stream)
{
    AICPU_ENTER();
    return destroy(stream, true);
}

aclError aclrtDestroyStreamForce(aclrtStream stream)
{
    AICPU_ENTER();
    return destroy(stream, false);
}

aclError aclrtSynchronizeStream(aclrtStream stream)
{
    AICPU_ENTER();
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_stream(stream, &found));
    aicpu_point_wait(aicpu_stream_tail(found));
    return aicpu_stream_take_error(found);
}
