#include "core/init.h"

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
#include "core/trace.h"

static char complaint[AICPU_COMPLAINT_SIZE];

static void init_once(void)
{
    aicpu_settings_read(complaint);
    const int failure = aicpu_settings.trace ? aicpu_trace_start(aicpu_settings.trace) : 0;
    if (failure)
        (void)snprintf(complaint, sizeof complaint,
                       "AICPU_TRACE is \"%.256s\": %s; name an ordinary file that can be written",
                       aicpu_settings.trace, strerror(failure));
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
