/* Each kind of event, notifies, and words of memory. Held streams fix the order of their tasks. */
#include "runtime/fixtures.h"

static aclrtStream producer;
static aclrtStream consumer;

static void start_with_streams(void)
{
    start_on_device();
    producer = new_held_stream();
    consumer = new_held_stream();
}

TestSuite(order, .init = start_with_streams);

static aclrtEvent new_flagged(uint32_t flags)
{
    aclrtEvent event;
    assert_ok(aclrtCreateEventWithFlag(&event, flags));
    return event;
}

static aclrtEvent new_plain(void)
{
    aclrtEvent event;
    assert_ok(aclrtCreateEvent(&event));
    return event;
}

static aclrtNotify new_notify(void)
{
    aclrtNotify notify;
    assert_ok(aclrtCreateNotify(&notify, ACL_NOTIFY_DEFAULT));
    return notify;
}

static void step(aclrtStream stream, int tasks)
{
    while (tasks--)
        assert_ok(aicpu_stream_step(stream));
}

Test(order, an_ex_wait_binds_to_the_record_before_it)
{
    aclrtEvent event = new_event();
    assert_ok(aclrtRecordEvent(event, producer));
    assert_ok(aclrtStreamWaitEvent(consumer, event));
    assert_ok(aclrtRecordEvent(event, producer));
    assert_blocks(consumer);
    step(producer, 1);
    step(consumer, 1);
    cr_assert(!is_complete(event));
    assert_invalid(aclrtResetEvent(event, consumer), "cannot be reset");
    assert_invalid(aclrtQueryEvent(event, &(aclrtEventStatus){ 0 }), "aclrtQueryEventStatus");
}

Test(order, a_flag_may_be_awaited_before_its_record_and_stays_set)
{
    aclrtEvent event = new_flagged(ACL_EVENT_SYNC);
    assert_ok(aclrtStreamWaitEvent(consumer, event));
    assert_blocks(consumer);
    assert_ok(aclrtRecordEvent(event, producer));
    step(producer, 1);
    step(consumer, 1);

    /* Recorded again with no reset, it lets the wait through too early. */
    assert_ok(aclrtRecordEvent(event, producer));
    assert_ok(aclrtStreamWaitEvent(consumer, event));
    step(consumer, 1);
}

Test(order, a_reset_makes_another_streams_wait_miss_the_record)
{
    const aclrtEvent events[] = { new_plain(), new_flagged(ACL_EVENT_SYNC) };
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        aclrtStream late = new_held_stream();
        assert_ok(aclrtRecordEvent(events[i], producer));
        assert_ok(aclrtStreamWaitEvent(consumer, events[i]));
        assert_ok(aclrtStreamWaitEvent(late, events[i]));
        assert_ok(aclrtResetEvent(events[i], consumer));
        step(producer, 1);
        step(consumer, 2);
        cr_assert(!is_complete(events[i]));
        assert_fails(aicpu_stream_step(late), ACL_ERROR_RT_STREAM_NOT_COMPLETE, "(reset at ");
        aclrtEventWaitStatus status;
        assert_ok(aclrtQueryEventWaitStatus(events[i], &status));
        assert_equal(status, ACL_EVENT_WAIT_STATUS_NOT_READY);
    }
}

Test(order, a_plain_event_is_reused_as_record_wait_reset)
{
    aclrtEvent event = new_plain();
    for (int i = 0; i < 2; i++) {
        assert_ok(aclrtRecordEvent(event, producer));
        assert_ok(aclrtStreamWaitEvent(consumer, event));
        assert_ok(aclrtResetEvent(event, consumer));
    }
    step(producer, 2);
    step(consumer, 4);
    assert_ok(aclrtRecordEvent(event, NULL));
    assert_ok(aclrtSynchronizeEvent(event));
    cr_assert(is_complete(event));
}

Test(order, only_some_flags_allow_a_wait_or_a_timestamp)
{
    aclrtEvent event = new_flagged(ACL_EVENT_CAPTURE_STREAM_PROGRESS);
    assert_invalid(aclrtStreamWaitEvent(consumer, event), "ACL_EVENT_SYNC");
    assert_ok(aclrtRecordEvent(event, NULL));
    assert_ok(aclrtSynchronizeEvent(event));
    assert_fails(aclrtEventGetTimestamp(event, &(uint64_t){ 0 }),
                 ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID, "ACL_EVENT_TIME_LINE");
    assert_invalid(aclrtCreateEventWithFlag(&event, ACL_EVENT_EXTERNAL | ACL_EVENT_SYNC), "flags");
}

Test(order, elapsed_time_needs_two_finished_records_in_order)
{
    aclrtEvent start = new_plain();
    aclrtEvent end = new_flagged(ACL_EVENT_TIME_LINE);
    float milliseconds = -1;
    assert_ok(aclrtRecordEvent(start, producer));
    assert_ok(aclrtRecordEvent(end, producer));
    step(producer, 1);
    assert_fails(aclrtEventElapsedTime(&milliseconds, start, end), ACL_ERROR_RT_EVENT_NOT_COMPLETE,
                 "synchronize");
    step(producer, 1);
    assert_ok(aclrtEventElapsedTime(&milliseconds, start, end));
    cr_assert_gt(milliseconds, 0);
    // NOLINTNEXTLINE(readability-suspicious-call-argument): reversed on purpose
    assert_fails(aclrtEventElapsedTime(&milliseconds, end, start),
                 ACL_ERROR_RT_EVENT_TIMESTAMP_REVERSAL, "swap");
}

