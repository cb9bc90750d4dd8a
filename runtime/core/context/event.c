#include "core/context/event.h"

#include "core/context/device.h"
#include "core/state/error.h"
#include "core/state/observer.h"
#include "core/state/settings.h"

/* Each pairs with itself, and only counts. */
static _Atomic uint32_t flags_in_use[AICPU_MAX_DEVICES];
static _Atomic uint32_t notifies_in_use[AICPU_MAX_DEVICES];

/* Destroyed events whose waits are still queued. */
static pthread_mutex_t lingering_lock = PTHREAD_MUTEX_INITIALIZER;
static struct aicpu_object *lingering;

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

static const struct aicpu_table_kind notify_kind = {
    .noun = "notify",
    .maker = "aclrtCreateNotify",
    .tag = 0xA5,
    .size = sizeof(struct aicpu_event),
    .construct = construct,
};

struct aicpu_table aicpu_events = AICPU_TABLE_INITIALIZER(&event_kind);
struct aicpu_table aicpu_notifies = AICPU_TABLE_INITIALIZER(&notify_kind);

/* NULL for a kind that has no limit. */
static _Atomic uint32_t *counter_of(const struct aicpu_event_traits *traits)
{
    if (traits->kind == AICPU_EVENT_NOTIFY)
        return &notifies_in_use[traits->device];
    return traits->kind == AICPU_EVENT_FLAG ? &flags_in_use[traits->device] : NULL;
}

uint32_t aicpu_events_available(int device)
{
    const uint32_t used = flags_in_use[device];
    return used < AICPU_EVENTS_PER_DEVICE ? AICPU_EVENTS_PER_DEVICE - used : 0;
}

static struct aicpu_latch *new_latch(const struct aicpu_event *event)
{
    struct aicpu_latch *latch = aicpu_latch_new(
        event->traits.kind == AICPU_EVENT_NOTIFY ? AICPU_LATCH_NOTIFY : AICPU_LATCH_EVENT,
        event->id);
    if (latch)
        latch->is_timed = event->traits.has_time;
    return latch;
}

static void replace_latch(struct aicpu_event *event, struct aicpu_latch *latch)
{
    aicpu_latch_unref(event->latch);
    event->latch = latch;
}

/* Looks at the newest only, so a long backlog costs nothing each time. */
static void reclaim_lingering(void)
{
    pthread_mutex_lock(&lingering_lock);
    while (lingering && !((struct aicpu_event *)lingering)->unfinished_waits) {
        struct aicpu_object *object = lingering;
        lingering = object->next_free;
        aicpu_table_give_back(&aicpu_events, object);
    }
    pthread_mutex_unlock(&lingering_lock);
}

static aclError build(struct aicpu_table *table, struct aicpu_event_traits traits, void **handle)
{
    reclaim_lingering();
    struct aicpu_event *event = (struct aicpu_event *)aicpu_table_take(table);
    if (!event)
        return aicpu_fail(ACL_ERROR_RT_NO_EVENT_RESOURCE,
                          "there is no room for another %s; destroy some, or reuse them",
                          table->kind->noun);
    pthread_mutex_lock(&event->lock);
    event->traits = traits;
    event->id = event->object.index;
    event->record = (struct aicpu_point){ 0 };
    event->captured_in = NULL;
    event->captured_as = AICPU_EVENT_UNUSED;
    event->is_armed = counter_of(&traits) != NULL;
    replace_latch(event, event->is_armed ? new_latch(event) : NULL);
    const bool lacks_latch = event->is_armed && !event->latch;
    pthread_mutex_unlock(&event->lock);
    if (lacks_latch) {
        aicpu_table_give_back(table, &event->object);
        return ACL_ERROR_RT_MEMORY_ALLOCATION;
    }
    *handle = aicpu_table_publish(table, &event->object);
    return ACL_SUCCESS;
}

aclError aicpu_event_create(struct aicpu_event_traits traits, void **handle)
{
    const bool is_notify = traits.kind == AICPU_EVENT_NOTIFY;
    const uint32_t limit = is_notify ? AICPU_NOTIFIES_PER_DEVICE : AICPU_EVENTS_PER_DEVICE;
    _Atomic uint32_t *counter = counter_of(&traits);
    const aclError error =
        counter && ++*counter > limit
            ? aicpu_fail_expected(is_notify ? ACL_ERROR_RT_NO_NOTIFY_RESOURCE
                                            : ACL_ERROR_RT_NO_EVENT_RESOURCE,
                                  "device %d has all its %u in use; destroy some, or reuse them",
                                  traits.device, limit)
            : build(is_notify ? &aicpu_notifies : &aicpu_events, traits, handle);
    if (error && counter)
        --*counter;
    return error;
}

