#include "check/report/cure.h"

#include <search.h>
#include <stdio.h>
#include <string.h>

#include "check/order/thread.h"

#define ORDER_THREADS "order the two host threads, with a join, a mutex or a condition variable"

/* The sites of the launches whose kernels have polled. */
static void *pollers;

static void add_poller(void)
{
    const struct aicpu_site *task = check_acting_thread()->actor->work.task;
    if (task)
        tsearch(task, &pollers, check_compare_addresses);
    check_self.has_polled = true;
}

void check_cure_note_poll(void)
{
    if (!check_self.is_kernel || check_self.has_polled)
        return;
    if (check_self.has_lock)
        add_poller();
    CHECK_LOCKED
    add_poller();
}

static const struct check_work *work_of(const struct check_side *side)
{
    return &side->record->epoch->work;
}

static bool polls(const struct check_side *side)
{
    return tfind(work_of(side)->task, &pollers, check_compare_addresses) != NULL;
}

static bool needs_barrier(const struct check_side *side)
{
    return work_of(side)->is_kernel && !work_of(side)->aicore_kind;
}

/* Writes "line 12" for the side's anchor, or its whole place if that has no line number. */
static const char *line_of(char text[CHECK_TEXT_SIZE / 2], const struct check_side *side)
{
    const char *colon = strrchr(check_side_anchor(side), ':');
    const bool has_line = colon && colon[1] != ' ';
    (void)snprintf(text, CHECK_TEXT_SIZE / 2, "%s%.500s", has_line ? "line " : "",
                   has_line ? colon + 1 : check_side_anchor(side));
    return text;
}

#define LINE_OF(side) line_of((char[CHECK_TEXT_SIZE / 2]){ 0 }, side)

/* Returns false if the host program has no words of its own. A race with a free has its own cure.
 */
static bool in_host_words(FILE *out, aicpu_cure which, const struct check_side *first,
                          const struct check_side *second)
{
    const bool is_freed_first = first->record->kind == CHECK_FREE;
    if (is_freed_first || second->record->kind == CHECK_FREE)
        which = AICPU_CURE_FREE_LATER;
    return check_services->host_cure_print(out, which,
                                           check_side_anchor(is_freed_first ? second : first),
                                           check_side_anchor(is_freed_first ? first : second));
}

static void within_a_launch(FILE *out, const struct check_side *side)
{
    if (work_of(side)->aicore_kind)
        fputs("give each core its own bytes, or put SyncAll or a cross-core flag between the two; "
              "to poll a flag, clean its line before each read",
              out);
    else if (polls(side))
        fputs("give each block its own bytes, or use atomics; to hand data over, call "
              "DataStoreBarrier and then set a volatile flag",
              out);
    else
        fputs("give each block its own bytes, use atomics, or launch one block", out);
}

static void through_a_flag(FILE *out, const struct check_side *waiter,
                           const struct check_side *setter)
{
    fprintf(out, "%s polls a flag. If %s is to set that flag, ", waiter->who,
            work_of(setter)->is_kernel ? setter->who
            : work_of(setter)->task    ? "the other stream"
                                       : "the host");
    if (waiter->record->kind != CHECK_FLAG_LOAD)
        fprintf(out, "set it after %s%s, and keep %s after the poll", setter->place,
                needs_barrier(setter) ? " and a DataStoreBarrier" : "", waiter->place);
    else if (needs_barrier(setter))
        fputs("use a volatile or atomic store, after DataStoreBarrier", out);
    else if (work_of(setter)->aicore_kind)
        fputs("use WriteGmByPassDCache", out);
    else
        fputs("use aclrtValueWrite, a copy of at most 8 bytes, or an atomic store", out);
    fprintf(out, ". Only if it is not, wait for stream %d before %s", work_of(waiter)->stream,
            LINE_OF(setter));
}

