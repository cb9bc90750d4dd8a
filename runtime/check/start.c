/* start.c: attaches the checker when it is loaded. */
#include <pthread.h>

#include "check/cache.h"
#include "check/finding.h"
#include "check/follow.h"
#include "check/redirect.h"
#include "check/thread.h"

static void before_fork(void)
{
    (void)check_lock();
}

static void after_fork(void)
{
    if (check_self.has_lock)
        check_unlock();
}

__attribute__((constructor)) static void start(void)
{
    static struct aicpu_observer observer;
    check_follow_streams(&observer);
    check_follow_latches(&observer);
    check_follow_memory(&observer);
    check_follow_leaks(&observer);

    const struct aicpu_services *core = aicpu_abi_services();
    if (!core->attach_checker(&observer, &check_provider, &check_core_watcher)) {
        core->log_warning("check",
                          "nothing is checked: the runtime was in use before the first library "
                          "that is built with --check was loaded; load that one first");
        return;
    }
    check_shadow_start();
    check_core = core;
    pthread_atfork(before_fork, after_fork, after_fork);
    CHECK_LOCKED
    check_file_add(NULL, NULL);
}

/* Each instrumented file calls it as its module is loaded, under the loader's lock. */
CHECK_HOOK(void, __tsan_init, void)
{
    if (check_core)
        check_redirect();
}
