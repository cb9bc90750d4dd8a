/* The order that streams, queries, callbacks and graphs give. */
#include <pthread.h>

#include "runtime/check/fixture.h"

static void change_pinned(void *unused)
{
    (void)unused;
    store(pinned, 1);
}

SCENARIO(streams, order_passes_through_a_third_stream)
{
    launch(fill, one, a, NULL, COUNT);
    order(one, two);
    order(two, three);
    launch(add, three, a, b, COUNT);
    assert_no_finding();
}

SCENARIO(streams, a_query_that_succeeds_gives_order)
{
    download(one);
    for (aclrtStreamStatus status = ACL_STREAM_STATUS_NOT_READY; status;)
        assert_ok(aclrtStreamQuery(one, &status));
    store(pinned, 1);
    aclrtEvent event = new_event();
    upload(two);
    assert_ok(aclrtRecordEvent(event, two));
    while (!is_complete(event))
        continue;
    store(pinned, 2);
    assert_no_finding();
}

SCENARIO(streams, callbacks_are_ordered_with_their_stream)
{
    assert_ok(aclrtSubscribeReport(pthread_self(), one));
    download(one);
    assert_ok(aclrtLaunchHostFunc(one, change_pinned, NULL));
    assert_ok(aclrtLaunchCallback(change_pinned, NULL, ACL_CALLBACK_BLOCK, one));
    upload(one);
    assert_ok(aclrtProcessReport(-1));
    assert_no_finding();
}

SCENARIO(streams, the_host_races_with_a_lane_of_a_graph)
{
    aclmdlRI graph;
    assert_ok(aclmdlRICaptureBegin(one, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    order(one, two);
    download(two);
    order(two, one);
    assert_ok(aclmdlRICaptureEnd(one, &graph));
    assert_ok(aclmdlRIExecuteAsync(graph, one));
    (void)load(pinned);
    assert_has(assert_error("race"), "cure: synchronize the stream that replays the graph");
}
