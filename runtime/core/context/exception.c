#include "core/context/exception.h"

#include "core/context/device.h"
#include "core/state/error.h"
#include "core/tasks/callback.h"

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

bool aicpu_exception_raise(struct aicpu_stream *stream, const struct aicpu_failure *failure,
                           const char *text)
{
    aclrtExceptionInfo info = { *failure, aicpu_stream_task_id(stream, aicpu_stream_head(stream)),
                                (uint32_t)stream->id, stream->reader.next->thread,
                                (uint32_t)stream->device };
    aicpu_call_back(stream, call_exception_callbacks, &info);
    return aicpu_context_stop(stream, failure->code, text);
}
