/* The three forms of SyncAll. */
#include "runtime/aicore/fixture/calls.h"
#include "runtime/aicore/fixture/pipes.h"

static void sync_vectors(void)
{
    aicpu_abi_core_sync_all(true);
}

static void sync_everyone(void)
{
    aicpu_abi_core_sync_all(false);
}

static void sync_some(struct tensor global, struct tensor local, int cores)
{
    aicpu_abi_core_sync_some(&global.view, &local.view, cores);
}

static void sync_first_three(void)
{
    release_tensors();
    sync_some(slice(reserve(GM, I32, 64), 16), reserve(UB, I32, 24), 3);
}

/* In each round, no core passes the barrier until all have counted themselves. */
static void expect_barrier(void (*barrier)(void), int cores)
{
    atomic_int *arrived = (void *)data_of(reserve(GM, I32, 1).view);
    for (int round = 1; round <= 20; round++) {
        ++*arrived;
        barrier();
        expect_equal(*arrived, round * cores);
        barrier();
    }
}

KernelTest(sync_all, all_vector_cores_of_the_chip_meet, .blocks = 40)
{
    expect_barrier(sync_vectors, 40);
}

KernelTest(sync_all, both_kinds_of_core_meet, .type = MIX_1_2, .blocks = 20)
{
    expect_barrier(sync_everyone, 60);
}

KernelTest(sync_all, by_default_cube_cores_take_no_part, .type = MIX_1_2, .blocks = 3)
{
    if (is_cube_core())
        sync_vectors();
    else
        expect_barrier(sync_vectors, 6);
}

KernelTest(sync_all, the_software_form_is_for_the_first_cores, .blocks = 5)
{
    if (core_index() < 3)
        expect_barrier(sync_first_three, 3);
}

KernelTest(sync_all, the_software_form_checks_its_workspaces, .blocks = 2)
{
    const struct tensor global = reserve(GM, I32, 16);
    const struct tensor local = reserve(UB, I32, 16);
    expect_failure("it is for 3 cores, but this is core", sync_some(global, local, 3));
    expect_failure("it is for 1 cores, but this is core 1 of 2", sync_some(global, local, 1));
    expect_warning("the local workspace runs past its declared size",
                   sync_some(global, slice(local, 8), 0));
    expect_warning("the global workspace runs past its declared size",
                   sync_some(slice(global, 8), local, 0));
    expect_failure("must start as zeros", if (core_index()) put(global, 8, 1);
                   sync_some(global, local, 0));
}

KernelTest(sync_all, a_core_that_skips_it_leaves_a_deadlock, .blocks = 6)
{
    expect_deadlock("AIV 1, AIV 2, AIV 3, AIV 4 and more wait in SyncAll; AIV 0 has ended",
                    if (core_index()) sync_vectors());
}

KernelTest(sync_all, two_forms_do_not_meet, .type = MIX_1_1, .blocks = 2)
{
    expect_deadlock("AIV 0 waits in SyncAll; AIC 0, AIC 1, AIV 1 wait in SyncAll<false>",
                    aicpu_abi_core_sync_all(core_index() == 0 && !is_cube_core()));
}

static void sync_after_stores(void)
{
    aicpu_abi_core_sync_pipes(PIPE_MTE3, PIPE_ALL);
}

KernelTest(sync_all, a_config_names_pipes_that_copy, .blocks = 3, .arch = 3510)
{
    expect_failure("triggerPipe must be", aicpu_abi_core_sync_pipes(PIPE_V, PIPE_ALL));
    expect_failure("waitPipe must be", aicpu_abi_core_sync_pipes(PIPE_MTE2, PIPE_S));
    expect_barrier(sync_after_stores, 3);
}

KernelTest(sync_all, the_hardware_form_needs_the_right_type_of_kernel,
           .head = "__aicore_unscheduled_(__aicore_kind_(0, 1))")
{
    expect_warning("give the kernel __mix__(0, 1)", sync_vectors());
    expect_warning("this kernel has no cube cores", sync_everyone());
    sync_some(reserve(GM, I32, 8), reserve(UB, I32, 8), 0);
}

KernelTest(sync_all, all_blocks_must_fit_on_the_chip, .blocks = 41)
{
    expect_failure("there are 41 and the chip runs 40", sync_vectors());
}
