/* event.c: making events, and ordering streams with them. */
#include "acl/order.h"

#define EX_FLAGS (ACL_EVENT_SYNC | ACL_EVENT_CAPTURE_STREAM_PROGRESS | ACL_EVENT_TIME_LINE)

/* Relaxed: pairs with itself, and guards no other data. */
static _Atomic uint32_t default_wait_seconds;

static aclError check_flags(uint32_t flags, uint32_t known)
{
    if (flags & ~known)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the flags are 0x%x; combine ACL_EVENT_SYNC, "
                          "ACL_EVENT_CAPTURE_STREAM_PROGRESS and ACL_EVENT_TIME_LINE",
                          flags);
    return ACL_SUCCESS;
}

aclError aclrtCreateEvent(aclrtEvent *event)
{
    AICPU_ENTER();
    return aicpu_order_create(event, (struct aicpu_event_traits){ .kind = AICPU_EVENT_PLAIN,
                                                                  .can_be_awaited = true,
                                                                  .has_time = true });
}

aclError aclrtCreateEventWithFlag(aclrtEvent *event, uint32_t flags)
{
    AICPU_ENTER();
    if (flags != ACL_EVENT_EXTERNAL)
        AICPU_TRY(check_flags(flags, EX_FLAGS | ACL_EVENT_DEVICE_USE_ONLY));
    const bool is_flag = flags & (ACL_EVENT_SYNC | ACL_EVENT_EXTERNAL);
    return aicpu_order_create(
        event, (struct aicpu_event_traits){ .kind = is_flag ? AICPU_EVENT_FLAG : AICPU_EVENT_PLAIN,
                                            .can_be_awaited = is_flag,
                                            .has_time = flags & ACL_EVENT_TIME_LINE,
                                            .is_external = flags == ACL_EVENT_EXTERNAL });
}

aclError aclrtCreateEventExWithFlag(aclrtEvent *event, uint32_t flags)
{
    AICPU_ENTER();
    if (flags == ACL_EVENT_IPC)
        return aicpu_fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                          "events cannot be shared between processes (ACL_EVENT_IPC)");
    AICPU_TRY(check_flags(flags, EX_FLAGS));
    return aicpu_order_create(
        event, (struct aicpu_event_traits){ .kind = AICPU_EVENT_SNAPSHOT,
                                            .can_be_awaited = flags & ACL_EVENT_SYNC,
                                            .has_time = flags & ACL_EVENT_TIME_LINE });
}

aclError aclrtDestroyEvent(aclrtEvent event)
{
    AICPU_ENTER_TO_ALLOCATE();
    return aicpu_event_destroy(&aicpu_events, event);
}

/* Both EXTERNAL flags are 1. */
static aclError check_action(const struct aicpu_event_traits *traits,
                             enum aicpu_event_action action, uint32_t seconds, uint32_t flag)
{
    if (flag > ACL_EVENT_WAIT_EXTERNAL)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the flag is %u; pass the DEFAULT or the EXTERNAL one", flag);
    if (flag && (traits->kind != AICPU_EVENT_SNAPSHOT || !traits->can_be_awaited || seconds))
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the EXTERNAL flag takes no timeout, and an event from "
                          "aclrtCreateEventExWithFlag with ACL_EVENT_SYNC");
    if (action == AICPU_RESET && traits->kind == AICPU_EVENT_SNAPSHOT)
        return aicpu_fail(
            ACL_ERROR_INVALID_PARAM,
            "an event from aclrtCreateEventExWithFlag cannot be reset; just record it again");
    if (action != AICPU_RECORD && !traits->can_be_awaited)
        return aicpu_fail(
            ACL_ERROR_INVALID_PARAM,
            "no stream can wait for this event, or reset it; create it with ACL_EVENT_SYNC");
    return ACL_SUCCESS;
}

static aclError act(aclrtEvent handle, enum aicpu_event_action action, aclrtStream stream_handle,
                    uint32_t seconds, uint32_t flag)
{
    struct aicpu_event *event;
    struct aicpu_stream *stream;
    AICPU_TRY(aicpu_order_need(&aicpu_events, handle, stream_handle, &event, &stream));
    AICPU_TRY(check_action(&event->traits, action, seconds, flag));
    return aicpu_capture_event(event, action, stream, seconds, flag);
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream)
{
    AICPU_ENTER();
    return act(event, AICPU_RECORD, stream, 0, ACL_EVENT_RECORD_DEFAULT);
}

aclError aclrtRecordEventWithFlag(aclrtEvent event, aclrtStream stream, uint32_t flag)
{
    AICPU_ENTER();
    return act(event, AICPU_RECORD, stream, 0, flag);
}

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream)
{
    AICPU_ENTER();
    return act(event, AICPU_RESET, stream, 0, 0);
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event)
{
    AICPU_ENTER();
    return act(event, AICPU_WAIT, stream,
               atomic_load_explicit(&default_wait_seconds, memory_order_relaxed),
               ACL_EVENT_WAIT_DEFAULT);
}

aclError aclrtStreamWaitEventWithTimeout(aclrtStream stream, aclrtEvent event, int32_t seconds)
{
    AICPU_ENTER();
    if (seconds < 0)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "the timeout is %d; pass seconds, or 0 for ever",
                          seconds);
    return act(event, AICPU_WAIT, stream, (uint32_t)seconds, ACL_EVENT_WAIT_DEFAULT);
}

aclError aclrtStreamWaitEventWithFlag(aclrtStream stream, aclrtEvent event, uint32_t seconds,
                                      uint32_t flag)
{
    AICPU_ENTER();
    return act(event, AICPU_WAIT, stream, seconds, flag);
}

aclError aclrtSetOpWaitTimeout(uint32_t seconds)
{
    AICPU_ENTER();
    atomic_store_explicit(&default_wait_seconds, seconds, memory_order_relaxed);
    return ACL_SUCCESS;
}
