#include "core/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/callback.h"
#include "core/device.h"
#include "core/error.h"
#include "core/observer.h"
#include "core/process.h"
#include "core/report.h"
#include "core/sleep.h"

#define MAX_EXCEPTION_CALLBACKS 256

/* Entry 0 is the slot. Each entry pairs with itself; the lock only keeps writers apart. */
static _Atomic aclrtExceptionInfoCallback callbacks[1 + MAX_EXCEPTION_CALLBACKS];
static pthread_mutex_t callbacks_lock = PTHREAD_MUTEX_INITIALIZER;

void aicpu_exception_callback_set(aclrtExceptionInfoCallback callback)
{
    callbacks[0] = callback;
}

/* 0 if it is not in the set. */
static size_t find_callback(aclrtExceptionInfoCallback callback)
{
    for (size_t i = 1; i <= MAX_EXCEPTION_CALLBACKS; i++)
        if (callbacks[i] == callback)
            return i;
    return 0;
}

aclError aicpu_exception_callback_add(aclrtExceptionInfoCallback callback)
{
    pthread_mutex_lock(&callbacks_lock);
    const size_t index = find_callback(find_callback(callback) ? callback : NULL);
    if (index)
        callbacks[index] = callback;
    pthread_mutex_unlock(&callbacks_lock);
    return index ? ACL_SUCCESS
                 : aicpu_fail(ACL_ERROR_RT_RESOURCE_ALLOC_FAIL,
                              "%d callbacks are registered already; unregister some",
                              MAX_EXCEPTION_CALLBACKS);
}

void aicpu_exception_callback_remove(aclrtExceptionInfoCallback callback)
{
    pthread_mutex_lock(&callbacks_lock);
    const size_t index = find_callback(callback);
    if (index)
        callbacks[index] = NULL;
    pthread_mutex_unlock(&callbacks_lock);
}

static void call_exception_callbacks(void *info)
{
    for (size_t i = 0; i <= MAX_EXCEPTION_CALLBACKS; i++) {
        const aclrtExceptionInfoCallback callback = callbacks[i];
        if (callback)
            callback(info);
    }
}

/* Returns the error that was there, and its text to free. */
static aclError exchange_failure(struct aicpu_stream *stream, aclError code, char **text)
{
    aicpu_scheduler_lock();
    char *previous = stream->failure;
    stream->failure = *text;
    *text = previous;
    /* Relaxed: aicpu_stream_take_error() is ordered after it by the task's retirement. */
    code = atomic_exchange_explicit(&stream->error, code, memory_order_relaxed);
    aicpu_scheduler_unlock();
    return code;
}

void aicpu_stream_fail(struct aicpu_stream *stream, const struct aicpu_failure *failure,
                       const char *format, ...)
{
    char cause[AICPU_MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    (void)vsnprintf(cause, sizeof cause, format, args);
    va_end(args);
    const struct aicpu_task *task = stream->reader.next;
    char text[2 * AICPU_MESSAGE_SIZE];
    (void)snprintf(text, sizeof text, "%s failed: %s\n  %s at %s on stream %d", task->site->name,
                   cause, task->site->thunk ? "launched" : "queued", aicpu_site_place(task->site),
                   stream->id);

    if (!failure->is_quiet)
        aicpu_report_error(failure->kind, "%s", text);
    if (!failure->is_quiet && failure->code != ACL_ERROR_RT_WAIT_TIMEOUT)
        aicpu_process_note_error();
    AICPU_OBSERVE(task_failed, stream, text);
    aclrtExceptionInfo info = { *failure, aicpu_stream_task_id(stream, aicpu_stream_head(stream)),
                                (uint32_t)stream->id, task->thread, (uint32_t)stream->device };
    aicpu_call_back(stream, call_exception_callbacks, &info);

    if (aicpu_context_stop(stream, failure->code, text))
        return;
    char *kept = strdup(text);
    exchange_failure(stream, failure->code, &kept);
    free(kept);
}

aclError aicpu_stream_take_error(struct aicpu_stream *stream)
{
    /* Relaxed: pairs with exchange_failure(). */
    if (!atomic_load_explicit(&stream->error, memory_order_relaxed))
        return ACL_SUCCESS;
    char *text = NULL;
    const aclError code = exchange_failure(stream, ACL_SUCCESS, &text);
    if (code)
        aicpu_error_relay(code, text ? text : "a task failed");
    free(text);
    return code;
}

void aicpu_stream_pass_failure(struct aicpu_stream *from, struct aicpu_stream *to)
{
    char *text = NULL;
    const aclError code = exchange_failure(from, ACL_SUCCESS, &text);
    if (code)
        exchange_failure(to, code, &text);
    free(text);
}

void aicpu_stream_forget_failure(struct aicpu_stream *stream)
{
    char *text = NULL;
    exchange_failure(stream, ACL_SUCCESS, &text);
    free(text);
}
