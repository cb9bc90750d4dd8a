/* host_run.c: the first such run gives its thread what a worker has from the start: a signal stack
 * and a slot with the watchdog. The thread keeps both until it ends. */
#include "core/tasks/host_run.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/base/debugger.h"
#include "core/base/log.h"
#include "core/base/symbolize.h"
#include "core/pool/scheduler_lock.h"
#include "core/state/process.h"
#include "core/tasks/watchdog.h"

struct host {
    struct aicpu_watchdog_slot slot;
    _Alignas(max_align_t) char signal_stack[AICPU_SIGNAL_STACK_SIZE];
};

static pthread_key_t host_key;

static void release_host(void *pointer)
{
    struct host *host = pointer;
    if (aicpu_is_forked)
        return;
    aicpu_watchdog_remove_host(&host->slot);
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_sp == host->signal_stack)
        sigaltstack(&(stack_t){ .ss_flags = SS_DISABLE }, NULL);
    free(host);
}

static void start_once(void)
{
    pthread_key_create(&host_key, release_host);
    aicpu_run_catch_faults();
    aicpu_process_claim();
}

/* Returns NULL if the thread has to do without. A forked child has no watchdog, and may have
 * inherited the scheduler's lock in a locked state. */
static struct aicpu_watchdog_slot *own_slot(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_once);
    if (aicpu_is_forked)
        return NULL;
    struct host *host = pthread_getspecific(host_key);
    if (host)
        return &host->slot;
    if (aicpu_pool_start() != ACL_SUCCESS || !(host = calloc(1, sizeof *host)))
        return NULL;

    /* A signal stack that the program or a sanitizer has set up serves as well as ours. */
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){ .ss_sp = host->signal_stack, .ss_size = sizeof host->signal_stack },
                    NULL);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, AICPU_CANCEL_SIGNAL);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    pthread_setspecific(host_key, host);
    aicpu_watchdog_add_host(&host->slot);
    return &host->slot;
}

static void report(const struct aicpu_host_call *call, const struct aicpu_run *run)
{
    char place[AICPU_PLACE_SIZE];
    char caller[AICPU_PLACE_SIZE];
    const bool has_place = aicpu_symbolize(place, run->frames, run->frame_count);
    aicpu_symbolize(caller, &(uintptr_t){ (uintptr_t)call->caller - 1 }, 1);
    const char *relation = has_place ? "\n  at " : "";
    if (!has_place)
        place[0] = '\0';
    const bool is_late = run->cancel_reason == AICPU_TIMED_OUT;
    char limit[64];
    (void)snprintf(limit, sizeof limit, "it outran its time limit of %g s",
                   (double)aicpu_watchdog_limit() / AICPU_SECOND);
    char text[AICPU_CAUSE_SIZE + 3 * AICPU_PLACE_SIZE];
    (void)snprintf(text, sizeof text, "%s failed: %s%s%s\n  called at %s", call->name,
                   is_late ? limit : run->cause, relation, place, caller);
    aicpu_log_failure(is_late ? "timeout" : "kernel", text, !run->was_shown);
    aicpu_process_count_error();
}

bool aicpu_host_run(const struct aicpu_host_call *call)
{
    if (aicpu_thread.run) {
        call->body(call->context);
        return !aicpu_thread.run->failed;
    }

    /* A worker comes here from a callback, and has a slot already. */
    struct aicpu_watchdog_slot *const workers_slot = aicpu_thread.watchdog_slot;
    if (!workers_slot)
        aicpu_thread.watchdog_slot = own_slot();
    if (aicpu_thread.watchdog_slot)
        aicpu_watchdog_begin(NULL, call->code);
    struct aicpu_run run;
    aicpu_debugger_begin_run(call->name, 0, false);
    const bool has_succeeded = aicpu_run_guarded(&run, call->body, call->context);
    aicpu_debugger_end_run();
    if (aicpu_thread.watchdog_slot)
        aicpu_watchdog_toggle();
    aicpu_thread.watchdog_slot = workers_slot;
    if (!has_succeeded)
        report(call, &run);
    return has_succeeded;
}
