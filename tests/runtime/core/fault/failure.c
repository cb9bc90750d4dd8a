/* Kernels that fail or crash, and crashes that are the host's own. */
#include <signal.h>
#include <sys/resource.h>

#include "runtime/fixtures.h"

static void start_with_stderr(void)
{
    cr_redirect_stderr();
    start_on_device();
}

TestSuite(failure, .init = start_with_stderr);

/* One report, one failed synchronize, and the tasks on either side still run. */
static void expect_task_fails(uint32_t (*kernel)(void *), int64_t blocks, void *pointer,
                              const char *cause)
{
    atomic_int runs = 0;
    assert_ok(launch_count(NULL, 1, &runs));
    assert_ok(
        aicpu_launch_at("suspect", "main.c", 7, kernel, blocks, NULL, &pointer, sizeof pointer));
    assert_ok(launch_count(NULL, 1, &runs));
    assert_fails(aclrtSynchronizeStream(NULL), 507018, cause);
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_equal(runs, 2);

    const char *report = take_stderr();
    assert_equal(occurrences(report, "aicpu: error: kernel: suspect failed: "), 1);
    assert_has(report, cause);
    assert_has(report, "launched at main.c:7 on stream 0");
}

static uint32_t return_three(void *args)
{
    (void)args;
    return 3;
}

Test(failure, a_result_other_than_zero_fails_the_task)
{
    expect_task_fails(return_three, 1, NULL, "it returned 3");
    assert_ok(launch_result(NULL, UINT32_MAX));
    assert_fails(aclrtSynchronizeStream(NULL), 507018, "it returned 4294967295");
}

static uint32_t fail_in_tenth_block(void *args)
{
    return ++**(atomic_int **)args == 10;
}

Test(failure, one_failed_block_fails_the_task_and_the_others_run)
{
    static atomic_int runs;
    expect_task_fails(fail_in_tenth_block, 100, (void *)&runs, "it returned 1");
    assert_equal(runs, 100);
}

static uint32_t write_through(void *args)
{
    **(volatile char **)args = 1;
    return 0;
}

Test(failure, a_wild_write_fails_the_task_however_often)
{
    for (int round = 0; round < 10; round++)
        expect_task_fails(write_through, 1 + 20 * round, edge_of_memory(), "(SIGSEGV) at address");
}

static uint32_t raise_signal(void *args)
{
    return (uint32_t)raise(**(int **)args);
}

static uint32_t call_abort(void *args)
{
    (void)args;
    abort();
}

Test(failure, each_kind_of_crash_is_named)
{
    expect_task_fails(raise_signal, 1, &(int){ SIGFPE }, "SIGFPE");
    expect_task_fails(raise_signal, 1, &(int){ SIGILL }, "SIGILL");
    expect_task_fails(raise_signal, 1, &(int){ SIGBUS }, "SIGBUS");
    expect_task_fails(raise_signal, 1, &(int){ SIGTRAP }, "SIGTRAP");
    for (int round = 0; round < 3; round++)
        expect_task_fails(call_abort, 8, NULL, "SIGABRT");
}

static uint32_t descend(void *args)
{
    volatile uint32_t frame[256];
    frame[0] = args != NULL;
    return frame[0] ? descend(args) + frame[0] : 0;
}

Test(failure, a_stack_overflow_fails_the_task)
{
    for (int round = 0; round < 2; round++)
        expect_task_fails(descend, 1, NULL, "stack overflow");
}

Test(failure, it_is_printed_even_if_nobody_synchronizes)
{
    static atomic_int runs;
    assert_ok(launch_result(NULL, 5));
    assert_ok(launch_count(NULL, 1, &runs));
    await_at_least(&runs, 1);
    assert_has(take_stderr(), "return_result failed: it returned 5");
    assert_ok(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL));
}

Test(failure, each_is_printed_and_one_synchronize_clears_them_all)
{
    assert_ok(launch_result(NULL, 1));
    assert_ok(launch_result(NULL, 2));
    assert_fails(aclrtSynchronizeStream(NULL), 507018, "it returned 2");
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_equal(occurrences(take_stderr(), "aicpu: error: "), 2);
}

Test(failure, it_stays_with_its_stream)
{
    aclrtStream failing = new_stream();
    aclrtEvent after = new_event();
    assert_ok(launch_result(failing, 1));
    assert_ok(aclrtRecordEvent(after, failing));
    assert_ok(aclrtStreamWaitEvent(NULL, after));
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_fails(aclrtSynchronizeStream(failing), 507018, "on stream 1");
}

Test(failure, a_device_synchronize_returns_and_clears_it)
{
    aclrtStream stream = new_stream();
    assert_ok(launch_result(stream, 1));
    assert_ok(launch_result(NULL, 1));
    assert_fails(aclrtSynchronizeDevice(), 507018, "it returned 1");
    assert_ok(aclrtSynchronizeDevice());
    assert_ok(aclrtSynchronizeStream(stream));
}

Test(failure, it_does_not_pass_to_a_later_stream)
{
    for (int round = 0; round < 20; round++) {
        aclrtStream stream = new_stream();
        assert_ok(aclrtSynchronizeStream(stream));
        assert_ok(launch_result(stream, 1));
        assert_ok(aclrtDestroyStream(stream));
    }
}

Test(failure, a_crash_on_the_host_still_ends_the_process, .signal = SIGABRT)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){ 0 });
    expect_task_fails(return_three, 1, NULL, "it returned 3");
    abort();
}

static volatile sig_atomic_t host_faults;

static void count_host_fault(int number)
{
    host_faults += number == SIGSEGV;
}

TestSuite(earlier_handler, .init = start_bare);

Test(earlier_handler, gets_the_faults_of_the_host_and_none_of_a_kernel)
{
    cr_redirect_stderr();
    sigaction(SIGSEGV, &(struct sigaction){ .sa_handler = count_host_fault }, NULL);
    assert_ok(aclrtSetDevice(0));
    expect_task_fails(write_through, 1, edge_of_memory(), "SIGSEGV");
    assert_equal(host_faults, 0);
    raise(SIGSEGV);
    assert_equal(host_faults, 1);
}
