/* Queries, timeouts, attributes, aborts and failure modes. */
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include "runtime/fixtures.h"

static atomic_int counter;
static struct gate gate;

static void start_quietly(void)
{
    cr_redirect_stderr();
    start_on_device();
}

TestSuite(control, .init = start_quietly);

static aclrtStreamStatus status_of(aclrtStream stream)
{
    aclrtStreamStatus status;
    assert_ok(aclrtStreamQuery(stream, &status));
    return status;
}

Test(control, a_timeout_says_what_still_runs_and_the_work_goes_on)
{
    aclrtEvent event = new_event();
    hold(NULL, &gate);
    assert_ok(aclrtRecordEvent(event, NULL));
    assert_equal(status_of(NULL), ACL_STREAM_STATUS_NOT_READY);
    assert_fails(aclrtSynchronizeStreamWithTimeout(NULL, 1), ACL_ERROR_RT_STREAM_SYNC_TIMEOUT,
                 "is running wait_at_gate");
    assert_fails(aclrtSynchronizeDeviceWithTimeout(0), ACL_ERROR_RT_STREAM_SYNC_TIMEOUT,
                 "wait_at_gate");
    assert_fails(aclrtSynchronizeEventWithTimeout(event, 1), ACL_ERROR_RT_EVENT_SYNC_TIMEOUT,
                 "wait_at_gate");
    assert_invalid(aclrtSynchronizeStreamWithTimeout(NULL, -2), "-1 for ever");
    gate.open = 1;
    assert_ok(aclrtSynchronizeStreamWithTimeout(NULL, -1));
    assert_equal(status_of(NULL), ACL_STREAM_STATUS_COMPLETE);
    assert_equal(strlen(take_stderr()), 0);
}

static uint32_t sleep_for_ever(void *args)
{
    (void)args;
    for (;;)
        pause();
    return 0;
}

Test(control, a_kernel_that_outruns_its_limit_fails_every_time)
{
    uint64_t actual;
    uint32_t milliseconds;
    assert_ok(aclrtGetOpExecuteTimeout(&milliseconds));
    assert_equal(milliseconds, 1091000);
    assert_ok(aclrtSetOpExecuteTimeOutV2(15000, &actual));
    assert_equal(actual, 20000);
    for (int blocks = 1; blocks <= 1000; blocks *= 1000) {
        queue_gate(NULL, blocks, &gate);
        assert_fails(aclrtSynchronizeStream(NULL), ACL_ERROR_RT_AICPU_TIMEOUT,
                     "time limit of 0.02 s");
    }
    assert_ok(aicpu_launch(sleep_for_ever, 1, NULL, NULL, 0));
    assert_fails(aclrtSynchronizeStream(NULL), ACL_ERROR_RT_AICPU_TIMEOUT, "sleep_for_ever");
    assert_ok(aclrtSetOpExecuteTimeOutV2(0, &actual));
    cr_assert_eq(actual, UINT64_MAX);
}

Test(control, abort_ends_the_running_kernel_and_drops_the_rest)
{
    aclrtStream stream = new_stream();
    aclrtEvent event = new_event();
    hold(stream, &gate);
    assert_ok(launch_count(stream, 1, &counter));
    assert_ok(aclrtRecordEvent(event, stream));
    assert_ok(aclrtStreamAbort(stream));
    assert_equal(counter + gate.passed, 0);
    assert_fails(aclrtSynchronizeEvent(event), ACL_ERROR_RT_STREAM_ABORT, "aborted");
    assert_ok(launch_count(stream, 1, &counter));
    assert_ok(aclrtSynchronizeStream(stream));
    assert_equal(counter, 1);
}

static void *abort_when_open(void *stream)
{
    await_at_least(&gate.open, 1);
    return (void *)(intptr_t)aclrtStreamAbort(stream);
}

Test(control, a_synchronize_in_progress_hears_of_the_abort)
{
    static struct gate never;
    aclrtStream stream = new_stream();
    hold(stream, &never);
    pthread_t thread;
    assert_equal(pthread_create(&thread, NULL, abort_when_open, stream), 0);
    open_when_blocked(&gate);
    const aclError error = aclrtSynchronizeStream(stream);
    assert_equal(error, ACL_ERROR_RT_STREAM_ABORT);
    pthread_join(thread, NULL);
}

