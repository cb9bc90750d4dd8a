/* native.c: tasks that run code which the checker cannot see, and the accesses that they declare.
 */
#include <aicpu/native.h>

#include "acl/entry.h"
#include "core/memory/memory.h"
#include "core/state/observer.h"
#include "core/stream/failure.h"

AICPU_ASSERT_OPERANDS(aicpu_native_task);

/* The stream whose native task this thread is running. */
static _Thread_local struct aicpu_stream *running;

static enum aicpu_outcome run_native(struct aicpu_stream *stream, struct aicpu_task *task)
{
    const aicpu_native_task *native = aicpu_task_operands(task);
    aicpu_pool_wake_peer();
    running = stream;
    aicpu_thread.is_in_callback = true;
    const char *reason = native->run(native->data);
    aicpu_thread.is_in_callback = false;
    running = NULL;
    if (reason)
        aicpu_stream_fail(
            stream,
            &(struct aicpu_failure){ .code = ACL_ERROR_RT_AICORE_EXCEPTION, .kind = "operator" },
            "%s", reason);
    return AICPU_DONE;
}

static void finish_native(struct aicpu_stream *stream, struct aicpu_task *task, bool has_run)
{
    (void)stream, (void)has_run;
    const aicpu_native_task *native = aicpu_task_operands(task);
    if (native->release)
        native->release(native->data);
}

static const struct aicpu_task_type native_type = { .run = run_native, .finish = finish_native };

aclError aicpu_native_launch(const aicpu_native_task *task, aclrtStream stream)
{
    AICPU_ENTER();
    AICPU_NEED(task);
    AICPU_NEED(task->name);
    AICPU_NEED(task->run);
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_own_stream(stream, &found));
    aicpu_thread.call = task->name;
    return aicpu_stream_submit(found, &native_type, task, sizeof *task, NULL);
}

static bool declare(struct aicpu_native_access access)
{
    if (running && access.size)
        AICPU_OBSERVE(native_accesses, running, &access);
    return access.may_be_undefined;
}

bool aicpu_native_reads(const void *start, size_t size)
{
    return declare((struct aicpu_native_access){ .from = start, .size = size });
}

void aicpu_native_writes(void *start, size_t size)
{
    declare((struct aicpu_native_access){ .to = start, .size = size });
}

void aicpu_native_copies(void *to, const void *from, size_t size)
{
    declare((struct aicpu_native_access){ .to = to, .from = from, .size = size });
}

void aicpu_native_get_causes(uint16_t *causes, const void *start, size_t size)
{
    memset(causes, 0, size * sizeof *causes);
    if (running)
        AICPU_OBSERVE(native_gets_causes, running, causes, start, size);
}

void aicpu_native_set_causes(void *start, const uint16_t *causes, size_t size)
{
    if (running)
        AICPU_OBSERVE(native_sets_causes, running, start, causes, size);
}

aclError aicpu_native_free(void *memory)
{
    AICPU_ENTER_ANYWHERE();
    if (!running)
        return aicpu_fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                          "only a native task may call it; use aclrtFree or aclrtFreeHost");
    const bool is_pinned = aicpu_memory_find(memory).kind == AICPU_PINNED;
    aicpu_thread.replayed = running->running;
    AICPU_OBSERVE(worker_calls_back, running);
    const aclError error = aicpu_memory_free(is_pinned ? AICPU_PINNED : AICPU_ON_DEVICE, memory);
    AICPU_OBSERVE(worker_calls_back, NULL);
    aicpu_thread.replayed = NULL;
    return error;
}
