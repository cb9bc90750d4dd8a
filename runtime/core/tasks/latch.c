#include "core/tasks/latch.h"

#include <stdlib.h>

#include "core/base/spin.h"
#include "core/pool/scheduler_lock.h"
#include "core/state/error.h"
#include "core/state/observer.h"

struct operands {
    struct aicpu_latch *latch;
    _Atomic uint64_t *unfinished;
    uint32_t seconds;
};

AICPU_ASSERT_OPERANDS(struct operands);

struct aicpu_latch *aicpu_latch_new(enum aicpu_latch_kind kind, uint32_t id)
{
    struct aicpu_latch *latch = malloc(sizeof *latch);
    if (!latch) {
        (void)aicpu_fail_no_memory("an event");
        return NULL;
    }
    *latch = (struct aicpu_latch){ .references = 1, .kind = kind, .id = id };
    list_init(&latch->waiters);
    return latch;
}

void aicpu_latch_unref(struct aicpu_latch *latch)
{
    /* Pairs with itself: the last one sees all that the others did. */
    if (latch && atomic_fetch_sub(&latch->references, 1) == 1) {
        AICPU_OBSERVE(latch_ends, latch);
        free(latch);
    }
}

bool aicpu_latch_is_complete(struct aicpu_latch *latch)
{
    /* These pair with set(), which writes them in the other order. */
    return !latch->pending && latch->count;
}

void aicpu_latch_clear(struct aicpu_latch *latch, struct aicpu_stream *stream,
                       const struct aicpu_site *site)
{
    aicpu_scheduler_lock();
    if (stream)
        AICPU_OBSERVE(latch_reset, stream, latch);
    latch->count = 0;
    latch->cleared_at = site;
    aicpu_scheduler_unlock();
}

/* Needs the scheduler's lock. */
static bool try_pass(struct aicpu_stream *stream, struct aicpu_latch *latch)
{
    if (!latch->count)
        return false;
    if (latch->kind == AICPU_LATCH_NOTIFY)
        latch->count--;
    AICPU_OBSERVE(latch_passed, stream, latch);
    return true;
}

static void set(struct aicpu_stream *stream, struct aicpu_latch *latch)
{
    /* Relaxed: the store of `count` publishes it. */
    if (latch->is_timed)
        atomic_store_explicit(&latch->time, aicpu_now(), memory_order_relaxed);
    aicpu_scheduler_lock();
    AICPU_OBSERVE(latch_set, stream, latch);
    latch->cleared_at = NULL;
    atomic_store_explicit(&latch->was_dropped, false, memory_order_relaxed);
    latch->count++;
    latch->pending--;
    list_for_each(link, &latch->waiters) {
        struct aicpu_stream *waiter = container_of(link, struct aicpu_stream, suspension.link);
        if (!try_pass(waiter, latch))
            break;
        aicpu_stream_resume(waiter);
    }
    aicpu_scheduler_unlock();
}

static struct aicpu_latch *latch_of(struct aicpu_task *task)
{
    return ((struct operands *)aicpu_task_operands(task))->latch;
}

static enum aicpu_outcome run_set(struct aicpu_stream *stream, struct aicpu_task *task)
{
    set(stream, latch_of(task));
    return AICPU_DONE;
}

/* A destroyed stream leaves nobody waiting for it, and no graph is left half run. */
static void finish_set(struct aicpu_stream *stream, struct aicpu_task *task, bool has_run)
{
    struct aicpu_latch *latch = latch_of(task);
    if (!has_run && (stream->is_closed || latch->kind == AICPU_LATCH_EDGE)) {
        set(stream, latch);
    } else if (!has_run) {
        latch->was_dropped = true;
        latch->pending--;
    }
    aicpu_latch_unref(latch);
}

static enum aicpu_outcome run_clear(struct aicpu_stream *stream, struct aicpu_task *task)
{
    if (latch_of(task))
        aicpu_latch_clear(latch_of(task), stream, task->site);
    return AICPU_DONE;
}

static enum aicpu_outcome run_wait(struct aicpu_stream *stream, struct aicpu_task *task)
{
    const struct operands *wait = aicpu_task_operands(task);
    if (!wait->latch)
        return AICPU_DONE;
    const int64_t deadline =
        wait->seconds ? aicpu_now() + wait->seconds * AICPU_SECOND : AICPU_NEVER;
    aicpu_scheduler_lock();
    const enum aicpu_outcome outcome =
        try_pass(stream, wait->latch) ? AICPU_DONE
                                      : aicpu_stream_suspend(stream, AICPU_ON_LATCH, wait->latch,
                                                             &wait->latch->waiters, deadline);
    aicpu_scheduler_unlock();
    return outcome;
}

static void let_go(const struct operands *operands)
{
    if (operands->unfinished)
        --*operands->unfinished;
    aicpu_latch_unref(operands->latch);
}

static void finish_other(struct aicpu_stream *stream, struct aicpu_task *task, bool has_run)
{
    (void)stream, (void)has_run;
    let_go(aicpu_task_operands(task));
}

static const struct aicpu_task_type set_type = { .run = run_set,
                                                 .finish = finish_set,
                                                 .is_setter = true };
static const struct aicpu_task_type clear_type = { .run = run_clear, .finish = finish_other };
static const struct aicpu_task_type wait_type = { .run = run_wait, .finish = finish_other };

bool aicpu_task_sets_latch(const struct aicpu_task *task)
{
    return task->type == &set_type;
}

static aclError submit(struct aicpu_stream *stream, const struct aicpu_task_type *type,
                       struct operands operands, struct aicpu_point *end)
{
    aicpu_latch_ref(operands.latch);
    if (operands.unfinished)
        ++*operands.unfinished;
    const aclError error = aicpu_stream_submit(stream, type, &operands, sizeof operands, end);
    if (error)
        let_go(&operands);
    return error;
}

aclError aicpu_latch_submit_set(struct aicpu_latch *latch, struct aicpu_stream *stream,
                                struct aicpu_point *end)
{
    latch->pending++;
    const aclError error = submit(stream, &set_type, (struct operands){ .latch = latch }, end);
    if (error)
        latch->pending--;
    return error;
}

aclError aicpu_latch_submit_clear(struct aicpu_latch *latch, struct aicpu_stream *stream)
{
    return submit(stream, &clear_type, (struct operands){ .latch = latch }, NULL);
}

aclError aicpu_latch_submit_wait(struct aicpu_latch *latch, struct aicpu_stream *stream,
                                 uint32_t seconds, _Atomic uint64_t *unfinished)
{
    return submit(stream, &wait_type, (struct operands){ latch, unfinished, seconds }, NULL);
}