Test(control, stop_keeps_the_queue_from_running)
{
    aclrtStream stream = new_stream();
    hold(stream, &gate);
    assert_ok(launch_count(stream, 1, &counter));
    assert_ok(aclrtStreamStop(stream));
    assert_fails(aclrtSynchronizeStream(stream), ACL_ERROR_RT_INTERNAL_ERROR, "stopped");
    while (pending(stream) > 1)
        sched_yield();
    assert_ok(aclrtDestroyStream(stream));
    assert_equal(counter, 0);
}

Test(control, the_stop_mode_stops_the_whole_context_for_good)
{
    aclrtContext context = new_context(0);
    aclrtStream stream = new_stream();
    aclrtStream other = new_held_stream();
    aclrtEvent event = new_event();
    assert_ok(aclrtSetStreamFailureMode(stream, ACL_STOP_ON_FAILURE));
    assert_ok(launch_count(other, 1, &counter));
    assert_ok(launch_count(stream, 1, &counter));
    assert_ok(launch_result(stream, 3));
    assert_ok(launch_count(stream, 1, &counter));
    assert_ok(aclrtRecordEvent(event, stream));

    const aclrtStream all[] = { stream, stream, other, new_stream() };
    for (size_t i = 0; i < COUNT_OF(all); i++)
        assert_fails(aclrtSynchronizeStream(all[i]), ACL_ERROR_RT_AICPU_EXCEPTION, "it returned 3");
    assert_equal(counter, 1);
    cr_assert(!is_complete(event));
    assert_fails(launch_count(other, 1, &counter), ACL_ERROR_RT_AICPU_EXCEPTION,
                 "stopped the context");
    assert_ok(aclrtFree(new_device_memory(8)));
    assert_ok(aclrtDestroyContext(context));
    assert_ok(launch_count(NULL, 1, &counter));
    assert_ok(aclrtSynchronizeDevice());
    assert_equal(counter, 2);
}

Test(control, attributes_are_checked_and_read_back)
{
    aclrtStream stream;
    uint32_t number;
    assert_ok(
        aclrtCreateStreamWithConfig(&stream, 3, ACL_STREAM_FAST_LAUNCH | ACL_STREAM_FAST_SYNC));
    assert_ok(aclrtStreamGetFlags(stream, &number));
    assert_equal(number, 3);
    aclrtStreamAttrValue value;
    assert_ok(aclrtGetStreamAttribute(stream, ACL_STREAM_ATTR_PRIORITY, &value));
    assert_equal(value.streamPriority, 3);
    value.streamPriority = 8;
    assert_invalid(aclrtSetStreamAttribute(stream, ACL_STREAM_ATTR_PRIORITY, &value), "0 to 7");
    assert_ok(aclrtSetStreamAttribute(NULL, ACL_STREAM_ATTR_USER_CUSTOM_TAG, &value));
    assert_ok(aclrtGetStreamAttribute(stream, ACL_STREAM_ATTR_USER_CUSTOM_TAG, &value));
    assert_equal(value.userCustomTag, 0);
    assert_ok(aclrtGetStreamAvailableNum(&number));
    assert_equal(number, 1982);

    assert_ok(aclrtCreateStreamWithConfig(&stream, 0, ACL_STREAM_PERSISTENT));
    assert_fails(launch_count(stream, 1, &counter), ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "models");
}

static void count_states(aclrtStream stream, aclrtStreamState state, void *counts)
{
    int32_t id;
    ((int *)counts)[state] += aclrtStreamGetId(stream, &id) == ACL_SUCCESS;
}

Test(control, state_callbacks_see_default_streams_too)
{
    int counts[3] = { 0 };
    assert_ok(aclrtRegStreamStateCallback("counter", count_states, counts));
    assert_invalid(aclrtRegStreamStateCallback("counter", count_states, counts), "another name");
    aclrtContext context = new_context(0);
    assert_ok(aclrtDestroyStream(new_stream()));
    assert_ok(aclrtDestroyContext(context));
    assert_ok(aclrtRegStreamStateCallback("counter", NULL, NULL));
    new_stream();
    assert_equal(counts[ACL_RT_STREAM_STATE_CREATE_POST], 2);
    assert_equal(counts[ACL_RT_STREAM_STATE_DESTROY_PRE], 2);
}

Test(control, a_device_synchronize_does_not_overlook_a_stopped_stream)
{
    aclrtStream stopped = new_held_stream();
    assert_ok(launch_result(stopped, 0));
    assert_ok(aclrtStreamStop(stopped));
    assert_fails(aclrtSynchronizeDevice(), 507000, "has been stopped");
}
