/* Bounds, unwritten memory, and memory that is out of reach. */
#include "runtime/check/fixture.h"

SCENARIO(access, one_past_the_end)
{
    launch(fill, one, a, NULL, COUNT + 1);
    assert_has(assert_error("out-of-bounds"), "cure: allocate at least 68 bytes");
}

SCENARIO(access, one_before_the_start)
{
    launch(fill, one, a - 1, NULL, 1);
    assert_has(assert_error("out-of-bounds"), "before the start of an allocation");
}

SCENARIO(access, a_kernel_uses_freed_memory)
{
    assert_ok(aclrtFree(a));
    launch(fill, one, a, NULL, 1);
    assert_error("use-after-free");
}

SCENARIO(access, a_kernel_reads_what_nothing_has_written)
{
    launch(sum, one, a, fresh, COUNT);
    assert_error("uninitialized-read");
}

SCENARIO(access, a_copy_passes_unwritten_bytes_on)
{
    assert_ok(aclrtMemcpy(a, 8, fresh, 8, ACL_MEMCPY_DEFAULT));
    assert_no_finding();
    launch(sum, one, b, a, 2);
    assert_error("uninitialized-read");
}

/* The runtime fills only the start of a large allocation with its marker. */
SCENARIO(access, an_unwritten_read_far_into_an_allocation)
{
    launch(sum, one, a, allocate(8 * MIB) + MIB, 1);
    assert_error("uninitialized-read");
}

SCENARIO(access, a_write_that_the_checker_did_not_see_still_counts)
{
    *fresh = 1;
    launch(sum, one, a, fresh, 1);
    assert_no_finding();
}

SCENARIO(access, a_kernel_cannot_reach_pinned_memory)
{
    launch(sum, one, a, pinned, 1);
    assert_has(assert_error("host-pointer"), "pinned host memory that is not mapped");
}

SCENARIO(access, the_host_cannot_reach_device_memory)
{
    (void)load(a);
    assert_error("device-pointer");
}
