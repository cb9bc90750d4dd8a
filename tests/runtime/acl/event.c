/* Events, between streams and with the host. */
#include "runtime/fixtures.h"

TestSuite(event, .init = start_on_first_of_two_devices);

static aclrtEvent new_plain_event(void)
{
    aclrtEvent event = NULL;
    assert_ok(aclrtCreateEvent(&event));
    return event;
}

/* Holds a new stream at the gate, and records the event behind it. */
static void record_behind(struct gate *gate, aclrtEvent event)
{
    aclrtStream stream = new_stream();
    hold(stream, gate);
    assert_ok(aclrtRecordEvent(event, stream));
}

static uint32_t fail_unless_passed(void *args)
{
    const struct gate *gate = *(void **)args;
    return gate->passed == 0;
}

/* Queues a wait, then a kernel that fails if it runs before the gate has been passed. */
static void wait_and_check(aclrtStream stream, aclrtEvent event, struct gate *gate)
{
    assert_ok(aclrtStreamWaitEvent(stream, event));
    assert_ok(aicpu_launch(fail_unless_passed, 1, stream, &gate, sizeof(void *)));
}

Test(event, before_its_first_record_only_an_ex_event_is_complete)
{
    cr_assert_not(is_complete(new_plain_event()));
    cr_assert(is_complete(new_event()));
}

Test(event, waiting_for_an_unrecorded_one_passes_at_once)
{
    aclrtEvent events[] = { new_plain_event(), new_event() };
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        assert_ok(aclrtSynchronizeEvent(events[i]));
        assert_ok(aclrtStreamWaitEvent(NULL, events[i]));
        assert_ok(aclrtSynchronizeStream(NULL));
    }
}

Test(event, one_recorded_on_an_idle_stream_completes)
{
    aclrtEvent event = new_plain_event();
    assert_ok(aclrtRecordEvent(event, NULL));
    assert_ok(aclrtSynchronizeEvent(event));
    cr_assert(is_complete(event));
}

Test(event, it_covers_earlier_tasks_and_no_later_ones)
{
    static struct gate earlier;
    static struct gate later;
    aclrtEvent event = new_plain_event();
    hold(NULL, &earlier);
    assert_ok(aclrtRecordEvent(event, NULL));
    queue_gate(NULL, 1, &later);
    cr_assert_not(is_complete(event));

    open_when_blocked(&earlier);
    assert_ok(aclrtSynchronizeEvent(event));
    assert_equal(earlier.passed, 1);
    cr_assert(is_complete(event));
    later.open = 1;
}

Test(event, many_streams_may_wait_for_one_record)
{
    static struct gate gates[2];
    aclrtEvent events[] = { new_plain_event(), new_event() };
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        record_behind(&gates[i], events[i]);
        for (int waiter = 0; waiter < 8; waiter++)
            wait_and_check(new_stream(), events[i], &gates[i]);
        open_when_blocked(&gates[i]);
        assert_ok(aclrtSynchronizeDevice());
        cr_assert(is_complete(events[i]));
    }
}

Test(event, a_wait_binds_to_the_latest_record_at_the_call)
{
    static struct gate first;
    static struct gate second;
    aclrtEvent event = new_event();
    record_behind(&first, event);
    wait_and_check(NULL, event, &first);
    record_behind(&second, event);

    open_when_blocked(&first);
    assert_ok(aclrtSynchronizeStream(NULL));
    cr_assert_not(is_complete(event));
    second.open = 1;
}

Test(event, a_wait_outlives_its_event)
{
    static struct gate gate;
    aclrtEvent event = new_event();
    record_behind(&gate, event);
    wait_and_check(NULL, event, &gate);
    assert_ok(aclrtDestroyEvent(event));
    assert_ok(aclrtRecordEvent(new_event(), new_stream()));

    open_when_blocked(&gate);
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_equal(gate.passed, 1);
}

Test(event, it_stays_complete_when_its_stream_is_replaced)
{
    static struct gate gate;
    aclrtStream stream = new_stream();
    aclrtEvent event = new_event();
    for (int i = 0; i < 10; i++)
        assert_ok(launch_result(stream, 0));
    assert_ok(aclrtRecordEvent(event, stream));
    assert_ok(aclrtDestroyStream(stream));
    hold(new_stream(), &gate);
    cr_assert(is_complete(event));
    gate.open = 1;
}

Test(event, two_streams_may_take_turns_through_one_event)
{
    static atomic_int runs;
    aclrtStream streams[] = { new_stream(), new_stream() };
    aclrtEvent event = new_event();
    for (int turn = 0; turn < 2000; turn++) {
        assert_ok(aclrtStreamWaitEvent(streams[turn % 2], event));
        assert_ok(launch_count(streams[turn % 2], 1, &runs));
        assert_ok(aclrtRecordEvent(event, streams[turn % 2]));
    }
    assert_ok(aclrtSynchronizeEvent(event));
    assert_equal(runs, 2000);
}

Test(event, flags_are_checked)
{
    aclrtEvent event = NULL;
    assert_fails(aclrtCreateEventExWithFlag(&event, ACL_EVENT_IPC), 207000, "ACL_EVENT_IPC");
    assert_invalid(aclrtCreateEventExWithFlag(&event, ACL_EVENT_EXTERNAL), "0x20");
    cr_assert_null(event);

    assert_ok(aclrtCreateEventExWithFlag(&event, ACL_EVENT_TIME_LINE));
    assert_ok(aclrtRecordEvent(event, NULL));
    assert_ok(aclrtSynchronizeEvent(event));
    assert_invalid(aclrtStreamWaitEvent(NULL, event), "create it with ACL_EVENT_SYNC");
}

Test(event, it_serves_every_context_of_its_device_and_no_other)
{
    static struct gate gate;
    aclrtEvent event = new_event();
    record_behind(&gate, event);
    new_context(0);
    wait_and_check(NULL, event, &gate);
    open_when_blocked(&gate);
    assert_ok(aclrtSynchronizeStream(NULL));

    assert_ok(aclrtSetDevice(1));
    assert_fails(aclrtRecordEvent(event, NULL), 107003, "belongs to device 0");
    assert_fails(aclrtStreamWaitEvent(NULL, event), 107003, "belongs to device 0");
    assert_ok(aclrtSynchronizeEvent(event));
    cr_assert(is_complete(event));
}
