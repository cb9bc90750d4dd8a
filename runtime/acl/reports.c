/* reports.c: lets a host program receive the reports, and put its own lines and words in them. */
#include <aicpu/reports.h>
#include <stdlib.h>

#include "acl/entry.h"
#include "core/base/log.h"
#include "core/state/host_cures.h"
#include "core/state/observer.h"
#include "core/stream/failure.h"
#include "core/wait/host_wait.h"

/* An error from before the keeping began cannot be taken, so it still decides the exit status.
 * Pairs with itself. */
static _Atomic bool has_missed_error;

bool aicpu_is_checking(void)
{
    return aicpu_checker_is_attached;
}

void aicpu_keep_reports(void)
{
    if (!aicpu_log_is_keeping())
        has_missed_error = aicpu_process_has_failure_exit();
    aicpu_log_start_keeping();
}

/* Sets `is_late` if the deadline has passed with work left. */
static aclError drain(int64_t deadline, bool *is_late)
{
    struct aicpu_point *points;
    size_t count;
    if (!aicpu_streams_pending(&points, &count))
        return aicpu_fail_no_memory("the list of streams");
    while (count--) {
        (void)aicpu_point_wait(points[count], &(struct aicpu_wait){ AICPU_TO_DRAIN, deadline, 0 });
        *is_late |= !aicpu_point_is_reached(points[count]) && aicpu_now() >= deadline;
    }
    free(points);
    return ACL_SUCCESS;
}

aclError aicpu_take_reports(int32_t milliseconds, aicpu_report_receiver *receive, void *context)
{
    AICPU_ENTER();
    AICPU_NEED(receive);
    if (!aicpu_log_is_keeping())
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "no reports are kept; call aicpu_keep_reports first");
    int64_t deadline;
    bool is_late = false;
    AICPU_TRY(aicpu_need_deadline(milliseconds, &deadline));
    AICPU_TRY(drain(deadline, &is_late));

    AICPU_OBSERVE(reports_wanted, );
    /* This comes first, so that an error which a running kernel adds meanwhile is never lost. */
    if (!has_missed_error)
        aicpu_process_clear_failure_exit();
    aicpu_log_take(receive, context);
    for (char *text; (text = aicpu_streams_take_failure()); free(text))
        receive(&(aicpu_report){ "kernel", text, true }, context);
    return is_late ? aicpu_fail_expected(ACL_ERROR_RT_STREAM_SYNC_TIMEOUT,
                                         "the time is up; the work goes on")
                   : ACL_SUCCESS;
}

void aicpu_set_line_finder(aicpu_line_finder *finder)
{
    aicpu_site_line_finder = finder;
}

aclError aicpu_set_cure(aicpu_cure cure, const char *text)
{
    AICPU_ENTER_ANYWHERE();
    if ((unsigned)cure >= AICPU_CURE_COUNT)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "%d is no aicpu_cure", (int)cure);
    aicpu_host_cure_set(cure, text);
    return ACL_SUCCESS;
}
