/* host_wait.c: a long wait is cut into slices, each twice as long as the one before. Between two
 * slices the host looks for a deadlock. Most waits end within the first slice, and so never pay for
 * that. */
#include "core/wait/host_wait.h"

#include <stdlib.h>

#include "core/base/log.h"
#include "core/pool/scheduler_lock.h"
#include "core/state/error.h"
#include "core/state/observer.h"
#include "core/state/process.h"
#include "core/stream/failure.h"
#include "core/tasks/watchdog.h"
#include "core/wait/deadlock.h"

static aclError give_up(struct aicpu_waiting_host *host, aclError code, const char *cause)
{
    char *chain = aicpu_describe_waits(host, false);
    (void)aicpu_fail_expected(code, "%s\n%s", cause, chain ? chain : "");
    free(chain);
    return code;
}

static void report(struct aicpu_waiting_host *host, bool is_certain)
{
    char *chain = aicpu_describe_waits(host, is_certain);
    if (is_certain) {
        aicpu_log_error("deadlock", "no thread is left that could end this wait\n%s",
                        chain ? chain : "");
        aicpu_process_count_error();
    } else {
        aicpu_log_warning("deadlock",
                          "after %d seconds, only another host thread can still end this wait\n%s",
                          (int)(AICPU_DEADLOCK_PATIENCE / AICPU_SECOND), chain ? chain : "");
    }
    free(chain);
}

/* Returns whether the wait is over. Needs the scheduler's lock. */
static bool review(struct aicpu_waiting_host *host, const struct aicpu_wait *wait, aclError *error)
{
    const int64_t now = aicpu_now();
    if (aicpu_point_is_reached(host->point))
        return true;
    if (wait->purpose == AICPU_TO_DRAIN)
        return now >= wait->deadline || aicpu_assess_wait(host) != AICPU_MOVING;
    if (now >= wait->deadline) {
        *error = give_up(host, wait->timeout_code, "the time is up; the work goes on");
        return true;
    }
    if (host->is_timed)
        return false;

    const enum aicpu_prospect prospect =
        host->is_deadlocked ? AICPU_DEADLOCKED : aicpu_assess_wait(host);
    if (prospect == AICPU_MOVING) {
        host->stuck_since = now;
    } else if (wait->purpose == AICPU_TO_STEP) {
        *error = give_up(host, ACL_ERROR_RT_STREAM_NOT_COMPLETE,
                         "the task has started, but cannot end yet");
    } else if (prospect == AICPU_DEADLOCKED) {
        if (wait->purpose == AICPU_TO_DESTROY && host->point.stream->suspension.was_reported)
            return true;
        if (!host->is_deadlocked)
            report(host, true);
        aicpu_declare_deadlock();
        *error = give_up(host, AICPU_DEADLOCK_CODE,
                         "deadlock: no thread is left that could end this wait");
    } else if (!host->was_warned && now - host->stuck_since >= AICPU_DEADLOCK_PATIENCE) {
        host->was_warned = true;
        report(host, false);
    }
    return *error != ACL_SUCCESS;
}

static aclError wait_long(struct aicpu_point point, const struct aicpu_wait *wait)
{
    const bool gives_up = wait->purpose == AICPU_TO_STEP || wait->purpose == AICPU_TO_DRAIN;
    struct aicpu_waiting_host host = { .point = point,
                                       .site = aicpu_site_of_call(),
                                       .is_timed = wait->deadline != AICPU_NEVER && !gives_up,
                                       .gives_up = gives_up,
                                       .stuck_since = aicpu_now() };
    aclError error = ACL_SUCCESS;
    aicpu_scheduler_lock();
    list_append(&aicpu_waiting_hosts, &host.link);
    for (int64_t slice = AICPU_FIRST_SLICE; !review(&host, wait, &error);) {
        slice = slice < AICPU_LONGEST_SLICE ? 2 * slice : slice;
        const int64_t end = aicpu_now() + slice;
        aicpu_progress_sleep(&point.stream->progress, point.count,
                             end < wait->deadline ? end : wait->deadline);
    }
    list_remove(&host.link);
    aicpu_scheduler_unlock();
    return error;
}

bool aicpu_point_query(struct aicpu_point point)
{
    const bool is_reached = aicpu_point_is_reached(point);
    if (is_reached && point.stream)
        AICPU_OBSERVE(host_saw, point);
    return is_reached;
}

aclError aicpu_point_wait(struct aicpu_point point, const struct aicpu_wait *wait)
{
    if (!point.stream)
        return ACL_SUCCESS;
    const int64_t since = aicpu_observers ? aicpu_now() : 0;
    /* Relaxed: pairs with aicpu_stream_commit(). */
    atomic_store_explicit(&point.stream->last_awaited, point.count, memory_order_relaxed);
    if (!aicpu_schedule_is_eager()) {
        aicpu_scheduler_lock();
        aicpu_schedule_want(point.stream, point.count);
        aicpu_scheduler_unlock();
    }
    const aclError error =
        aicpu_progress_wait(&point.stream->progress, point.count, AICPU_FIRST_SLICE)
            ? ACL_SUCCESS
            : wait_long(point, wait);
    AICPU_OBSERVE(host_waited, point, since);
    if (aicpu_observers && wait->purpose != AICPU_TO_AWAIT_EVENT && wait->purpose != AICPU_TO_DRAIN)
        aicpu_point_query(point);
    return error;
}

