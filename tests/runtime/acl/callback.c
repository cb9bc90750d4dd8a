/* Host functions, report callbacks and exception callbacks. */
#include <pthread.h>
#include <unistd.h>

#include "runtime/fixtures.h"

static atomic_int counter;

TestSuite(callback, .init = start_on_device);

static void read_counter(void *seen)
{
    *(int *)seen = counter;
}

static void queue_between_launches(aclrtStream stream, aclError (*queue)(aclrtStream, int *),
                                   int *seen)
{
    assert_ok(launch_count(stream, 1, &counter));
    assert_ok(queue(stream, seen));
    assert_ok(launch_count(stream, 1, &counter));
}

static aclError queue_host_function(aclrtStream stream, int *seen)
{
    return aclrtLaunchHostFunc(stream, read_counter, seen);
}

static aclError queue_blocking(aclrtStream stream, int *seen)
{
    return aclrtLaunchCallback(read_counter, seen, ACL_CALLBACK_BLOCK, stream);
}

static aclError queue_unblocking(aclrtStream stream, int *seen)
{
    return aclrtLaunchCallback(read_counter, seen, ACL_CALLBACK_NO_BLOCK, stream);
}

Test(callback, a_host_function_runs_in_stream_order)
{
    int seen = 0;
    queue_between_launches(NULL, queue_host_function, &seen);
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_equal(seen, 1);
}

static void synchronize_inside(void *result)
{
    *(aclError *)result = aclrtSynchronizeStream(NULL);
}

Test(callback, a_callback_cannot_wait)
{
    aclError result = ACL_SUCCESS;
    assert_ok(aclrtLaunchHostFunc(NULL, synchronize_inside, &result));
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_equal(result, ACL_ERROR_RT_FEATURE_NOT_SUPPORT);
}

Test(callback, a_report_holds_its_stream_only_if_it_blocks)
{
    int seen = 0;
    assert_ok(aclrtSubscribeReport(pthread_self(), NULL));
    queue_between_launches(NULL, queue_blocking, &seen);
    assert_ok(aclrtProcessReport(-1));
    assert_equal(seen, 1);
    queue_between_launches(NULL, queue_unblocking, &seen);
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_ok(aclrtProcessReport(-1));
    assert_equal(seen, 4);
    assert_fails(aclrtProcessReport(1), ACL_ERROR_RT_REPORT_TIMEOUT, "in time");
}

Test(callback, a_subscribed_thread_takes_host_functions)
{
    int seen = 0;
    aclrtStream stream = new_stream();
    assert_ok(aclrtSubscribeHostFunc(pthread_self(), stream));
    queue_between_launches(stream, queue_host_function, &seen);
    assert_fails(aclrtSynchronizeStreamWithTimeout(stream, 1), ACL_ERROR_RT_STREAM_SYNC_TIMEOUT,
                 "stream");
    assert_ok(aclrtProcessHostFunc(-1));
    assert_equal(seen, 1);
    assert_ok(aclrtUnSubscribeHostFunc(pthread_self(), stream));
}

Test(callback, subscriptions_are_checked)
{
    assert_fails(queue_blocking(NULL, NULL), ACL_ERROR_RT_STREAM_NO_CB_REG, "aclrtSubscribeReport");
    assert_fails(aclrtProcessReport(-1), ACL_ERROR_RT_THREAD_SUBSCRIBE, "no stream");
    for (uint64_t thread = 1; thread <= 1024; thread++)
        assert_ok(aclrtSubscribeReport(thread, thread == 1 ? NULL : new_stream()));
    assert_fails(aclrtSubscribeReport(2, NULL), ACL_ERROR_RT_STREAM_SUBSCRIBE, "already");
    assert_fails(aclrtSubscribeReport(2000, new_stream()), ACL_ERROR_RT_RESOURCE_ALLOC_FAIL,
                 "1024");
    assert_ok(aclrtUnSubscribeReport(1, NULL));
    assert_fails(aclrtUnSubscribeReport(1, NULL), ACL_ERROR_RT_STREAM_NO_CB_REG, "not subscribed");
}

static struct {
    int calls;
    uint32_t task, stream, thread, code, argument;
} heard;

static void hear(aclrtExceptionInfo *info)
{
    void *args;
    uint32_t size;
    heard.calls++;
    heard.task = aclrtGetTaskIdFromExceptionInfo(info);
    heard.stream = aclrtGetStreamIdFromExceptionInfo(info);
    heard.thread = aclrtGetThreadIdFromExceptionInfo(info);
    heard.code = aclrtGetErrorCodeFromExceptionInfo(info);
    if (aclrtGetArgsFromExceptionInfo(info, &args, &size) == ACL_SUCCESS &&
        size == sizeof(uint32_t))
        heard.argument = *(uint32_t *)args;
}

Test(callback, exception_callbacks_come_before_the_synchronize_returns, .init = cr_redirect_stderr)
{
    aclrtStream stream = new_stream();
    assert_ok(aclrtSetExceptionInfoCallback(hear));
    assert_ok(aclrtExceptionInfoCallbackRegister(hear));
    assert_ok(aclrtExceptionInfoCallbackRegister(hear));
    assert_ok(launch_count(stream, 1, &counter));
    assert_ok(launch_result(stream, 9));
    assert_equal(aclrtSynchronizeStream(stream), ACL_ERROR_RT_AICPU_EXCEPTION);

    uint32_t task;
    int32_t id;
    assert_ok(aclrtGetThreadLastTaskId(&task));
    assert_ok(aclrtStreamGetId(stream, &id));
    cr_assert(heard.calls == 2 && heard.task == task && heard.stream == (uint32_t)id);
    cr_assert(heard.thread == (uint32_t)gettid() && heard.argument == 9);
    assert_equal(heard.code, ACL_ERROR_RT_AICPU_EXCEPTION);

    assert_ok(aclrtExceptionInfoCallbackUnregister(hear));
    assert_ok(aclrtSetExceptionInfoCallback(NULL));
    assert_ok(launch_result(stream, 9));
    assert_equal(aclrtSynchronizeStream(stream), ACL_ERROR_RT_AICPU_EXCEPTION);
    assert_equal(heard.calls, 2);
}
