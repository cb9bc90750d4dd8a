/* context.c: explicit contexts, and each thread's current one. */
#include "acl/entry.h"

aclError aclrtCreateContext(aclrtContext *context, int32_t device)
{
    AICPU_ENTER();
    AICPU_NEED(context);
    AICPU_TRY(aicpu_need_device(device));
    return aicpu_context_create(device, context);
}

aclError aclrtDestroyContext(aclrtContext context)
{
    AICPU_ENTER();
    return aicpu_context_destroy(context);
}

aclError aclrtSetCurrentContext(aclrtContext context)
{
    AICPU_ENTER_ANYWHERE();
    if (!aicpu_table_find(&aicpu_contexts, context))
        return aicpu_table_refuse(&aicpu_contexts, context);
    aicpu_thread.context = context;
    return ACL_SUCCESS;
}

aclError aclrtGetCurrentContext(aclrtContext *context)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(context);
    struct aicpu_context *current;
    AICPU_TRY(aicpu_need_context(&current));
    *context = aicpu_thread.context;
    return ACL_SUCCESS;
}

aclError aclrtCtxGetCurrentDefaultStream(aclrtStream *stream)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(stream);
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_stream(NULL, &found));
    *stream = aicpu_handle_of(&found->object);
    return ACL_SUCCESS;
}

aclError aclrtGetPrimaryCtxState(int32_t device, uint32_t *flags, int32_t *is_active)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(is_active);
    AICPU_TRY(aicpu_need_device(device));
    if (flags)
        *flags = 0;
    *is_active = aicpu_device_has_default_context(device);
    return ACL_SUCCESS;
}
