/* testing.c: lets a test decide when each task of a stream runs. */
#include <aicpu/testing.h>

#include "acl/entry.h"
#include "core/pool/scheduler_lock.h"

aclError aicpu_stream_hold(aclrtStream stream)
{
    AICPU_ENTER();
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_stream(stream, &found));
    aicpu_scheduler_lock();
    if (!found->gate.is_held)
        aicpu_schedule_hold(found, aicpu_stream_head(found) - 1);
    aicpu_scheduler_unlock();
    return ACL_SUCCESS;
}

/* Needs the scheduler's lock. */
static aclError check_held(const struct aicpu_stream *stream)
{
    if (!stream->gate.is_held || stream->is_stopped)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "stream %d is not held; call aicpu_stream_hold first", stream->id);
    return ACL_SUCCESS;
}

aclError aicpu_stream_release(aclrtStream stream)
{
    AICPU_ENTER();
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_stream(stream, &found));
    aicpu_scheduler_lock();
    const aclError error = check_held(found);
    if (!error)
        aicpu_schedule_release(found);
    aicpu_scheduler_unlock();
    return error;
}

static aclError allow_one(struct aicpu_stream *stream, struct aicpu_point *end)
{
    AICPU_TRY(check_held(stream));
    /* A wait that an earlier step started is still the one to end, even if it has done so since. */
    const uint64_t number =
        stream->gate.is_step_open ? stream->gate.stepped : aicpu_stream_head(stream);
    if (number > aicpu_stream_tail(stream).count)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "stream %d has no pending task; submit one first", stream->id);
    aicpu_schedule_hold(stream, number);
    *end = (struct aicpu_point){ stream, number };
    return ACL_SUCCESS;
}

aclError aicpu_stream_step(aclrtStream stream)
{
    AICPU_ENTER();
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_stream(stream, &found));
    struct aicpu_point end;
    aicpu_scheduler_lock();
    aclError error = allow_one(found, &end);
    aicpu_scheduler_unlock();
    AICPU_TRY(error);

    error = aicpu_point_wait(end, &(struct aicpu_wait){ AICPU_TO_STEP, AICPU_NEVER, 0 });
    aicpu_scheduler_lock();
    found->gate.is_step_open = error != ACL_SUCCESS;
    aicpu_scheduler_unlock();
    return error;
}

aclError aicpu_stream_pending(aclrtStream stream, aicpu_task_info *tasks, size_t capacity,
                              size_t *count)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(count);
    if (capacity)
        AICPU_NEED(tasks);
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_stream(stream, &found));
    pthread_mutex_lock(&found->submit_lock);
    const uint64_t head = aicpu_stream_head(found);
    *count = aicpu_stream_tail(found).count + 1 - head;
    struct aicpu_queue_reader reader = { *count ? aicpu_queue_find(&found->writer, head) : NULL };
    for (size_t i = 0; i < capacity && i < *count; i++, aicpu_queue_pop(&reader)) {
        aicpu_queue_peek(&reader);
        const struct aicpu_site *site = reader.next->site;
        tasks[i] = (aicpu_task_info){ site->name, aicpu_site_place(site), site->thunk != NULL };
    }
    pthread_mutex_unlock(&found->submit_lock);
    return ACL_SUCCESS;
}
