/* latches.c: the order that events and notifies give.
 *
 * A wait learns only from the earliest record that could have let it pass, even if a later one had
 * also run by then. That keeps lucky timing from hiding a race.
 */
#include <stdio.h>
#include <stdlib.h>

#include "check/finding.h"
#include "check/follow.h"
#include "check/sync.h"
#include "core/tasks/latch.h"

/* One of a notify's that no wait has taken. */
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

struct latch_note {
    struct record *oldest;
    struct record *newest;

    struct check_clock *all;     /* of every record, which is what a host waits for */
    struct check_clock *first;   /* of the first record since the last reset */
    struct check_clock *cleared; /* the same for the time before that reset */
    struct aicpu_epoch reset;
    int recorder; /* the stream of the latest record */

    struct change last;
    const struct aicpu_site *unordered[2]; /* two changes that could have run the other way round */
    bool was_awaited;
};

static struct latch_note *note_of(struct aicpu_latch *latch)
{
    if (!latch->checker_data)
        latch->checker_data = check_allocate(sizeof(struct latch_note));
    return latch->checker_data;
}

/* A warning, since the program may be content with either order. */
static void warn_of_unordered(struct latch_note *note, enum aicpu_latch_kind kind)
{
    const struct aicpu_site *first = note->unordered[0];
    const struct aicpu_site *second = note->unordered[1];
    if (!first || !note->was_awaited)
        return;
    note->unordered[0] = NULL;
    struct check_finding *finding = check_finding_begin("race", 0);
    finding->is_warning = true;
    finding->place = check_core->site_place(second);
    if (!check_is_new_bug("latch", check_core->site_place(first), finding->place))
        return;
    CHECK_PRINT(finding->message,
                "nothing orders %s at %s and %s at %s, so timing decides which record a wait gets",
                first->name, check_core->site_place(first), second->name, finding->place);
    CHECK_PRINT(finding->cure, "%s",
                kind == AICPU_LATCH_NOTIFY ? "give each stream that records a notify of its own"
                                           : "use an event of its own for each record, or one from "
                                             "aclrtCreateEventExWithFlag, which needs no reset");
    check_finding_emit(finding);
}

static void note_change(struct aicpu_stream *stream, struct aicpu_latch *latch, bool is_reset)
{
    struct latch_note *note = note_of(latch);
    struct check_actor *actor = check_stream_actor(stream);
    const struct change last = note->last;
    if (last.site && !(last.is_reset && is_reset) && !check_actor_has_seen(actor, last.epoch)) {
        note->unordered[0] = last.site;
        note->unordered[1] = actor->work.task;
        warn_of_unordered(note, latch->kind);
    }
    note->last = (struct change){ actor->work.task, check_actor_epoch(actor), is_reset };
}

static void drop_oldest(struct latch_note *note)
{
    struct record *record = note->oldest;
    note->oldest = record->next;
    check_clock_drop(&record->clock);
    free(record);
}

static void queue_record(struct latch_note *note, struct check_clock *clock)
{
    struct record *record = check_allocate(sizeof *record);
    record->clock = check_clock_share(clock);
    *(note->oldest ? &note->newest->next : &note->oldest) = record;
    note->newest = record;
}

static void latch_set(struct aicpu_stream *stream, struct aicpu_latch *latch)
{
    CHECK_LOCKED
    {
        note_change(stream, latch, false);
        struct latch_note *note = note_of(latch);
        struct check_clock *clock = check_actor_release(check_stream_actor(stream));
        check_clock_join(&note->all, clock);
        note->recorder = stream->id;
        if (!latch->count) {
            /* The host may have reset the notify. */
            while (note->oldest)
                drop_oldest(note);
            check_clock_drop(&note->first);
            note->first = check_clock_share(clock);
        }
        if (latch->kind == AICPU_LATCH_NOTIFY)
            queue_record(note, clock);
    }
}

static void latch_reset(struct aicpu_stream *stream, struct aicpu_latch *latch)
{
    CHECK_LOCKED
    {
        note_change(stream, latch, true);
        struct latch_note *note = note_of(latch);
        /* After two resets with no order between them, either one will do for a wait. */
        if (latch->count || !check_actor_has_seen(check_stream_actor(stream), note->reset)) {
            check_clock_drop(&note->cleared);
            note->cleared = latch->count ? check_clock_share(note->first) : NULL;
            note->reset = note->last.epoch;
        }
    }
}

static void pass_event(struct check_actor *actor, const struct aicpu_latch *latch)
{
    const struct latch_note *note = latch->checker_data;
    const bool may_precede_reset = note->cleared && !check_actor_has_seen(actor, note->reset);
    check_actor_acquire(actor, may_precede_reset ? note->cleared : note->first);
    if (may_precede_reset || latch->count + latch->pending > 1) {
        actor->work.early_wait = actor->work.task;
        actor->work.early_wait_stream = note->recorder;
    }
}

static void latch_passed(struct aicpu_stream *stream, struct aicpu_latch *latch)
{
    CHECK_LOCKED
    {
        struct latch_note *note = note_of(latch);
        note->was_awaited = true;
        warn_of_unordered(note, latch->kind);
        if (latch->kind != AICPU_LATCH_NOTIFY) {
            pass_event(check_stream_actor(stream), latch);
        } else if (note->oldest) {
            check_actor_acquire(check_stream_actor(stream), note->oldest->clock);
            drop_oldest(note);
        }
    }
}

static void host_saw_latch(struct aicpu_latch *latch)
{
    CHECK_LOCKED
    check_actor_acquire(check_settled_actor(), note_of(latch)->all);
}

static void latch_ends(struct aicpu_latch *latch)
{
    CHECK_LOCKED
    {
        struct latch_note *note = note_of(latch);
        while (note->oldest)
            drop_oldest(note);
        check_clock_drop(&note->all);
        check_clock_drop(&note->first);
        check_clock_drop(&note->cleared);
        free(note);
    }
}

void check_follow_latches(struct aicpu_observer *observer)
{
    observer->latch_set = latch_set;
    observer->latch_reset = latch_reset;
    observer->latch_passed = latch_passed;
    observer->latch_ends = latch_ends;
    observer->host_saw_latch = host_saw_latch;
}
