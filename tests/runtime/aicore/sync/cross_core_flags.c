/* CrossCoreSetFlag and CrossCoreWaitFlag. */
#include "runtime/aicore/fixture/calls.h"
#include "runtime/aicore/fixture/pipes.h"

static void set(uint32_t mode, uint32_t id)
{
    aicpu_abi_core_cross_set(mode, PIPE_MTE3, id);
}

static void wait_for(uint32_t id)
{
    aicpu_abi_core_cross_wait(0, PIPE_S, id);
}

static atomic_int *group_counter(void)
{
    return (atomic_int *)(void *)data_of(reserve(GM, I32, 32).view) + aicpu_abi_core_block_idx;
}

KernelTest(cross_core_flags, mode_0_joins_all_cores_of_one_kind, .type = MIX_1_2, .blocks = 4)
{
    atomic_int *arrived = (atomic_int *)(void *)data_of(reserve(GM, I32, 2).view) + is_cube_core();
    ++*arrived;
    set(0, 3);
    wait_for(3);
    expect_equal(*arrived, is_cube_core() ? 4 : 8);
}

KernelTest(cross_core_flags, mode_1_joins_the_vector_cores_of_one_group, .type = MIX_1_2,
           .blocks = 4)
{
    /* The first group stays out, and must not hold up the others. */
    if (is_cube_core() || aicpu_abi_core_block_idx == 0)
        return;
    atomic_int *arrived = group_counter();
    ++*arrived;
    set(1, 0);
    wait_for(0);
    expect_equal(*arrived, 2);
}

KernelTest(cross_core_flags, mode_2_goes_between_a_cube_core_and_its_vector_cores, .type = MIX_1_2,
           .blocks = 4)
{
    atomic_int *steps = group_counter();
    for (int round = 0; round < 20; round++) {
        if (is_cube_core()) {
            wait_for(1);
            expect_equal((*steps)++, 3 * round + 2);
            set(2, 2);
        } else {
            ++*steps;
            set(2, 1);
            wait_for(2);
            expect(*steps >= 3 * round + 3);
        }
    }
}

KernelTest(cross_core_flags, a_counter_holds_15_sets)
{
    for (int i = 0; i < 15; i++)
        set(0, 4);
    expect_failure("flag 4 has been set more than 15 times with no wait", set(0, 4));
    /* Only the lowest four bits of an id count. */
    for (int i = 0; i < 15; i++)
        wait_for(4 + 16);
    expect_deadlock("AIV 0 waits for flag 4", wait_for(4));
}

KernelTest(cross_core_flags, a_deadlock_says_what_each_core_does, .type = MIX_1_1)
{
    expect_deadlock("CrossCoreWaitFlag: this can never complete: AIC 0 waits for flag 1; AIV 0 "
                    "waits for flag 2",
                    wait_for(is_cube_core() ? 1 : 2));
    expect_deadlock("AIC 0 waits for flag 0; AIV 0 has ended", if (is_cube_core()) wait_for(0));
}

KernelTest(cross_core_flags, a_mode_needs_its_cores, .type = CUBE)
{
    expect_failure("mode 1 is for vector cores", set(1, 0));
    expect_failure("mode 2 is between a cube core and its vector cores", set(2, 0));
}

static void wait_for_partner(uint32_t id)
{
    aicpu_abi_core_cross_wait(4, PIPE_S, id);
}

KernelTest(cross_core_flags, mode_4_goes_between_a_cube_core_and_one_vector_core, .type = MIX_1_2,
           .blocks = 2, .arch = 3510)
{
    atomic_int *steps = group_counter();
    /* The cube core serves its second vector core first. */
    for (int served = 0; is_cube_core() && served < 2; served++) {
        set(4, served ? 3 : 19);
        wait_for_partner(served ? 5 : 21);
        expect_equal(*steps, served + 1);
    }
    if (!is_cube_core()) {
        wait_for_partner(3);
        expect_equal((*steps)++, 1 - aicpu_abi_core_sub_block_idx);
        set(4, 5);
    }
}

KernelTest(cross_core_flags, mode_4_has_flags_of_its_own, .type = MIX_1_2, .arch = 3510)
{
    expect_deadlock("AIC 0 waits for flag 1", if (is_cube_core()) wait_for_partner(1);
                    else set(2, 1));
    expect_failure("in mode 4 must be below 16", if (!is_cube_core()) set(4, 16));
}

KernelTest(cross_core_flags, a_set_needs_a_pipe_that_does_work)
{
    expect_warning("does not support it on PIPE_ALL", aicpu_abi_core_cross_set(0, PIPE_ALL, 0));
    expect_warning("does not support it on PIPE_S", aicpu_abi_core_cross_set(0, PIPE_S, 0));
    expect_failure("the mode is 4", set(4, 0));
}

KernelTest(cross_core_flags, a_kernel_type_may_have_none, .type = UNNAMED, .traits = 1 << 1)
{
    expect_warning("give the kernel __mix__(1, 0)", set(0, 0));
}
