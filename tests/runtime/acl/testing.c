/* aicpu/testing.h */
#include "runtime/fixtures.h"

static atomic_int counter;

TestSuite(testing, .init = start_on_device);

Test(testing, a_held_stream_runs_one_task_for_each_step)
{
    aclrtStream stream = new_held_stream();
    for (int i = 0; i < 3; i++)
        assert_ok(launch_count(stream, 2, &counter));
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_equal(counter, 0);
    assert_ok(aicpu_stream_step(stream));
    assert_equal(counter, 2);
    assert_equal(pending(stream), 2);
    assert_ok(aicpu_stream_release(stream));
    assert_ok(aclrtSynchronizeStream(stream));
    assert_equal(counter, 6);
}

Test(testing, pending_tasks_have_names_and_places)
{
    aclrtStream stream = new_held_stream();
    for (int i = 0; i < 1000; i++)
        assert_ok(launch_count(stream, 1, &counter));
    assert_ok(aclrtRecordEvent(new_event(), stream));
    for (int i = 0; i < 999; i++)
        assert_ok(aicpu_stream_step(stream));
    aicpu_task_info tasks[3];
    size_t count;
    assert_ok(aicpu_stream_pending(stream, tasks, 3, &count));
    assert_equal(count, 2);
    cr_assert(tasks[0].is_kernel && !tasks[1].is_kernel);
    assert_has(tasks[0].place, "fixtures.c:");
    assert_has(tasks[1].name, "aclrtRecordEvent");
    assert_has(tasks[1].place, "testing.c:");
}

Test(testing, a_step_needs_a_held_stream_and_a_task)
{
    assert_invalid(aicpu_stream_step(NULL), "not held");
    assert_invalid(aicpu_stream_release(NULL), "not held");
    assert_invalid(aicpu_stream_step(new_held_stream()), "no pending task");
}

Test(testing, destroying_a_held_stream_runs_its_tasks)
{
    aclrtStream stream = new_held_stream();
    assert_ok(launch_count(stream, 1, &counter));
    assert_ok(launch_count(new_held_stream(), 1, &counter));
    assert_ok(aclrtDestroyStream(stream));
    assert_equal(counter, 1);
    assert_ok(aclrtResetDevice(0));
    assert_equal(counter, 2);
}

Test(testing, a_step_does_not_sit_out_a_timeout_and_starts_afresh_after_an_abort)
{
    static atomic_int runs;
    aclrtStream held = new_held_stream();
    aclrtNotify notify;
    assert_ok(aclrtCreateNotify(&notify, 0));
    assert_ok(aclrtWaitAndResetNotify(notify, held, 1000));
    assert_blocks(held);
    assert_ok(aclrtStreamAbort(held));
    assert_ok(launch_count(held, 1, &runs));
    assert_ok(aicpu_stream_step(held));
    assert_equal(runs, 1);
}
