#include "core/stream/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/log.h"
#include "core/pool/scheduler_lock.h"
#include "core/state/error.h"
#include "core/state/observer.h"
#include "core/state/process.h"

#define TEXT_SIZE (2 * AICPU_MESSAGE_SIZE)

/* Returns the error that was there, and its text to free. */
static aclError exchange_failure(struct aicpu_stream *stream, aclError code, char **text)
{
    aicpu_scheduler_lock();
    char *previous = stream->failure;
    stream->failure = *text;
    *text = previous;
    /* Relaxed: aicpu_stream_take_error() is ordered after it by the task's retirement. */
    code = atomic_exchange_explicit(&stream->error, code, memory_order_relaxed);
    aicpu_scheduler_unlock();
    return code;
}

static void describe(char text[TEXT_SIZE], const struct aicpu_stream *stream, const char *cause)
{
    const struct aicpu_site *site = stream->reader.next->site;
    (void)snprintf(text, TEXT_SIZE, "%s failed: %s\n  %s at %s on stream %d", site->name, cause,
                   site->thunk ? "launched" : "queued", aicpu_site_place(site), stream->id);
}

void aicpu_stream_print_failure(const struct aicpu_stream *stream, const char *kind,
                                const char *cause)
{
    char text[TEXT_SIZE];
    describe(text, stream, cause);
    aicpu_log_failure(kind, text, true);
}

void aicpu_stream_fail(struct aicpu_stream *stream, const struct aicpu_failure *failure,
                       const char *format, ...)
{
    char cause[AICPU_MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    (void)vsnprintf(cause, sizeof cause, format, args);
    va_end(args);
    char text[TEXT_SIZE];
    describe(text, stream, cause);

    if (!failure->is_quiet && !failure->was_printed)
        aicpu_log_failure(failure->kind, text, !failure->was_shown);
    if (!failure->is_quiet && failure->code != ACL_ERROR_RT_WAIT_TIMEOUT)
        aicpu_process_count_error();
    AICPU_OBSERVE(task_failed, stream, text);
    if (stream->on_failure(stream, failure, text))
        return;
    char *kept = strdup(text);
    exchange_failure(stream, failure->code, &kept);
    free(kept);
}

aclError aicpu_stream_take_error(struct aicpu_stream *stream)
{
    /* Relaxed: pairs with exchange_failure(). */
    if (!atomic_load_explicit(&stream->error, memory_order_relaxed))
        return ACL_SUCCESS;
    char *text = NULL;
    const aclError code = exchange_failure(stream, ACL_SUCCESS, &text);
    if (code)
        aicpu_error_relay(code, text ? text : "a task failed");
    free(text);
    return code;
}

void aicpu_stream_pass_failure(struct aicpu_stream *from, struct aicpu_stream *to)
{
    char *text = NULL;
    const aclError code = exchange_failure(from, ACL_SUCCESS, &text);
    if (code)
        exchange_failure(to, code, &text);
    free(text);
}

void aicpu_stream_forget_failure(struct aicpu_stream *stream)
{
    char *text = NULL;
    exchange_failure(stream, ACL_SUCCESS, &text);
    free(text);
}

char *aicpu_streams_take_failure(void)
{
    char *text = NULL;
    for (uint32_t index = 0; !text; index++) {
        struct aicpu_stream *stream = (struct aicpu_stream *)aicpu_table_at(&aicpu_streams, index);
        if (!stream)
            break;
        /* Relaxed: pairs with exchange_failure(). */
        if (atomic_load_explicit(&stream->error, memory_order_relaxed))
            exchange_failure(stream, ACL_SUCCESS, &text);
    }
    return text;
}
