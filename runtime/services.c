/* services.c: fills in the table of core/services.h. */
#include "core/services.h"
#include "core/base/intern.h"

#include <unistd.h>

#include "acl/resource_limit.h"
#include "core/base/log.h"
#include "core/exit.h"
#include "core/fault/guarded_run.h"
#include "core/init.h"
#include "core/operator_services.h"
#include "core/pool/pool.h"
#include "core/state/process.h"
#include "core/state/settings.h"
#include "launch/compiled.h"

static const struct aicpu_aicore_hooks *aicore_hooks;

/* The tiling of a Matmul asks before any device is set. */
static const struct aicpu_chip *chip(void)
{
    return aicpu_init() == ACL_SUCCESS ? aicpu_settings.chip : aicpu_default_chip;
}

static bool chip_is_chosen(void)
{
    return chip() != aicpu_default_chip;
}

static bool attach_checker(struct aicpu_observer *observer, const struct aicpu_allocator *allocator,
                           const struct aicpu_aicore_hooks *hooks)
{
    if (!aicpu_exit_wait_for_work())
        return false;
    aicpu_observer_attach(observer);
    aicpu_memory_allocator = allocator;
    aicore_hooks = hooks;
    aicpu_checker_is_attached = true;
    return true;
}

const struct aicpu_services *aicpu_abi_services(void)
{
    static const struct aicpu_services services = {
        .attach_checker = attach_checker,
        .set_failure_exit = aicpu_process_set_failure_exit,
        .settings_expand_path = aicpu_settings_expand_path,
        .site_of_call = aicpu_site_of_call,
        .site_place = aicpu_site_place,
        .host_cure_print = aicpu_host_cure_print,
        .log_round = &aicpu_log_round,
        .source_is_assignment = aicpu_source_is_assignment,
        .symbolize = aicpu_symbolize,
        .log_error = aicpu_log_error,
        .log_warning = aicpu_log_warning,
        .debugger_stops_at = aicpu_debugger_stops_at,
        .intern = aicpu_intern,
        .cancel_disable = aicpu_cancel_disable,
        .cancel_enable = aicpu_cancel_enable,
        .run_push_cleanup = aicpu_run_push_cleanup,
        .run_pop_cleanup = aicpu_run_pop_cleanup,
        .run_current = aicpu_run_current,
        .run_fail = aicpu_run_fail,
        .site_claim_report = aicpu_site_claim_report,
        .memory_find = aicpu_memory_find,
        .pool_begin_blocking = aicpu_pool_begin_blocking,
        .pool_end_blocking = aicpu_pool_end_blocking,
        .launch_on = aicpu_launch_on,
        .aicore_hooks = &aicore_hooks,
        .observers = &aicpu_observers,
        .operators = &aicpu_operator_services,
        .chip = chip,
        .settings = &aicpu_settings,
        .chip_is_chosen = chip_is_chosen,
        .thread_core_limit = aicpu_thread_core_limit,
    };
    return &services;
}

/* The first libaicpu-aicore calls this symbol as it is loaded. The status is that of a program
 * whose library is missing. */
__attribute__((visibility("default"))) void
refuse_stale_library(void) __asm__("aicpu_abi_services");
void refuse_stale_library(void)
{
    aicpu_log_error("environment", "this program, or a library of it, has AI Core code that an "
                                   "older version of aicpu compiled; rebuild it");
    _exit(127);
}
