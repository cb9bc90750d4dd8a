/* The runtime's own accesses to memory. */
#include "runtime/check/fixture.h"

SCENARIO(memory, a_copy_that_is_too_long)
{
    char host[2 * SIZE];
    (void)aclrtMemcpy(host, sizeof host, a, SIZE + 4, ACL_MEMCPY_DEFAULT);
    assert_error("out-of-bounds");
}

SCENARIO(memory, a_copy_into_freed_memory)
{
    assert_ok(aclrtFree(a));
    (void)aclrtMemcpy(a, 4, pinned, 4, ACL_MEMCPY_HOST_TO_DEVICE);
    assert_error("use-after-free");
}

static void fill_and_read(int *mapped)
{
    launch(fill, one, mapped, NULL, COUNT);
    await(one);
    assert_equal(load(&mapped[COUNT - 1]), 7);
    assert_ok(aclrtHostUnregister(mapped));
}

SCENARIO(memory, kernels_and_the_host_may_share_mapped_memory)
{
    assert_ok(aclrtHostRegisterV2(pinned, SIZE, ACL_HOST_REG_MAPPED));
    fill_and_read(pinned);
    fill_and_read(new_mapped_memory());
    assert_no_finding();
}

static void begin_capture(void)
{
    assert_ok(aclmdlRICaptureBegin(one, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
}

/* Ends the capture, gives the memory up, and replays the graph. Returns the report. */
static const char *replay_after(aclError (*give_up)(void *), int *memory)
{
    aclmdlRI graph;
    assert_ok(aclmdlRICaptureEnd(one, &graph));
    assert_ok(give_up(memory));
    assert_ok(aclmdlRIExecuteAsync(graph, one));
    return assert_error("use-after-free");
}

SCENARIO(memory, a_replayed_copy_from_freed_memory)
{
    begin_capture();
    upload(one);
    assert_has(replay_after(aclrtFreeHost, pinned), "a graph uses it again in each replay");
}

SCENARIO(memory, a_replayed_copy_from_unregistered_memory)
{
    int *mapped = new_mapped_memory();
    begin_capture();
    assert_ok(aclrtMemcpyAsync(a, SIZE, mapped, SIZE, ACL_MEMCPY_DEFAULT, one));
    assert_has(replay_after(aclrtHostUnregister, mapped), "cure: unregister it only after");
}

SCENARIO(memory, a_replayed_memset_of_freed_memory)
{
    begin_capture();
    assert_ok(aclrtMemsetAsync(a, 8, 0, 8, one));
    replay_after(aclrtFree, a);
}

SCENARIO(memory, a_replayed_value_write_to_freed_memory)
{
    begin_capture();
    assert_ok(aclrtValueWrite(a, 1, 0, one));
    replay_after(aclrtFree, a);
}

SCENARIO(memory, a_replayed_value_wait_on_freed_memory)
{
    begin_capture();
    assert_ok(aclrtValueWait(a, 1, ACL_STREAM_WAIT_VALUE_NOR, one));
    replay_after(aclrtFree, a);
}

SCENARIO(memory, a_replayed_kernel_on_freed_memory)
{
    begin_capture();
    launch(fill, one, a, NULL, 1);
    replay_after(aclrtFree, a);
}
