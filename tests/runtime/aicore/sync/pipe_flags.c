/* SetFlag and WaitFlag, and their ids. */
#include "runtime/aicore/fixture/calls.h"
#include "runtime/aicore/fixture/pipes.h"

#define S_V 1
#define V_S 8

KernelTest(pipe_flags, a_flag_that_is_set_twice_hangs_a_barrier_of_all_pipes,
           .warning = "SetFlag: id 0 of S_V is set already")
{
    aicpu_abi_core_set_flag(S_V, 0);
    aicpu_abi_core_set_flag(S_V, 0);
    expect_deadlock("PipeBarrier: this can never complete: a flag has been set twice",
                    aicpu_abi_core_barrier(PIPE_ALL));
    aicpu_abi_core_wait_flag(S_V, 0);
    aicpu_abi_core_barrier(PIPE_ALL);
    aicpu_abi_core_wait_flag(S_V, 0);
    expect_deadlock("no SetFlag has set id 0", aicpu_abi_core_wait_flag(S_V, 0));
}

KernelTest(pipe_flags, a_flag_is_set_and_waited_for_in_turn)
{
    for (int round = 0; round < 2; round++) {
        aicpu_abi_core_set_flag(S_V, 0);
        aicpu_abi_core_wait_flag(S_V, 0);
        expect_deadlock("aicpu: error: deadlock: ", aicpu_abi_core_wait_flag(S_V, 0));
    }
}

KernelTest(pipe_flags, each_id_of_each_event_is_a_flag_of_its_own)
{
    aicpu_abi_core_set_flag(S_V, 7);
    expect_deadlock("no SetFlag has set id 6 of this event", aicpu_abi_core_wait_flag(S_V, 6));
    expect_deadlock("no SetFlag has set id 7 of this event", aicpu_abi_core_wait_flag(V_S, 7));
    expect_failure("the id 8 is out of range", aicpu_abi_core_set_flag(S_V, 8));
    expect_failure("the id -1 is out of range", aicpu_abi_core_wait_flag(S_V, -1));
}

KernelTest(pipe_flags, alloc_takes_an_id_and_fetch_only_shows_it)
{
    for (int id = 0; id < 8; id++) {
        expect_equal(aicpu_abi_core_event_id(S_V, false), id);
        expect_equal(aicpu_abi_core_event_id(S_V, true), id);
    }
    expect_failure("AllocEventID: all ids of this event are taken",
                   aicpu_abi_core_event_id(S_V, true));
    expect_equal(aicpu_abi_core_event_id(V_S, true), 0);
    aicpu_abi_core_release_event_id(S_V, 5);
    expect_equal(aicpu_abi_core_event_id(S_V, true), 5);
}
