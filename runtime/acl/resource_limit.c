/* resource_limit.c: the public functions that limit how many AI Cores a launch gets. */
#include "acl/resource_limit.h"

#include "acl/entry.h"
#include "core/context/core_limit.h"

/* The handle of the stream whose limits this thread uses, which may have been destroyed since. */
static _Thread_local void *used_stream;

static aclError need_kind(aclrtDevResLimitType type, enum aicpu_core_kind *kind)
{
    *kind = type == ACL_RT_DEV_RES_CUBE_CORE ? AICPU_CUBE_CORE : AICPU_VECTOR_CORE;
    return (unsigned)type <= ACL_RT_DEV_RES_VECTOR_CORE
               ? ACL_SUCCESS
               : aicpu_fail(ACL_ERROR_INVALID_PARAM,
                            "%d is no type of resource; pass one of the ACL_RT_DEV_RES_ values",
                            (int)type);
}

static aclError need_limit(aclrtDevResLimitType type, uint32_t value, enum aicpu_core_kind *kind)
{
    AICPU_TRY(need_kind(type, kind));
    if (value > aicpu_cores_on_chip(*kind))
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the limit is %u, but the chip has only %u such cores; lower it", value,
                          aicpu_cores_on_chip(*kind));
    return ACL_SUCCESS;
}

aclError aclrtSetDeviceResLimit(int32_t device, aclrtDevResLimitType type, uint32_t value)
{
    AICPU_ENTER();
    AICPU_TRY(aicpu_need_device(device));
    enum aicpu_core_kind kind;
    AICPU_TRY(need_limit(type, value, &kind));
    aicpu_device_set_core_limit(device, kind, value);
    return ACL_SUCCESS;
}

aclError aclrtGetDeviceResLimit(int32_t device, aclrtDevResLimitType type, uint32_t *value)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(value);
    AICPU_TRY(aicpu_need_device(device));
    enum aicpu_core_kind kind;
    AICPU_TRY(need_kind(type, &kind));
    *value = aicpu_device_core_limit(device, kind);
    return ACL_SUCCESS;
}

aclError aclrtResetDeviceResLimit(int32_t device)
{
    AICPU_ENTER();
    AICPU_TRY(aicpu_need_device(device));
    aicpu_device_reset_core_limits(device);
    return ACL_SUCCESS;
}

aclError aclrtSetStreamResLimit(aclrtStream stream, aclrtDevResLimitType type, uint32_t value)
{
    AICPU_ENTER();
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_stream(stream, &found));
    enum aicpu_core_kind kind;
    AICPU_TRY(need_limit(type, value, &kind));
    aicpu_stream_set_core_limit(found, kind, value);
    return ACL_SUCCESS;
}

aclError aclrtGetStreamResLimit(aclrtStream stream, aclrtDevResLimitType type, uint32_t *value)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(value);
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_stream(stream, &found));
    enum aicpu_core_kind kind;
    AICPU_TRY(need_kind(type, &kind));
    *value = aicpu_stream_core_limit(found, kind);
    return ACL_SUCCESS;
}

aclError aclrtResetStreamResLimit(aclrtStream stream)
{
    AICPU_ENTER();
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_stream(stream, &found));
    aicpu_stream_reset_core_limits(found);
    return ACL_SUCCESS;
}

aclError aclrtUseStreamResInCurrentThread(aclrtStream stream)
{
    AICPU_ENTER();
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_stream(stream, &found));
    used_stream = aicpu_handle_of(&found->object);
    return ACL_SUCCESS;
}

aclError aclrtUnuseStreamResInCurrentThread(aclrtStream stream)
{
    AICPU_ENTER();
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_stream(stream, &found));
    if (used_stream == aicpu_handle_of(&found->object))
        used_stream = NULL;
    return ACL_SUCCESS;
}

uint32_t aicpu_thread_core_limit(enum aicpu_core_kind kind)
{
    const struct aicpu_stream *stream =
        (struct aicpu_stream *)aicpu_table_find(&aicpu_streams, used_stream);
    if (stream)
        return aicpu_stream_core_limit(stream, kind);
    const struct aicpu_context *context = aicpu_context_current();
    return context ? aicpu_device_core_limit(context->device, kind) : 0;
}

aclError aclrtGetResInCurrentThread(aclrtDevResLimitType type, uint32_t *value)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(value);
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    enum aicpu_core_kind kind;
    AICPU_TRY(need_kind(type, &kind));
    *value = aicpu_thread_core_limit(kind);
    return ACL_SUCCESS;
}
