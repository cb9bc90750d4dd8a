/* streams.c: follows tasks, blocks and callbacks, and turns their sequence into order between
 * actors. */
#include <stdlib.h>
#include <string.h>

#include "check/detect/gc.h"
#include "check/detect/host_memory.h"
#include "check/detect/poll.h"
#include "check/detect/release.h"
#include "check/detect/sync.h"
#include "check/observe/observe.h"
#include "check/order/busy_streams.h"
#include "check/report/report.h"
#include "check/shadow/arena.h"
#include "check/shadow/dcache_lines.h"
#include "core/stream/stream.h"
#include "core/tasks/thunk.h"

struct stream_data {
    struct check_actor actor;
    struct check_clock *done;   /* the stream's clock when its last task ended */
    struct check_clock *posted; /* its clock when it last posted a callback to a host thread */
    struct check_clock *learnt; /* what the finished blocks of the running launch have acquired */
    struct check_allocation *arguments;
    uint64_t pending;
};

/* The host thread that submitted a task, at that time. */
struct task_data {
    struct check_clock *clock;
    uint64_t key;
    uint64_t tick;
};

static struct stream_data *data_of(struct aicpu_stream *stream)
{
    if (!stream->checker_data) {
        struct stream_data *data = stream->checker_data = check_allocate(sizeof *data);
        data->actor.key = check_key(check_new_timeline(), 0);
    }
    return stream->checker_data;
}

struct check_actor *check_stream_actor(struct aicpu_stream *stream)
{
    return &data_of(stream)->actor;
}

static void task_submitted(struct aicpu_point point, struct aicpu_task *task)
{
    task->checker_data = NULL;
    CHECK_LOCKED
    {
        if (data_of(point.stream)->pending++ == 0)
            check_stream_becomes_busy(data_of(point.stream)->actor.key);
        struct check_actor *host = check_actor_after_poll();
        struct task_data *data = task->checker_data = check_allocate(sizeof *data);
        data->key = host->key;
        data->tick = host->tick;
        data->clock = check_clock_share(check_actor_release(host));
    }
}

static void task_begins(struct aicpu_stream *stream, struct aicpu_task *task)
{
    struct task_data *submission = task->checker_data;
    CHECK_LOCKED
    {
        struct check_actor *actor = &data_of(stream)->actor;
        const struct check_work last =
            actor->work.stream == stream->id ? actor->work : (struct check_work){ 0 };
        actor->work = (struct check_work){ .task = task->site,
                                           .stream = stream->id,
                                           .is_in_graph_lane = stream->traits.is_hidden,
                                           .early_wait = last.early_wait,
                                           .early_wait_stream = last.early_wait_stream,
                                           .submitter = submission ? submission->key : 0,
                                           .submitted = submission ? submission->tick : 0,
                                           .is_kernel = task->site->thunk != NULL };
        actor->has_had_barrier = actor->has_unfenced_writes = false;
        if (submission) {
            check_clock_join(&actor->clock, submission->clock);
            check_clock_drop(&submission->clock);
        }
        check_actor_begin_epoch(actor);
    }
    free(submission);
}

static void task_ends(struct aicpu_stream *stream, struct aicpu_task *task, bool has_run)
{
    (void)task, (void)has_run;
    CHECK_LOCKED
    {
        struct stream_data *data = data_of(stream);
        if (data->arguments) {
            check_allocation_free(data->arguments, (struct check_access_record){
                                                       .epoch = check_actor_epoch(&data->actor) });
            check_arena_retire(data->arguments);
            data->arguments = NULL;
        }
        check_clock_join(&data->actor.clock, data->learnt);
        check_clock_drop(&data->learnt);
        check_clock_drop(&data->done);
        data->done = check_clock_share(check_actor_release(&data->actor));
        if (--data->pending == 0)
            check_stream_becomes_idle(data->actor.key);
        if (!check_any_stream_is_busy())
            check_report_held();
        check_collect_garbage();
    }
}

static void host_saw(struct aicpu_point point)
{
    CHECK_LOCKED
    check_actor_acquire(check_actor_after_poll(), data_of(point.stream)->done);
}