static void between_streams(FILE *out, const struct check_side *first,
                            const struct check_side *second)
{
    const struct check_work *early = work_of(first);
    const struct check_work *late = work_of(second);
    if (early->is_in_graph_lane || late->is_in_graph_lane)
        fputs("order the two with an event: inside the capture if both are in one graph, and "
              "otherwise before or after the replay",
              out);
    else if (!in_host_words(out, AICPU_CURE_ORDER_STREAMS, first, second))
        fprintf(out,
                "record an event on stream %d after %s, and wait for it on stream %d before %s",
                early->stream, LINE_OF(first), late->stream, LINE_OF(second));
    if (polls(second) && needs_barrier(first))
        fputs("; or, with a flag, call DataStoreBarrier before setting it", out);
}

static bool may_wait_too_briefly(const struct check_side *waiter, const struct check_side *other)
{
    return work_of(waiter)->early_wait && work_of(other)->task &&
           work_of(waiter)->early_wait_stream == work_of(other)->stream;
}

/* Chooses by who the two sides are. `first` was submitted first. */
static void advise(FILE *out, const struct check_side *first, const struct check_side *second)
{
    const struct check_work *early = work_of(first);
    const struct check_work *late = work_of(second);
    if (!early->task) {
        fputs(ORDER_THREADS, out);
    } else if (late->task && early->stream == late->stream) {
        within_a_launch(out, first);
    } else if (may_wait_too_briefly(second, first) || may_wait_too_briefly(first, second)) {
        fprintf(out,
                "the wait at %s may pass on an earlier record of its event, which stays set until "
                "it is reset; use an event of its own for each record, or one from "
                "aclrtCreateEventExWithFlag",
                check_services->site_place(
                    (may_wait_too_briefly(second, first) ? late : early)->early_wait));
    } else if (polls(first) && second->record->kind != CHECK_FREE) {
        through_a_flag(out, first, second);
    } else {
        const struct check_epoch *epoch = second->record->epoch;
        if (early->submitter != (late->task ? late->submitter : epoch->key) &&
            !check_clock_covers(epoch->clock, early->submitter, early->submitted))
            fputs(ORDER_THREADS "; then ", out);
        if (late->task)
            between_streams(out, first, second);
        else if (early->is_in_graph_lane)
            fprintf(out, "synchronize the stream that replays the graph before %s",
                    LINE_OF(second));
        else if (!in_host_words(out, AICPU_CURE_SYNCHRONIZE, first, second))
            fprintf(out, "synchronize stream %d before %s", early->stream, LINE_OF(second));
    }
}

static void between_ranges(FILE *out, const struct check_finding *finding)
{
    const bool both_write = check_kind_writes(finding->sides[0].record->kind) &&
                            check_kind_writes(finding->sides[1].record->kind);
    if (!*finding->tensor.title && !finding->allocation)
        fputs("give each range its own elements, or declare the variable inside the loop's "
              "function; to combine the ranges' results, use a std::atomic or a std::mutex",
              out);
    else if (both_write || strcmp(finding->sides[0].place, finding->sides[1].place) == 0)
        fputs("have each range write only the elements from its own begin to its own end; where "
              "ranges must update the same elements, use a std::mutex, or split the loop by the "
              "output",
              out);
    else
        fputs("a range cannot use what another writes; read from a tensor that the loop does not "
              "write, or finish the writing in an earlier ParallelFor",
              out);
}

void check_cure_race(struct check_finding *finding)
{
    FILE *out = fmemopen(finding->cure, sizeof finding->cure - 1, "w");
    if (!out)
        return;
    const uint64_t loop = work_of(&finding->sides[0])->loop;
    if (loop && loop == work_of(&finding->sides[1])->loop)
        between_ranges(out, finding);
    else
        advise(out, &finding->sides[0], &finding->sides[1]);
    fclose(out);
}

void check_cure_word(char cure[CHECK_TEXT_SIZE], aicpu_cure which, const char *place,
                     const char *own)
{
    FILE *out = fmemopen(cure, CHECK_TEXT_SIZE, "w");
    if (!out)
        return;
    if (!check_services->host_cure_print(out, which, place, ""))
        fputs(own, out);
    fclose(out);
}
