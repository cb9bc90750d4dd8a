/* How the cores of a launch start, and how it ends when one fails. */
#include "runtime/aicore/fixture/calls.h"

KernelTest(engine, each_core_knows_who_it_is, .type = MIX_1_2, .blocks = 3)
{
    expect_equal(aicpu_abi_core_block_num, 3);
    expect_equal(aicpu_abi_core_sub_block_num, is_cube_core() ? 1 : 2);
    const struct tensor seen = reserve(GM, I32, 9);
    put(seen, (is_cube_core() ? 0 : 3) + core_index(),
        10 * aicpu_abi_core_block_idx + aicpu_abi_core_sub_block_idx + 1);
    aicpu_abi_core_sync_all(false);
    expect_elements(seen, 1, 11, 21, 1, 2, 11, 12, 21, 22);
}

KernelTest(engine, each_core_starts_with_a_fresh_state, .blocks = 200)
{
    expect(!aicpu_abi_core_pipe());
    aicpu_abi_core_pipe_open(&(int){ 0 });
    aicpu_abi_core_set_flag(1, 0);
}

KernelTest(engine, one_failed_core_ends_the_cores_that_wait, .type = MIX_1_2, .blocks = 20)
{
    expect_failure("on AIV 33, assert", if (core_index() == 33) aicpu_abi_core_stop("false");
                   aicpu_abi_core_sync_all(false));
}

static void spin(void)
{
    static volatile bool is_done;
    while (!is_done) // NOLINT(bugprone-infinite-loop): only the runtime can end it
        continue;
}

KernelTest(engine, one_failed_core_ends_the_cores_that_spin, .blocks = 2)
{
    expect_failure("on AIV 1, Trap", if (core_index()) aicpu_abi_core_stop(NULL); spin());
}

static void wait_for_a_spinning_core(void)
{
    if (core_index())
        aicpu_abi_core_sync_all(true);
    spin();
}

HostTest(engine, the_time_limit_ends_every_core)
{
    uint64_t actual;
    assert_ok(aclrtSetOpExecuteTimeOutV2(100000, &actual));
    for (int i = 0; i < 2; i++)
        assert_kernel_fails((struct kernel){ wait_for_a_spinning_core, .blocks = 39 },
                            ACL_ERROR_RT_AICORE_TIMEOUT, "time limit");
}

static void do_nothing(void) {}

HostTest(engine, a_kernel_without_its_prologue_fails)
{
    void (*const bodies[])(void) = { do_nothing, aicpu_abi_core_reset_state };
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        assert_kernel_fails(
            (struct kernel){ bodies[i], .has_no_prologue = true }, ACL_ERROR_RT_AICORE_EXCEPTION,
            "kernel failed: it returns void, but aicpu-cc did not compile it as an AI Core kernel");
}
