#include "core/exit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/base/log.h"
#include "core/base/thread.h"
#include "core/pool/spawn.h"
#include "core/state/observer.h"
#include "core/state/process.h"
#include "core/state/settings.h"
#include "core/wait/host_wait.h"

static bool finishes_work;

bool aicpu_exit_wait_for_work(void)
{
    return finishes_work = !aicpu_process_is_claimed();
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

static void begin_exit(void)
{
    if (aicpu_process_is_exiting())
        return;
    if (finishes_work && !aicpu_is_forked && !aicpu_thread.watchdog_slot)
        finish_work();
    aicpu_process_begin_exit();
}

/* Registered this late, it comes before the destructors of the program's globals. Streams go on
 * working, since those destructors may well synchronize them. */
void aicpu_exit_register(void)
{
    atexit(begin_exit);
}

/* Whatever uses this library has been destroyed by now. */
__attribute__((destructor(101))) static void end_exit(void)
{
    if (!aicpu_is_forked) {
        AICPU_OBSERVE(process_ends, );
        /* Valgrind counts a live thread's memory as possibly lost. Others need not wait. */
        const char *preloaded = getenv("LD_PRELOAD");
        if (preloaded && strstr(preloaded, "/vgpreload_"))
            aicpu_spawned_join();
    }
    const unsigned long errors = aicpu_process_errors();
    const bool has_errors = errors && aicpu_settings_are_strict();
    if (!has_errors && !aicpu_process_has_failure_exit())
        return;
    fflush(NULL);
    if (has_errors)
        aicpu_log_error("strict", "this run had %lu %s, so it exits with %d", errors,
                        errors == 1 ? "error" : "errors", AICPU_EXIT_STATUS);
    _exit(AICPU_EXIT_STATUS);
}
