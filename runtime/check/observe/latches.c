/* latches.c: the order that events and notifies give. The runtime calls both a latch.
 *
 * A wait acquires only from the earliest record that could have let it pass, even if a later record
 * has also run by then. Otherwise lucky timing could hide a race.
 */
#include <stdio.h>
#include <stdlib.h>

#include "check/detect/sync.h"
#include "check/observe/observe.h"
#include "check/report/finding.h"
#include "core/tasks/latch.h"

/* A record of a notify that no wait has consumed yet. */
struct record {
    struct check_clock *clock;
    struct record *next;
};

/* A record or a reset. */
struct change {
    const struct aicpu_site *site; /* NULL for none */
    struct aicpu_epoch epoch;
    bool is_reset;
};

struct latch_data {
    /* For a notify: a queue of its records. */
    struct record *oldest;
    struct record *newest;

    struct check_clock *all;     /* joins every record; a host that waits acquires this */
    struct check_clock *first;   /* the first record since the last reset */
    struct check_clock *cleared; /* the first record of the period before that reset */
    struct aicpu_epoch reset;
    int recorder; /* the stream of the latest record */

    struct change last;
    const struct aicpu_site *unordered[2]; /* two changes that could have run the other way round */
    bool was_awaited;
};

static struct latch_data *data_of(struct aicpu_latch *latch)
{
    if (!latch->checker_data)
        latch->checker_data = check_allocate(sizeof(struct latch_data));
    return latch->checker_data;
}

/* This is only a warning, because the program may be correct with either order. */
static void warn_of_unordered(struct latch_data *data, enum aicpu_latch_kind kind)
{
    const struct aicpu_site *first = data->unordered[0];
    const struct aicpu_site *second = data->unordered[1];
    if (!first || !data->was_awaited)
        return;
    data->unordered[0] = NULL;
    struct check_finding *finding = check_finding_begin("race", 0);
    finding->is_warning = true;
    finding->place = check_services->site_place(second);
    if (!check_is_new_bug("latch", check_services->site_place(first), finding->place))
        return;
    CHECK_PRINT(finding->message,
                "nothing orders %s at %s and %s at %s, so timing decides which record a wait gets",
                first->name, check_services->site_place(first), second->name, finding->place);
    CHECK_PRINT(finding->cure, "%s",
                kind == AICPU_LATCH_NOTIFY ? "give each stream that records a notify of its own"
                                           : "use an event of its own for each record, or one from "
                                             "aclrtCreateEventExWithFlag, which needs no reset");
    check_finding_emit(finding);
}

static void note_change(struct aicpu_stream *stream, struct aicpu_latch *latch, bool is_reset)
{
    struct latch_data *data = data_of(latch);
    struct check_actor *actor = check_stream_actor(stream);
    const struct change last = data->last;
    if (last.site && !(last.is_reset && is_reset) && !check_actor_has_seen(actor, last.epoch)) {
        data->unordered[0] = last.site;
        data->unordered[1] = actor->work.task;
        warn_of_unordered(data, latch->kind);
    }
    data->last = (struct change){ actor->work.task, check_actor_begin_epoch(actor), is_reset };
}

static void drop_oldest(struct latch_data *data)
{
    struct record *record = data->oldest;
    data->oldest = record->next;
    check_clock_drop(&record->clock);
    free(record);
}

static void queue_record(struct latch_data *data, struct check_clock *clock)
{
    struct record *record = check_allocate(sizeof *record);
    record->clock = check_clock_share(clock);
    *(data->oldest ? &data->newest->next : &data->oldest) = record;
    data->newest = record;
}

static void latch_set(struct aicpu_stream *stream, struct aicpu_latch *latch)
{
    CHECK_LOCKED
    {
        note_change(stream, latch, false);
        struct latch_data *data = data_of(latch);
        struct check_clock *clock = check_actor_release(check_stream_actor(stream));
        check_clock_join(&data->all, clock);
        data->recorder = stream->id;
        if (!latch->count) {
            /* The host may have reset the notify. */
            while (data->oldest)
                drop_oldest(data);
            check_clock_drop(&data->first);
            data->first = check_clock_share(clock);
        }
        if (latch->kind == AICPU_LATCH_NOTIFY)
            queue_record(data, clock);
    }
}

static void latch_reset(struct aicpu_stream *stream, struct aicpu_latch *latch)
{
    CHECK_LOCKED
    {
        note_change(stream, latch, true);
        struct latch_data *data = data_of(latch);
        /* If two resets are not ordered with each other, a wait needs to follow only one of
         * them. */
        if (latch->count || !check_actor_has_seen(check_stream_actor(stream), data->reset)) {
            check_clock_drop(&data->cleared);
            data->cleared = latch->count ? check_clock_share(data->first) : NULL;
            data->reset = data->last.epoch;
        }
    }
}

/* A wait that is not ordered after the last reset could have passed on a record from before it. */
static void pass_event(struct check_actor *actor, const struct aicpu_latch *latch)
{
    const struct latch_data *data = latch->checker_data;
    const bool may_precede_reset = data->cleared && !check_actor_has_seen(actor, data->reset);
    check_actor_acquire(actor, may_precede_reset ? data->cleared : data->first);
    if (may_precede_reset || latch->count + latch->pending > 1) {
        actor->work.early_wait = actor->work.task;
        actor->work.early_wait_stream = data->recorder;
    }
}

static void latch_passed(struct aicpu_stream *stream, struct aicpu_latch *latch)
{
    CHECK_LOCKED
    {
        struct latch_data *data = data_of(latch);
        data->was_awaited = true;
        warn_of_unordered(data, latch->kind);
        if (latch->kind != AICPU_LATCH_NOTIFY) {
            pass_event(check_stream_actor(stream), latch);
        } else if (data->oldest) {
            check_actor_acquire(check_stream_actor(stream), data->oldest->clock);
            drop_oldest(data);
        }
    }
}

static void host_saw_latch(struct aicpu_latch *latch)
{
    CHECK_LOCKED
    check_actor_acquire(check_actor_after_poll(), data_of(latch)->all);
}

static void latch_ends(struct aicpu_latch *latch)
{
    CHECK_LOCKED
    {
        struct latch_data *data = data_of(latch);
        while (data->oldest)
            drop_oldest(data);
        check_clock_drop(&data->all);
        check_clock_drop(&data->first);
        check_clock_drop(&data->cleared);
        free(data);
    }
}

void check_observe_latches(struct aicpu_observer *observer)
{
    observer->latch_set = latch_set;
    observer->latch_reset = latch_reset;
    observer->latch_passed = latch_passed;
    observer->latch_ends = latch_ends;
    observer->host_saw_latch = host_saw_latch;
}
