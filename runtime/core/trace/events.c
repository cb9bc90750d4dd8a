/* events.c: events gather in a batch. Their source lines are looked up only when the batch is
 * written, because that takes milliseconds, which would show in the timeline.
 *
 * Each write ends with a tail: the unfinished slices and the closing brackets. The next write
 * overwrites that tail, so the file is valid JSON however the process ends. */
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
static bool has_claimed;
static off_t written; /* where the tail starts */
static size_t tail_size;
static struct pending {
    json_t *event;
    const struct aicpu_site *site; /* whose line it will show, or NULL */
} batch[BATCH_EVENTS];
static size_t batched;
static json_t *unfinished; /* an array */
static int64_t origin;

/* Empties the file, unless another process writes to it. Returns an errno value, which is then
 * EBUSY. A file system may have no locks, and a device cannot be truncated. */
static int claim_file(void)
{
    if (lockf(file, F_TLOCK, 0) && (errno == EACCES || errno == EAGAIN))
        return EBUSY;
    (void)!ftruncate(file, 0);
    written = strlen(OPENING);
    return pwrite(file, OPENING CLOSING, strlen(OPENING CLOSING), 0) < 0 ? errno : 0;
}

/* Returns an errno value. */
static int open_file(void)
{
    char path[PATH_MAX];
    owner = getpid();
    file = aicpu_settings_expand_path(path, pattern)
               ? open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666)
               : -1;
    return file < 0 ? errno : 0;
}

/* A process keeps the file only from its first event on, because it may just start others that do
 * the work. A child can use the runtime only if its parent has not, so it inherits no events. */
static void claim_for_first_event(void)
{
    int failure = 0;
    has_claimed = true;
    if (owner != getpid()) {
        close(file);
        failure = open_file();
    }
    if (!failure)
        failure = claim_file();
    if (!failure)
        return;
    file = -1;
    aicpu_log_warning("trace", "the timeline of process %d is lost: %s", (int)owner,
                      failure == EBUSY ? "another process writes to its file; put %p in "
                                         "AICPU_TRACE, as in trace-%p.json"
                                       : strerror(failure));
}

static void add_place(json_t *event, const struct aicpu_site *site)
{
    json_object_set_new(json_object_get(event, "args"), "at",
                        aicpu_json_string(aicpu_site_place(site)));
}

static void print_event(FILE *out, const json_t *event)
{
    fputs(written + ftell(out) > (off_t)strlen(OPENING) ? ",\n" : "", out);
    json_dumpf(event, out, JSON_COMPACT | JSON_REAL_PRECISION(15));
}

static bool append_batch(void)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return false;
    for (size_t i = 0; i < batched; i++) {
        if (batch[i].site)
            add_place(batch[i].event, batch[i].site);
        print_event(out, batch[i].event);
    }
    const long lasting = ftell(out);
    for (size_t i = 0; i < json_array_size(unfinished); i++)
        print_event(out, json_array_get(unfinished, i));
    fputs(CLOSING, out);
    /* Spaces cover the rest of the old tail. To cut it off would take a second step. */
    for (size_t end = (size_t)ftell(out); end < tail_size; end++)
        fputc(' ', out);
    const bool is_whole = !ferror(out);
    const bool is_written =
        !fclose(out) && is_whole && pwrite(file, text, size, written) == (ssize_t)size;
    if (is_written) {
        written += lasting;
        tail_size = size - (size_t)lasting;
    }
    free(text);
    return is_written;
}

/* Needs the lock. */
static void write_batch(void)
{
    if (batched && !has_claimed)
        claim_for_first_event();
    if (has_claimed && file >= 0 && !append_batch()) {
        aicpu_log_warning("trace", "the rest of the timeline is lost: its file takes no more");
        (void)!ftruncate(file, written);
        (void)!pwrite(file, CLOSING, strlen(CLOSING), written);
        file = -1;
    }
    while (batched)
        json_decref(batch[--batched].event);
    json_array_clear(unfinished);
}

int aicpu_trace_open(const char *name)
{
    origin = aicpu_now();
    pattern = strdup(name);
    unfinished = json_array();
    int failure = pattern && unfinished ? open_file() : ENOMEM;
    if (failure)
        return failure;
    /* An old timeline must not pass for that of this run. */
    failure = claim_file();
    (void)!lockf(file, F_ULOCK, 0);
    return failure == EBUSY ? 0 : failure;
}

void aicpu_trace_flush(void)
{
    pthread_mutex_lock(&lock);
    write_batch();
    pthread_mutex_unlock(&lock);
}

/* Returns the event, or NULL if there is no memory for it. */
static json_t *at_moment(struct aicpu_moment at, const char *phase, json_t *event)
{
    if (json_object_update_new(event, json_pack("{ss si si sf}", "ph", phase, "pid", at.lane.group,
                                                "tid", at.lane.number, "ts",
                                                (double)(at.time - origin) / AICPU_US)) == 0)
        return event;
    json_decref(event);
    return NULL;
}

static void add_event(struct pending pending)
{
    if (!pending.event)
        return;
    pthread_mutex_lock(&lock);
    batch[batched++] = pending;
    if (batched == BATCH_EVENTS)
        write_batch();
    pthread_mutex_unlock(&lock);
}

void aicpu_trace_emit(struct aicpu_moment at, const char *phase, json_t *event)
{
    add_event((struct pending){ at_moment(at, phase, event), NULL });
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
static json_t *new_slice(struct aicpu_moment start, int64_t end, const char *category,
                         const struct aicpu_site *site, json_t *details)
{
    return at_moment(start, "X",
                     json_pack("{so ss sf so}", "name", aicpu_json_string(site->name), "cat",
                               category, "dur", (double)(end - start.time + 1) / AICPU_US, "args",
                               details));
}

void aicpu_trace_slice(struct aicpu_moment start, int64_t end, const char *category,
                       const struct aicpu_site *site, json_t *details)
{
    add_event((struct pending){ new_slice(start, end, category, site, details), site });
}

void aicpu_trace_unfinished(struct aicpu_moment start, const struct aicpu_site *site,
                            json_t *details)
{
    json_t *event = new_slice(start, aicpu_now(), "unfinished", site, details);
    add_place(event, site);
    pthread_mutex_lock(&lock);
    json_array_append_new(unfinished, event);
    pthread_mutex_unlock(&lock);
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
