/* callback.c: a subscriber is a thread of the program that has offered to run callbacks.
 * Subscribers and their pending calls are guarded by the scheduler's lock. */
#include "core/tasks/callback.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/base/log.h"
#include "core/base/spin.h"
#include "core/base/thread.h"
#include "core/pool/scheduler_lock.h"
#include "core/state/error.h"
#include "core/state/observer.h"
#include "core/state/process.h"
#include "core/stream/failure.h"

/* Lives while it has streams or calls, or while its thread waits in it. */
struct aicpu_subscriber {
    struct aicpu_link link;
    enum aicpu_callback_kind kind;
    uint64_t thread;
    int device;
    unsigned streams;
    bool is_waiting;
    struct aicpu_link calls;
    struct aicpu_sleeper sleeper;
};

/* Of one stream. */
struct aicpu_subscriptions {
    struct aicpu_subscriber *subscribers[2]; /* for each enum aicpu_callback_kind */
    uint64_t last_callback;                  /* the latest task that is for one of them */
};

struct operands {
    aicpu_host_function *function;
    void *data;
    uint64_t thread;
    enum aicpu_callback_kind kind;
    bool has_thread;
    bool holds_stream;
};

AICPU_ASSERT_OPERANDS(struct operands);

struct call {
    struct aicpu_link link; /* linked until it starts */
    struct operands operands;
    struct aicpu_stream *stream;
};

static struct aicpu_link subscribers = LIST_INITIALIZER(subscribers);
static unsigned subscriber_count;

static struct aicpu_subscriber *subscriber_of(const struct aicpu_stream *stream,
                                              enum aicpu_callback_kind kind)
{
    return stream->subscriptions ? stream->subscriptions->subscribers[kind] : NULL;
}

static struct aicpu_subscriber *find(enum aicpu_callback_kind kind, uint64_t thread)
{
    list_for_each(link, &subscribers) {
        struct aicpu_subscriber *subscriber = container_of(link, struct aicpu_subscriber, link);
        if (subscriber->kind == kind && subscriber->thread == thread)
            return subscriber;
    }
    return NULL;
}

static struct aicpu_subscriber *find_or_add(enum aicpu_callback_kind kind, uint64_t thread)
{
    struct aicpu_subscriber *subscriber = find(kind, thread);
    if (!subscriber && (subscriber = malloc(sizeof *subscriber))) {
        *subscriber = (struct aicpu_subscriber){ .kind = kind, .thread = thread };
        list_init(&subscriber->calls);
        list_append(&subscribers, &subscriber->link);
        subscriber_count++;
    }
    return subscriber;
}

static void remove_if_unused(struct aicpu_subscriber *subscriber)
{
    if (subscriber->streams || !list_is_empty(&subscriber->calls))
        return;
    if (subscriber->is_waiting) {
        aicpu_wake(&subscriber->sleeper);
        return;
    }
    list_remove(&subscriber->link);
    subscriber_count--;
    free(subscriber);
}

static aclError subscribe(enum aicpu_callback_kind kind, uint64_t thread,
                          struct aicpu_stream *stream)
{
    if (subscriber_of(stream, kind))
        return aicpu_fail(ACL_ERROR_RT_STREAM_SUBSCRIBE,
                          "stream %d has a subscribed thread already; unsubscribe that first",
                          stream->id);
    if (subscriber_count >= AICPU_MAX_SUBSCRIBERS && !find(kind, thread))
        return aicpu_fail(ACL_ERROR_RT_RESOURCE_ALLOC_FAIL,
                          "%d threads are subscribed already; let one serve several streams",
                          AICPU_MAX_SUBSCRIBERS);
    if (!stream->subscriptions)
        stream->subscriptions = calloc(1, sizeof *stream->subscriptions);
    struct aicpu_subscriber *subscriber = stream->subscriptions ? find_or_add(kind, thread) : NULL;
    if (!subscriber)
        return aicpu_fail_no_memory("a subscription");
    if (subscriber->streams && subscriber->device != stream->device)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "that thread serves device %d, and stream %d is on device %d; give each "
                          "device a thread",
                          subscriber->device, stream->id, stream->device);
    subscriber->device = stream->device;
    subscriber->streams++;
    stream->subscriptions->subscribers[kind] = subscriber;
    return ACL_SUCCESS;
}

