#include "core/process.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/observer.h"
#include "core/report.h"
#include "core/settings.h"
#include "core/spawn.h"
#include "core/thread.h"
#include "core/wait.h"

bool aicpu_is_forked;

/* Each pairs with itself, and guards no other data. */
static _Atomic bool is_claimed;
static _Atomic bool is_exiting;
static _Atomic unsigned long errors;
static _Atomic bool is_condemned;

static bool finishes_work;

static void in_child(void)
{
    aicpu_is_forked = is_claimed;
    aicpu_thread.id = 0;
    errors = 0;
    is_condemned = false;
}

__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, in_child);
}

void aicpu_process_claim(void)
{
    is_claimed = true;
}

bool aicpu_process_finish_work_at_exit(void)
{
    return finishes_work = !is_claimed;
}

static void finish_work(void)
{
    const struct aicpu_wait wait = { AICPU_TO_AWAIT_EVENT, aicpu_now() + AICPU_EXIT_PATIENCE,
                                     ACL_ERROR_RT_STREAM_SYNC_TIMEOUT };
    struct aicpu_point *points;
    size_t count;
    if (!aicpu_streams_pending(&points, &count))
        return;
    while (count-- && aicpu_point_wait(points[count], &wait) == ACL_SUCCESS)
        continue;
    free(points);
}

static void note_exit(void)
{
    if (finishes_work && !aicpu_is_forked && !aicpu_thread.runner)
        finish_work();
    is_exiting = true;
}

/* Registered this late, it comes before the destructors of the program's globals. Streams go on
 * working, since those destructors may well synchronize them. */
void aicpu_process_watch_exit(void)
{
    atexit(note_exit);
}

bool aicpu_process_is_exiting(void)
{
    return is_exiting;
}

void aicpu_process_note_error(void)
{
    errors++;
}

void aicpu_process_condemn(void)
{
    is_condemned = true;
}

/* Whatever uses this library has been destroyed by now. */
__attribute__((destructor(101))) static void conclude(void)
{
    if (!aicpu_is_forked) {
        AICPU_OBSERVE(process_ends, );
        /* Valgrind counts a live thread's memory as possibly lost. Others need not wait. */
        const char *preloaded = getenv("LD_PRELOAD");
        if (preloaded && strstr(preloaded, "/vgpreload_"))
            aicpu_spawned_join();
    }
    const bool has_errors = errors && aicpu_settings_are_strict();
    if (!has_errors && !is_condemned)
        return;
    fflush(NULL);
    if (has_errors)
        aicpu_report_error("strict", "this run had %lu %s, so it exits with %d", errors,
                           errors == 1 ? "error" : "errors", AICPU_EXIT_STATUS);
    _exit(AICPU_EXIT_STATUS);
}

static unsigned read_status(const char *field)
{
    FILE *file = fopen("/proc/self/status", "re");
    unsigned long value = 0;
    for (char line[256]; file && fgets(line, sizeof line, file);)
        if (strncmp(line, field, strlen(field)) == 0)
            value = strtoul(line + strlen(field), NULL, 10);
    if (file)
        fclose(file);
    return (unsigned)value;
}

bool aicpu_process_is_debugged(void)
{
    return read_status("TracerPid:") != 0;
}

unsigned aicpu_process_threads(void)
{
    return read_status("Threads:");
}
