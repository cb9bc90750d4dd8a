/* Flags that a core does not have, and state that a kernel leaves for the next. */
#include <aicpu/aicore/sync_abi.h>

#include "runtime/aicore/fixture/calls.h"
#include "runtime/aicore/fixture/pipes.h"

#define EVENT(source, target) (PIPE_##source * 8 + PIPE_##target)
#define SET(source, target, id) aicpu_abi_core_set_flag(EVENT(source, target), id)
#define WAIT(source, target, id) aicpu_abi_core_wait_flag(EVENT(source, target), id)
#define PAIR(source, target) (SET(source, target, 0), WAIT(source, target, 0))

KernelTest(leftovers, each_flag_needs_its_wait)
{
    expect_report("error: leftover-state: the kernel ends with flag 3 of V_MTE2 set",
                  SET(V, MTE2, 3));
    expect_report("cure: call WaitFlag<HardEvent::MTE3_V>(1)", SET(MTE3, V, 0), SET(MTE3, V, 1),
                  WAIT(MTE3, V, 0));
    expect_report("error: broken-rule: SetFlag: id 2 of S_V is set already", SET(S, V, 2),
                  SET(S, V, 2), WAIT(S, V, 2), WAIT(S, V, 2));
    PAIR(V, MTE2);
}

KernelTest(leftovers, modes_must_be_switched_off, .blocks = 2)
{
    aicpu_abi_core_set_atomic(AICORE_ATOMIC_ADD, F32);
    expect_report("warning: leftover-state: the kernel ends with atomic stores on", (void)0);
    aicpu_abi_core_set_atomic(AICORE_ATOMIC_NONE, F32);
    aicpu_abi_core_set_mask_mode(true);
    expect_report("warning: leftover-state: the kernel ends with the mask in counter", (void)0);
    aicpu_abi_core_set_mask_mode(false);
}

KernelTest(leftovers, a_vector_core_lacks_the_cube_pipes)
{
    expect_report("warning: broken-rule: SetFlag: a vector core of dav-2201 has no flag from "
                  "PIPE_M to PIPE_FIX",
                  PAIR(M, FIX));
    PAIR(MTE3, S);
}

KernelTest(leftovers, a_cube_core_lacks_some_pairs, .type = CUBE)
{
    expect_report("a cube core of dav-2201 has no flag from PIPE_MTE2 to PIPE_V", PAIR(MTE2, V));
    expect_report("has no flag from PIPE_MTE2 to PIPE_S", PAIR(MTE2, S));
    expect_report("has no flag from PIPE_M to PIPE_MTE3", PAIR(M, MTE3));
    PAIR(FIX, MTE2);
}

KernelTest(leftovers, each_core_of_a_mixed_kernel_skips_the_other_ones_flags, .type = MIX_1_2)
{
    expect_report("no core of dav-2201 has a flag from PIPE_V to PIPE_M", PAIR(V, M));
    PAIR(MTE2, S);
    for (int round = 0; round < 3; round++) {
        SET(V, MTE2, 0);
        SET(M, MTE1, 0);
        if (is_cube_core())
            WAIT(M, MTE1, 0);
        else
            WAIT(V, MTE2, 0);
    }
}
