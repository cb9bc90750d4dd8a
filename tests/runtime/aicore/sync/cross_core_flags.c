/* CrossCoreSetFlag and CrossCoreWaitFlag. */
#include "runtime/aicore/fixture/calls.h"

static atomic_int *group_counter(void)
{
    return (atomic_int *)(void *)data_of(reserve(GM, I32, 32).view) + aicpu_abi_core_block_idx;
}

KernelTest(cross_core_flags, mode_0_joins_all_cores_of_one_kind, .type = MIX_1_2, .blocks = 4)
{
    atomic_int *arrived = (atomic_int *)(void *)data_of(reserve(GM, I32, 2).view) + is_cube_core();
    ++*arrived;
    aicpu_abi_core_cross_set(0, 3);
    aicpu_abi_core_cross_wait(3);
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
    aicpu_abi_core_cross_set(1, 0);
    aicpu_abi_core_cross_wait(0);
    expect_equal(*arrived, 2);
}

KernelTest(cross_core_flags, mode_2_goes_between_a_cube_core_and_its_vector_cores, .type = MIX_1_2,
           .blocks = 4)
{
    atomic_int *steps = group_counter();
    for (int round = 0; round < 20; round++) {
        if (is_cube_core()) {
            aicpu_abi_core_cross_wait(1);
            expect_equal((*steps)++, 3 * round + 2);
            aicpu_abi_core_cross_set(2, 2);
        } else {
            ++*steps;
            aicpu_abi_core_cross_set(2, 1);
            aicpu_abi_core_cross_wait(2);
            expect(*steps >= 3 * round + 3);
        }
    }
}

KernelTest(cross_core_flags, a_counter_holds_15_sets)
{
    for (int i = 0; i < 15; i++)
        aicpu_abi_core_cross_set(0, 4);
    expect_failure("flag 4 has been set more than 15 times with no wait",
                   aicpu_abi_core_cross_set(0, 4));
    /* Only the lowest four bits of an id count. */
    for (int i = 0; i < 15; i++)
        aicpu_abi_core_cross_wait(4 + 16);
    expect_deadlock("AIV 0 waits for flag 4", aicpu_abi_core_cross_wait(4));
}

KernelTest(cross_core_flags, a_deadlock_says_what_each_core_does, .type = MIX_1_1)
{
    expect_deadlock("CrossCoreWaitFlag: this can never complete: AIC 0 waits for flag 1; AIV 0 "
                    "waits for flag 2",
                    aicpu_abi_core_cross_wait(is_cube_core() ? 1 : 2));
    expect_deadlock("AIC 0 waits for flag 0; AIV 0 has ended",
                    if (is_cube_core()) aicpu_abi_core_cross_wait(0));
}

KernelTest(cross_core_flags, a_mode_needs_its_cores, .type = CUBE)
{
    expect_failure("mode 1 is for vector cores", aicpu_abi_core_cross_set(1, 0));
    expect_failure("mode 2 is between a cube core and its vector cores",
                   aicpu_abi_core_cross_set(2, 0));
}
