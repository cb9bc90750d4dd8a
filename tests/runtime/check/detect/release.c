/* Frees, and the ends of registrations. */
#include "runtime/check/fixture.h"

SCENARIO(release, a_free_races_with_a_queued_kernel)
{
    launch(fill, one, a, NULL, 1);
    assert_ok(aclrtFree(a));
    assert_has(assert_error("race"), "cure: synchronize stream 1 before line");
}

SCENARIO(release, a_free_races_with_a_kernel_that_happens_to_be_over)
{
    launch(fill, one, a, NULL, 1);
    let_finish(one);
    assert_ok(aclrtFree(a));
    assert_error("race");
}

SCENARIO(release, a_free_races_with_a_value_wait)
{
    assert_ok(aclrtValueWait(a, 1, ACL_STREAM_WAIT_VALUE_NOR, one));
    let_finish(one);
    assert_ok(aclrtFree(a));
    assert_error("race");
}

SCENARIO(release, a_second_free)
{
    assert_ok(aclrtFree(a));
    (void)aclrtFree(a);
    assert_has(assert_error("use-after-free"), "cure: free it only once");
}

SCENARIO(release, unregistering_races_with_a_copy)
{
    int *mapped = new_mapped_memory();
    assert_ok(aclrtMemcpyAsync(a, SIZE, mapped, SIZE, ACL_MEMCPY_DEFAULT, one));
    let_finish(one);
    assert_ok(aclrtHostUnregister(mapped));
    assert_error("race");
}

SCENARIO(release, unregistering_races_with_a_kernel)
{
    int *mapped = new_mapped_memory();
    launch(fill, one, mapped, NULL, 1);
    let_finish(one);
    assert_ok(aclrtHostUnregister(mapped));
    assert_error("race");
}

SCENARIO(release, a_copy_may_use_memory_that_was_once_registered)
{
    int *mapped = new_mapped_memory();
    assert_ok(aclrtHostUnregister(mapped));
    assert_ok(aclrtMemcpyAsync(a, SIZE, mapped, SIZE, ACL_MEMCPY_DEFAULT, one));
    assert_no_finding();
}