aclError aicpu_point_synchronize(struct aicpu_point point, const struct aicpu_wait *wait)
{
    const struct aicpu_stream *stream = point.stream;
    /* These pair with aicpu_stream_stop() and aicpu_stream_abort(). */
    if (stream->is_stopped)
        return aicpu_fail_expected(ACL_ERROR_RT_INTERNAL_ERROR,
                                   "stream %d has been stopped; abort or destroy it", stream->id);
    const unsigned aborts = stream->aborts;
    AICPU_TRY(aicpu_point_wait(point, wait));
    if (aborts % 2 || aborts != stream->aborts)
        return aicpu_fail_expected(ACL_ERROR_RT_STREAM_ABORT,
                                   "stream %d was aborted, and its tasks dropped", stream->id);
    return ACL_SUCCESS;
}

aclError aicpu_stream_await_end(struct aicpu_stream *stream)
{
    if (stream->is_stopped)
        return ACL_SUCCESS;
    aicpu_scheduler_lock();
    aicpu_schedule_release(stream);
    aicpu_scheduler_unlock();
    return aicpu_point_wait(aicpu_stream_tail(stream),
                            &(struct aicpu_wait){ AICPU_TO_DESTROY, AICPU_NEVER, 0 });
}

/* A task that has started will go on, unless it is a wait. Needs submit_lock. */
static void warn_of_dropped_tasks(struct aicpu_stream *stream)
{
    aicpu_scheduler_lock();
    const bool is_suspended = stream->suspension.reason != AICPU_NOT_WAITING;
    const bool lacks_worker = list_is_linked(&stream->job.link) && !stream->has_completed_task;
    const uint64_t first = aicpu_stream_head(stream) + !(is_suspended || lacks_worker);
    aicpu_scheduler_unlock();
    const uint64_t last = aicpu_stream_tail(stream).count;
    if (first > last || !aicpu_site_claim_report(aicpu_site_of_call()))
        return;
    struct aicpu_queue_reader reader = { aicpu_queue_find(&stream->writer, first) };
    aicpu_queue_peek(&reader);
    const struct aicpu_site *site = reader.next->site;
    aicpu_log_warning("dropped",
                      "%s drops %ju %s of stream %d, which %s; synchronize the stream first if "
                      "its work matters\n  the first is %s at %s\n  destroyed at %s",
                      aicpu_thread.call, (uintmax_t)(last - first + 1),
                      first == last ? "task" : "tasks", stream->id,
                      is_suspended ? "cannot go on" : "is still busy", site->name,
                      aicpu_site_place(site), aicpu_site_place(aicpu_site_of_call()));
}

void aicpu_stream_await_briefly(struct aicpu_stream *stream)
{
    if (stream->is_stopped)
        return;
    (void)aicpu_point_wait(
        aicpu_stream_tail(stream),
        &(struct aicpu_wait){ AICPU_TO_DRAIN, aicpu_now() + AICPU_FORCE_PATIENCE, 0 });
    pthread_mutex_lock(&stream->submit_lock);
    warn_of_dropped_tasks(stream);
    pthread_mutex_unlock(&stream->submit_lock);
}

void aicpu_stream_abort(struct aicpu_stream *stream)
{
    /* Odd while it lasts. */
    stream->aborts++;
    for (struct aicpu_point tail; !aicpu_point_is_reached(tail = aicpu_stream_tail(stream));) {
        aicpu_stream_drop_tasks(stream, tail.count);
        aicpu_watchdog_cancel(stream, tail.count);
        aicpu_point_wait(tail, AICPU_FOR_EVER);
    }
    for (struct aicpu_point tail;
         !aicpu_point_is_reached(tail = aicpu_stream_busy_child(stream));) {
        aicpu_stream_drop_tasks(tail.stream, tail.count);
        aicpu_watchdog_cancel(tail.stream, tail.count);
        aicpu_point_wait(tail, AICPU_FOR_EVER);
    }
    aicpu_stream_forget_failure(stream);
    aicpu_scheduler_lock();
    if (stream->is_stopped)
        aicpu_schedule_release(stream);
    stream->is_stopped = stream->gate.is_step_open = false;
    aicpu_scheduler_unlock();
    stream->aborts++;
}

void aicpu_stream_stop(struct aicpu_stream *stream)
{
    aicpu_scheduler_lock();
    const uint64_t head = aicpu_stream_head(stream);
    aicpu_schedule_hold(stream, head - 1);
    stream->is_stopped = true;
    aicpu_scheduler_unlock();
    if (head <= aicpu_stream_tail(stream).count)
        aicpu_watchdog_cancel(stream, head);
}
