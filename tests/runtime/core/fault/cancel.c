/* Kernels that are ended at an awkward moment. The host and the worker must stay usable. */
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "runtime/fixtures.h"

static atomic_int arrived;

static void start_quietly(void)
{
    cr_redirect_stderr();
    start_on_one_worker();
}

TestSuite(stopping, .init = start_quietly);

static void expect_worker_lives(void)
{
    static atomic_int runs;
    runs = 0;
    assert_ok(launch_count(NULL, 1, &runs));
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_equal(runs, 1);
}

static void abort_once_arrived(uint32_t (*kernel)(void *))
{
    arrived = 0;
    assert_ok(aicpu_launch(kernel, 1, NULL, NULL, 0));
    await_at_least(&arrived, 1);
    assert_ok(aclrtStreamAbort(NULL));
    expect_worker_lives();
}

/* Signals pile up for a thread that blocks them, just as for one that is off its CPU. */
static uint32_t be_absent(void *args)
{
    (void)args;
    sigset_t signals;
    sigset_t before;
    sigfillset(&signals);
    pthread_sigmask(SIG_SETMASK, &signals, &before);
    arrived = 1;
    do
        sigpending(&signals);
    while (!sigismember(&signals, SIGRTMAX - 5));
    usleep(300000);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    for (;;)
        arrived = 2;
    return 0;
}

Test(stopping, a_worker_that_was_long_absent_survives_its_signals)
{
    abort_once_arrived(be_absent);
    abort_once_arrived(be_absent);
}

/* mallinfo2 walks the free blocks under the heap's locks, so this is hardly ever in its own code.
 */
static uint32_t hold_the_heaps_locks(void *args)
{
    (void)args;
    for (;;)
        arrived = mallinfo2().ordblks != SIZE_MAX;
    return 0;
}

Test(stopping, a_kernel_that_is_always_inside_malloc_leaves_its_locks_free)
{
    static void *blocks[100000];
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        blocks[i] = malloc(200);
    for (size_t i = 0; i < COUNT_OF(blocks); i += 2)
        free(blocks[i]);
    for (int round = 0; round < 5; round++) {
        abort_once_arrived(hold_the_heaps_locks);
        cr_assert_neq(mallinfo2().ordblks, SIZE_MAX);
    }
}

static pthread_mutex_t taken = PTHREAD_MUTEX_INITIALIZER;

static uint32_t wait_for_mutex(void *args)
{
    (void)args;
    arrived = 1;
    return (uint32_t)pthread_mutex_lock(&taken);
}

static uint32_t read_empty_pipe(void *args)
{
    (void)args;
    int ends[2];
    arrived = 1;
    return pipe(ends) || read(ends[0], ends, 1);
}

Test(stopping, a_kernel_that_sleeps_in_the_c_library_is_ended_too)
{
    pthread_mutex_lock(&taken);
    abort_once_arrived(wait_for_mutex);
    abort_once_arrived(read_empty_pipe);
    pthread_mutex_unlock(&taken);
}

static uint32_t write_bad_bytes(void *args)
{
    return fwrite(*(char **)args, 1, 16, stdout) != 16;
}

Test(stopping, a_fault_inside_stdio_leaves_stdout_unlocked)
{
    static char buffer[BUFSIZ];
    cr_redirect_stdout();
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    putchar('x');
    const char *bad = edge_of_memory();
    assert_ok(aicpu_launch(write_bad_bytes, 1, NULL, &bad, sizeof bad));
    assert_fails(aclrtSynchronizeStream(NULL), 507018, "SIGSEGV");
    assert_equal(ftrylockfile(stdout), 0);
    funlockfile(stdout);
}

static uint32_t end_thread(void *args)
{
    pthread_exit(args);
}

Test(stopping, pthread_exit_fails_the_task_however_often)
{
    for (int blocks = 1; blocks <= 3; blocks++) {
        assert_ok(aicpu_launch(end_thread, blocks, NULL, NULL, 0));
        assert_fails(aclrtSynchronizeStream(NULL), 507018, "pthread_exit");
        expect_worker_lives();
    }
}

Test(stopping, pthread_exit_in_a_host_function_does_not_hold_up_the_stream)
{
    assert_ok(aclrtLaunchHostFunc(NULL, pthread_exit, NULL));
    expect_worker_lives();
    assert_has(take_stderr(), "aicpu: error: callback: ");
}
