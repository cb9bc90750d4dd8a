/* What every call checks: that a kernel makes it, on a core that has the unit. */
#include <signal.h>

#include "runtime/aicore/fixture/calls.h"

KernelTest(aicore, a_cube_kernel_has_no_vector_unit, .type = CUBE)
{
    const struct tensor x = holding(UB, F32, -1);
    expect_failure(
        "on AIC 0, Vector: it needs a vector core, and this kernel has none; use __vector__",
        vector_call(AICORE_OP_ABS, x, x, x, 1));
}

KernelTest(aicore, a_vector_kernel_has_no_cube_unit)
{
    expect_failure(
        "on AIV 0, DataCopy: it needs a cube core, and this kernel has none; use __cube__",
        data_copy(reserve(L1, F32, 8), reserve(GM, F32, 8), 8));
}

/* Returns the units whose calls have had an effect: 1 for the cube unit, 2 for the vector unit. */
static int working_units(void)
{
    const struct tensor l1 = filled(L1, F32, 8, 1);
    const struct tensor ub = holding(UB, F32, -1);
    data_copy(l1, reserve(GM, F32, 8), 8);
    vector_call(AICORE_OP_ABS, ub, ub, ub, 1);
    return (get(l1, 0) == 0) + 2 * (get(ub, 0) == 1);
}

KernelTest(aicore, in_a_mixed_kernel_each_core_skips_the_others_calls, .type = MIX_1_2)
{
    expect_equal(working_units(), is_cube_core() ? 1 : 2);
}

KernelTest(aicore, a_kernel_that_names_no_type_has_both_units, .type = UNNAMED)
{
    expect_equal(working_units(), 3);
}

Test(aicore, a_call_on_the_host_aborts, .init = start_for_kernels, .signal = SIGABRT)
{
    aicpu_abi_core_reset_state();
}
