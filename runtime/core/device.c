/* device.c: who owns what, from devices down to streams.
 *
 * One lock guards it all, and is never held while waiting for work: whoever releases a context
 * first detaches it, and then waits on its own.
 */
#include "core/device.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/run.h"
#include "core/settings.h"

struct device {
    bool in_use;
    unsigned users; /* calls of aclrtSetDevice not yet reset */
    unsigned stream_count;
    struct aicpu_context *default_context;
    struct aicpu_link contexts; /* valid while in use */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct device devices[AICPU_MAX_DEVICES];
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

aclError aicpu_device_check(int64_t device)
{
    AICPU_TRY(aicpu_settings_load());
    if (device < 0 || device >= aicpu_settings.devices)
        return aicpu_fail(ACL_ERROR_RT_INVALID_DEVICEID,
                          "there is no device %" PRId64 ": the device count is %u; AICPU_DEVICES "
                          "sets it",
                          device, aicpu_settings.devices);
    return ACL_SUCCESS;
}

static aclError add_stream(struct aicpu_context *context, struct aicpu_stream **stream)
{
    struct device *device = &devices[context->device];
    if (device->stream_count == AICPU_STREAMS_PER_DEVICE)
        return aicpu_fail(ACL_ERROR_RT_NO_STREAM_RESOURCE,
                          "device %d has all its %d streams in use, default ones included; "
                          "destroy some, or reuse them",
                          context->device, AICPU_STREAMS_PER_DEVICE);
    *stream = aicpu_stream_open(context, (int)(next_stream_id & INT32_MAX));
    if (!*stream)
        return aicpu_fail_no_memory("a stream");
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
    struct aicpu_stream *stream;
    const aclError error = add_stream(context, &stream);
    if (error) {
        aicpu_table_give_back(&aicpu_contexts, &context->object);
        return error;
    }
    context->default_stream = stream;
    context->id = (int)(next_context_id++ & INT32_MAX);

    struct device *device = &devices[index];
    if (!device->in_use)
        list_init(&device->contexts);
    device->in_use = true;
    list_append(&device->contexts, &context->in_device);
    aicpu_table_publish(&aicpu_contexts, &context->object);
    aicpu_run_catch_faults();
    *added = context;
    return ACL_SUCCESS;
}

/* Ends the handles of the context and its streams, and moves it to the caller's own list. */
static void detach_context(struct aicpu_context *context, struct aicpu_link *detached)
{
    aicpu_table_revoke(&context->object, aicpu_handle_of(&context->object));
    list_for_each(link, &context->streams) {
        struct aicpu_object *stream = &stream_at(link)->object;
        aicpu_table_revoke(stream, aicpu_handle_of(stream));
        devices[context->device].stream_count--;
    }
    list_remove(&context->in_device);
    list_append(detached, &context->in_device);
}

static void detach_device(struct device *device, struct aicpu_link *detached)
{
    list_for_each(link, &device->contexts)
        detach_context(context_at(link), detached);
    *device = (struct device){ 0 };
}

/* Without the lock. */
static void release_detached(struct aicpu_link *detached)
{
    list_for_each(context_link, detached) {
        struct aicpu_context *context = context_at(context_link);
        list_for_each(link, &context->streams) {
            aicpu_point_wait(aicpu_stream_tail(stream_at(link)));
            list_remove(link);
            aicpu_stream_close(stream_at(link));
        }
        list_remove(context_link);
        aicpu_table_give_back(&aicpu_contexts, &context->object);
    }
}

aclError aicpu_device_set(int device)
{
    struct aicpu_context **context = &devices[device].default_context;
    pthread_mutex_lock(&lock);
    const aclError error = *context ? ACL_SUCCESS : add_context(device, context);
    if (!error) {
        devices[device].users++;
        aicpu_thread.context = aicpu_handle_of(&(*context)->object);
    }
    pthread_mutex_unlock(&lock);
    return error;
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

    release_detached(&detached);
    if (!was_in_use)
        return aicpu_fail(ACL_ERROR_RT_CONTEXT_NULL,
                          "device %d is not in use; reset it once for each aclrtSetDevice", device);
    return ACL_SUCCESS;
}

bool aicpu_devices_release(void)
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
    release_detached(&detached);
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
    return error;
}

static aclError detach_explicit_context(void *handle, struct aicpu_link *detached)
{
    struct aicpu_context *context =
        (struct aicpu_context *)aicpu_table_find(&aicpu_contexts, handle);
    if (!context)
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
    release_detached(&detached);
    return error;
}

/* Needs the lock: a detached context's streams belong to whoever detached it. */
static bool is_attached(const struct aicpu_context *context)
{
    return aicpu_handle_of(&context->object) != NULL;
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
    if (is_attached(context)) {
        list_for_each(link, &context->streams) {
            const aclError failure = aicpu_stream_take_error(stream_at(link));
            error = failure ? failure : error;
        }
    }
    pthread_mutex_unlock(&lock);
    return error;
}

aclError aicpu_context_synchronize(struct aicpu_context *context)
{
    struct aicpu_point *points;
    size_t count;
    if (!aicpu_streams_pending(&points, &count))
        return aicpu_fail_no_memory("the list of streams");
    for (size_t i = 0; i < count; i++) {
        const struct aicpu_stream *stream = points[i].stream;
        if (stream->context == context && aicpu_handle_of(&stream->object))
            aicpu_point_wait(points[i]);
    }
    free(points);
    return take_errors(context);
}

aclError aicpu_context_add_stream(struct aicpu_context *context, struct aicpu_stream **stream)
{
    pthread_mutex_lock(&lock);
    const aclError error = is_attached(context) ? add_stream(context, stream) : refuse_detached();
    pthread_mutex_unlock(&lock);
    return error;
}

aclError aicpu_context_remove_stream(void *handle)
{
    pthread_mutex_lock(&lock);
    struct aicpu_stream *stream = (struct aicpu_stream *)aicpu_table_find(&aicpu_streams, handle);
    if (stream) {
        aicpu_table_revoke(&stream->object, handle);
        list_remove(&stream->in_context);
        devices[stream->context->device].stream_count--;
    }
    pthread_mutex_unlock(&lock);
    if (!stream)
        return aicpu_table_refuse(&aicpu_streams, handle);
    aicpu_stream_close(stream);
    return ACL_SUCCESS;
}
