#include "core/services.h"

#include "core/base/log.h"
#include "core/exit.h"
#include "core/fault/guarded_run.h"
#include "core/init.h"
#include "core/pool/pool.h"
#include "core/state/process.h"
#include "core/state/settings.h"
#include "launch/compiled.h"

static const struct aicpu_core_watcher *core_watcher;

/* The tiling of a Matmul asks before any device is set. */
static const struct aicpu_chip *chip(void)
{
    return aicpu_init() == ACL_SUCCESS ? aicpu_settings.chip : aicpu_chips;
}

static bool attach_checker(struct aicpu_observer *observer, const struct aicpu_provider *provider,
                           const struct aicpu_core_watcher *watcher)
{
    if (!aicpu_exit_wait_for_work())
        return false;
    aicpu_observer_attach(observer);
    aicpu_memory_provider = provider;
    core_watcher = watcher;
    return true;
}

const struct aicpu_services *aicpu_abi_services(void)
{
    static const struct aicpu_services services = {
        .attach_checker = attach_checker,
        .condemn = aicpu_process_condemn,
        .settings_expand_path = aicpu_settings_expand_path,
        .site_of_call = aicpu_site_of_call,
        .site_place = aicpu_site_place,
        .source_is_assignment = aicpu_source_is_assignment,
        .source_find = aicpu_source_find,
        .report_error = aicpu_report_error,
        .report_warning = aicpu_report_warning,
        .run_shield = aicpu_run_shield,
        .run_push_cleanup = aicpu_run_push_cleanup,
        .run_pop_cleanup = aicpu_run_pop_cleanup,
        .run_current = aicpu_run_current,
        .run_fail = aicpu_run_fail,
        .site_claim_report = aicpu_site_claim_report,
        .memory_find = aicpu_memory_find,
        .pool_stand_aside = aicpu_pool_stand_aside,
        .pool_step_back = aicpu_pool_step_back,
        .launch_on = aicpu_launch_on,
        .core_watcher = &core_watcher,
        .chip = chip,
    };
    return &services;
}
