/* native.c: follows the accesses that native tasks declare. A worker acts as the stream only during
 * a declaration, so that the locks in the task's own code give no order between streams. */
#include "check/detect/access.h"
#include "check/detect/undefined.h"
#include "check/observe/observe.h"
#include "core/stream/stream.h"

static void native_accesses(struct aicpu_stream *stream, struct aicpu_native_access *access)
{
    const struct check_access read = { (uintptr_t)access->from, access->size, CHECK_READ,
                                       .call = stream->running };
    const struct check_access write = { (uintptr_t)access->to, access->size, CHECK_WRITE,
                                        .call = stream->running };
    check_act_as(stream);
    if (access->to && access->from)
        check_copy(&read, &write);
    else if (access->to)
        check_range(&write);
    else
        access->may_be_undefined = check_range(&read);
    check_act_as(NULL);
}

static struct aicpu_core_call call_of(const struct aicpu_stream *stream)
{
    const struct aicpu_site *task = stream->running;
    return (struct aicpu_core_call){ .name = task->name };
}

static void native_gets_causes(struct aicpu_stream *stream, uint16_t *causes, const void *start,
                               size_t size)
{
    check_act_as(stream);
    check_undefined_loads(causes, start, size, call_of(stream));
    check_act_as(NULL);
}

static void native_sets_causes(struct aicpu_stream *stream, const void *start,
                               const uint16_t *causes, size_t size)
{
    check_act_as(stream);
    check_undefined_stores(start, causes, start, size, false, call_of(stream));
    check_act_as(NULL);
}

void check_observe_native_tasks(struct aicpu_observer *observer)
{
    observer->native_accesses = native_accesses;
    observer->native_gets_causes = native_gets_causes;
    observer->native_sets_causes = native_sets_causes;
}
