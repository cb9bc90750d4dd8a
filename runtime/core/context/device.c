/* device.c: one lock guards all devices and contexts. It is never held during a wait: a thread that
 * releases a context first detaches it from its device, and then waits for its streams without the
 * lock. */
#include "core/context/device.h"

#include <stdlib.h>
#include <string.h>

#include "core/context/exception.h"
#include "core/context/stream_hooks.h"
#include "core/fault/guarded_run.h"
#include "core/pool/scheduler_lock.h"
#include "core/state/error.h"
#include "core/state/observer.h"
#include "core/state/process.h"
#include "core/state/settings.h"
#include "core/tasks/callback.h"

struct device {
    bool in_use;
    unsigned users; /* calls of aclrtSetDevice not yet reset */
    unsigned stream_count;
    struct aicpu_context *default_context;
    struct aicpu_link contexts; /* valid while in use */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct device devices[AICPU_MAX_DEVICES];
_Atomic uint64_t aicpu_device_peers[AICPU_MAX_DEVICES];
static unsigned next_stream_id;
static unsigned next_context_id;

static void construct(struct aicpu_object *object)
{
    list_init(&((struct aicpu_context *)object)->streams);
}

static const struct aicpu_table_kind context_kind = {
    .noun = "context",
    .maker = "aclrtCreateContext",
    .tag = 0xA2,
    .size = sizeof(struct aicpu_context),
    .construct = construct,
};

struct aicpu_table aicpu_contexts = AICPU_TABLE_INITIALIZER(&context_kind);

static struct aicpu_stream *stream_at(struct aicpu_link *link)
{
    return container_of(link, struct aicpu_stream, in_context);
}

static struct aicpu_context *context_at(struct aicpu_link *link)
{
    return container_of(link, struct aicpu_context, in_device);
}

static aclError add_stream(struct aicpu_context *context, struct aicpu_stream **stream)
{
    struct device *device = &devices[context->device];
    if (device->stream_count == AICPU_STREAMS_PER_DEVICE)
        return aicpu_fail_expected(
            ACL_ERROR_RT_NO_STREAM_RESOURCE,
            "device %d has all its %d streams in use, default ones included; "
            "destroy some, or reuse them",
            context->device, AICPU_STREAMS_PER_DEVICE);
    const struct aicpu_stream_owner owner = { context, &context->object, context->device,
                                              aicpu_exception_raise };
    *stream = aicpu_stream_open(&owner, (int)(next_stream_id & INT32_MAX));
    if (!*stream)
        return aicpu_fail_no_memory("a stream");
    if (context->stop_code)
        aicpu_stream_drop_tasks(*stream, UINT64_MAX);
    if (context->is_stop_known)
        aicpu_stream_refuse(*stream, context->stop_code);
    next_stream_id++;
    device->stream_count++;
    list_append(&context->streams, &(*stream)->in_context);
    return ACL_SUCCESS;
}

static aclError add_context(int index, struct aicpu_context **added)
{
    struct aicpu_context *context = (struct aicpu_context *)aicpu_table_take(&aicpu_contexts);
    if (!context)
        return aicpu_fail_no_memory("a context");
    context->device = index;
    context->stops_on_failure = context->is_stop_known = false;
    context->stop_code = ACL_SUCCESS;
    free(context->stop_text);
    context->stop_text = NULL;
    struct aicpu_stream *stream;
    const aclError error = add_stream(context, &stream);
    if (error) {
        aicpu_table_give_back(&aicpu_contexts, &context->object);
        return error;
    }
    stream->traits.is_default = true;
    context->default_stream = stream;
    context->id = (int)(next_context_id++ & INT32_MAX);

    struct device *device = &devices[index];
    if (!device->in_use)
        list_init(&device->contexts);
    device->in_use = context->is_attached = true;
    list_append(&device->contexts, &context->in_device);
    aicpu_table_publish(&aicpu_contexts, &context->object);
    aicpu_run_catch_faults();
    aicpu_process_claim();
    *added = context;
    return ACL_SUCCESS;
}

/* Moves the context to the caller's own list. Its handles last until that is released. */
static void detach_context(struct aicpu_context *context, struct aicpu_link *detached)
{
    context->is_attached = false;
    list_for_each(link, &context->streams)
        devices[context->device].stream_count--;
    list_remove(&context->in_device);
    list_append(detached, &context->in_device);
}

static void detach_device(struct device *device, struct aicpu_link *detached)
{
    list_for_each(link, &device->contexts)
        detach_context(context_at(link), detached);
    *device = (struct device){ 0 };
    aicpu_device_peers[device - devices] = 0;
}

static void close_stream(struct aicpu_stream *stream)
{
    aicpu_callbacks_forget(stream);
    aicpu_stream_close(stream);
}

/* Without the lock. */
static aclError release_context(struct aicpu_context *context)
{
    aclError error = ACL_SUCCESS;
    aicpu_scheduler_lock();
    list_for_each(link, &context->streams)
        if (!stream_at(link)->is_stopped)
            aicpu_schedule_release(stream_at(link));
    aicpu_scheduler_unlock();
    list_for_each(link, &context->streams) {
        const aclError failure = aicpu_stream_await_end(stream_at(link));
        error = failure ? failure : error;
        aicpu_stream_hooks_call(stream_at(link), ACL_RT_STREAM_STATE_DESTROY_PRE);
    }

    pthread_mutex_lock(&lock);
    aicpu_table_revoke(&context->object, aicpu_handle_of(&context->object));
    list_for_each(link, &context->streams) {
        struct aicpu_stream *stream = stream_at(link);
        aicpu_table_revoke(&stream->object, aicpu_handle_of(&stream->object));
        list_remove(link);
        close_stream(stream);
    }
    pthread_mutex_unlock(&lock);
    aicpu_table_give_back(&aicpu_contexts, &context->object);
    return error;
}

/* Fails only if it finds a deadlock, and then releases everything all the same. */
static aclError release_detached(struct aicpu_link *detached)
{
    aclError error = ACL_SUCCESS;
    list_for_each(link, detached) {
        list_remove(link);
        const aclError failure = release_context(context_at(link));
        error = failure ? failure : error;
    }
    return error;
}

aclError aicpu_device_set(int device)
{
    struct aicpu_context **context = &devices[device].default_context;
    pthread_mutex_lock(&lock);
    const bool is_new = !*context;
    const aclError error = is_new ? add_context(device, context) : ACL_SUCCESS;
    struct aicpu_stream *stream = error ? NULL : (*context)->default_stream;
    if (!error) {
        devices[device].users++;
        aicpu_thread.context = aicpu_handle_of(&(*context)->object);
    }
    pthread_mutex_unlock(&lock);
    if (is_new && stream)
        aicpu_stream_hooks_call(stream, ACL_RT_STREAM_STATE_CREATE_POST);
    return error;
}

uint32_t aicpu_device_streams_left(int device)
{
    pthread_mutex_lock(&lock);
    const uint32_t left = AICPU_STREAMS_PER_DEVICE - devices[device].stream_count;
    pthread_mutex_unlock(&lock);
    return left;
}

bool aicpu_device_has_default_context(int device)
{
    pthread_mutex_lock(&lock);
    const bool has_one = devices[device].default_context != NULL;
    pthread_mutex_unlock(&lock);
    return has_one;
}

aclError aicpu_device_reset(int device, bool force)
{
    struct aicpu_link detached = LIST_INITIALIZER(detached);
    pthread_mutex_lock(&lock);
    const bool was_in_use = devices[device].in_use;
    if (devices[device].users > 1 && !force)
        devices[device].users--;
    else if (was_in_use)
        detach_device(&devices[device], &detached);
    pthread_mutex_unlock(&lock);

    AICPU_TRY(release_detached(&detached));
    if (!was_in_use)
        return aicpu_fail(ACL_ERROR_RT_CONTEXT_NULL,
                          "device %d is not in use; reset it once for each aclrtSetDevice", device);
    return ACL_SUCCESS;
}

bool aicpu_devices_release(aclError *error)
{
    struct aicpu_link detached = LIST_INITIALIZER(detached);
    bool was_in_use = false;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < AICPU_MAX_DEVICES; i++) {
        was_in_use |= devices[i].in_use;
        if (devices[i].in_use)
            detach_device(&devices[i], &detached);
    }
    pthread_mutex_unlock(&lock);
    *error = release_detached(&detached);
    return was_in_use;
}

