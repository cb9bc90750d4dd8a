/* start.c: attaches the checker to the runtime when the checker's library is loaded.
 *
 * The checker is a happens-before race detector that also checks bounds and unwritten memory.
 * Programs are compiled for ThreadSanitizer, and linked with this library in its place. Events come
 * in through intercept/ (the program's accesses and library calls), observe/ (the runtime's tasks)
 * and aicore/ (an AI Core's instructions). detect/ decides what is a bug, from the order between
 * actors (order/) and the earlier accesses to each word (shadow/). report/ explains it.
 */
#include <pthread.h>

#include "check/aicore/aicore.h"
#include "check/base/self.h"
#include "check/intercept/got_patch.h"
#include "check/observe/observe.h"
#include "check/report/finding.h"
#include "check/shadow/cell_runs.h"

/* The lock is held across a fork, so that the child gets consistent data. */
static void before_fork(void)
{
    (void)check_lock();
}

static void after_fork(void)
{
    if (check_self.has_lock)
        check_unlock();
}

static void after_fork_in_child(void)
{
    check_run_locks_reset();
    after_fork();
}

__attribute__((constructor)) static void start(void)
{
    static struct aicpu_observer observer;
    check_observe_streams(&observer);
    check_observe_latches(&observer);
    check_observe_memory(&observer);
    check_observe_leaks(&observer);
    check_observe_libraries(&observer);
    check_observe_native_tasks(&observer);
    check_observe_operators(&observer);

    static struct aicpu_aicore_hooks aicore_hooks;
    check_observe_control(&aicore_hooks);
    check_observe_scalar_unit(&aicore_hooks);
    check_observe_reports(&aicore_hooks);
    check_observe_dma(&aicore_hooks);
    check_observe_undefined(&aicore_hooks);

    const struct aicpu_services *services = aicpu_abi_services();
    if (!services->attach_checker(&observer, &check_allocator, &aicore_hooks)) {
        services->log_warning(
            "check", "nothing is checked: the runtime was in use before the first library "
                     "that is built with --check was loaded; run the program with AICPU_CHECK=1");
        return;
    }
    check_shadow_start();
    check_services = services;
    pthread_atfork(before_fork, after_fork, after_fork_in_child);
    CHECK_LOCKED
    check_report_file_add(NULL, NULL);
}

/* Each instrumented file calls this from a constructor, and so under the loader's lock. */
CHECK_HOOK(void, __tsan_init, void)
{
    if (check_services)
        check_patch_gots();
}