aclError aicpu_callback_subscribe(enum aicpu_callback_kind kind, uint64_t thread,
                                  struct aicpu_stream *stream)
{
    aicpu_scheduler_lock();
    const aclError error = subscribe(kind, thread, stream);
    aicpu_scheduler_unlock();
    return error;
}

static void unsubscribe(struct aicpu_stream *stream, enum aicpu_callback_kind kind)
{
    struct aicpu_subscriber *subscriber = subscriber_of(stream, kind);
    if (subscriber) {
        stream->subscriptions->subscribers[kind] = NULL;
        subscriber->streams--;
        remove_if_unused(subscriber);
    }
}

aclError aicpu_callback_unsubscribe(enum aicpu_callback_kind kind, uint64_t thread,
                                    struct aicpu_stream *stream)
{
    aicpu_scheduler_lock();
    const bool is_subscribed =
        subscriber_of(stream, kind) && subscriber_of(stream, kind)->thread == thread;
    if (is_subscribed)
        unsubscribe(stream, kind);
    aicpu_scheduler_unlock();
    return is_subscribed ? ACL_SUCCESS
                         : aicpu_fail(ACL_ERROR_RT_STREAM_NO_CB_REG,
                                      "thread %" PRIu64 " is not subscribed to stream %d; pass the "
                                      "pair that was subscribed",
                                      thread, stream->id);
}

void aicpu_callbacks_forget(struct aicpu_stream *stream)
{
    aicpu_scheduler_lock();
    unsubscribe(stream, AICPU_REPORT);
    unsubscribe(stream, AICPU_HOST_FUNCTION);
    aicpu_scheduler_unlock();
}

static void call_as_callback(aicpu_host_function *function, void *data)
{
    aicpu_thread.is_in_callback = true;
    function(data);
    aicpu_thread.is_in_callback = false;
}

static void catch_thread_exit(void *escape)
{
    siglongjmp(*(sigjmp_buf *)escape, 1);
}

/* The worker must live on, since only it can move its stream further. */
static void call_on_worker(aicpu_host_function *function, void *data)
{
    sigjmp_buf escape;
    if (sigsetjmp(escape, 0) == 0) {
        pthread_cleanup_push(catch_thread_exit, &escape);
        call_as_callback(function, data);
        pthread_cleanup_pop(false);
        return;
    }
    aicpu_thread.is_in_callback = false;
    aicpu_log_error("callback", "a callback tried to end the runtime's thread (pthread_exit); "
                                "it must return");
    aicpu_process_count_error();
}

void aicpu_call_back(struct aicpu_stream *stream, aicpu_host_function *function, void *data)
{
    aicpu_pool_wake_peer();
    aicpu_thread.context = aicpu_handle_of(stream->context_object);
    AICPU_OBSERVE(worker_calls_back, stream);
    call_on_worker(function, data);
    AICPU_OBSERVE(worker_calls_back, NULL);
}

static enum aicpu_outcome run_callback(struct aicpu_stream *stream, struct aicpu_task *task)
{
    const struct operands *operands = aicpu_task_operands(task);
    if (!operands->has_thread) {
        aicpu_call_back(stream, operands->function, operands->data);
        return AICPU_DONE;
    }

    enum aicpu_outcome outcome = AICPU_DONE;
    struct call *call = malloc(sizeof *call);
    aicpu_scheduler_lock();
    struct aicpu_subscriber *subscriber =
        call ? find_or_add(operands->kind, operands->thread) : NULL;
    if (subscriber) {
        *call = (struct call){ .operands = *operands, .stream = stream };
        AICPU_OBSERVE(callback_posted, stream);
        list_append(&subscriber->calls, &call->link);
        aicpu_wake(&subscriber->sleeper);
        if (operands->holds_stream)
            outcome = aicpu_stream_suspend(stream, AICPU_ON_CALLBACK, call, NULL, AICPU_NEVER);
    }
    aicpu_scheduler_unlock();
    if (!subscriber) {
        free(call);
        aicpu_stream_fail(
            stream,
            &(struct aicpu_failure){ .code = ACL_ERROR_RT_MEMORY_ALLOCATION, .kind = "callback" },
            "the host has no memory left for it");
    }
    return outcome;
}

