/* The control register. */
#include "runtime/aicore/fixture/calls.h"

KernelTest(control, a_write_changes_only_its_own_bits)
{
    expect(aicpu_abi_core_control(0, 63) == (UINT64_C(1) << 48 | UINT64_C(1) << 60));
    aicpu_abi_core_set_control(59, 60, 1);
    aicpu_abi_core_set_control(48, 48, 0);
    expect(aicpu_abi_core_control(0, 63) == UINT64_C(1) << 59);
    expect_failure("the value 2 does not fit in bits 48 to 48",
                   aicpu_abi_core_set_control(48, 48, 2));
}

KernelTest(control, a_reset_gives_the_values_of_the_vendors_table, .arch = 3510)
{
    aicpu_abi_core_set_control(59, 60, 1);
    aicpu_abi_core_reset_state();
    expect_equal(aicpu_abi_core_control(59, 60), 2);
    expect_equal(aicpu_abi_core_control(48, 48), 1);
    aicpu_abi_core_reset_control(48, 48);
    expect_equal(aicpu_abi_core_control(48, 48), 0);
}

KernelTest(control, bits_6_to_10_are_the_mode_of_atomic_stores, .arch = 3510)
{
    const struct tensor to = filled(GM, I32, 8, 5);
    const struct tensor from = filled(UB, I32, 8, 3);
    aicpu_abi_core_set_control(9, 10, 1);
    aicpu_abi_core_set_control(6, 8, 4);
    data_copy(to, from, 8);
    expect_elements(to, 5, 5);
    aicpu_abi_core_reset_control(9, 10);
    data_copy(to, from, 8);
    expect_elements(to, 8, 8);
    aicpu_abi_core_set_atomic(AICORE_ATOMIC_MIN, F16);
    expect_equal(aicpu_abi_core_control(6, 10), 2 << 3 | 2);
    aicpu_abi_core_reset_control(6, 8);
    data_copy(to, from, 8);
    expect_elements(to, 3, 3);
    expect_failure("names no type", aicpu_abi_core_set_control(6, 8, 7));
    expect_failure("names no operation", aicpu_abi_core_set_control(9, 10, 3));
}
