#include "core/event.h"

#include "core/error.h"

AICPU_ASSERT_OPERANDS(struct aicpu_point);

static void construct(struct aicpu_object *object)
{
    pthread_mutex_init(&((struct aicpu_event *)object)->lock, NULL);
}

static const struct aicpu_table_kind event_kind = {
    .noun = "event",
    .maker = "aclrtCreateEvent",
    .tag = 0xA3,
    .size = sizeof(struct aicpu_event),
    .construct = construct,
};

struct aicpu_table aicpu_events = AICPU_TABLE_INITIALIZER(&event_kind);

static void set_record(struct aicpu_event *event, struct aicpu_point record)
{
    pthread_mutex_lock(&event->lock);
    event->record = record;
    pthread_mutex_unlock(&event->lock);
}

aclError aicpu_event_create(struct aicpu_event_traits traits, void **handle)
{
    struct aicpu_event *event = (struct aicpu_event *)aicpu_table_take(&aicpu_events);
    if (!event)
        return aicpu_fail(ACL_ERROR_RT_NO_EVENT_RESOURCE,
                          "there is no room for another event; destroy some, or reuse them");
    event->traits = traits;
    set_record(event, (struct aicpu_point){ 0 });
    *handle = aicpu_table_publish(&aicpu_events, &event->object);
    return ACL_SUCCESS;
}

/* Queued waits hold the point, not the event, so it can go at once. */
aclError aicpu_event_destroy(void *handle)
{
    struct aicpu_object *event = aicpu_table_find(&aicpu_events, handle);
    if (!event || !aicpu_table_revoke(event, handle))
        return aicpu_table_refuse(&aicpu_events, handle);
    aicpu_table_give_back(&aicpu_events, event);
    return ACL_SUCCESS;
}

void aicpu_event_record(struct aicpu_event *event, struct aicpu_stream *stream)
{
    set_record(event, aicpu_stream_tail(stream));
}

struct aicpu_point aicpu_event_latest_record(struct aicpu_event *event)
{
    pthread_mutex_lock(&event->lock);
    const struct aicpu_point record = event->record;
    pthread_mutex_unlock(&event->lock);
    return record;
}

static enum aicpu_outcome run_wait(struct aicpu_stream *stream, struct aicpu_task *task)
{
    return aicpu_stream_await(stream, *(struct aicpu_point *)aicpu_task_operands(task));
}

static const struct aicpu_task_type wait_type = { .run = run_wait };

aclError aicpu_event_submit_wait(struct aicpu_event *event, struct aicpu_stream *stream)
{
    const struct aicpu_point record = aicpu_event_latest_record(event);
    return aicpu_stream_submit(stream, &wait_type, &record, sizeof record, NULL);
}
