/* log.c: messages to the user. They bypass stdio, whose lock a failed kernel may have held. */
#include "core/base/log.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/base/debugger.h"

struct kept {
    struct kept *next;
    bool is_error;
    char kind[32];
    char text[];
};

_Atomic uint32_t aicpu_log_round = 1;
static _Atomic bool is_keeping; /* pairs with itself */
/* Newest first. It has no lock, for the same reason as stdio is bypassed. The exchange in keep()
 * pairs with that in aicpu_log_take(). */
static _Atomic(struct kept *) newest;

static void keep(bool is_error, const char *kind, const char *text)
{
    const size_t size = strlen(text) + 1;
    struct kept *kept = malloc(sizeof *kept + size);
    if (!kept)
        return;
    *kept = (struct kept){ newest, is_error, "" };
    (void)snprintf(kept->kind, sizeof kept->kind, "%s", kind);
    memcpy(kept->text, text, size);
    while (!atomic_compare_exchange_weak(&newest, &kept->next, kept))
        continue;
}

static void print(bool is_error, const char *kind, const char *text)
{
    dprintf(STDERR_FILENO, "aicpu: %s: %s: %s\n", is_error ? "error" : "warning", kind, text);
}

__attribute__((format(printf, 3, 0))) static void report(bool is_error, const char *kind,
                                                         const char *format, va_list args)
{
    char *text;
    if (vasprintf(&text, format, args) < 0) {
        print(is_error, kind, "(no memory left for the details)");
        return;
    }
    print(is_error, kind, text);
    if (is_keeping)
        keep(is_error, kind, text);
    if (aicpu_debugger_stops_at(is_error ? AICPU_ERROR : AICPU_WARNING))
        aicpu_debugger_stop(text);
    free(text);
}

void aicpu_log_error(const char *kind, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    report(true, kind, format, args);
    va_end(args);
}

void aicpu_log_warning(const char *kind, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    report(false, kind, format, args);
    va_end(args);
}

void aicpu_log_failure(const char *kind, const char *text, bool may_stop)
{
    print(true, kind, text);
    if (may_stop && aicpu_debugger_stops_at(AICPU_ERROR))
        aicpu_debugger_stop(text);
}

void aicpu_log_start_keeping(void)
{
    is_keeping = true;
}

bool aicpu_log_is_keeping(void)
{
    return is_keeping;
}

void aicpu_log_take(aicpu_report_receiver *receive, void *context)
{
    aicpu_log_round++;
    struct kept *oldest = NULL;
    for (struct kept *kept = atomic_exchange(&newest, NULL), *next; kept; kept = next) {
        next = kept->next;
        kept->next = oldest;
        oldest = kept;
    }
    for (struct kept *next; oldest; oldest = next) {
        next = oldest->next;
        receive(&(aicpu_report){ oldest->kind, oldest->text, oldest->is_error }, context);
        free(oldest);
    }
}
