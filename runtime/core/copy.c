#include "core/copy.h"

#include "core/error.h"
#include "core/run.h"

#define FAULT_FORMAT "copying %zu bytes from %p to %p faulted; check both addresses and the count"
#define FAULT_ARGUMENTS(copy) (copy)->size, (copy)->source, (copy)->destination

struct queued_copy {
    struct aicpu_copy copy;
    bool *faulted; /* where a waiting caller takes the outcome, or NULL */
};

AICPU_ASSERT_OPERANDS(struct queued_copy);

static enum aicpu_outcome run_copy(struct aicpu_stream *stream, struct aicpu_task *task)
{
    const struct queued_copy *queued = aicpu_task_operands(task);
    const struct aicpu_copy *copy = &queued->copy;
    aicpu_pool_share();
    if (aicpu_copy_guarded(copy->destination, copy->source, copy->size))
        return AICPU_DONE;
    if (queued->faulted)
        *queued->faulted = true;
    else
        aicpu_stream_fail(stream, ACL_ERROR_RT_INTERNAL_ERROR, "copy",
                          FAULT_FORMAT "\n  on stream %d", FAULT_ARGUMENTS(copy), stream->id);
    return AICPU_DONE;
}

static const struct aicpu_task_type copy_type = { .run = run_copy };

static aclError refuse(const struct aicpu_copy *copy)
{
    return aicpu_fail(ACL_ERROR_INVALID_PARAM, FAULT_FORMAT, FAULT_ARGUMENTS(copy));
}

aclError aicpu_copy_now(const struct aicpu_copy *copy)
{
    return aicpu_copy_guarded(copy->destination, copy->source, copy->size) ? ACL_SUCCESS
                                                                           : refuse(copy);
}

aclError aicpu_copy_submit(struct aicpu_stream *stream, const struct aicpu_copy *copy)
{
    const struct queued_copy queued = { *copy, NULL };
    return aicpu_stream_submit(stream, &copy_type, &queued, sizeof queued, NULL);
}

aclError aicpu_copy_submit_staged(struct aicpu_stream *stream, const struct aicpu_copy *copy)
{
    struct aicpu_task *task;
    AICPU_TRY(aicpu_stream_reserve(stream, copy->size, &task));
    if (!aicpu_copy_guarded(aicpu_task_payload(task), copy->source, copy->size)) {
        aicpu_stream_cancel(stream);
        return refuse(copy);
    }
    *(struct queued_copy *)aicpu_task_operands(task) = (struct queued_copy){
        .copy = { copy->destination, aicpu_task_payload(task), copy->size },
    };
    aicpu_stream_commit(stream, &copy_type, copy->size);
    return ACL_SUCCESS;
}

aclError aicpu_copy_in_order(struct aicpu_stream *stream, const struct aicpu_copy *copy)
{
    bool faulted = false;
    const struct queued_copy queued = { *copy, &faulted };
    struct aicpu_point end;
    AICPU_TRY(aicpu_stream_submit(stream, &copy_type, &queued, sizeof queued, &end));
    aicpu_point_wait(end);
    return faulted ? refuse(copy) : ACL_SUCCESS;
}
