/* streams.c: turns what streams do into order between actors. */
#include <stdlib.h>
#include <string.h>

#include "check/block.h"
#include "check/follow.h"
#include "check/foreign.h"
#include "check/poll.h"
#include "check/report.h"
#include "check/sync.h"
#include "core/stream/stream.h"
#include "core/tasks/thunk.h"

struct stream_note {
    struct check_actor actor;
    struct check_clock *done;   /* as of its last task to end */
    struct check_clock *posted; /* as of its last callback for another thread */
    struct check_clock *learnt; /* by the blocks of its launch */
    struct check_block *arguments;
    uint64_t pending;
};

struct task_note {
    struct check_clock *clock;
    uint64_t key;
    uint64_t tick;
};

/* Of the streams with pending tasks. The sum of their keys tells which, when there is one. */
static size_t busy_count;
static uint64_t busy_keys;

bool check_others_have_work(uint64_t key)
{
    return busy_count > 1 || (busy_count == 1 && busy_keys != check_whole(key));
}

static struct stream_note *note_of(struct aicpu_stream *stream)
{
    if (!stream->checker_data) {
        struct stream_note *note = stream->checker_data = check_allocate(sizeof *note);
        note->actor.key = check_key(check_new_slot(), 0);
    }
    return stream->checker_data;
}

struct check_actor *check_stream_actor(struct aicpu_stream *stream)
{
    return &note_of(stream)->actor;
}

static void task_submitted(struct aicpu_point point, struct aicpu_task *task)
{
    task->checker_data = NULL;
    CHECK_LOCKED
    {
        if (note_of(point.stream)->pending++ == 0) {
            busy_count++;
            busy_keys += note_of(point.stream)->actor.key;
        }
        struct check_actor *host = check_settled_actor();
        struct task_note *note = task->checker_data = check_allocate(sizeof *note);
        note->key = host->key;
        note->tick = host->tick;
        note->clock = check_clock_share(check_actor_release(host));
    }
}

static void task_begins(struct aicpu_stream *stream, struct aicpu_task *task)
{
    struct task_note *submission = task->checker_data;
    CHECK_LOCKED
    {
        struct check_actor *actor = &note_of(stream)->actor;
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
        check_actor_renew(actor);
    }
    free(submission);
}

static void task_ends(struct aicpu_stream *stream, struct aicpu_task *task, bool has_run)
{
    (void)task, (void)has_run;
    CHECK_LOCKED
    {
        struct stream_note *note = note_of(stream);
        if (note->arguments) {
            check_block_free(note->arguments,
                             (struct check_use){ .moment = check_actor_moment(&note->actor) });
            check_block_retire(note->arguments);
            note->arguments = NULL;
        }
        check_clock_join(&note->actor.clock, note->learnt);
        check_clock_drop(&note->learnt);
        check_clock_drop(&note->done);
        note->done = check_clock_share(check_actor_release(&note->actor));
        if (--note->pending == 0) {
            busy_count--;
            busy_keys -= note->actor.key;
        }
        if (!busy_count)
            check_report_held();
        check_collect_garbage();
    }
}

static void host_saw(struct aicpu_point point)
{
    CHECK_LOCKED
    check_actor_acquire(check_settled_actor(), note_of(point.stream)->done);
}

static void value_seen(struct aicpu_stream *stream, const uint64_t *word)
{
    CHECK_LOCKED
    check_acquire_word(&note_of(stream)->actor, (uintptr_t)word, sizeof *word);
}

void check_act_as(struct aicpu_stream *stream)
{
    CHECK_LOCKED
    {
        struct check_thread *thread = check_this_thread();
        if (thread->actor)
            check_settle_poll(thread);
        thread->polled = 0;
        thread->actor = stream ? &note_of(stream)->actor : thread->own;
    }
}

/* At its exact size, so that it has a red zone. */
static void *place_arguments(struct stream_note *note, const struct aicpu_block_run *run)
{
    if (!note->arguments) {
        const struct aicpu_site *site = note->actor.work.task;
        note->arguments = check_block_new(CHECK_ARGUMENTS, CHECK_ON_DEVICE, run->size,
                                          site->thunk->signature.align, site);
        memcpy((void *)note->arguments->start, run->arguments, run->size);
    }
    return (void *)note->arguments->start;
}

static void block_begins(struct aicpu_stream *stream, struct aicpu_block_run *run)
{
    check_find_stack();
    CHECK_LOCKED
    {
        struct stream_note *note = note_of(stream);
        struct check_thread *thread = check_this_thread();
        thread->actor = &note->actor;
        note->actor.has_had_barrier = false;
        if (run->count > 1) {
            thread->actor = &thread->block;
            thread->block = (struct check_actor){ .key = note->actor.key + run->index + 1,
                                                  .clock = check_clock_share(note->actor.clock),
                                                  .work = note->actor.work };
            check_actor_renew(&thread->block);
        }
        if (run->arguments)
            run->arguments = place_arguments(note, run);
    }
    check_self.has_entered_image = check_self.has_polled = false;
    check_self.is_kernel = check_core != NULL;
}

/* A kernel that failed has left its frames behind. */
static void block_ends(struct aicpu_stream *stream)
{
    check_self.is_kernel = check_self.is_core = false;
    check_self.foreign_code = 0;
    check_self.device_depth = 0;
    CHECK_LOCKED
    {
        struct check_thread *thread = check_this_thread();
        check_polls_end(thread);
        if (check_settled_actor() == &thread->block) {
            struct stream_note *note = note_of(stream);
            if (thread->block.clock != note->actor.clock)
                check_clock_join(&note->learnt, thread->block.clock);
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
    check_clock_join(&note_of(stream)->posted, check_actor_release(&note_of(stream)->actor));
}

static void callback_taken(struct aicpu_stream *stream)
{
    CHECK_LOCKED
    check_actor_acquire(check_settled_actor(), note_of(stream)->posted);
}

static void callback_lets_go(struct aicpu_stream *stream)
{
    CHECK_LOCKED
    check_actor_acquire(&note_of(stream)->actor, check_actor_release(check_settled_actor()));
}

void check_follow_streams(struct aicpu_observer *observer)
{
    observer->task_submitted = task_submitted;
    observer->task_begins = task_begins;
    observer->task_ends = task_ends;
    observer->host_saw = host_saw;
    observer->value_seen = value_seen;
    observer->block_begins = block_begins;
    observer->block_ends = block_ends;
    observer->worker_calls_back = check_act_as;
    observer->callback_posted = callback_posted;
    observer->callback_taken = callback_taken;
    observer->callback_lets_go = callback_lets_go;
}
