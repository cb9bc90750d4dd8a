#include "core/services.h"

#include "core/process.h"
#include "core/report.h"
#include "core/run.h"

static bool attach_checker(struct aicpu_observer *observer, const struct aicpu_provider *provider)
{
    if (!aicpu_process_finish_work_at_exit())
        return false;
    aicpu_observer_attach(observer);
    aicpu_memory_provider = provider;
    return true;
}

const struct aicpu_services *aicpu_abi_services(void)
{
    static const struct aicpu_services services = {
        .attach_checker = attach_checker,
        .condemn = aicpu_process_condemn,
        .site_of_call = aicpu_site_of_call,
        .site_place = aicpu_site_place,
        .source_find = aicpu_source_find,
        .report_error = aicpu_report_error,
        .report_warning = aicpu_report_warning,
        .run_shield = aicpu_run_shield,
    };
    return &services;
}