Test(order, each_record_of_a_notify_lets_one_wait_through)
{
    aclrtNotify notify = new_notify();
    for (int i = 0; i < 3; i++)
        assert_ok(aclrtWaitAndResetNotify(notify, consumer, 0));
    assert_blocks(consumer);
    assert_ok(aclrtRecordNotify(notify, producer));
    assert_ok(aclrtRecordNotify(notify, producer));
    step(producer, 2);
    step(consumer, 2);
    assert_blocks(consumer);
}

Test(order, a_batch_reset_clears_a_notify)
{
    aclrtNotify notify = new_notify();
    assert_ok(aclrtRecordNotify(notify, producer));
    step(producer, 1);
    assert_ok(aclrtNotifyBatchReset(&notify, 1));
    assert_ok(aclrtWaitAndResetNotify(notify, consumer, 0));
    assert_blocks(consumer);
}

Test(order, events_and_notifies_have_limits)
{
    aclrtEvent event = NULL;
    aclrtNotify notify;
    int made = 0;
    while (aclrtCreateEventWithFlag(&event, ACL_EVENT_SYNC) == ACL_SUCCESS)
        made++;
    assert_equal(made, 65536);
    assert_equal(aclrtGetLastError(ACL_RT_THREAD_LEVEL), ACL_ERROR_RT_NO_EVENT_RESOURCE);
    new_event();
    assert_ok(aclrtDestroyEvent(event));
    uint32_t left;
    assert_ok(aclrtGetEventAvailNum(&left));
    assert_equal(left, 1);

    for (made = 0; aclrtCreateNotify(&notify, ACL_NOTIFY_DEFAULT) == ACL_SUCCESS;)
        made++;
    assert_equal(made, 8192);
    assert_equal(aclrtGetLastError(ACL_RT_THREAD_LEVEL), ACL_ERROR_RT_NO_NOTIFY_RESOURCE);
}

Test(order, a_value_wait_ends_when_its_test_is_met)
{
    static const struct {
        uint32_t test;
        uint64_t operand, not_yet, met;
    } cases[] = {
        { ACL_STREAM_WAIT_VALUE_GEQ, UINT64_MAX, UINT64_MAX - 1, 1 },
        { ACL_STREAM_WAIT_VALUE_EQ, 5, 6, 5 },
        { ACL_STREAM_WAIT_VALUE_AND, 6, 9, 2 },
        { ACL_STREAM_WAIT_VALUE_NOR, 1, UINT64_MAX - 1, 2 },
    };
    uint64_t *word = new_device_memory(16);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(aclrtValueWrite(word, cases[i].not_yet, 0, producer));
        assert_ok(aclrtValueWrite(word, cases[i].met, 0, producer));
        assert_ok(aclrtValueWait(word, cases[i].operand, cases[i].test, consumer));
        step(producer, 1);
        assert_blocks(consumer);
        step(producer, 1);
        step(consumer, 1);
    }
    assert_fails(aclrtValueWait((char *)word + 4, 0, 0, consumer), ACL_ERROR_RT_ADDR_UNALIGNED,
                 "align");
    assert_invalid(aclrtValueWrite(&(uint64_t){ 0 }, 0, 0, consumer), "no device memory");
}

static uint32_t store_and_await_answer(void *args)
{
    _Atomic uint64_t *words = *(void **)args;
    words[0] = 1;
    while (!words[1])
        continue;
    return 0;
}

Test(order, a_running_kernels_store_ends_a_value_wait)
{
    uint64_t *words = new_device_memory(16);
    aclrtStream stream = new_stream();
    assert_ok(aclrtValueWait(words, 1, ACL_STREAM_WAIT_VALUE_EQ, stream));
    assert_ok(aclrtValueWrite(words + 1, 1, 0, stream));
    assert_ok(aicpu_launch(store_and_await_answer, 1, NULL, &words, sizeof words));
    assert_ok(aclrtSynchronizeDevice());
}

Test(order, a_streams_wait_can_time_out, .init = cr_redirect_stderr)
{
    aclrtStream streams[] = { new_stream(), new_stream(), new_stream() };
    aclrtEvent event = new_flagged(ACL_EVENT_SYNC);
    assert_ok(aclrtWaitAndResetNotify(new_notify(), streams[0], 1));
    assert_ok(aclrtStreamWaitEventWithTimeout(streams[1], event, 1));
    assert_ok(aclrtSetOpWaitTimeout(1));
    assert_ok(aclrtStreamWaitEvent(streams[2], event));
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        assert_fails(aclrtSynchronizeStream(streams[i]), ACL_ERROR_RT_WAIT_TIMEOUT, "time limit");
}
