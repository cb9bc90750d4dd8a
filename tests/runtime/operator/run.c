/* The registry, and an operator's run on the calling thread. */
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runtime/operator/fixtures.h"

TestSuite(operator_run, .init = start_bare);

static uint32_t return_argument(void *argument, struct aicpu_op_node *context)
{
    (void)context;
    return (uint32_t)(uintptr_t)argument;
}

static uint32_t note_thread(void *thread, struct aicpu_op_node *context)
{
    (void)context;
    *(pthread_t *)thread = pthread_self();
    return 0;
}

static uint32_t write_to(void *address, struct aicpu_op_node *context)
{
    (void)context;
    *(volatile char *)address = 1;
    return 0;
}

static uint32_t spin(void *is_open, struct aicpu_op_node *context)
{
    (void)context;
    while (!*(atomic_bool *)is_open)
        continue;
    return 0;
}

Test(operator_run, it_runs_on_the_calling_thread_and_returns_the_status_unchanged)
{
    pthread_t thread;
    define_operator("Note", note_thread, &thread);
    define_operator("Odd", return_argument, (void *)201);
    assert_equal(run_operator("Note"), STATUS_OK);
    cr_assert(pthread_equal(thread, pthread_self()));
    assert_equal(run_operator("Odd"), 201);
}

Test(operator_run, an_unknown_type_is_named)
{
    cr_redirect_stderr();
    assert_equal(run_operator("Absent"), STATUS_INNER_ERROR);
    assert_has(take_stderr(), "no kernel is registered for \"Absent\"");
}

static int destroyed;

static void count_destruction(void *creator)
{
    (void)creator;
    destroyed++;
}

Test(operator_run, the_oldest_registration_counts_until_its_module_goes)
{
    const char modules[2] = { 0 };
    aicpu_abi_op_register(&modules[0], "Twice", (void *)10, return_argument, count_destruction);
    aicpu_abi_op_register(&modules[1], "Twice", (void *)11, return_argument, count_destruction);
    char names[16];
    assert_equal(aicpu_abi_op_types(names, sizeof names), sizeof "Twice");
    assert_equal(run_operator("Twice"), 10);
    aicpu_abi_op_unregister(&modules[0]);
    assert_equal(run_operator("Twice"), 11);
    aicpu_abi_op_unregister(&modules[1]);
    cr_assert_null(aicpu_abi_op_creator("Twice"));
    assert_equal(destroyed, 2);
}

static void *run_and_fault(void *unused)
{
    assert_equal(run_operator("Fault"), STATUS_INNER_ERROR);
    return unused;
}

Test(operator_run, a_fault_fails_the_run_on_any_thread)
{
    cr_redirect_stderr();
    define_operator("Fault", write_to, edge_of_memory());
    run_and_fault(NULL);
    on_another_thread(run_and_fault, NULL);
    run_and_fault(NULL);
    assert_equal(occurrences(take_stderr(), "aicpu: error: kernel: Fault failed: segmentation"), 3);
}

Test(operator_run, the_time_limit_holds_without_a_stream)
{
    cr_redirect_stderr();
    static atomic_bool never;
    define_operator("Spin", spin, &never);
    assert_ok(aclrtSetDevice(0));
    assert_ok(aclrtSetOpExecuteTimeOutV2(10000, &(uint64_t){ 0 }));
    assert_equal(run_operator("Spin"), STATUS_INNER_ERROR);
    assert_has(take_stderr(), "aicpu: error: timeout: Spin failed: it outran its time limit");
}

static void count_items(void *count, int64_t begin, int64_t end)
{
    *(atomic_int *)count += (int)(end - begin);
}

static uint32_t count_in_parallel(void *unused, struct aicpu_op_node *context)
{
    (void)unused, (void)context;
    atomic_int count = 0;
    aicpu_abi_op_parallel_for(100, 1, count_items, &count);
    return (uint32_t)count;
}

/* That is what a death test does. */
Test(operator_run, a_forked_child_runs_operators_without_the_pool)
{
    define_operator("Count", count_in_parallel, NULL);
    assert_equal(run_operator("Count"), 100);
    const pid_t child = fork();
    if (child == 0)
        _exit((int)run_operator("Count"));
    int status;
    assert_equal(waitpid(child, &status, 0), child);
    assert_equal(WEXITSTATUS(status), 100);
}
