/* The calls that order vector cores through global memory. */
#include "runtime/aicore/fixture/calls.h"

struct workspaces {
    struct tensor global, local;
};

static struct workspaces new_workspaces(size_t blocks)
{
    return (struct workspaces){ reserve(GM, I32, 8 * blocks), reserve(UB, I32, 8 * blocks + 8) };
}

static atomic_int *new_counter(void)
{
    return (void *)data_of(reserve(GM, I32, 1).view);
}

#define BLOCK_FLAG(space, ...)                                                                     \
    (&(struct aicore_block_flag){ &(space).global.view, &(space).local.view, __VA_ARGS__ })
#define ib_set(space, block, event) aicpu_abi_core_block_set(BLOCK_FLAG(space, block, event, true))
#define ib_wait(space, block, event)                                                               \
    aicpu_abi_core_block_wait(BLOCK_FLAG(space, block, event, true))

KernelTest(block_flags, one_flag_serves_every_round_of_a_ring, .blocks = 5)
{
    const struct workspaces space = new_workspaces(5);
    atomic_int *steps = new_counter();
    for (int step = core_index(); step < 100; step += 5) {
        if (step)
            ib_wait(space, (step - 1) % 5, 0);
        expect_equal((*steps)++, step);
        ib_set(space, core_index(), 0);
    }
}

KernelTest(block_flags, no_set_is_lost_when_the_sender_runs_ahead, .blocks = 2)
{
    const struct workspaces space = new_workspaces(2);
    for (int i = 0; i < 100; i++)
        core_index() ? ib_wait(space, 0, 0) : ib_set(space, 0, 0);
}

KernelTest(block_flags, each_event_has_a_data_block_for_each_core, .type = MIX_1_2, .blocks = 2)
{
    const struct workspaces space = new_workspaces(12);
    if (core_index() != 1)
        return;
    /* The cube core skips these, or the second set would never end. */
    aicpu_abi_core_block_set(BLOCK_FLAG(space, 3, 2, false));
    ib_set(space, 1, 2);
    for (size_t i = 0; !is_cube_core() && i < space.global.count; i++)
        expect_equal(get(space.global, i), i == 8 * (4 * 2 + 3) || i == 8 * (2 * 2 + 1));
}

KernelTest(block_flags, a_flag_that_never_comes_is_a_deadlock, .blocks = 2)
{
    const struct workspaces space = new_workspaces(4);
    expect_deadlock("AIV 1 waits in IBWait; AIV 0 has ended; each IBWait needs an IBSet",
                    core_index() ? ib_wait(space, 0, 1) : ib_set(space, 0, 0));
    expect_deadlock("must start as zeros", if (core_index()) return; put(space.global, 0, 7);
                    ib_set(space, 0, 0));
    expect_failure("blockIdx is 2, and this launch has 2", ib_set(space, 2, 0));
    expect_failure("eventID is -1", ib_wait(space, 0, -1));
    expect_warning("the global workspace runs past", ib_set(space, core_index(), 2));
}

KernelTest(block_flags, a_plain_write_ends_a_wait_too, .blocks = 2)
{
    const struct workspaces space = new_workspaces(2);
    if (core_index())
        ib_wait(space, 0, 0);
    else
        atomic_store((atomic_int *)(void *)data_of(space.global.view), 1);
}

#define TURN(step, space) aicpu_abi_core_##step(&(space).global.view, &(space).local.view)

KernelTest(turns, vector_cores_go_in_order_in_every_round, .type = MIX_1_2, .blocks = 3)
{
    const struct workspaces space = new_workspaces(3);
    atomic_int *steps = new_counter();
    TURN(begin_turns, space);
    for (int round = 0; round < 20; round++) {
        TURN(wait_turn, space);
        if (!is_cube_core())
            expect_equal((*steps)++, 6 * round + core_index());
        TURN(pass_turn, space);
    }
}

KernelTest(turns, a_missing_call_is_a_deadlock, .blocks = 2)
{
    const struct workspaces space = new_workspaces(2);
    expect_deadlock("AIV 0, AIV 1 wait in WaitPreBlock; each core must", TURN(wait_turn, space));
    expect_deadlock("AIV 1 waits in WaitPreBlock; AIV 0 has ended", TURN(begin_turns, space);
                    TURN(wait_turn, space));
}

static struct aicore_group_barrier new_barrier(uint32_t arrivers, uint32_t waiters)
{
    char *memory = data_of(reserve(GM, U8, 4 * AICORE_GROUP_SLOT_BYTES).view);
    return (struct aicore_group_barrier){ memory + -(uintptr_t)memory % AICORE_GROUP_SLOT_BYTES,
                                          arrivers, waiters };
}

KernelTest(group_barrier, each_group_waits_for_all_of_the_other, .blocks = 5)
{
    const struct aicore_group_barrier there = new_barrier(2, 3);
    const struct aicore_group_barrier back = new_barrier(3, 2);
    atomic_int *first = new_counter();
    atomic_int *second = new_counter();
    const uint32_t self = (uint32_t)core_index();
    for (int round = 1; round <= 20; round++) {
        if (self < 2) {
            ++*first;
            aicpu_abi_core_group_arrive(&there, self);
            aicpu_abi_core_group_wait(&back, self);
            expect_equal(*second, 3 * round);
        } else {
            aicpu_abi_core_group_wait(&there, self - 2);
            expect_equal(*first, 2 * round);
            ++*second;
            aicpu_abi_core_group_arrive(&back, self - 2);
        }
    }
}

KernelTest(group_barrier, it_checks_its_workspace_and_its_groups)
{
    struct aicore_group_barrier barrier = new_barrier(2, 1);
    expect_failure("the index is 2, and its group has 2", aicpu_abi_core_group_arrive(&barrier, 2));
    expect_failure("the index is 1, and its group has 1", aicpu_abi_core_group_wait(&barrier, 1));
    expect_deadlock("AIV 0 waits in GroupBarrier::Wait", aicpu_abi_core_group_arrive(&barrier, 0);
                    aicpu_abi_core_group_wait(&barrier, 0));
    expect_failure("must start as zeros", *(int *)barrier.workspace = -1;
                   aicpu_abi_core_group_arrive(&barrier, 0));
    barrier.workspace = (char *)barrier.workspace + 32;
    expect_warning("a multiple of 512 bytes", aicpu_abi_core_group_arrive(&barrier, 0));
}