static const struct aicpu_task_type callback_type = { .run = run_callback };

aclError aicpu_callback_submit(enum aicpu_callback_kind kind, struct aicpu_stream *stream,
                               aicpu_host_function *function, void *data, bool holds_stream)
{
    struct operands operands = {
        .function = function, .data = data, .kind = kind, .holds_stream = holds_stream
    };
    aicpu_scheduler_lock();
    operands.has_thread = subscriber_of(stream, kind) != NULL;
    if (operands.has_thread)
        operands.thread = subscriber_of(stream, kind)->thread;
    aicpu_scheduler_unlock();
    if (kind == AICPU_REPORT && !operands.has_thread)
        return aicpu_fail(
            ACL_ERROR_RT_STREAM_NO_CB_REG,
            "no thread is subscribed to stream %d; call aclrtSubscribeReport first, or "
            "use aclrtLaunchHostFunc",
            stream->id);
    struct aicpu_point end;
    AICPU_TRY(aicpu_stream_submit(stream, &callback_type, &operands, sizeof operands, &end));
    if (operands.has_thread && end.stream && !aicpu_schedule_is_eager()) {
        aicpu_scheduler_lock();
        stream->subscriptions->last_callback = end.count;
        if (subscriber_of(stream, kind) && subscriber_of(stream, kind)->is_waiting)
            aicpu_schedule_want(stream, end.count);
        aicpu_scheduler_unlock();
    }
    return ACL_SUCCESS;
}

bool aicpu_callback_has_started(const struct aicpu_stream *stream)
{
    return !list_is_linked(&((const struct call *)stream->suspension.key)->link);
}

static bool holds_its_stream(const struct call *call)
{
    return call->stream->suspension.reason == AICPU_ON_CALLBACK &&
           call->stream->suspension.key == call;
}

/* Passes over the calls whose tasks have been dropped. */
static struct call *take_call(struct aicpu_subscriber *subscriber)
{
    list_for_each(link, &subscriber->calls) {
        struct call *call = container_of(link, struct call, link);
        list_remove(link);
        if (!call->operands.holds_stream || holds_its_stream(call))
            return call;
        free(call);
    }
    return NULL;
}

static aclError await_call(enum aicpu_callback_kind kind, int64_t deadline, struct call **call)
{
    struct aicpu_subscriber *subscriber = find(kind, (uint64_t)pthread_self());
    list_for_each(link, &aicpu_active_streams) {
        struct aicpu_stream *stream = aicpu_active_stream(link);
        if (subscriber && subscriber_of(stream, kind) == subscriber && !aicpu_schedule_is_eager())
            aicpu_schedule_want(stream, stream->subscriptions->last_callback);
    }
    while (subscriber && !(*call = take_call(subscriber)) && subscriber->streams &&
           aicpu_now() < deadline) {
        subscriber->is_waiting = true;
        aicpu_sleep(&subscriber->sleeper, deadline);
        subscriber->is_waiting = false;
    }
    const bool is_subscribed = subscriber && subscriber->streams;
    if (subscriber)
        remove_if_unused(subscriber);
    if (*call)
        return ACL_SUCCESS;
    return is_subscribed ? aicpu_fail_expected(ACL_ERROR_RT_REPORT_TIMEOUT,
                                               "no callback came in time; call it again")
                         : aicpu_fail_expected(
                               ACL_ERROR_RT_THREAD_SUBSCRIBE,
                               "this thread is subscribed to no stream; subscribe its pthread_t");
}

aclError aicpu_callback_process(enum aicpu_callback_kind kind, int64_t deadline)
{
    struct call *call = NULL;
    aicpu_scheduler_lock();
    const aclError error = await_call(kind, deadline, &call);
    if (call)
        AICPU_OBSERVE(callback_taken, call->stream);
    aicpu_scheduler_unlock();
    if (!call)
        return error;

    call_as_callback(call->operands.function, call->operands.data);
    aicpu_scheduler_lock();
    if (holds_its_stream(call)) {
        AICPU_OBSERVE(callback_lets_go, call->stream);
        aicpu_stream_resume(call->stream);
    }
    aicpu_scheduler_unlock();
    free(call);
    return ACL_SUCCESS;
}
