/* Every function that takes a handle or an output, given one that is null, dead or foreign. */
#include "runtime/fixtures.h"

TestSuite(handles, .init = start_on_device);

static void expect_no_stream(aclrtStream stream, const char *cause)
{
    char *memory = new_device_memory(2);
    aclrtEvent event = new_event();
    assert_fails(aclrtSynchronizeStream(stream), 107017, cause);
    assert_fails(aclrtDestroyStream(stream), 107017, cause);
    assert_fails(aclrtDestroyStreamForce(stream), 107017, cause);
    assert_fails(aclrtRecordEvent(event, stream), 107017, cause);
    assert_fails(aclrtStreamWaitEvent(stream, event), 107017, cause);
    assert_fails(aclrtMemcpyAsync(memory, 1, memory + 1, 1, ACL_MEMCPY_DEFAULT, stream), 107017,
                 cause);
    assert_fails(launch_result(stream, 0), 107017, cause);
}

static void expect_no_event(aclrtEvent event, aclError code, const char *cause)
{
    aclrtEventRecordedStatus status;
    assert_fails(aclrtRecordEvent(event, NULL), code, cause);
    assert_fails(aclrtStreamWaitEvent(NULL, event), code, cause);
    assert_fails(aclrtSynchronizeEvent(event), code, cause);
    assert_fails(aclrtQueryEventStatus(event, &status), code, cause);
    assert_fails(aclrtDestroyEvent(event), code, cause);
}

static void expect_no_context(aclrtContext context, aclError code, const char *cause)
{
    assert_fails(aclrtSetCurrentContext(context), code, cause);
    assert_fails(aclrtDestroyContext(context), code, cause);
}

Test(handles, null_is_refused)
{
    expect_no_event(NULL, 100000, "the event is NULL");
    expect_no_context(NULL, 100000, "the context is NULL");
    assert_invalid(aicpu_launch_values(NULL, 1, NULL, NULL), "aicpu_describe");
}

Test(handles, a_destroyed_one_stays_dead_when_others_take_its_place)
{
    aclrtStream stream = new_stream();
    aclrtEvent event = new_event();
    aclrtContext context = new_context(0);
    assert_ok(aclrtDestroyContext(context));
    assert_ok(aclrtDestroyEvent(event));
    assert_ok(aclrtDestroyStream(stream));

    for (int round = 0; round < 3; round++) {
        expect_no_stream(stream, "the stream has been destroyed");
        expect_no_event(event, 107017, "the event has been destroyed");
        expect_no_context(context, 107017, "the context has been destroyed");
        cr_assert(new_context(0) != context && new_stream() != stream && new_event() != event);
    }
}

Test(handles, a_value_that_never_was_one_is_refused)
{
    int local = 0;
    void *const values[] = { &local, (void *)1, (void *)UINTPTR_MAX, edge_of_memory(),
                             new_device_memory(1) };
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        expect_no_stream(values[i], "is no stream");
        expect_no_event(values[i], 107017, "is no event");
        expect_no_context(values[i], 107017, "is no context");
        assert_fails(aicpu_launch_values(values[i], 1, NULL, NULL), 107017, "is no kernel");
    }
}

Test(handles, one_of_another_kind_is_refused)
{
    expect_no_stream(new_event(), "is no stream");
    expect_no_stream(current_context(), "is no stream");
    expect_no_event(new_stream(), 107017, "is no event");
    expect_no_context(new_stream(), 107017, "is no context");
}

Test(handles, one_with_any_bit_changed_is_refused)
{
    const uintptr_t event = (uintptr_t)new_event();
    for (unsigned bit = 0; bit < 64; bit++)
        assert_fails(aclrtSynchronizeEvent((void *)(event ^ (uintptr_t)1 << bit)), 107017, "event");
}

Test(handles, a_null_output_is_refused)
{
    assert_invalid(aclrtGetDeviceCount(NULL), "`count` is NULL");
    assert_invalid(aclrtGetDeviceInfo(0, ACL_DEV_ATTR_NPU_ARCH, NULL), "`value` is NULL");
    assert_invalid(aclrtGetDevice(NULL), "`device` is NULL");
    assert_invalid(aclrtCreateContext(NULL, 0), "`context` is NULL");
    assert_invalid(aclrtGetCurrentContext(NULL), "`context` is NULL");
    assert_invalid(aclrtCreateStream(NULL), "`stream` is NULL");
    assert_invalid(aclrtCreateEvent(NULL), "`event` is NULL");
    assert_invalid(aclrtCreateEventExWithFlag(NULL, ACL_EVENT_SYNC), "`event` is NULL");
    assert_invalid(aclrtQueryEventStatus(new_event(), NULL), "`status` is NULL");
    assert_invalid(aclrtMalloc(NULL, 1, ACL_MEM_MALLOC_HUGE_FIRST), "`memory` is NULL");
    assert_invalid(aclrtMallocHost(NULL, 1), "`memory` is NULL");
}
