#include "runtime/check/fixture.h"

SCENARIO(race, long_after_the_first_kernel_has_ended)
{
    launch(fill, one, a, NULL, 1);
    let_finish(one);
    launch(fill, two, a, NULL, 1);
    assert_error("race");
}

SCENARIO(race, of_two_blocks)
{
    launch_blocks(add, 2, one, a, b, 1);
    assert_has(assert_error("race"), "cure: give each block its own bytes");
}

SCENARIO(race, with_a_queued_copy)
{
    launch(fill, one, a, NULL, COUNT);
    download(two);
    assert_error("race");
}

SCENARIO(race, with_a_blocking_copy)
{
    int value;
    launch(fill, one, a, NULL, 1);
    assert_ok(aclrtMemcpy(&value, sizeof value, a, sizeof value, ACL_MEMCPY_DEFAULT));
    assert_error("race");
}

SCENARIO(race, with_the_host_in_mapped_memory)
{
    int *mapped = new_mapped_memory();
    launch(fill, one, mapped, NULL, COUNT);
    (void)load(&mapped[COUNT - 1]);
    assert_error("race");
}

static uint32_t only_read(void *operands)
{
    return (uint32_t)load(((struct operands *)operands)->from);
}

SCENARIO(race, readers_do_not_race)
{
    launch(sum, one, b, a, COUNT);
    launch(sum, two, b + 1, a, COUNT);
    launch_blocks(only_read, 300, three, NULL, a);
    assert_no_finding();
}
