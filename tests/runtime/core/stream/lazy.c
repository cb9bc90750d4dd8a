/* The lazy schedule starts what a wait needs, and nothing else. */
#include "runtime/fixtures.h"

#define ROUNDS 20000

static void start_lazily(void)
{
    start_bare();
    setenv("AICPU_SCHEDULE", "lazy", 1);
    assert_ok(aclrtSetDevice(0));
}

TestSuite(lazy, .init = start_lazily);

/* A step gives up as soon as nothing that has been started can end its wait. */
static void expect_steps_pass(aclrtStream stream)
{
    while (pending(stream))
        assert_ok(aicpu_stream_step(stream));
}

Test(lazy, a_wait_finds_a_record_that_is_queued_after_it)
{
    static atomic_int runs;
    aclrtStream waiting = new_held_stream();
    aclrtStream recording = new_stream();
    aclrtNotify notify;
    assert_ok(aclrtCreateNotify(&notify, 0));
    assert_ok(aclrtWaitAndResetNotify(notify, waiting, 0));
    assert_blocks(waiting);
    assert_ok(launch_count(recording, 1, &runs));
    assert_ok(aclrtRecordNotify(notify, recording));
    expect_steps_pass(waiting);
    assert_equal(runs, 1);
}

/* With a search of the queues at each wait, this takes minutes. */
Test(lazy, two_streams_take_turns_on_one_word)
{
    static atomic_int runs;
    aclrtStream streams[] = { new_stream(), new_stream() };
    uint64_t *turn = new_device_memory(sizeof *turn);
    for (uint64_t side = 0; side < 2; side++) {
        for (uint64_t i = side; i < ROUNDS; i += 2) {
            if (aclrtValueWait(turn, i, ACL_STREAM_WAIT_VALUE_EQ, streams[side]) ||
                launch_count(streams[side], 1, &runs) ||
                aclrtValueWrite(turn, i + 1, 0, streams[side]))
                cr_assert_fail("%s", aclGetRecentErrMsg());
        }
    }
    assert_ok(aclrtSynchronizeStream(streams[1]));
    assert_equal(runs, ROUNDS);
    assert_equal(*turn, ROUNDS);
}
