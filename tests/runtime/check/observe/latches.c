/* The order that events and notifies give. */
#include "runtime/check/fixture.h"

static aclrtEvent new_event_that_stays_set(void)
{
    aclrtEvent event;
    assert_ok(aclrtCreateEventWithFlag(&event, ACL_EVENT_SYNC));
    return event;
}

static aclrtNotify new_notify(void)
{
    aclrtNotify notify;
    assert_ok(aclrtCreateNotify(&notify, 0));
    return notify;
}

SCENARIO(latches, a_record_does_not_cover_later_work)
{
    aclrtEvent event = new_event_that_stays_set();
    assert_ok(aclrtRecordEvent(event, one));
    download(one);
    let_finish(one);
    assert_ok(aclrtSynchronizeEvent(event));
    (void)load(pinned);
    assert_error("race");
}

/* Uses an event for a second time, after a reset on `resetter` unless that is NULL. */
static void record_again(aclrtStream resetter, bool awaits_reset)
{
    aclrtEvent event = new_event_that_stays_set();
    assert_ok(aclrtRecordEvent(event, one));
    assert_ok(aclrtStreamWaitEvent(two, event));
    await(two);
    if (resetter)
        assert_ok(aclrtResetEvent(event, resetter));
    if (awaits_reset)
        await(resetter);
    launch(fill, one, a, NULL, 1);
    assert_ok(aclrtRecordEvent(event, one));
    let_finish(one);
    assert_ok(aclrtStreamWaitEvent(two, event));
    launch(add, two, a, b, 1);
}

SCENARIO(latches, a_second_record_needs_a_reset)
{
    record_again(NULL, false);
    assert_has(assert_error("race"), "may pass on an earlier record");
}

SCENARIO(latches, the_reset_must_be_ordered_before_the_wait)
{
    record_again(one, false);
    assert_error("race");
}

SCENARIO(latches, the_recorder_may_reset)
{
    record_again(one, true);
    assert_no_finding();
}

SCENARIO(latches, the_waiter_may_reset)
{
    record_again(two, true);
    assert_no_finding();
}

SCENARIO(latches, the_host_awaits_the_latest_record)
{
    aclrtEvent event = new_event_that_stays_set();
    for (int i = 0; i < 3; i++) {
        download(one);
        assert_ok(aclrtRecordEvent(event, one));
        assert_ok(aclrtSynchronizeEvent(event));
        store(pinned, i);
    }
    assert_no_finding();
}

SCENARIO(latches, a_wait_takes_only_the_first_record_of_a_notify)
{
    aclrtNotify notify = new_notify();
    assert_ok(aclrtRecordNotify(notify, one));
    download(one);
    assert_ok(aclrtRecordNotify(notify, one));
    let_finish(one);
    assert_ok(aclrtWaitAndResetNotify(notify, two, 0));
    upload(two);
    assert_error("race");
}

SCENARIO(latches, unordered_records_of_a_notify_warn)
{
    aclrtNotify notify = new_notify();
    for (int i = 0; i < 2; i++) {
        assert_ok(aclrtRecordNotify(notify, i ? two : one));
        assert_ok(aclrtWaitAndResetNotify(notify, three, 0));
    }
    assert_has(assert_warning("race"), "nothing orders aclrtRecordNotify at ");
}
