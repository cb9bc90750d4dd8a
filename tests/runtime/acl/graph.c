/* Capture and replay. */
#include "runtime/fixtures.h"

static aclrtStream origin;
static aclrtStream side;
static atomic_int counter;
static aclmdlRI model;

static void start_with_streams(void)
{
    cr_redirect_stderr();
    start_on_device();
    origin = new_stream();
    side = new_stream();
}

TestSuite(graph, .init = start_with_streams);

static void begin(void)
{
    assert_ok(aclmdlRICaptureBegin(origin, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
}

static void order(aclrtStream first, aclrtStream then)
{
    aclrtEvent event = new_event();
    assert_ok(aclrtRecordEvent(event, first));
    assert_ok(aclrtStreamWaitEvent(then, event));
    assert_ok(aclrtDestroyEvent(event));
}

static void expect_spoiled(void)
{
    aclmdlRICaptureStatus status;
    assert_ok(aclmdlRICaptureGetInfo(origin, &status, &model));
    assert_equal(status, ACL_MODEL_RI_CAPTURE_STATUS_INVALIDATED);
    assert_fails(launch_count(origin, 1, &counter), ACL_ERROR_RT_STREAM_CAPTURE_INVALIDATED,
                 "spoiled");
    assert_fails(aclmdlRICaptureEnd(origin, &model), ACL_ERROR_RT_STREAM_CAPTURE_INVALIDATED,
                 "spoiled");
}

struct digit {
    uint64_t *number;
    uint64_t value;
};

/* It spoils its arguments, which the next replay must not see. */
static uint32_t append(void *args)
{
    struct digit *digit = args;
    *digit->number = *digit->number * 10 + digit->value++;
    return 0;
}

static void queue_digit(aclrtStream stream, uint64_t *number, uint64_t value)
{
    struct digit digit = { .value = value };
    digit.number = number;
    assert_ok(aicpu_launch(append, 1, stream, &digit, sizeof digit));
}

Test(graph, each_replay_keeps_the_order_across_streams)
{
    uint64_t *number = new_device_memory(8);
    uint64_t *result = new_pinned_memory(8);
    aclrtStream third = new_stream();
    begin();
    queue_digit(origin, number, 1);
    order(origin, side);
    queue_digit(side, number, 2);
    order(side, third);
    queue_digit(third, number, 3);
    order(third, origin);
    assert_ok(aclrtMemcpyAsync(result, 8, number, 8, ACL_MEMCPY_DEVICE_TO_HOST, origin));
    assert_ok(aclmdlRICaptureEnd(origin, &model));
    assert_ok(aclrtDestroyStream(third));
    assert_ok(aclrtSynchronizeDevice());
    assert_equal(*number, 0);

    for (int i = 0; i < 3; i++)
        assert_ok(aclmdlRIExecuteAsync(model, side));
    assert_ok(aclrtSynchronizeStream(side));
    assert_equal(*result, 123123123);
    assert_ok(aclmdlRIDestroy(model));
}

Test(graph, a_failure_in_any_lane_reaches_the_replays_stream)
{
    begin();
    order(origin, side);
    assert_ok(launch_result(side, 4));
    order(side, origin);
    assert_ok(aclmdlRICaptureEnd(origin, &model));
    for (int i = 0; i < 2; i++) {
        assert_ok(aclmdlRIExecuteAsync(model, NULL));
        assert_fails(aclrtSynchronizeStream(NULL), ACL_ERROR_RT_AICPU_EXCEPTION, "it returned 4");
    }
}

Test(graph, every_stream_must_lead_back)
{
    begin();
    order(origin, side);
    order(side, origin);
    assert_ok(launch_count(side, 1, &counter));
    assert_fails(aclmdlRICaptureEnd(side, &model), ACL_ERROR_RT_STREAM_CAPTURE_UNMATCHED,
                 "no capture");
    assert_fails(aclmdlRICaptureEnd(origin, &model), ACL_ERROR_RT_STREAM_UNJOINED, "lead back");
    assert_ok(aclrtSynchronizeStream(side));
}

Test(graph, an_illegal_call_spoils_the_capture)
{
    char pageable[8];
    void *device = new_device_memory(8);
    aclrtEvent event = new_event();
#define SPOILS(call, code) (begin(), assert_fails(call, code, "capture"), expect_spoiled())
    SPOILS(aclrtSynchronizeStream(origin), ACL_ERROR_RT_STREAM_CAPTURED);
    SPOILS(aclrtStreamQuery(origin, &(aclrtStreamStatus){ 0 }), ACL_ERROR_RT_STREAM_CAPTURED);
    SPOILS(aclrtSynchronizeDevice(), ACL_ERROR_RT_STREAM_CAPTURED);
    SPOILS(launch_count(NULL, 1, &counter), ACL_ERROR_RT_STREAM_CAPTURE_IMPLICIT);
    SPOILS(aclrtMemset(device, 8, 0, 8), ACL_ERROR_RT_CAPTURE_MODE_NOT_SUPPORT);
    SPOILS(aclrtMemcpyAsync(pageable, 8, device, 8, ACL_MEMCPY_DEVICE_TO_HOST, origin),
           ACL_ERROR_RT_CAPTURE_MODE_BLOCK_ASYNC);
    SPOILS(aclrtStreamWaitEvent(origin, event), ACL_ERROR_RT_CAPTURE_DEPENDENCY);
    SPOILS((aclrtRecordEvent(event, origin), aclrtSynchronizeEvent(event)),
           ACL_ERROR_RT_EVENT_CAPTURED);
    assert_ok(aclmdlRICaptureBegin(side, ACL_MODEL_RI_CAPTURE_MODE_RELAXED));
    SPOILS((aclrtRecordEvent(event, side), aclrtStreamWaitEvent(origin, event)),
           ACL_ERROR_STREAM_CAPTURE_CONFLICT);
}

Test(graph, the_relaxed_mode_lets_a_copy_act_at_once)
{
    char *device = new_device_memory(8);
    aclmdlRICaptureMode mode = ACL_MODEL_RI_CAPTURE_MODE_RELAXED;
    begin();
    assert_ok(aclmdlRICaptureThreadExchangeMode(&mode));
    assert_equal(mode, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL);
    assert_ok(aclrtMemset(device, 8, 7, 8));
    assert_equal(*device, 7);
    assert_ok(aclmdlRICaptureEnd(origin, &model));
}

static void *end_elsewhere(void *context)
{
    assert_ok(aclrtSetCurrentContext(context));
    assert_fails(aclmdlRICaptureEnd(origin, &model), ACL_ERROR_RT_STREAM_CAPTURE_WRONG_THREAD,
                 "thread");
    return NULL;
}

Test(graph, a_model_is_refused_at_the_wrong_time_or_place)
{
    aclmdlRICaptureStatus status;
    assert_fails(aclmdlRICaptureBegin(NULL, 0), ACL_ERROR_RT_STREAM_CAPTURE_IMPLICIT,
                 "default stream");
    begin();
    assert_fails(aclmdlRICaptureBegin(origin, 0), ACL_ERROR_RT_STREAM_CAPTURED, "already");
    assert_ok(aclmdlRICaptureGetInfo(origin, &status, &model));
    assert_fails(aclmdlRIExecuteAsync(model, side), ACL_ERROR_RT_MODEL_CAPTURED, "still");
    on_another_thread(end_elsewhere, current_context());
    assert_ok(aclmdlRICaptureEnd(origin, &model));

    assert_ok(aclmdlRIExecuteAsync(model, new_held_stream()));
    assert_fails(aclmdlRIDestroy(model), ACL_ERROR_RT_MODEL_RUNNING, "synchronize");
    new_context(0);
    assert_fails(aclmdlRIExecuteAsync(model, NULL), ACL_ERROR_RT_MODEL_CONTEXT, "another context");
}

Test(graph, external_events_link_each_replay_to_other_streams)
{
    aclrtEvent in = new_event();
    aclrtEvent out = new_event();
    aclrtStream producer = new_held_stream();
    aclrtStream consumer = new_held_stream();
    begin();
    assert_ok(aclrtStreamWaitEventWithFlag(origin, in, 0, ACL_EVENT_WAIT_EXTERNAL));
    assert_ok(launch_count(origin, 1, &counter));
    assert_ok(aclrtRecordEventWithFlag(out, origin, ACL_EVENT_RECORD_EXTERNAL));
    assert_invalid(aclrtRecordEventWithFlag(out, origin, ACL_EVENT_RECORD_EXTERNAL), "only one");
    assert_invalid(aclrtRecordEvent(out, origin), "use two");
    assert_ok(aclmdlRICaptureEnd(origin, &model));

    for (int replay = 1; replay <= 2; replay++) {
        assert_ok(aclrtRecordEvent(in, producer));
        assert_ok(aclmdlRIExecuteAsync(model, origin));
        assert_ok(aclrtStreamWaitEvent(consumer, out));
        assert_blocks(consumer);
        assert_ok(aicpu_stream_step(producer));
        assert_ok(aicpu_stream_step(consumer));
        assert_equal(counter, replay);
    }
}

Test(graph, a_reset_ends_a_capture_that_was_left_open)
{
    begin();
    assert_ok(aclrtResetDevice(0));
    assert_ok(aclrtSetDevice(0));
    new_device_memory(8);
}

Test(graph, an_abort_ends_every_lane_of_a_replay)
{
    static struct gate gate;
    begin();
    order(origin, side);
    queue_gate(side, 1, &gate);
    assert_ok(launch_count(side, 1, &counter));
    order(side, origin);
    assert_ok(aclmdlRICaptureEnd(origin, &model));

    assert_ok(aclmdlRIExecuteAsync(model, origin));
    assert_ok(aclmdlRIExecuteAsync(model, origin));
    await_at_least(&gate.arrived, 1);
    assert_ok(aclrtStreamAbort(origin));
    assert_ok(aclrtSynchronizeDevice());
    assert_equal(gate.arrived + counter, 1);

    gate.open = 1;
    assert_ok(aclmdlRIExecuteAsync(model, origin));
    assert_ok(aclrtSynchronizeStream(origin));
    assert_equal(counter, 1);
}
