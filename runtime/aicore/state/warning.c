#include "aicore/state/warning.h"

#include <execinfo.h>
#include <search.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "aicore/numeric/integer.h"
#include "aicore/state/aicore.h"

#define MAX_FRAMES 16

static int compare_keys(const void *a, const void *b)
{
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

/* Returns true only the first time that this process gives it the key. */
static bool is_new(uintptr_t key)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static void *seen;
    pthread_mutex_lock(&lock);
    const bool is_first = !tfind((void *)key, &seen, compare_keys) &&
                          aicore_services->intern((void *)key, &seen, compare_keys);
    pthread_mutex_unlock(&lock);
    return is_first;
}

static uintptr_t mix_text(uintptr_t hash, const char *text)
{
    for (; *text; text++)
        hash = hash_add(hash, (unsigned char)*text);
    return hash;
}

/* The compiler may have made several copies of one call, so this also compares their lines. */
static void print_once(const char *format, const char *text)
{
    void *frames[MAX_FRAMES];
    uintptr_t addresses[MAX_FRAMES];
    const int count = backtrace(frames, MAX_FRAMES);
    for (int i = 0; i < count; i++)
        addresses[i] = (uintptr_t)frames[i] - 1;
    char place[AICPU_PLACE_SIZE];
    aicore_services->symbolize(place, addresses, (size_t)count);
    const char *kernel = aicore_current->launch->site->name;
    if (is_new(mix_text(mix_text(hash_add(*aicore_services->log_round, (uintptr_t)format), place),
                        kernel)))
        aicore_services->log_warning("broken-rule", "%s\n  in kernel %s at %s", text, kernel,
                                     place);
}

static void report_once(enum risk risk, const char *format, char *text)
{
    const struct aicpu_aicore_hooks *hooks = aicore_check_hooks();
    char *separator = strrchr(text, ';');
    if (separator)
        *separator = '\0';
    const struct aicpu_core_report report = {
        "broken-rule",
        format,
        risk == RISK_NONE,
        text,
        separator ? separator + strlen("; ") : "follow the vendor's page for this call",
        .sides = { { hooks->origin_of(aicore_current->caller), "does that" } },
    };
    if (hooks->is_new(&report))
        hooks->reports(&report);
}

void aicore_warn(enum risk risk, const char *format, ...)
{
    /* A right kernel may come here in its inner loop, so a repeat must take no lock. */
    static _Thread_local uintptr_t recent[16];
    const struct aicore *core = aicore_current;
    const uintptr_t call =
        hash_add(hash_add(*aicore_services->log_round, (uintptr_t)format), core->caller);
    const uintptr_t key = hash_add(call, (uintptr_t)core->launch->site);
    if (recent[key >> 60] == key)
        return;
    recent[key >> 60] = key;

    char text[AICPU_CAUSE_SIZE];
    const int length = core->call ? snprintf(text, sizeof text, "%.64s: ", core->call) : 0;
    va_list args;
    va_start(args, format);
    (void)vsnprintf(text + length, sizeof text - (size_t)length, format, args);
    va_end(args);
    aicore_services->cancel_disable();
    if (aicore_check_hooks())
        report_once(risk, format, text);
    else if (is_new(key))
        print_once(format, text);
    aicore_services->cancel_enable();
}

void aicpu_abi_core_warn_of_form(const char *call, const char *form)
{
    const struct aicore *core = AICORE_ENTER(call);
    aicore_warn(RISK_WRONG_RESULT,
                "dav-%u does not support %s, so this does not work on the device; use a form that "
                "the vendor's manual lists for this product",
                core->arch, form);
}