aclError aicpu_context_create(int device, void **handle)
{
    struct aicpu_context *context;
    pthread_mutex_lock(&lock);
    const aclError error = add_context(device, &context);
    if (!error)
        *handle = aicpu_thread.context = aicpu_handle_of(&context->object);
    pthread_mutex_unlock(&lock);
    if (!error)
        aicpu_stream_hooks_call(context->default_stream, ACL_RT_STREAM_STATE_CREATE_POST);
    return error;
}

static aclError detach_explicit_context(void *handle, struct aicpu_link *detached)
{
    struct aicpu_context *context =
        (struct aicpu_context *)aicpu_table_find(&aicpu_contexts, handle);
    if (!context || !context->is_attached)
        return aicpu_table_refuse(&aicpu_contexts, handle);
    const struct aicpu_context *fallback = devices[context->device].default_context;
    if (context == fallback)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "this is the default context of device %d; aclrtResetDevice releases it",
                          context->device);
    if (aicpu_thread.context == handle && fallback)
        aicpu_thread.context = aicpu_handle_of(&fallback->object);
    detach_context(context, detached);
    return ACL_SUCCESS;
}

aclError aicpu_context_destroy(void *handle)
{
    struct aicpu_link detached = LIST_INITIALIZER(detached);
    pthread_mutex_lock(&lock);
    const aclError error = detach_explicit_context(handle, &detached);
    pthread_mutex_unlock(&lock);
    return error ? error : release_detached(&detached);
}

