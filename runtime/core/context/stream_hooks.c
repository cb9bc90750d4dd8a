#include "core/context/stream_hooks.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/thread.h"
#include "core/state/error.h"

/* Never freed, so that a callback may itself change them. */
struct hook {
    struct hook *next;
    aclrtStreamStateCallback callback;
    void *data;
    char name[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct hook *hooks;

static aclError set(const char *name, aclrtStreamStateCallback callback, void *data)
{
    struct hook **slot = &hooks;
    while (*slot && strcmp((*slot)->name, name) != 0)
        slot = &(*slot)->next;
    if (*slot && (*slot)->callback && callback)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "a callback named \"%.64s\" is registered already; pick another name",
                          name);
    if (!*slot) {
        const size_t size = strlen(name) + 1;
        if (!(*slot = calloc(1, sizeof **slot + size)))
            return aicpu_fail_no_memory("a callback");
        memcpy((*slot)->name, name, size);
    }
    (*slot)->callback = callback;
    (*slot)->data = data;
    return ACL_SUCCESS;
}

aclError aicpu_stream_hooks_set(const char *name, aclrtStreamStateCallback callback, void *data)
{
    pthread_mutex_lock(&lock);
    const aclError error = set(name, callback, data);
    pthread_mutex_unlock(&lock);
    return error;
}

void aicpu_stream_hooks_call(const struct aicpu_stream *stream, aclrtStreamState state)
{
    const struct aicpu_thread before = aicpu_thread;
    pthread_mutex_lock(&lock);
    for (const struct hook *hook = hooks; hook && !stream->traits.is_hidden; hook = hook->next) {
        const aclrtStreamStateCallback callback = hook->callback;
        void *data = hook->data;
        pthread_mutex_unlock(&lock);
        if (callback)
            callback(aicpu_handle_of(&stream->object), state, data);
        pthread_mutex_lock(&lock);
    }
    pthread_mutex_unlock(&lock);
    aicpu_thread.call = before.call;
    aicpu_thread.caller = before.caller;
}
