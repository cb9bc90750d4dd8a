#include "acl/entry.h"

#include <inttypes.h>

#include "core/base/log.h"

/* Relaxed: pairs with itself, and guards no other data. */
static _Atomic int implicit_device = -1;

void aicpu_set_implicit_device(int device)
{
    atomic_store_explicit(&implicit_device, device, memory_order_relaxed);
}

static aclError refuse_child(void)
{
    static const char reason[] =
        "this process was forked from one that uses a device, and cannot use any itself; fork "
        "before aclrtSetDevice, or exec after the fork";
    static atomic_flag was_reported = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&was_reported))
        aicpu_log_error("fork", "%s", reason);
    return aicpu_fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "%s", reason);
}

aclError aicpu_validate_caller(enum aicpu_in_callback in_callback)
{
    if (aicpu_is_forked)
        return refuse_child();
    if (aicpu_thread.run)
        return aicpu_fail(
            ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
            "a kernel called it, but only the host can; make the call before or after the launch");
    if (in_callback == AICPU_REFUSED)
        return aicpu_fail(
            ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
            "a callback must not submit, wait or abort; have it tell a thread of yours to do that");
    if (in_callback == AICPU_WARNED && aicpu_site_claim_report(aicpu_site_of_call()))
        aicpu_log_warning("callback",
                          "a callback calls %s, which may hang on the device\n  called at %s",
                          aicpu_thread.call, aicpu_site_place(aicpu_site_of_call()));
    return ACL_SUCCESS;
}

aclError aicpu_need_device(int64_t device)
{
    AICPU_TRY(aicpu_init());
    if (device < 0 || device >= aicpu_settings.devices)
        return aicpu_fail(ACL_ERROR_RT_INVALID_DEVICEID,
                          "there is no device %" PRId64 ": the device count is %u; "
                          "ASCEND_RT_VISIBLE_DEVICES narrows it, and AICPU_DEVICES sets it",
                          device, aicpu_settings.devices);
    return ACL_SUCCESS;
}

aclError aicpu_need_deadline(int32_t milliseconds, int64_t *deadline)
{
    if (milliseconds < -1)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the timeout is %d; pass milliseconds, or -1 for ever", milliseconds);
    *deadline = milliseconds < 0 ? AICPU_NEVER : aicpu_now() + milliseconds * AICPU_MS;
    return ACL_SUCCESS;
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
