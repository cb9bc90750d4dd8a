/* copy.c: a task's payload is its struct aicpu_copy. If the source was read when the task was
 * submitted (a "staged" copy), those bytes follow. */
#include "core/memory/copy.h"

#include <stdlib.h>
#include <string.h>

#include "core/context/device.h"
#include "core/fault/guarded_run.h"
#include "core/memory/reduce.h"
#include "core/state/error.h"
#include "core/state/observer.h"
#include "core/stream/failure.h"
#include "core/stream/value_wait.h"
#include "core/wait/host_wait.h"

#define FAULT_FORMAT "copying %zu bytes from %p to %p faulted; check both addresses and the count"
#define FAULT_ARGUMENTS(copy) (copy)->width *(copy)->rows, (copy)->source, (copy)->destination

_Static_assert(sizeof(struct aicpu_copy) <= AICPU_CELL, "a copy is one cell");

/* Between a caller that waits and its task. Each ends with an exchange, and the later one frees it.
 */
enum outcome {
    QUEUED,
    COPIED,
    FAULTED,
    DROPPED,
    ABANDONED
};

struct operands {
    _Atomic(enum outcome) *outcome; /* NULL if nobody waits */
    bool is_staged;
    bool has_faulted;
};

AICPU_ASSERT_OPERANDS(struct operands);

static void fill(const struct aicpu_copy *copy)
{
    const uint8_t byte = (uint8_t)copy->pattern;
    if (copy->pattern == byte * UINT32_C(0x01010101))
        memset(copy->destination, byte, copy->width);
    else
        for (size_t at = 0; at < copy->width; at += sizeof copy->pattern)
            memcpy((char *)copy->destination + at, &copy->pattern, sizeof copy->pattern);
}

static bool transfer(const struct aicpu_copy *copy)
{
    if (copy->reduction)
        return aicpu_reduce(copy);
    if (!copy->source)
        fill(copy);
    for (size_t row = 0; copy->source && row < copy->rows; row++)
        if (!aicpu_copy_guarded((char *)copy->destination + row * copy->destination_pitch,
                                (const char *)copy->source + row * copy->source_pitch, copy->width))
            return false;
    return true;
}

static bool perform(struct aicpu_stream *stream, const struct aicpu_copy *copy)
{
    AICPU_OBSERVE(copy_begins, stream, copy);
    const bool has_succeeded = transfer(copy);
    AICPU_OBSERVE(copy_ends, stream, copy);
    return has_succeeded;
}

static enum aicpu_outcome run_copy(struct aicpu_stream *stream, struct aicpu_task *task)
{
    struct operands *operands = aicpu_task_operands(task);
    struct aicpu_copy copy = *(struct aicpu_copy *)aicpu_task_payload(task);
    if (operands->is_staged)
        copy.source = task + 2;
    copy.needs_pinned_destination = !operands->outcome;
    copy.needs_pinned_source = !operands->outcome && !operands->is_staged && copy.source;
    aicpu_pool_wake_peer();
    /* A caller that has given up may have let its memory go. */
    if (operands->outcome && *operands->outcome == ABANDONED)
        return AICPU_DONE;
    operands->has_faulted = !perform(stream, &copy);
    if (operands->has_faulted && !operands->outcome)
        aicpu_stream_fail(
            stream, &(struct aicpu_failure){ .code = ACL_ERROR_RT_INTERNAL_ERROR, .kind = "copy" },
            FAULT_FORMAT, FAULT_ARGUMENTS(&copy));
    return AICPU_DONE;
}

static void finish_copy(struct aicpu_stream *stream, struct aicpu_task *task, bool has_run)
{
    (void)stream;
    const struct operands *operands = aicpu_task_operands(task);
    const enum outcome outcome = !has_run ? DROPPED : operands->has_faulted ? FAULTED : COPIED;
    if (operands->outcome && atomic_exchange(operands->outcome, outcome) == ABANDONED)
        free(operands->outcome);
}

static const struct aicpu_task_type copy_type = { .run = run_copy, .finish = finish_copy };

static aclError refuse(const struct aicpu_copy *copy)
{
    return aicpu_fail(ACL_ERROR_INVALID_PARAM, FAULT_FORMAT, FAULT_ARGUMENTS(copy));
}

aclError aicpu_copy_now(const struct aicpu_copy *copy)
{
    if (!perform(NULL, copy))
        return refuse(copy);
    aicpu_values_may_have_changed();
    return ACL_SUCCESS;
}

static aclError submit(struct aicpu_stream *stream, const struct aicpu_copy *copy,
                       struct operands operands, struct aicpu_point *end)
{
    struct aicpu_task *task;
    AICPU_TRY(aicpu_stream_reserve(stream, aicpu_site_of_call(),
                                   AICPU_CELL + (operands.is_staged ? copy->width : 0), &task));
    const struct aicpu_copy staging = { task + 2, copy->source, copy->width, .rows = 1 };
    if (operands.is_staged && !perform(NULL, &staging)) {
        aicpu_stream_unreserve(stream, task);
        return refuse(copy);
    }
    *(struct operands *)aicpu_task_operands(task) = operands;
    *(struct aicpu_copy *)aicpu_task_payload(task) = *copy;
    *end = aicpu_stream_commit(stream, task, &copy_type);
    return ACL_SUCCESS;
}

aclError aicpu_copy_submit(struct aicpu_stream *stream, const struct aicpu_copy *copy)
{
    return submit(stream, copy, (struct operands){ 0 }, &(struct aicpu_point){ 0 });
}

aclError aicpu_copy_submit_staged(struct aicpu_stream *stream, const struct aicpu_copy *copy)
{
    return submit(stream, copy, (struct operands){ .is_staged = true }, &(struct aicpu_point){ 0 });
}

aclError aicpu_copy_in_order(struct aicpu_stream *stream, const struct aicpu_copy *copy)
{
    _Atomic(enum outcome) *shared = calloc(1, sizeof *shared);
    if (!shared)
        return aicpu_fail_no_memory("a copy");
    struct aicpu_point end;
    aclError error = submit(stream, copy, (struct operands){ .outcome = shared }, &end);
    if (error) {
        free(shared);
        return error;
    }
    error = aicpu_point_wait(end, AICPU_FOR_EVER);
    const enum outcome outcome = atomic_exchange(shared, ABANDONED);
    if (outcome != QUEUED)
        free(shared);
    if (outcome != DROPPED)
        return outcome == FAULTED ? refuse(copy)
                                  : error; // NOLINT(clang-analyzer-unix.Malloc): the task frees it
    AICPU_TRY(aicpu_context_check_stop(stream->context));
    return aicpu_fail_expected(ACL_ERROR_RT_STREAM_ABORT, "stream %d dropped the copy", stream->id);
}
