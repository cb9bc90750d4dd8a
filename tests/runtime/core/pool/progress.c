/* Streams make progress independently, even when the pool starts with one worker. */
#include "runtime/fixtures.h"

TestSuite(progress, .init = start_on_one_worker);

Test(progress, a_kernel_may_spin_on_what_a_later_kernel_writes)
{
    static struct gate gate;
    aclrtStream spinning = new_stream();
    hold(spinning, &gate);
    assert_ok(launch_count(NULL, 1, &gate.open));
    assert_ok(aclrtSynchronizeStream(spinning));
    assert_equal(gate.passed, 1);
}

Test(progress, a_kernel_may_spin_on_what_a_later_copy_writes)
{
    struct gate *gate = new_device_memory(sizeof *gate);
    int *one = new_pinned_memory(sizeof *one);
    *one = 1;
    hold(NULL, gate);
    assert_ok(aclrtMemcpyAsync((void *)&gate->open, sizeof *one, one, sizeof *one,
                               ACL_MEMCPY_HOST_TO_DEVICE, new_stream()));
    assert_ok(aclrtSynchronizeDevice());
    assert_equal(gate->passed, 1);
}

Test(progress, the_pool_grows_until_every_spinning_stream_runs)
{
    static struct gate gate;
    for (int i = 0; i < 16; i++)
        queue_gate(new_stream(), 1, &gate);
    await_at_least(&gate.arrived, 16);
    gate.open = 1;
    assert_ok(aclrtSynchronizeDevice());
    assert_equal(gate.passed, 16);
}

Test(progress, spinning_blocks_do_not_starve_another_stream)
{
    static struct gate gate;
    queue_gate(NULL, 1000, &gate);
    await_at_least(&gate.arrived, 1);
    assert_ok(launch_count(new_stream(), 1, &gate.open));
    assert_ok(aclrtSynchronizeDevice());
    assert_equal(gate.passed, 1000);
}

Test(progress, a_stream_that_is_never_empty_does_not_starve_another)
{
    static atomic_int runs;
    aclrtStream other = new_stream();
    for (int i = 0; i < 1000; i++)
        assert_ok(launch_result(NULL, 0));
    assert_ok(launch_count(other, 1, &runs));
    while (runs == 0)
        assert_ok(launch_result(NULL, 0));
    assert_ok(aclrtSynchronizeDevice());
    assert_equal(runs, 1);
}

Test(progress, a_waiting_stream_holds_no_thread)
{
    static struct gate gate;
    static atomic_int before_wait;
    static atomic_int after_wait;
    aclrtEvent opened = new_event();
    hold(NULL, &gate);
    assert_ok(aclrtRecordEvent(opened, NULL));
    for (int i = 1; i <= 200; i++) {
        aclrtStream stream = new_stream();
        assert_ok(launch_count(stream, 1, &before_wait));
        assert_ok(aclrtStreamWaitEvent(stream, opened));
        assert_ok(launch_count(stream, 1, &after_wait));
        await_at_least(&before_wait, i);
    }
    /* A busy machine may make the pool grow, but not in step with the streams. */
    cr_assert_lt(thread_count(), 50);
    assert_equal(after_wait, 0);

    gate.open = 1;
    assert_ok(aclrtSynchronizeDevice());
    assert_equal(after_wait, 200);
}

static void expect_backlog_runs_after(struct gate *gate, aclrtStream stream)
{
    static atomic_int runs;
    for (int i = 0; i < 100000; i++)
        assert_ok(launch_count(stream, 1, &runs));
    assert_equal(runs, 0);
    gate->open = 1;
    assert_ok(aclrtSynchronizeStream(stream));
    assert_equal(runs, 100000);
}

Test(progress, a_hundred_thousand_launches_may_queue_behind_a_wait)
{
    static struct gate gate;
    aclrtStream stream = new_stream();
    aclrtEvent opened = new_event();
    hold(NULL, &gate);
    assert_ok(aclrtRecordEvent(opened, NULL));
    assert_ok(aclrtStreamWaitEvent(stream, opened));
    expect_backlog_runs_after(&gate, stream);
}

Test(progress, a_hundred_thousand_launches_may_queue_behind_a_kernel)
{
    static struct gate gate;
    hold(NULL, &gate);
    expect_backlog_runs_after(&gate, NULL);
}
