/* A stream's order and its life, from one thread and from many. */
#include <pthread.h>

#include "runtime/fixtures.h"

TestSuite(stream, .init = start_on_device);

/* Plain data: the stream's order is all that keeps its kernels from racing. */
struct step {
    int *next;
    int number;
};

static uint32_t take_step(void *args)
{
    const struct step *step = args;
    return (*step->next)++ != step->number;
}

enum {
    STEPS = 10000,
    THREADS = 4
};

static void queue_steps(aclrtStream stream, struct step step)
{
    for (; step.number < STEPS; step.number++)
        assert_ok(aicpu_launch(take_step, 1, stream, &step, sizeof step));
}

Test(stream, tasks_run_in_the_order_of_submission)
{
    aclrtStream streams[] = { NULL, new_stream() };
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        int next = 0;
        queue_steps(streams[i], (struct step){ .next = &next });
        assert_ok(aclrtSynchronizeStream(streams[i]));
        assert_equal(next, STEPS);
    }
}

struct submitter {
    pthread_t thread;
    aclrtStream stream;
    int next;
    int seen;
};

static void *submit(void *argument)
{
    struct submitter *self = argument;
    assert_ok(aclrtSetDevice(0));
    queue_steps(self->stream, (struct step){ .next = &self->next });
    assert_ok(aclrtSynchronizeStream(self->stream));
    self->seen = self->next;
    return NULL;
}

Test(stream, any_thread_may_submit_and_keeps_its_own_order)
{
    aclrtStream stream = new_stream();
    struct submitter submitters[THREADS];
    for (int i = 0; i < THREADS; i++) {
        submitters[i] = (struct submitter){ .stream = stream };
        assert_equal(pthread_create(&submitters[i].thread, NULL, submit, &submitters[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(submitters[i].thread, NULL);
        assert_equal(submitters[i].seen, STEPS);
    }
}

Test(stream, synchronize_waits_for_its_own_stream_alone)
{
    static struct gate own;
    static struct gate other;
    aclrtStream stream = new_stream();
    hold(NULL, &other);
    queue_gate(stream, 1, &own);
    open_when_blocked(&own);
    assert_ok(aclrtSynchronizeStream(stream));
    assert_equal(own.passed, 1);
    assert_equal(other.passed, 0);
    other.open = 1;
}

Test(stream, destroy_waits_for_every_queued_task)
{
    static struct gate gate;
    static atomic_int runs;
    aclrtStream stream = new_stream();
    hold(stream, &gate);
    assert_ok(launch_count(stream, 1, &runs));
    open_when_blocked(&gate);
    assert_ok(aclrtDestroyStream(stream));
    assert_equal(runs, 1);
}

Test(stream, a_forced_destroy_lets_work_run_that_can)
{
    static atomic_int runs;
    cr_redirect_stderr();
    for (int round = 1; round <= 20; round++) {
        aclrtStream stream = new_stream();
        assert_ok(launch_count(stream, 1, &runs));
        assert_ok(launch_count(stream, 2, &runs));
        assert_ok(aclrtDestroyStreamForce(stream));
        assert_equal(runs, 3 * round);
    }
    assert_equal(strlen(take_stderr()), 0);
}

Test(stream, a_forced_destroy_gives_up_on_a_long_kernel_and_names_what_it_drops)
{
    cr_redirect_stderr();
    static struct gate gate;
    static atomic_int runs;
    aclrtStream stream = new_stream();
    aclrtEvent end = new_event();
    hold(stream, &gate);
    assert_ok(launch_count(stream, 1, &runs));
    assert_ok(aclrtRecordEvent(end, stream));

    assert_ok(aclrtDestroyStreamForce(stream));
    gate.open = 1;
    assert_ok(aclrtSynchronizeEvent(end));
    assert_equal(gate.passed, 1);
    assert_equal(runs, 0);
    const char *warning = take_stderr();
    assert_has(warning, "warning: dropped: aclrtDestroyStreamForce drops 2 tasks of stream 1");
    assert_has(warning, "the first is count at");
}

Test(stream, a_forced_destroy_ends_a_wait)
{
    cr_redirect_stderr();
    static struct gate gate;
    aclrtStream waiting = new_stream();
    aclrtEvent opened = new_event();
    aclrtEvent end = new_event();
    hold(NULL, &gate);
    assert_ok(aclrtRecordEvent(opened, NULL));
    assert_ok(aclrtStreamWaitEvent(waiting, opened));
    assert_ok(aclrtRecordEvent(end, waiting));

    assert_ok(aclrtDestroyStreamForce(waiting));
    assert_ok(aclrtSynchronizeEvent(end));
    cr_assert_not(is_complete(opened));
    assert_ok(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL));
    assert_has(take_stderr(), "the first is aclrtStreamWaitEvent");
    gate.open = 1;
}

Test(stream, the_default_one_cannot_be_destroyed)
{
    assert_invalid(aclrtDestroyStream(NULL), "default stream");
    assert_invalid(aclrtDestroyStreamForce(NULL), "default stream");
    assert_ok(aclrtSynchronizeStream(NULL));
}

Test(stream, a_device_has_1984_with_the_default_one)
{
    static atomic_int runs;
    aclrtStream stream = NULL;
    for (int i = 1; i < 1984; i++) {
        stream = new_stream();
        assert_ok(launch_count(stream, 1, &runs));
    }
    void *extra = NULL;
    assert_fails(aclrtCreateStream(&extra), 207008, "1984");
    assert_fails(aclrtCreateContext(&extra, 0), 207008, "1984");
    cr_assert_null(extra);
    assert_ok(aclrtSynchronizeDevice());
    assert_equal(runs, 1983);

    assert_ok(aclrtDestroyStream(stream));
    assert_ok(aclrtCreateStream(&extra));
}
