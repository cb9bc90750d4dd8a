/* stream.c: creating, synchronizing, aborting and destroying streams. */
#include "acl/entry.h"
#include "core/context/stream_hooks.h"

#define KNOWN_FLAGS                                                                                \
    (ACL_STREAM_FAST_LAUNCH | ACL_STREAM_FAST_SYNC | ACL_STREAM_HUGE | SPECIAL_FLAGS)

/* The host does not wait for streams with these. */
#define SPECIAL_FLAGS (ACL_STREAM_PERSISTENT | ACL_STREAM_CPU_SCHEDULE | ACL_STREAM_DEVICE_USE_ONLY)

static aclError create(aclrtStream *stream, uint32_t priority, uint32_t flags)
{
    AICPU_NEED(stream);
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    struct aicpu_stream *created;
    AICPU_TRY(aicpu_context_add_stream(context, false, &created));
    created->traits.priority = priority < AICPU_LEAST_PRIORITY ? priority : AICPU_LEAST_PRIORITY;
    created->traits.flags = flags & ~KNOWN_FLAGS ? 0 : flags;
    if (created->traits.flags & ACL_STREAM_PERSISTENT)
        aicpu_stream_refuse(created, ACL_ERROR_RT_FEATURE_NOT_SUPPORT);
    *stream = aicpu_handle_of(&created->object);
    aicpu_stream_hooks_call(created, ACL_RT_STREAM_STATE_CREATE_POST);
    return ACL_SUCCESS;
}

aclError aclrtCreateStream(aclrtStream *stream)
{
    AICPU_ENTER();
    return create(stream, 0, 0);
}

aclError aclrtCreateStreamWithConfig(aclrtStream *stream, uint32_t priority, uint32_t flags)
{
    AICPU_ENTER();
    return create(stream, priority, flags);
}

static aclError destroy(aclrtStream handle, bool waits)
{
    struct aicpu_stream *stream;
    AICPU_TRY(aicpu_need_own_stream(handle, &stream));
    if (stream->traits.is_default)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the default stream (NULL) goes with its context; pass a stream from "
                          "aclrtCreateStream");
    if (waits)
        AICPU_TRY(aicpu_capture_permits(AICPU_WAITS_FOR_STREAM, stream));
    else
        aicpu_stream_await_briefly(stream);
    const aclError deadlock = waits ? aicpu_stream_await_end(stream) : ACL_SUCCESS;
    aicpu_stream_hooks_call(stream, ACL_RT_STREAM_STATE_DESTROY_PRE);
    AICPU_TRY(aicpu_context_remove_stream(handle));
    return deadlock;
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

static aclError need_awaitable(aclrtStream handle, struct aicpu_stream **stream)
{
    AICPU_TRY(aicpu_need_stream(handle, stream));
    if ((*stream)->traits.is_default)
        return aicpu_capture_permits(AICPU_USES_DEFAULT_STREAM, (*stream)->context);
    return aicpu_capture_permits(AICPU_WAITS_FOR_STREAM, *stream);
}

static aclError synchronize(aclrtStream handle, const struct aicpu_wait *wait)
{
    struct aicpu_stream *stream;
    AICPU_TRY(need_awaitable(handle, &stream));
    if (stream->traits.flags & SPECIAL_FLAGS && !stream->is_stopped)
        return ACL_SUCCESS;
    return aicpu_stream_synchronize(stream, wait);
}

aclError aclrtSynchronizeStream(aclrtStream stream)
{
    AICPU_ENTER();
    return synchronize(stream, AICPU_FOR_EVER);
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t milliseconds)
{
    AICPU_ENTER();
    struct aicpu_wait wait = { .timeout_code = ACL_ERROR_RT_STREAM_SYNC_TIMEOUT };
    AICPU_TRY(aicpu_need_deadline(milliseconds, &wait.deadline));
    return synchronize(stream, &wait);
}

aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus *status)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(status);
    struct aicpu_stream *found;
    AICPU_TRY(need_awaitable(stream, &found));
    *status = aicpu_point_query(aicpu_stream_tail(found)) ? ACL_STREAM_STATUS_COMPLETE
                                                          : ACL_STREAM_STATUS_NOT_READY;
    return ACL_SUCCESS;
}

aclError aclrtStreamAbort(aclrtStream stream)
{
    AICPU_ENTER();
    struct aicpu_stream *found;
    AICPU_TRY(need_awaitable(stream, &found));
    aicpu_stream_abort(found);
    return ACL_SUCCESS;
}

aclError aclrtStreamStop(aclrtStream stream)
{
    AICPU_ENTER();
    struct aicpu_stream *found;
    AICPU_TRY(need_awaitable(stream, &found));
    if (found->traits.is_default)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the default stream cannot be stopped; use aclrtStreamAbort");
    aicpu_stream_stop(found);
    return ACL_SUCCESS;
}

aclError aclrtGetStreamAvailableNum(uint32_t *count)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(count);
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    *count = aicpu_device_streams_left(context->device);
    return ACL_SUCCESS;
}

aclError aclrtRegStreamStateCallback(const char *name, aclrtStreamStateCallback callback,
                                     void *data)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(name);
    if (!*name)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the name is empty; pass one that no other callback has");
    return aicpu_stream_hooks_set(name, callback, data);
}

aclError aclrtGetThreadLastTaskId(uint32_t *task)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(task);
    if (!aicpu_thread.last_task)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "this thread has submitted no task to a stream "
                                                   "from aclrtCreateStream; ask after a launch");
    *task = (uint32_t)(aicpu_thread.last_task - 1);
    return ACL_SUCCESS;
}