/* Queued tasks hold the latch, so they go on as if the event were still there. */
aclError aicpu_event_destroy(struct aicpu_table *table, void *handle)
{
    struct aicpu_event *event = (struct aicpu_event *)aicpu_table_find(table, handle);
    if (!event || !aicpu_table_revoke(&event->object, handle))
        return aicpu_table_refuse(table, handle);
    if (counter_of(&event->traits))
        --*counter_of(&event->traits);
    if (!event->unfinished_waits) {
        aicpu_table_give_back(table, &event->object);
        return ACL_SUCCESS;
    }
    pthread_mutex_lock(&lingering_lock);
    event->object.next_free = lingering;
    lingering = &event->object;
    pthread_mutex_unlock(&lingering_lock);
    return ACL_SUCCESS;
}

static aclError submit_record(struct aicpu_event *event, struct aicpu_stream *stream)
{
    struct aicpu_latch *latch = event->is_armed ? aicpu_latch_ref(event->latch) : new_latch(event);
    if (!latch)
        return ACL_ERROR_RT_MEMORY_ALLOCATION;
    const aclError error = aicpu_latch_submit_set(latch, stream, &event->record);
    if (error) {
        aicpu_latch_unref(latch);
        return error;
    }
    replace_latch(event, latch);
    event->is_armed = counter_of(&event->traits) != NULL;
    return ACL_SUCCESS;
}

static aclError submit_reset(struct aicpu_event *event, struct aicpu_stream *stream)
{
    AICPU_TRY(aicpu_latch_submit_clear(
        event->traits.kind == AICPU_EVENT_PLAIN && event->is_armed ? NULL : event->latch, stream));
    if (event->is_armed)
        return ACL_SUCCESS;
    struct aicpu_latch *next = new_latch(event);
    if (!next)
        return ACL_ERROR_RT_MEMORY_ALLOCATION;
    next->cleared_at = aicpu_site_of_call();
    replace_latch(event, next);
    event->is_armed = true;
    event->record = (struct aicpu_point){ 0 };
    return ACL_SUCCESS;
}

aclError aicpu_event_submit(struct aicpu_event *event, enum aicpu_event_action action,
                            struct aicpu_stream *stream, uint32_t seconds)
{
    const enum aicpu_event_kind kind = event->traits.kind;
    const bool counts_waits = kind == AICPU_EVENT_PLAIN || kind == AICPU_EVENT_FLAG;
    aclError error;
    pthread_mutex_lock(&event->lock);
    if (action == AICPU_RECORD)
        error = submit_record(event, stream);
    else if (action == AICPU_RESET)
        error = submit_reset(event, stream);
    else
        error = aicpu_latch_submit_wait(event->latch, stream, seconds,
                                        counts_waits ? &event->unfinished_waits : NULL);
    pthread_mutex_unlock(&event->lock);
    return error;
}

struct aicpu_event_state aicpu_event_query(struct aicpu_event *event)
{
    pthread_mutex_lock(&event->lock);
    struct aicpu_event_state state = { .record = event->record,
                                       .is_complete = event->traits.kind == AICPU_EVENT_SNAPSHOT };
    if (event->latch) {
        state.is_complete = aicpu_latch_is_complete(event->latch);
        state.time = event->latch->time;
        if (state.is_complete)
            AICPU_OBSERVE(host_saw_latch, event->latch);
    }
    pthread_mutex_unlock(&event->lock);
    return state;
}

aclError aicpu_event_wait(struct aicpu_event *event, struct aicpu_wait wait)
{
    pthread_mutex_lock(&event->lock);
    const struct aicpu_point record = event->record;
    struct aicpu_latch *latch = record.stream ? aicpu_latch_ref(event->latch) : NULL;
    pthread_mutex_unlock(&event->lock);
    if (!latch)
        return ACL_SUCCESS;

    wait.purpose = AICPU_TO_AWAIT_EVENT;
    const aclError error = aicpu_point_wait(record, &wait);
    const bool was_dropped = latch->was_dropped;
    if (!error)
        AICPU_OBSERVE(host_saw_latch, latch);
    aicpu_latch_unref(latch);
    if (error || !was_dropped)
        return error;
    AICPU_TRY(aicpu_context_check_stop(record.stream->context));
    return aicpu_fail_expected(ACL_ERROR_RT_STREAM_ABORT,
                               "the event's stream was aborted before its record");
}

void aicpu_event_clear(struct aicpu_event *event)
{
    pthread_mutex_lock(&event->lock);
    aicpu_latch_clear(event->latch, NULL, aicpu_site_of_call());
    pthread_mutex_unlock(&event->lock);
}