static aclError refuse_detached(void)
{
    return aicpu_fail(ACL_ERROR_RT_CONTEXT_NULL,
                      "another thread destroyed the context during this call");
}

static aclError take_errors(struct aicpu_context *context)
{
    aclError error = ACL_SUCCESS;
    pthread_mutex_lock(&lock);
    if (context->is_attached) {
        list_for_each(link, &context->streams) {
            const aclError failure = aicpu_stream_take_error(stream_at(link));
            error = failure ? failure : error;
        }
    }
    pthread_mutex_unlock(&lock);
    return error;
}

/* The newest first: under the lazy schedule, streams then run in the order that nobody expects. */
aclError aicpu_context_wait(const struct aicpu_context *context, const struct aicpu_wait *wait)
{
    struct aicpu_point *points;
    size_t count;
    if (!aicpu_streams_pending(&points, &count))
        return aicpu_fail_no_memory("the list of streams");
    aclError error = ACL_SUCCESS;
    while (count-- && !error) {
        const struct aicpu_stream *stream = points[count].stream;
        if (stream->context == context && aicpu_handle_of(&stream->object))
            error = aicpu_point_synchronize(points[count], wait);
    }
    free(points);
    /* The host has also learnt of the streams that were done already. */
    if (aicpu_observers && !error) {
        pthread_mutex_lock(&lock);
        list_for_each(link, &context->streams)
            aicpu_point_query((struct aicpu_point){
                stream_at(link), aicpu_progress_retired(&stream_at(link)->progress) });
        pthread_mutex_unlock(&lock);
    }
    return error;
}

aclError aicpu_stream_synchronize(struct aicpu_stream *stream, const struct aicpu_wait *wait)
{
    AICPU_TRY(aicpu_point_synchronize(aicpu_stream_tail(stream), wait));
    AICPU_TRY(aicpu_context_check_stop(stream->context));
    return aicpu_stream_take_error(stream);
}

aclError aicpu_context_synchronize(struct aicpu_context *context, const struct aicpu_wait *wait)
{
    AICPU_TRY(aicpu_context_wait(context, wait));
    AICPU_TRY(aicpu_context_check_stop(context));
    return take_errors(context);
}

bool aicpu_context_stop(struct aicpu_stream *stream, aclError code, const char *text)
{
    struct aicpu_context *context = stream->context;
    pthread_mutex_lock(&lock);
    const bool stops = aicpu_handle_of(&stream->object) && context->stops_on_failure;
    if (stops && !context->stop_code) {
        context->stop_text = strdup(text);
        context->stop_code = code;
        list_for_each(link, &context->streams)
            aicpu_stream_drop_tasks(stream_at(link), UINT64_MAX);
    }
    pthread_mutex_unlock(&lock);
    return stops;
}

aclError aicpu_context_relay_stop(struct aicpu_context *context)
{
    pthread_mutex_lock(&lock);
    const aclError code = context->stop_code;
    if (code)
        aicpu_error_relay(code, context->stop_text ? context->stop_text : "a task failed");
    if (code && !context->is_stop_known) {
        context->is_stop_known = true;
        list_for_each(link, &context->streams)
            aicpu_stream_refuse(stream_at(link), code);
    }
    pthread_mutex_unlock(&lock);
    return code;
}

aclError aicpu_context_add_stream(struct aicpu_context *context, bool is_hidden,
                                  struct aicpu_stream **stream)
{
    pthread_mutex_lock(&lock);
    const aclError error = context->is_attached ? add_stream(context, stream) : refuse_detached();
    if (!error)
        (*stream)->traits.is_hidden = is_hidden;
    pthread_mutex_unlock(&lock);
    return error;
}

aclError aicpu_context_remove_stream(void *handle)
{
    pthread_mutex_lock(&lock);
    struct aicpu_stream *stream = (struct aicpu_stream *)aicpu_table_find(&aicpu_streams, handle);
    if (stream && !stream->context->is_attached)
        stream = NULL;
    if (stream) {
        aicpu_table_revoke(&stream->object, handle);
        list_remove(&stream->in_context);
        devices[stream->context->device].stream_count--;
    }
    pthread_mutex_unlock(&lock);
    if (!stream)
        return aicpu_table_refuse(&aicpu_streams, handle);
    close_stream(stream);
    return ACL_SUCCESS;
}
