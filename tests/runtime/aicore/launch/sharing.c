/* How the launches of several streams share the chip's cores, and the host's threads. */
#include "runtime/aicore/fixture/calls.h"

static atomic_int met;
static atomic_int polling;
static uint32_t flag;

static void vectors_meet(void)
{
    aicpu_abi_core_sync_all(true);
    met++;
    aicpu_abi_core_sync_all(true);
}

static void all_meet(void)
{
    aicpu_abi_core_sync_all(false);
    met++;
}

static void poll_flag(void)
{
    for (int polls = 0; !read_uncached(&flag); polls++)
        polling += polls == 20;
}

static void set_flag(void)
{
    write_uncached(&flag, 1);
}

/* They stay occupied until a kernel sets the flag. */
static void occupy_vector_cores(int count)
{
    queue_kernel(new_stream(), (struct kernel){ poll_flag, .blocks = count });
    await_at_least(&polling, count);
}

static void assert_ends_quietly(void)
{
    assert_ok(aclrtSynchronizeDevice());
    cr_assert_str_empty(take_stderr());
}

HostTest(sharing, barriers_on_many_streams_take_few_threads)
{
    for (int i = 0; i < 40; i++) {
        queue_kernel(new_stream(), (struct kernel){ vectors_meet, .blocks = 40 - i % 3 });
        queue_kernel(new_stream(), (struct kernel){ all_meet, MIX_1_2, .blocks = 20 });
    }
    assert_ends_quietly();
    assert_equal(met, 40 * 40 - 39 + 40 * 60);
    /* Workers never end, so this is the most that there were. One for each core would be 3,961. */
    cr_assert_lt(thread_count(), 400);
}

HostTest(sharing, a_launch_runs_in_rounds_on_the_cores_that_are_free)
{
    occupy_vector_cores(39);
    queue_kernel(new_stream(), (struct kernel){ set_flag, .blocks = 100 });
    assert_ends_quietly();
}

HostTest(sharing, busy_vector_cores_do_not_hold_up_a_cube_kernel)
{
    occupy_vector_cores(40);
    queue_kernel(new_stream(), (struct kernel){ set_flag, CUBE });
    assert_ends_quietly();
}

HostTest(sharing, a_launch_that_the_device_would_never_start_runs_with_a_warning)
{
    static struct aicpu_abi_site site = { "publish", "late.asc", 7, NULL };
    occupy_vector_cores(40);
    queue_kernel(new_stream(), (struct kernel){ set_flag, .site = &site });
    assert_ok(aclrtSynchronizeDevice());
    const char *report = take_stderr();
    assert_has(report, "aicpu: warning: launch: publish needs a vector core");
    assert_has(report, "late.asc:7");
}

/* Each aborted launch has some of its cores, which wait for the rest. */
HostTest(sharing, an_aborted_launch_gives_its_cores_back)
{
    static struct aicpu_abi_site site = { "publish", "late.asc", 7, NULL };
    occupy_vector_cores(30);
    aclrtStream stream = new_stream();
    for (int i = 0; i < 10; i++) {
        queue_kernel(stream, (struct kernel){ vectors_meet, .blocks = 40 });
        aclrtSynchronizeStreamWithTimeout(stream, i);
        assert_ok(aclrtStreamAbort(stream));
        aclrtGetLastError(ACL_RT_THREAD_LEVEL);
    }
    met = 0;
    queue_kernel(stream, (struct kernel){ vectors_meet, .blocks = 10 });
    queue_kernel(stream, (struct kernel){ set_flag, .site = &site });
    assert_ok(aclrtSynchronizeDevice());
    assert_equal(met, 10);
    cr_assert_null(strstr(take_stderr(), "publish needs"));
}

static atomic_int started;
static atomic_int may_end;

/* It waits in a way that the model does not take for polling. */
static void count_and_wait(void)
{
    started++;
    await_at_least(&may_end, 1);
}

/* The launch is submitted under the limit, and starts after the limit has gone. */
HostTest(sharing, a_resource_limit_bounds_the_cores_of_a_launch)
{
    aclrtStream stream = new_stream();
    assert_ok(aclrtSetStreamResLimit(stream, ACL_RT_DEV_RES_VECTOR_CORE, 3));
    assert_ok(aicpu_stream_hold(stream));
    queue_kernel(stream, (struct kernel){ count_and_wait, .blocks = 30 });
    assert_ok(aclrtResetStreamResLimit(stream));
    assert_ok(aicpu_stream_release(stream));
    await_at_least(&started, 3);

    /* It holds up nothing else, and leaves just the other 37 cores. */
    aclrtStream other = new_stream();
    queue_kernel(other, (struct kernel){ vectors_meet, .blocks = 37 });
    assert_ok(aclrtSynchronizeStream(other));
    assert_equal(started, 3);
    may_end = 1;
    assert_ends_quietly();
    assert_equal(started, 30);
}

HostTest(sharing, a_barrier_of_more_cores_than_the_limit_fails)
{
    assert_ok(aclrtSetDeviceResLimit(0, ACL_RT_DEV_RES_VECTOR_CORE, 8));
    run_kernel((struct kernel){ all_meet, MIX_1_2, .blocks = 4 });
    assert_kernel_fails((struct kernel){ all_meet, MIX_1_2, .blocks = 5 },
                        ACL_ERROR_RT_AICORE_EXCEPTION, "there are 5 and a resource limit allows 4");
    assert_ok(aclrtResetDeviceResLimit(0));
    run_kernel((struct kernel){ vectors_meet, .blocks = 40 });
}

static void last_core_sets_the_flag(void)
{
    if (core_index() == aicpu_abi_core_block_num - 1)
        set_flag();
    poll_flag();
}

HostTest(sharing, polling_for_a_core_past_the_limit_runs_with_a_warning)
{
    assert_ok(aclrtSetDeviceResLimit(0, ACL_RT_DEV_RES_VECTOR_CORE, 2));
    run_kernel((struct kernel){ last_core_sets_the_flag, .blocks = 3,
                                .warning = "a resource limit lets only 2 of its 3 blocks run" });
}
