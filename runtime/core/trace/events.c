/* events.c: events gather in a batch. Their source lines are looked up only when the batch is
 * written, because that takes milliseconds, which would show in the timeline.
 *
 * Each write ends with the closing brackets, which the next one overwrites, so the file is valid
 * JSON however the process ends. */
#include "core/trace/events.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/base/json.h"
#include "core/base/log.h"
#include "core/base/spin.h"
#include "core/state/settings.h"

#define BATCH_EVENTS 1024
#define OPENING "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n"
#define CLOSING "\n]}\n"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char *pattern; /* of the file's name */
static pid_t owner;   /* the process that opened the file */
static int file;
static off_t written;
static struct pending {
    json_t *event;
    const struct aicpu_site *site; /* whose line it will show, or NULL */
} batch[BATCH_EVENTS];
static size_t batched;
static bool has_events;
static int64_t origin;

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

static void print_event(FILE *out, struct pending pending)
{
    if (pending.site)
        json_object_set_new(json_object_get(pending.event, "args"), "at",
                            aicpu_json_string(aicpu_site_place(pending.site)));
    fputs(has_events ? ",\n" : "", out);
    has_events = true;
    json_dumpf(pending.event, out, JSON_COMPACT | JSON_REAL_PRECISION(15));
}

static bool append_batch(void)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return false;
    for (size_t i = 0; i < batched; i++)
        print_event(out, batch[i]);
    fputs(CLOSING, out);
    const bool is_whole = !ferror(out);
    const bool is_written =
        !fclose(out) && is_whole && pwrite(file, text, size, written) == (ssize_t)size;
    if (is_written)
        written += (off_t)(size - strlen(CLOSING));
    free(text);
    return is_written;
}

/* Needs the lock. */
static void write_batch(void)
{
    if (owner != getpid())
        reopen_after_fork();
    if (file >= 0 && !append_batch()) {
        aicpu_log_warning("trace", "the rest of the timeline is lost: its file takes no more");
        (void)!ftruncate(file, written);
        (void)!pwrite(file, CLOSING, strlen(CLOSING), written);
        file = -1;
    }
    while (batched)
        json_decref(batch[--batched].event);
}

int aicpu_trace_open(const char *name)
{
    origin = aicpu_now();
    pattern = strdup(name);
    return pattern ? open_file() : ENOMEM;
}

void aicpu_trace_flush(void)
{
    pthread_mutex_lock(&lock);
    write_batch();
    pthread_mutex_unlock(&lock);
}

static void add_event(struct aicpu_moment at, const char *phase, struct pending pending)
{
    if (json_object_update_new(pending.event, json_pack("{ss si si sf}", "ph", phase, "pid",
                                                        at.lane.group, "tid", at.lane.number, "ts",
                                                        (double)(at.time - origin) / AICPU_US))) {
        json_decref(pending.event);
        return;
    }
    pthread_mutex_lock(&lock);
    batch[batched++] = pending;
    if (batched == BATCH_EVENTS)
        write_batch();
    pthread_mutex_unlock(&lock);
}

void aicpu_trace_emit(struct aicpu_moment at, const char *phase, json_t *event)
{
    add_event(at, phase, (struct pending){ event, NULL });
}

static void emit_name(struct aicpu_lane lane, const char *what, json_t *name)
{
    aicpu_trace_emit((struct aicpu_moment){ lane, origin }, "M",
                     json_pack("{ss s{so}}", "name", what, "args", "name", name));
}

void aicpu_trace_name_group(int group, json_t *name)
{
    emit_name((struct aicpu_lane){ group, 0 }, "process_name", name);
}

/* Without the second event, a viewer that sorts by name would put "AIV 10" before "AIV 2". */
void aicpu_trace_name_lane(struct aicpu_lane lane, json_t *name)
{
    emit_name(lane, "thread_name", name);
    aicpu_trace_emit(
        (struct aicpu_moment){ lane, origin }, "M",
        json_pack("{ss s{si}}", "name", "thread_sort_index", "args", "sort_index", lane.number));
}

/* It lasts long enough for an arrow to start or end strictly inside it. */
void aicpu_trace_slice(struct aicpu_moment start, int64_t end, const char *category,
                       const struct aicpu_site *site, json_t *details)
{
    json_t *event =
        json_pack("{so ss sf so}", "name", aicpu_json_string(site->name), "cat", category, "dur",
                  (double)(end - start.time + 1) / AICPU_US, "args", details);
    add_event(start, "X", (struct pending){ event, site });
}

void aicpu_trace_arrow_end(struct aicpu_moment at, const char *phase, const char *kind, uint64_t id)
{
    aicpu_trace_emit(
        at, phase,
        json_pack("{ss ss sI ss}", "name", kind, "cat", kind, "id", (json_int_t)id, "bp", "e"));
}

void aicpu_trace_arrow(struct aicpu_moment from, struct aicpu_moment to, const char *kind)
{
    static _Atomic uint64_t arrows; /* pairs only with itself */
    const uint64_t id = ++arrows << 1;
    aicpu_trace_arrow_end(from, "s", kind, id);
    aicpu_trace_arrow_end(to, "f", kind, id);
}
