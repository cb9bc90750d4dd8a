/* event_query.c: waiting for an event on the host, and reading its state and its time. */
#include "acl/order.h"

static aclError query(aclrtEvent handle, struct aicpu_event **event,
                      struct aicpu_event_state *state)
{
    AICPU_TRY(aicpu_event_find(&aicpu_events, handle, event));
    AICPU_TRY(aicpu_capture_permits(AICPU_WAITS_FOR_EVENT, *event));
    *state = aicpu_event_query(*event);
    return ACL_SUCCESS;
}

static aclError synchronize(aclrtEvent handle, const struct aicpu_wait *wait)
{
    struct aicpu_event *event;
    AICPU_TRY(aicpu_event_find(&aicpu_events, handle, &event));
    AICPU_TRY(aicpu_capture_permits(AICPU_WAITS_FOR_EVENT, event));
    return aicpu_event_wait(event, *wait);
}

aclError aclrtSynchronizeEvent(aclrtEvent event)
{
    AICPU_ENTER();
    return synchronize(event, AICPU_FOR_EVER);
}

aclError aclrtSynchronizeEventWithTimeout(aclrtEvent event, int32_t milliseconds)
{
    AICPU_ENTER();
    struct aicpu_wait wait = { .timeout_code = ACL_ERROR_RT_EVENT_SYNC_TIMEOUT };
    AICPU_TRY(aicpu_need_deadline(milliseconds, &wait.deadline));
    return synchronize(event, &wait);
}

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus *status)
{
    AICPU_ENTER_ANYWHERE();
    struct aicpu_event *found;
    struct aicpu_event_state state;
    AICPU_NEED(status);
    AICPU_TRY(query(event, &found, &state));
    *status = state.is_complete ? ACL_EVENT_RECORDED_STATUS_COMPLETE
                                : ACL_EVENT_RECORDED_STATUS_NOT_READY;
    return ACL_SUCCESS;
}

static aclError check_not_ex(const struct aicpu_event *event)
{
    if (event->traits.kind == AICPU_EVENT_SNAPSHOT)
        return aicpu_fail(
            ACL_ERROR_INVALID_PARAM,
            "the event is from aclrtCreateEventExWithFlag; use aclrtQueryEventStatus");
    return ACL_SUCCESS;
}

aclError aclrtQueryEvent(aclrtEvent event, aclrtEventStatus *status)
{
    AICPU_ENTER_ANYWHERE();
    struct aicpu_event *found;
    struct aicpu_event_state state;
    AICPU_NEED(status);
    AICPU_TRY(query(event, &found, &state));
    AICPU_TRY(check_not_ex(found));
    *status = state.is_complete ? ACL_EVENT_STATUS_COMPLETE : ACL_EVENT_STATUS_NOT_READY;
    return ACL_SUCCESS;
}

aclError aclrtQueryEventWaitStatus(aclrtEvent event, aclrtEventWaitStatus *status)
{
    AICPU_ENTER_ANYWHERE();
    struct aicpu_event *found;
    struct aicpu_event_state state;
    AICPU_NEED(status);
    AICPU_TRY(query(event, &found, &state));
    AICPU_TRY(check_not_ex(found));
    *status =
        found->unfinished_waits ? ACL_EVENT_WAIT_STATUS_NOT_READY : ACL_EVENT_WAIT_STATUS_COMPLETE;
    return ACL_SUCCESS;
}

static aclError need_time(aclrtEvent handle, int64_t *time)
{
    struct aicpu_event *event;
    struct aicpu_event_state state;
    AICPU_TRY(query(handle, &event, &state));
    if (!event->traits.has_time || !state.record.stream)
        return aicpu_fail(
            ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID,
            "the event has no timestamp; create it with ACL_EVENT_TIME_LINE, and record it");
    if (!state.is_complete)
        return aicpu_fail(ACL_ERROR_RT_EVENT_NOT_COMPLETE,
                          "the event's record has yet to run; synchronize it first");
    *time = state.time;
    return ACL_SUCCESS;
}

aclError aclrtEventElapsedTime(float *milliseconds, aclrtEvent start, aclrtEvent end)
{
    AICPU_ENTER_ANYWHERE();
    int64_t from;
    int64_t to;
    AICPU_NEED(milliseconds);
    AICPU_TRY(need_time(start, &from));
    AICPU_TRY(need_time(end, &to));
    if (to < from)
        return aicpu_fail(ACL_ERROR_RT_EVENT_TIMESTAMP_REVERSAL,
                          "the end came before the start; swap the two events");
    *milliseconds = (float)((double)(to - from) / AICPU_MS);
    return ACL_SUCCESS;
}

aclError aclrtEventGetTimestamp(aclrtEvent event, uint64_t *microseconds)
{
    AICPU_ENTER_ANYWHERE();
    int64_t time;
    AICPU_NEED(microseconds);
    AICPU_TRY(need_time(event, &time));
    *microseconds = (uint64_t)(time / AICPU_US);
    return ACL_SUCCESS;
}

aclError aclrtGetEventId(aclrtEvent event, uint32_t *id)
{
    AICPU_ENTER_ANYWHERE();
    return aicpu_order_id(&aicpu_events, event, id);
}

aclError aclrtGetEventAvailNum(uint32_t *count)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(count);
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    *count = aicpu_events_available(context->device);
    return ACL_SUCCESS;
}
