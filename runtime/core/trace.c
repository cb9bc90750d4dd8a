/* trace.c: events gather in one buffer. Each write of it ends with the closing brackets, which the
 * next one overwrites, so the file is valid JSON however the process ends. */
#include "core/trace.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/base/json.h"
#include "core/base/log.h"
#include "core/base/spin.h"
#include "core/base/thread.h"
#include "core/pool/scheduler_lock.h"
#include "core/state/observer.h"
#include "core/state/settings.h"
#include "core/tasks/latch.h"

#define BUFFER_SIZE (64 << 10)
#define OPENING "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n"
#define CLOSING "\n]}\n"
#define HOST_PROCESS 0

struct lane {
    int process; /* one for the host, and one for each device */
    int thread;
};

/* Of one stream. If there is no memory for it, the stream's tasks are left out. */
struct aicpu_trace_data {
    _Atomic int64_t began_at; /* of the running task, or 0; pairs with process_ends() */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char *pattern; /* of the file's name */
static pid_t owner;   /* the process that opened the file */
static int file;
static off_t written;
static char buffer[BUFFER_SIZE + sizeof CLOSING];
static size_t used;
static bool has_events;
static int64_t origin;
static uint64_t arrows; /* from records to waits; under the scheduler's lock */

/* Returns an errno value. */
static int open_file(void)
{
    char path[PATH_MAX];
    owner = getpid();
    written = strlen(OPENING);
    file = aicpu_settings_expand_path(path, pattern)
               ? open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)
               : -1;
    return file < 0 || pwrite(file, OPENING CLOSING, strlen(OPENING CLOSING), 0) < 0 ? errno : 0;
}

/* A child can use the runtime only if its parent has not, so the parent has written no events. */
static void reopen_after_fork(void)
{
    close(file);
    const int failure = open_file();
    if (failure)
        aicpu_log_warning("trace", "the timeline of process %d is lost: %s", (int)owner,
                          strerror(failure));
}

/* Needs the lock. */
static void write_buffer(void)
{
    if (owner != getpid())
        reopen_after_fork();
    const size_t size = (size_t)(stpcpy(buffer + used, CLOSING) - buffer);
    if (file >= 0 && pwrite(file, buffer, size, written) != (ssize_t)size) {
        aicpu_log_warning("trace", "the rest of the timeline is lost: its file takes no more");
        (void)!ftruncate(file, written);
        (void)!pwrite(file, CLOSING, strlen(CLOSING), written);
        file = -1;
    }
    written += (off_t)used;
    used = 0;
}

static void flush(void)
{
    pthread_mutex_lock(&lock);
    write_buffer();
    pthread_mutex_unlock(&lock);
}

/* Takes over the event. */
static void emit(struct lane lane, const char *phase, int64_t time, json_t *event)
{
    json_object_update_new(event,
                           json_pack("{ss si si sf}", "ph", phase, "pid", lane.process, "tid",
                                     lane.thread, "ts", (double)(time - origin) / AICPU_US));
    char *text = json_dumps(event, JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_decref(event);
    const size_t size = text ? strlen(",\n") + strlen(text) : SIZE_MAX;
    pthread_mutex_lock(&lock);
    if (size <= BUFFER_SIZE) {
        if (used + size > BUFFER_SIZE)
            write_buffer();
        used = (size_t)(stpcpy(stpcpy(buffer + used, has_events ? ",\n" : ""), text) - buffer);
        has_events = true;
    }
    pthread_mutex_unlock(&lock);
    free(text);
}

static void name_lane(struct lane lane, const char *what, const char *noun, int number)
{
    emit(lane, "M", origin,
         json_pack("{ss s{so}}", "name", what, "args", "name",
                   number < 0 ? json_string(noun) : json_sprintf("%s %d", noun, number)));
}

static struct lane lane_of(const struct aicpu_stream *stream)
{
    return (struct lane){ stream->device + 1, stream->id };
}

static struct lane own_lane(void)
{
    static AICPU_THREAD_LOCAL bool is_named;
    const struct lane lane = { HOST_PROCESS, (int)aicpu_thread_id() };
    if (!is_named)
        name_lane(lane, "thread_name", "host thread", lane.thread);
    is_named = true;
    return lane;
}

/* It lasts long enough for an arrow to start or end strictly inside it. */
static void emit_slice(struct lane lane, const char *category, const struct aicpu_site *site,
                       int64_t start, int64_t end, int stream)
{
    emit(lane, "X", start,
         json_pack("{so ss sf s{so si}}", "name", aicpu_json_string(site->name), "cat", category,
                   "dur", (double)(end - start + 1) / AICPU_US, "args", "at",
                   aicpu_json_string(aicpu_site_place(site)), "stream", stream));
}

static void emit_arrow_end(struct lane lane, const char *phase, int64_t time, const char *kind,
                           uint64_t id)
{
    emit(lane, phase, time,
         json_pack("{ss ss sI ss}", "name", kind, "cat", kind, "id", (json_int_t)id, "bp", "e"));
}

/* Odd, where those of other arrows are even; and small enough for a double. */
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
        name_lane(lane_of(stream), "process_name", "device", stream->device);
        name_lane(lane_of(stream), "thread_name",
                  stream->traits.is_hidden ? "graph stream" : "stream", stream->id);
    }
    const struct lane lane = own_lane();
    const int64_t now = aicpu_now();
    emit_arrow_end(lane, "s", now, "launch", arrow_to_task(stream, point.count));
    emit_slice(lane, "submit", task->site, now, aicpu_now(), stream->id);
}

