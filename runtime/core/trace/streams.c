#include "core/trace/streams.h"

#include <stdlib.h>

#include "core/base/json.h"
#include "core/base/spin.h"
#include "core/base/thread.h"
#include "core/pool/scheduler_lock.h"
#include "core/state/observer.h"
#include "core/tasks/latch.h"
#include "core/trace/cores.h"
#include "core/trace/events.h"

/* The streams of each device are in a group of their own, after this one. */
#define HOST_GROUP 0

/* The least time between two writes of the unfinished slices. */
#define UNFINISHED_INTERVAL (500 * AICPU_MS)

/* Of one stream. If there is no memory for it, the stream's tasks are left out. */
struct aicpu_trace_data {
    /* Of the running task. Both pair with write_unfinished(), and the site is stored first. */
    _Atomic(const struct aicpu_site *) site;
    _Atomic int64_t began_at; /* or 0 */
};

static struct aicpu_moment on_stream(const struct aicpu_stream *stream, int64_t time)
{
    return (struct aicpu_moment){ { HOST_GROUP + 1 + stream->device, stream->id }, time };
}

static struct aicpu_lane own_lane(void)
{
    static AICPU_THREAD_LOCAL bool is_named;
    const struct aicpu_lane lane = { HOST_GROUP, (int)aicpu_thread_id() };
    if (!is_named) {
        aicpu_trace_name_group(HOST_GROUP, json_string("host"));
        aicpu_trace_name_lane(lane, json_sprintf("host thread %d", lane.number));
    }
    is_named = true;
    return lane;
}

static void slice_until_now(struct aicpu_moment start, const char *category,
                            const struct aicpu_site *site, const struct aicpu_stream *stream)
{
    const int64_t now = aicpu_now();
    aicpu_trace_slice(start, now, category, site, json_pack("{si}", "stream", stream->id));
}

/* Odd, and small enough for a double. */
static uint64_t arrow_to_task(const struct aicpu_stream *stream, uint64_t number)
{
    return ((uint64_t)stream->id % (1 << 20) << 32 | aicpu_stream_task_id(stream, number)) << 1 | 1;
}

static void task_submitted(struct aicpu_point point, struct aicpu_task *task)
{
    struct aicpu_stream *stream = point.stream;
    if (!stream->trace_data)
        stream->trace_data = calloc(1, sizeof *stream->trace_data);
    if (point.count == stream->first_number) {
        const struct aicpu_lane lane = on_stream(stream, 0).lane;
        aicpu_trace_name_group(lane.group, json_sprintf("device %d", stream->device));
        aicpu_trace_name_lane(
            lane,
            json_sprintf("%sstream %d", stream->traits.is_hidden ? "graph " : "", stream->id));
    }
    const struct aicpu_lane lane = own_lane();
    const struct aicpu_moment start = { lane, aicpu_now() };
    aicpu_trace_arrow_end(start, "s", "launch", arrow_to_task(stream, point.count));
    slice_until_now(start, "submit", task->site, stream);
}

static void task_begins(struct aicpu_stream *stream, struct aicpu_task *task)
{
    if (!stream->trace_data)
        return;
    stream->trace_data->site = task->site;
    stream->trace_data->began_at = aicpu_now();
}

static void task_ends(struct aicpu_stream *stream, struct aicpu_task *task, bool has_run)
{
    if (!stream->trace_data)
        return;
    const struct aicpu_moment start =
        on_stream(stream, atomic_exchange(&stream->trace_data->began_at, 0));
    const char *category = !has_run ? "dropped" : task->site->thunk ? "kernel" : "task";
    slice_until_now(start, category, task->site, stream);
    aicpu_trace_arrow_end(start, "f", "launch", arrow_to_task(stream, aicpu_stream_head(stream)));
}

/* What never ends is often what the reader is looking for. Needs the scheduler's lock. */
static void write_unfinished(void)
{
    aicpu_trace_unfinished_cores();
    list_for_each(link, &aicpu_active_streams) {
        const struct aicpu_stream *stream = aicpu_active_stream(link);
        const int64_t began_at = stream->trace_data ? stream->trace_data->began_at : 0;
        if (began_at)
            aicpu_trace_unfinished(on_stream(stream, began_at), stream->trace_data->site,
                                   json_pack("{si}", "stream", stream->id));
    }
    aicpu_trace_flush();
}

/* A program that hangs is usually ended by a signal, and so never gets to process_ends(). The first
 * tick writes nothing, which keeps the cost of a write out of short programs. */
static void timer_ticks(int64_t now)
{
    static int64_t due;
    if (now < due)
        return;
    if (due)
        write_unfinished();
    due = now + UNFINISHED_INTERVAL;
}

static void process_ends(void)
{
    aicpu_scheduler_lock();
    write_unfinished();
    aicpu_scheduler_unlock();
}

static void task_failed(struct aicpu_stream *stream, const char *text)
{
    aicpu_trace_emit(on_stream(stream, aicpu_now()), "i",
                     json_pack("{ss ss ss s{so}}", "name", "failure", "cat", "failure", "s", "t",
                               "args", "report", aicpu_json_string(text)));
    aicpu_trace_flush();
}

static void latch_set(struct aicpu_stream *stream, struct aicpu_latch *latch)
{
    latch->traced.time = aicpu_now();
    latch->traced.stream = stream->id;
}

static void latch_passed(struct aicpu_stream *stream, struct aicpu_latch *latch)
{
    struct aicpu_moment record = on_stream(stream, latch->traced.time);
    record.lane.number = latch->traced.stream;
    aicpu_trace_arrow(record, on_stream(stream, aicpu_now()), "wait");
}

static void host_waited(struct aicpu_point point, int64_t since)
{
    slice_until_now((struct aicpu_moment){ own_lane(), since }, "synchronize", aicpu_site_of_call(),
                    point.stream);
    aicpu_trace_flush();
}

void aicpu_trace_follow_streams(void)
{
    static struct aicpu_observer tracer = {
        .task_submitted = task_submitted,
        .task_begins = task_begins,
        .task_ends = task_ends,
        .task_failed = task_failed,
        .latch_set = latch_set,
        .latch_passed = latch_passed,
        .timer_ticks = timer_ticks,
        .host_waited = host_waited,
        .process_ends = process_ends,
    };
    aicpu_observer_attach(&tracer);
}