static void value_seen(struct aicpu_stream *stream, const uint64_t *word)
{
    CHECK_LOCKED
    check_acquire_word(&data_of(stream)->actor, (uintptr_t)word, sizeof *word);
}

void check_act_as(struct aicpu_stream *stream)
{
    CHECK_LOCKED
    {
        struct check_thread *thread = check_this_thread();
        if (thread->actor)
            check_acquire_pending_poll(thread);
        thread->pending_poll = 0;
        thread->actor = stream ? &data_of(stream)->actor : thread->own;
    }
}

/* Copies the arguments into the arena at their exact size, so that a read past them is caught. */
static void *place_arguments(struct stream_data *data, const struct aicpu_block_run *run)
{
    if (!data->arguments) {
        const struct aicpu_site *site = data->actor.work.task;
        data->arguments = check_allocation_new(CHECK_ARGUMENTS, CHECK_ON_DEVICE, run->size,
                                               site->thunk->signature.align, site);
        memcpy((void *)data->arguments->start, run->arguments, run->size);
        aicpu_fill_placeholders(run, (char *)data->arguments->start);
    }
    return (void *)data->arguments->start;
}

static void block_begins(struct aicpu_stream *stream, struct aicpu_block_run *run)
{
    check_find_stack();
    if (run->compiled_kernel && run->index == 0)
        check_warn_if_unchecked(stream->running, run->compiled_kernel);
    CHECK_LOCKED
    {
        struct stream_data *data = data_of(stream);
        struct check_thread *thread = check_this_thread();
        thread->actor = &data->actor;
        data->actor.has_had_barrier = false;
        if (run->count > 1) {
            thread->actor = &thread->block;
            thread->block = (struct check_actor){ .key = data->actor.key + run->index + 1,
                                                  .clock = check_clock_share(data->actor.clock),
                                                  .work = data->actor.work };
            check_actor_begin_epoch(&thread->block);
        }
        if (run->arguments)
            run->arguments = place_arguments(data, run);
    }
    check_self.has_entered_device_file = stream->running->function != NULL;
    check_self.has_polled = false;
    check_self.is_kernel = check_services != NULL;
}

/* A kernel that faulted or was stopped has neither unwound its call stack nor emptied its AI Core's
 * cache. The thread's next kernel must not inherit either. */
static void block_ends(struct aicpu_stream *stream)
{
    check_self.is_kernel = check_self.is_aicore = false;
    check_self.last_host_access = 0;
    check_self.device_depth = 0;
    CHECK_LOCKED
    {
        struct check_thread *thread = check_this_thread();
        check_polls_end(thread);
        if (thread->cache)
            check_dcache_discard(thread->cache);
        if (check_actor_after_poll() == &thread->block) {
            struct stream_data *data = data_of(stream);
            if (thread->block.clock != data->actor.clock)
                check_clock_join(&data->learnt, thread->block.clock);
            check_actor_end(&thread->block);
        }
        thread->actor = NULL;
        thread->depth = 0;
        thread->context = 0;
    }
}

static void callback_posted(struct aicpu_stream *stream)
{
    CHECK_LOCKED
    check_clock_join(&data_of(stream)->posted, check_actor_release(&data_of(stream)->actor));
}

static void callback_taken(struct aicpu_stream *stream)
{
    CHECK_LOCKED
    check_actor_acquire(check_actor_after_poll(), data_of(stream)->posted);
}

static void callback_lets_go(struct aicpu_stream *stream)
{
    CHECK_LOCKED
    check_actor_acquire(&data_of(stream)->actor, check_actor_release(check_actor_after_poll()));
}

static void reports_wanted(void)
{
    CHECK_LOCKED
    check_report_held();
}

void check_observe_streams(struct aicpu_observer *observer)
{
    observer->task_submitted = task_submitted;
    observer->task_begins = task_begins;
    observer->task_ends = task_ends;
    observer->host_saw = host_saw;
    observer->value_seen = value_seen;
    observer->block_begins = block_begins;
    observer->block_ends = block_ends;
    observer->worker_calls_back = check_act_as;
    observer->reports_wanted = reports_wanted;
    observer->callback_posted = callback_posted;
    observer->callback_taken = callback_taken;
    observer->callback_lets_go = callback_lets_go;
}
