/* entry.h: what every public function does first. It records its own name for error messages,
 * checks that this thread may call it, and turns handles into objects. */
#ifndef AICPU_ACL_ENTRY_H
#define AICPU_ACL_ENTRY_H

#include <acl/acl.h>

#include "core/base/thread.h"
#include "core/context/device.h"
#include "core/graph/capture.h"
#include "core/init.h"
#include "core/state/error.h"
#include "core/state/process.h"

/* What becomes of a call that a callback makes. */
enum aicpu_in_callback {
    AICPU_ALLOWED,
    AICPU_WARNED,
    AICPU_REFUSED
};

/* One of these opens each public function that returns an aclError. */
#define AICPU_ENTER() AICPU_ENTER_AS(__func__, AICPU_REFUSED)
#define AICPU_ENTER_TO_ALLOCATE() AICPU_ENTER_AS(__func__, AICPU_WARNED)
#define AICPU_ENTER_ANYWHERE() AICPU_ENTER_AS(__func__, AICPU_ALLOWED)
#define AICPU_ENTER_AS(name, in_callback)                                                          \
    AICPU_TRY(aicpu_enter(name, __builtin_return_address(0), in_callback))

#define AICPU_NEED(pointer)                                                                        \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return aicpu_fail(ACL_ERROR_INVALID_PARAM, "`%s` is NULL; pass a valid address",       \
                              #pointer);                                                           \
    } while (0)

__attribute__((cold)) aclError aicpu_validate_caller(enum aicpu_in_callback in_callback);
__attribute__((cold)) aclError aicpu_supply_context(struct aicpu_context **context);
__attribute__((cold)) aclError aicpu_refuse_foreign_stream(const struct aicpu_stream *stream,
                                                           const struct aicpu_context *current);

/* The device that a thread with no context gets, or -1 for none. */
void aicpu_set_implicit_device(int device);

static inline aclError aicpu_enter(const char *call, const void *caller,
                                   enum aicpu_in_callback in_callback)
{
    aicpu_thread.call = call;
    aicpu_thread.caller = caller;
    return aicpu_thread.run || aicpu_thread.is_in_callback || aicpu_is_forked
               ? aicpu_validate_caller(in_callback)
               : ACL_SUCCESS;
}

/* Starts the runtime, and checks that there is a device with this id. */
aclError aicpu_need_device(int64_t device);

/* From a host's timeout, where -1 is for ever. */
aclError aicpu_need_deadline(int32_t milliseconds, int64_t *deadline);

static inline aclError aicpu_need_context(struct aicpu_context **context)
{
    *context = aicpu_context_current();
    return *context ? ACL_SUCCESS : aicpu_supply_context(context);
}

/* A stream of any context. NULL is the current context's default stream. */
static inline aclError aicpu_need_stream(aclrtStream handle, struct aicpu_stream **stream)
{
    if (!handle) {
        struct aicpu_context *context;
        AICPU_TRY(aicpu_need_context(&context));
        *stream = atomic_load_explicit(&context->default_stream, memory_order_relaxed);
        return ACL_SUCCESS;
    }
    *stream = (struct aicpu_stream *)aicpu_table_find(&aicpu_streams, handle);
    if (*stream)
        return ACL_SUCCESS;
    (void)aicpu_table_explain(&aicpu_streams, handle);
    return ACL_ERROR_RT_INVALID_HANDLE;
}

/* A stream of the current context: one that this thread may submit to. */
static inline aclError aicpu_need_own_stream(aclrtStream handle, struct aicpu_stream **stream)
{
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    AICPU_TRY(aicpu_need_stream(handle, stream));
    if (atomic_load_explicit(&(*stream)->context, memory_order_relaxed) != context)
        return aicpu_refuse_foreign_stream(*stream, context);
    if (aicpu_captures_exist() && (*stream)->traits.is_default)
        return aicpu_capture_refuse(AICPU_USES_DEFAULT_STREAM, context);
    return ACL_SUCCESS;
}

#endif
