/* The data cache. The kernels here call the hooks that the AI Core library would call. */
#include "runtime/check/fixture.h"

#define HOOKS (*check_services->aicore_hooks)

static void begin_core(void)
{
    HOOKS->begins(false, 0, (size_t)32 << 10);
}

__attribute__((noinline)) static int access_tensor(int *address, int value, bool is_write)
{
    HOOKS->cached(address, &value, sizeof value, is_write, CHECK_CALLER);
    return value;
}

/* Reads a word, changes it by DMA, and reads it again; with a count of 1, after a clean. */
static uint32_t read_twice(void *operands)
{
    const struct operands *on = operands;
    begin_core();
    access_tensor(on->from, 0, false);
    HOOKS->transfers(&(struct aicpu_bursts){ (uintptr_t)on->from, sizeof(int), 1 }, AICPU_DMA_WRITE,
                     CHECK_CALLER);
    *on->from = 5;
    if (on->count)
        HOOKS->cleans(on->from, false);
    *on->to = access_tensor(on->from, 0, false);
    HOOKS->ends(true);
    return 0;
}

Test(scalar_unit, a_second_read_gets_the_stale_value, .init = start_eager)
{
    launch(read_twice, one, b, a, 0);
    assert_error("stale-cache");
    assert_equal(*b, 0);
}

Test(scalar_unit, a_clean_makes_it_fresh, .init = start_eager)
{
    launch(read_twice, one, b, a, 1);
    assert_no_finding();
    assert_equal(*b, 5);
}

/* With a count of 1, the core's end writes its cache back. */
static uint32_t write_once(void *operands)
{
    const struct operands *on = operands;
    begin_core();
    access_tensor(on->to, 5, true);
    HOOKS->ends(on->count);
    return 0;
}

Test(scalar_unit, a_write_is_lost_unless_the_end_flushes_it, .init = start_eager)
{
    launch(write_once, one, a, NULL, 1);
    launch(write_once, one, b, NULL, 0);
    assert_error("lost-write");
    cr_assert(*a == 5 && *b == 0);
}

SCENARIO(scalar_unit, two_cores_dirty_one_line)
{
    launch(write_once, one, a, NULL, 1);
    launch(write_once, two, a + 1, NULL, 1);
    assert_error("shared-cache-line");
}

static uint32_t write_and_fault(void *operands)
{
    begin_core();
    access_tensor(((struct operands *)operands)->to, 9, true);
    abort();
}

/* With one worker, the second core gets the cache of the first. */
Test(scalar_unit, a_core_that_fails_leaves_no_dirty_line_behind)
{
    cr_redirect_stderr();
    start_checker("eager", "1");
    launch(write_and_fault, one, a);
    cr_assert(aclrtSynchronizeStream(one) != ACL_SUCCESS);
    assert_ok(aclrtMemset(a, SIZE, 1, SIZE));
    launch(write_once, one, b, NULL, 1);
    assert_no_finding();
    assert_equal(*a, 0x01010101);
}
