/* error.c: each thread's last error, and its log of messages. */
#include "core/state/error.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/log.h"
#include "core/base/symbolize.h"
#include "core/base/thread.h"
#include "core/state/process.h"
#include "core/state/settings.h"

#define LOG_SIZE (2 * AICPU_MESSAGE_SIZE)

struct messages {
    char latest[AICPU_MESSAGE_SIZE];
    char log[LOG_SIZE];
    char taken[LOG_SIZE];
};

static pthread_once_t key_once = PTHREAD_ONCE_INIT;
static pthread_key_t messages_key;

static pthread_mutex_t log_lock = PTHREAD_MUTEX_INITIALIZER;
static bool log_is_shared;
static char shared_log[LOG_SIZE];

static void lock_log(void)
{
    pthread_mutex_lock(&log_lock);
}

static void unlock_log(void)
{
    pthread_mutex_unlock(&log_lock);
}

/* A forked child has only errors to tell, so it must find the log unlocked. */
static void create_key(void)
{
    pthread_atfork(lock_log, unlock_log, unlock_log);
    pthread_key_create(&messages_key, free);
}

static struct messages *own_messages(void)
{
    pthread_once(&key_once, create_key);
    struct messages *messages = pthread_getspecific(messages_key);
    if (!messages) {
        messages = calloc(1, sizeof *messages);
        pthread_setspecific(messages_key, messages);
    }
    return messages;
}

/* The oldest lines fall off the end, whole. */
static void log_prepend(char *log, const char *line)
{
    char joined[LOG_SIZE];
    if (snprintf(joined, sizeof joined, "%s\n%s", line, log) >= LOG_SIZE)
        strrchr(joined, '\n')[1] = '\0';
    memcpy(log, joined, strlen(joined) + 1);
}

static void count_misuse(const char *text)
{
    aicpu_process_count_error();
    if (!aicpu_settings_are_strict() || !aicpu_thread.caller)
        return;
    char place[AICPU_PLACE_SIZE] = "?";
    if (!aicpu_is_forked)
        aicpu_symbolize(place, &(uintptr_t){ (uintptr_t)aicpu_thread.caller - 1 }, 1);
    aicpu_log_error("misuse", "%s\n  called at %s", text, place);
}

void aicpu_error_record(aclError code, bool is_misuse, const char *format, ...)
{
    aicpu_thread.last_error = code;
    struct messages *messages = own_messages();
    if (!messages)
        return;

    char *const text = messages->latest;
    const size_t prefix =
        (size_t)snprintf(text, AICPU_MESSAGE_SIZE, "%s failed (%d): ", aicpu_thread.call, code);
    va_list args;
    va_start(args, format);
    (void)vsnprintf(text + prefix, AICPU_MESSAGE_SIZE - prefix, format, args);
    va_end(args);

    if (is_misuse)
        count_misuse(text);
    lock_log();
    log_prepend(log_is_shared ? shared_log : messages->log, text);
    pthread_mutex_unlock(&log_lock);
}

const char *aicpu_error_latest(void)
{
    const struct messages *messages = own_messages();
    return messages ? messages->latest : "";
}

const char *aicpu_error_take_messages(void)
{
    struct messages *messages = own_messages();
    if (!messages)
        return NULL;

    lock_log();
    char *log = log_is_shared ? shared_log : messages->log;
    memcpy(messages->taken, log, strlen(log) + 1);
    log[0] = '\0';
    pthread_mutex_unlock(&log_lock);
    return messages->taken[0] ? messages->taken : NULL;
}

void aicpu_error_share_messages(bool shared)
{
    pthread_mutex_lock(&log_lock);
    log_is_shared = shared;
    pthread_mutex_unlock(&log_lock);
}
