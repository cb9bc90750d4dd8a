#include "acl/entry.h"

/* Relaxed: pairs with itself, and guards no other data. */
static _Atomic int implicit_device = -1;

void aicpu_set_implicit_device(int device)
{
    atomic_store_explicit(&implicit_device, device, memory_order_relaxed);
}

aclError aicpu_refuse_caller(void)
{
    return aicpu_fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                      "a kernel called it, but only the host can; make the call before or after "
                      "the launch");
}

aclError aicpu_supply_context(struct aicpu_context **context)
{
    const int device = atomic_load_explicit(&implicit_device, memory_order_relaxed);
    if (device >= 0) {
        AICPU_TRY(aicpu_device_set(device));
        *context = aicpu_context_current();
    }
    if (*context)
        return ACL_SUCCESS;
    return aicpu_fail(ACL_ERROR_RT_CONTEXT_NULL,
                      "%s; call aclrtSetDevice or aclrtSetCurrentContext on this thread first",
                      aicpu_thread.context
                          ? "this thread's context has been destroyed, or its device reset"
                          : "this thread has no context");
}

aclError aicpu_refuse_foreign_stream(const struct aicpu_stream *stream,
                                     const struct aicpu_context *current)
{
    const struct aicpu_context *owner = stream->context;
    return aicpu_fail(ACL_ERROR_RT_STREAM_CONTEXT,
                      "stream %d belongs to context %d of device %d, but this thread is in context "
                      "%d of device %d; switch with aclrtSetCurrentContext or aclrtSetDevice first",
                      stream->id, owner->id, owner->device, current->id, current->device);
}