static void task_begins(struct aicpu_stream *stream, struct aicpu_task *task)
{
    (void)task;
    if (stream->trace_data)
        stream->trace_data->began_at = aicpu_now();
}

static void task_ends(struct aicpu_stream *stream, struct aicpu_task *task, bool has_run)
{
    if (!stream->trace_data)
        return;
    const int64_t began_at = atomic_exchange(&stream->trace_data->began_at, 0);
    const char *category = !has_run ? "dropped" : task->site->thunk ? "kernel" : "task";
    emit_slice(lane_of(stream), category, task->site, began_at, aicpu_now(), stream->id);
    emit_arrow_end(lane_of(stream), "f", began_at, "launch",
                   arrow_to_task(stream, aicpu_stream_head(stream)));
}

/* What never ended is often what the reader is looking for. */
static void process_ends(void)
{
    aicpu_scheduler_lock();
    list_for_each(link, &aicpu_active_streams) {
        const struct aicpu_stream *stream = aicpu_active_stream(link);
        const int64_t began_at = stream->trace_data ? stream->trace_data->began_at : 0;
        if (began_at)
            emit_slice(lane_of(stream), "unfinished", stream->running, began_at, aicpu_now(),
                       stream->id);
    }
    aicpu_scheduler_unlock();
    flush();
}

static void task_failed(struct aicpu_stream *stream, const char *text)
{
    emit(lane_of(stream), "i", aicpu_now(),
         json_pack("{ss ss ss s{so}}", "name", "failure", "cat", "failure", "s", "t", "args",
                   "report", aicpu_json_string(text)));
    flush();
}

static void latch_set(struct aicpu_stream *stream, struct aicpu_latch *latch)
{
    latch->traced.time = aicpu_now();
    latch->traced.stream = stream->id;
}

static void latch_passed(struct aicpu_stream *stream, struct aicpu_latch *latch)
{
    const uint64_t id = ++arrows << 1;
    emit_arrow_end((struct lane){ lane_of(stream).process, latch->traced.stream }, "s",
                   latch->traced.time, "wait", id);
    emit_arrow_end(lane_of(stream), "f", aicpu_now(), "wait", id);
}

static void host_waited(struct aicpu_point point, int64_t since)
{
    const int64_t now = aicpu_now();
    emit_slice(own_lane(), "synchronize", aicpu_site_of_call(), since, now, point.stream->id);
    flush();
}

int aicpu_trace_start(const char *name)
{
    static struct aicpu_observer tracer = {
        .task_submitted = task_submitted,
        .task_begins = task_begins,
        .task_ends = task_ends,
        .task_failed = task_failed,
        .latch_set = latch_set,
        .latch_passed = latch_passed,
        .host_waited = host_waited,
        .process_ends = process_ends,
    };
    pattern = strdup(name);
    const int failure = pattern ? open_file() : ENOMEM;
    if (failure)
        return failure;
    origin = aicpu_now();
    name_lane((struct lane){ HOST_PROCESS, 0 }, "process_name", "host", -1);
    aicpu_observer_attach(&tracer);
    return 0;
}
