/* deadlock_report.c: describes who waits for whom, for the report of a deadlock or a timeout. */
#include <stdio.h>

#include "core/tasks/callback.h"
#include "core/tasks/latch.h"
#include "core/wait/deadlock.h"

static void describe_latch(FILE *text, const struct aicpu_latch *latch)
{
    if (latch->kind == AICPU_LATCH_EDGE)
        fputs("an event of its graph", text);
    else
        fprintf(text, "%s %u", latch->kind == AICPU_LATCH_NOTIFY ? "notify" : "event", latch->id);
    if (latch->cleared_at)
        fprintf(text, " (reset at %s)", aicpu_site_place(latch->cleared_at));
}

/* Returns the stream that this one waits for, if that is known. */
static struct aicpu_stream *describe_wait(FILE *text, struct aicpu_stream *stream)
{
    const struct aicpu_latch *latch =
        stream->suspension.reason == AICPU_ON_LATCH ? stream->suspension.key : NULL;
    fputs(" for ", text);
    if (latch)
        describe_latch(text, latch);
    else
        fprintf(text, "the word at %p, which is %ju", stream->suspension.key,
                (uintmax_t)__atomic_load_n((uint64_t *)stream->suspension.key, __ATOMIC_RELAXED));

    const struct aicpu_queued setter = aicpu_find_setter(stream);
    if (setter.task)
        fprintf(text, "; %s at %s is queued on stream %d", setter.task->site->name,
                aicpu_site_place(setter.task->site), setter.stream->id);
    else if (latch && latch->pending)
        fputs(", whose record is queued behind running work", text);
    else
        fputs(latch ? ", which nothing is queued to record" : "; no write to it is queued", text);
    return setter.task ? setter.stream : NULL;
}

static struct aicpu_stream *describe_stream(FILE *text, struct aicpu_stream *stream)
{
    const enum aicpu_wait_reason reason = stream->suspension.reason;
    const struct aicpu_site *site = reason ? stream->reader.next->site : stream->running;
    const char *verb = reason == AICPU_NOT_WAITING ? "is running"
                       : reason == AICPU_AT_GATE   ? "has yet to start"
                                                   : "waits in";
    if (!site) {
        fprintf(text, "\n  stream %d is about to start", stream->id);
        return NULL;
    }
    fprintf(text, "\n  stream %d %s %s at %s", stream->id, verb, site->name,
            aicpu_site_place(site));
    if (reason == AICPU_AT_GATE && stream->gate.is_held)
        fputs(stream->is_stopped ? ", and has been stopped" : ", and is held", text);
    else if (reason == AICPU_ON_CALLBACK)
        fputs(aicpu_callback_has_started(stream)
                  ? " for the callback to return"
                  : " for its subscribed thread to process the callback",
              text);
    return reason == AICPU_ON_LATCH || reason == AICPU_ON_VALUE ? describe_wait(text, stream)
                                                                : NULL;
}

static void describe_host(FILE *text, const struct aicpu_waiting_host *host)
{
    struct aicpu_stream *stream = host->point.stream;
    fprintf(text, "%s  the host waits in %s at %s for stream %d", ftell(text) ? "\n" : "",
            host->site->name, aicpu_site_place(host->site), stream->id);
    while (stream && !stream->suspension.is_in_chain) {
        stream->suspension.is_in_chain = true;
        stream = describe_stream(text, stream);
    }
}

char *aicpu_describe_waits(const struct aicpu_waiting_host *host, bool of_all_hosts)
{
    char *chain = NULL;
    size_t size;
    FILE *text = open_memstream(&chain, &size);
    if (!text)
        return NULL;
    list_for_each(link, &aicpu_active_streams)
        aicpu_active_stream(link)->suspension.is_in_chain = false;
    describe_host(text, host);
    list_for_each(link, &aicpu_waiting_hosts)
        if (of_all_hosts && link != &host->link)
            describe_host(text, container_of(link, struct aicpu_waiting_host, link));
    fclose(text);
    return chain;
}
