/* log.c: messages to the user. They bypass stdio, whose lock a failed kernel may have held. */
#include "core/base/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

__attribute__((format(printf, 3, 0))) static void report(const char *severity, const char *kind,
                                                         const char *format, va_list args)
{
    char *text;
    if (vasprintf(&text, format, args) < 0) {
        dprintf(STDERR_FILENO, "aicpu: %s: %s: (no memory left for the details)\n", severity, kind);
        return;
    }
    dprintf(STDERR_FILENO, "aicpu: %s: %s: %s\n", severity, kind, text);
    free(text);
}

void aicpu_log_error(const char *kind, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    report("error", kind, format, args);
    va_end(args);
}

void aicpu_log_warning(const char *kind, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    report("warning", kind, format, args);
    va_end(args);
}
