/* event.c: events, which order streams among themselves and with the host. */
#include "core/event.h"
#include "acl/entry.h"

#define EX_FLAGS (ACL_EVENT_SYNC | ACL_EVENT_CAPTURE_STREAM_PROGRESS | ACL_EVENT_TIME_LINE)

static aclError create(aclrtEvent *event, struct aicpu_event_traits traits)
{
    AICPU_NEED(event);
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    traits.device = context->device;
    return aicpu_event_create(traits, event);
}

static aclError need_event(aclrtEvent handle, struct aicpu_event **event)
{
    *event = (struct aicpu_event *)aicpu_table_find(&aicpu_events, handle);
    return *event ? ACL_SUCCESS : aicpu_table_refuse(&aicpu_events, handle);
}

static aclError need_event_and_stream(aclrtEvent event_handle, aclrtStream stream_handle,
                                      struct aicpu_event **event, struct aicpu_stream **stream)
{
    AICPU_TRY(need_event(event_handle, event));
    AICPU_TRY(aicpu_need_own_stream(stream_handle, stream));
    const int device = (*stream)->context->device;
    if ((*event)->traits.device != device)
        return aicpu_fail(ACL_ERROR_RT_STREAM_CONTEXT,
                          "the event belongs to device %d, and stream %d to device %d; create the "
                          "event on the stream's device",
                          (*event)->traits.device, (*stream)->id, device);
    return ACL_SUCCESS;
}

aclError aclrtCreateEvent(aclrtEvent *event)
{
    AICPU_ENTER();
    return create(event, (struct aicpu_event_traits){ .can_be_awaited = true });
}

aclError aclrtCreateEventExWithFlag(aclrtEvent *event, uint32_t flags)
{
    AICPU_ENTER();
    if (flags == ACL_EVENT_IPC)
        return aicpu_fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                          "events cannot be shared between processes (ACL_EVENT_IPC)");
    if (flags & ~EX_FLAGS)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the flags are 0x%x; combine ACL_EVENT_SYNC, "
                          "ACL_EVENT_CAPTURE_STREAM_PROGRESS and ACL_EVENT_TIME_LINE",
                          flags);
    return create(event, (struct aicpu_event_traits){ .can_be_awaited = flags & ACL_EVENT_SYNC,
                                                      .unrecorded_complete = true });
}

aclError aclrtDestroyEvent(aclrtEvent event)
{
    AICPU_ENTER();
    return aicpu_event_destroy(event);
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream)
{
    AICPU_ENTER();
    struct aicpu_event *found;
    struct aicpu_stream *target;
    AICPU_TRY(need_event_and_stream(event, stream, &found, &target));
    aicpu_event_record(found, target);
    return ACL_SUCCESS;
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event)
{
    AICPU_ENTER();
    struct aicpu_event *found;
    struct aicpu_stream *target;
    AICPU_TRY(need_event_and_stream(event, stream, &found, &target));
    if (!found->traits.can_be_awaited)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "no stream can wait for this event; create it with ACL_EVENT_SYNC");
    return aicpu_event_submit_wait(found, target);
}

aclError aclrtSynchronizeEvent(aclrtEvent event)
{
    AICPU_ENTER();
    struct aicpu_event *found;
    AICPU_TRY(need_event(event, &found));
    aicpu_point_wait(aicpu_event_latest_record(found));
    return ACL_SUCCESS;
}

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus *status)
{
    AICPU_ENTER();
    struct aicpu_event *found;
    AICPU_TRY(need_event(event, &found));
    AICPU_NEED(status);
    const struct aicpu_point record = aicpu_event_latest_record(found);
    const bool is_complete =
        record.stream ? aicpu_point_is_reached(record) : found->traits.unrecorded_complete;
    *status =
        is_complete ? ACL_EVENT_RECORDED_STATUS_COMPLETE : ACL_EVENT_RECORDED_STATUS_NOT_READY;
    return ACL_SUCCESS;
}
