/* Explicit contexts, and each thread's current one. */
#include "runtime/fixtures.h"

TestSuite(context, .init = start_on_first_of_two_devices);

static int32_t current_device(void)
{
    int32_t device = -1;
    assert_ok(aclrtGetDevice(&device));
    return device;
}

Test(context, a_new_one_becomes_current_and_needs_no_set_device)
{
    static atomic_int runs;
    aclrtContext first = current_context();
    aclrtContext second = new_context(1);
    assert_equal(current_context(), second);
    assert_equal(current_device(), 1);
    assert_ok(launch_count(NULL, 1, &runs));
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_equal(runs, 1);

    assert_ok(aclrtSetCurrentContext(first));
    assert_equal(current_context(), first);
    assert_equal(current_device(), 0);
}

static void *call_without_a_context(void *stream)
{
    const char *cure = "call aclrtSetDevice or aclrtSetCurrentContext on this thread";
    void *out = NULL;
    int32_t device = -1;
    char bytes[2] = { 1, 2 };
    assert_fails(aclrtGetDevice(&device), 107002, cure);
    assert_fails(aclrtGetCurrentContext(&out), 107002, cure);
    assert_fails(aclrtCreateStream(&out), 107002, cure);
    assert_fails(aclrtCreateEvent(&out), 107002, cure);
    assert_fails(aclrtCreateEventExWithFlag(&out, ACL_EVENT_SYNC), 107002, cure);
    assert_fails(aclrtMalloc(&out, 1, ACL_MEM_MALLOC_HUGE_FIRST), 107002, cure);
    assert_fails(aclrtMallocHost(&out, 1), 107002, cure);
    assert_fails(aclrtMemset(bytes, 1, 0, 1), 107002, cure);
    assert_fails(aclrtMemcpy(bytes, 1, bytes + 1, 1, ACL_MEMCPY_HOST_TO_HOST), 107002, cure);
    assert_fails(aclrtMemcpyAsync(bytes, 1, bytes + 1, 1, ACL_MEMCPY_DEFAULT, stream), 107002,
                 cure);
    assert_fails(aclrtSynchronizeDevice(), 107002, cure);
    assert_fails(aclrtSynchronizeStream(NULL), 107002, cure);
    assert_fails(aclrtDestroyStream(stream), 107002, cure);
    assert_fails(launch_result(stream, 0), 107002, cure);
    cr_assert(!out && device == -1 && bytes[0] == 1);
    return NULL;
}

Test(context, a_new_thread_has_none)
{
    on_another_thread(call_without_a_context, new_stream());
}

static void *release_all(void *argument)
{
    void **owned = argument;
    assert_ok(aclrtFree(owned[0]));
    assert_ok(aclrtFreeHost(owned[1]));
    assert_ok(aclrtDestroyEvent(owned[2]));
    return NULL;
}

Test(context, releasing_memory_and_events_needs_none)
{
    void *owned[] = { new_device_memory(1), new_pinned_memory(1), new_event() };
    on_another_thread(release_all, owned);
    assert_invalid(aclrtFree(owned[0]), "freed before");
}

static void *visit_both_devices(void *default_of_first)
{
    assert_ok(aclrtSetDevice(0));
    assert_equal(current_context(), default_of_first);
    assert_ok(aclrtSetDevice(1));
    assert_equal(current_device(), 1);
    return NULL;
}

Test(context, threads_share_the_default_one_but_choose_for_themselves)
{
    on_another_thread(visit_both_devices, current_context());
    assert_equal(current_device(), 0);
}

static atomic_int adopted_runs;

static void *adopt_and_launch(void *context)
{
    assert_ok(aclrtSetCurrentContext(context));
    assert_ok(launch_count(NULL, 1, &adopted_runs));
    return NULL;
}

Test(context, another_thread_may_adopt_one_with_its_default_stream)
{
    on_another_thread(adopt_and_launch, new_context(1));
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_equal(adopted_runs, 1);
}

Test(context, each_has_its_own_default_stream)
{
    static struct gate gate;
    hold(NULL, &gate);
    new_context(0);
    assert_ok(launch_result(NULL, 0));
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_equal(gate.passed, 0);
    gate.open = 1;
}

Test(context, a_stream_of_another_is_refused_naming_both)
{
    aclrtStream foreign = new_stream();
    new_context(1);
    char *memory = new_device_memory(2);
    aclrtEvent event = new_event();
    const char *both = "context 0 of device 0, but this thread is in context 1 of device 1";
    assert_fails(launch_result(foreign, 0), 107003, both);
    assert_fails(aclrtMemcpyAsync(memory, 1, memory + 1, 1, ACL_MEMCPY_DEFAULT, foreign), 107003,
                 both);
    assert_fails(aclrtRecordEvent(event, foreign), 107003, both);
    assert_fails(aclrtStreamWaitEvent(foreign, event), 107003, both);
    assert_fails(aclrtDestroyStream(foreign), 107003, both);
    assert_fails(aclrtDestroyStreamForce(foreign), 107003, both);
    assert_ok(aclrtSynchronizeStream(foreign));

    new_context(0);
    assert_fails(launch_result(foreign, 0), 107003, "this thread is in context 2 of device 0");
}

Test(context, the_default_one_cannot_be_destroyed)
{
    assert_invalid(aclrtDestroyContext(current_context()), "aclrtResetDevice");
}

Test(context, destroying_one_waits_then_ends_its_streams)
{
    static struct gate gate;
    aclrtContext by_default = current_context();
    aclrtContext context = new_context(0);
    aclrtStream stream = new_stream();
    queue_gate(stream, 1, &gate);
    open_when_blocked(&gate);
    assert_ok(aclrtDestroyContext(context));
    assert_equal(gate.passed, 1);
    assert_equal(current_context(), by_default);
    assert_fails(aclrtSynchronizeStream(stream), 107017, "destroyed");
}

static void *destroy(void *context)
{
    assert_ok(aclrtDestroyContext(context));
    return NULL;
}

Test(context, a_thread_learns_that_another_destroyed_its_own)
{
    on_another_thread(destroy, new_context(1));
    assert_fails(launch_result(NULL, 0), 107002, "has been destroyed");
    assert_ok(aclrtResetDevice(1));
}
