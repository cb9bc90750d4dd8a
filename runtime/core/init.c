#include "core/init.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "core/base/log.h"
#include "core/exit.h"
#include "core/pool/pool.h"
#include "core/state/error.h"
#include "core/state/sanitizer.h"
#include "core/state/settings.h"
#include "core/tasks/watchdog.h"
#include "core/tick.h"
#include "core/trace/cores.h"
#include "core/trace/events.h"
#include "core/trace/streams.h"

static char complaint[AICPU_COMPLAINT_SIZE];

/* A host that another compiler has built does not bring the checker, and a library of kernels
 * brings it too late. It is installed beside this library, and attaches itself when it is loaded.
 */
static void load_checker(void)
{
    Dl_info self;
    dladdr(complaint, &self);
    const char *name = basename(self.dli_fname);
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%.*slibaicpu-check.so.1", (int)(name - self.dli_fname),
                   self.dli_fname);
    if (!dlopen(path, RTLD_NOW | RTLD_GLOBAL))
        (void)snprintf(complaint, sizeof complaint, "AICPU_CHECK is set, but %s", dlerror());
}

static void start_timeline(void)
{
    const int failure = aicpu_trace_open(aicpu_settings.trace);
    if (failure) {
        (void)snprintf(complaint, sizeof complaint,
                       "AICPU_TRACE is \"%.256s\": %s; name an ordinary file that can be written",
                       aicpu_settings.trace, strerror(failure));
        return;
    }
    aicpu_trace_follow_streams();
    aicpu_trace_follow_cores();
}

static void init_once(void)
{
    aicpu_settings_read(complaint);
    if (aicpu_settings.loads_checker)
        load_checker();
    if (aicpu_settings.trace)
        start_timeline();
    if (complaint[0])
        aicpu_log_error("environment", "%s", complaint);
    aicpu_sanitizer_follow_streams();
    aicpu_pool_hooks = (struct aicpu_pool_hooks){ .on_first_start = aicpu_exit_register,
                                                  .on_worker_start = aicpu_watchdog_add_worker,
                                                  .on_timer = aicpu_tick };
}

aclError aicpu_init(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, init_once);
    return complaint[0] ? aicpu_fail(ACL_ERROR_INVALID_PARAM, "%s", complaint) : ACL_SUCCESS;
}
