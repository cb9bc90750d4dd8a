/* A cross-core flag publishes only what its pipe has done. */
#include <aicpu/aicore/sync_abi.h>

#include "runtime/aicore/fixture/calls.h"
#include "runtime/aicore/fixture/pipes.h"

#define COUNT ((size_t)64)

#define STORE_IS_WITHHELD                                                                          \
    "error: pipe-race: DataCopy on PIPE_MTE2 reads memory that another core's DataCopy "           \
    "writes on PIPE_MTE3, "                                                                        \
    "and that core's CrossCoreSetFlag waits only for PIPE_V"

static void order(uint32_t source, uint32_t target)
{
    aicpu_abi_core_set_flag(source * 8 + target, 0);
    aicpu_abi_core_wait_flag(source * 8 + target, 0);
}

/* The two vector cores of a group meet. */
static void meet(uint32_t pipe)
{
    aicpu_abi_core_cross_set(1, pipe, 0);
    aicpu_abi_core_cross_wait(1, PIPE_S, 0);
}

/* These two are macros, so that each use is a place of its own, and draws its own report. */
#define STORE_ON(index, global)                                                                    \
    (core_index() == (index) ? data_copy(global, filled(UB, F32, COUNT, 0), COUNT) : (void)0)
#define LOAD_ON(index, global)                                                                     \
    (core_index() == (index) ? data_copy(reserve(UB, F32, COUNT), global, COUNT) : (void)0)

KernelTest(withheld, a_store_needs_its_own_pipe_or_a_flag_from_it, .type = MIX_1_2)
{
    if (is_cube_core())
        return;
    const struct tensor x = reserve(GM, F32, 4 * COUNT);
    STORE_ON(0, x);
    meet(PIPE_V);
    LOAD_ON(1, slice(x, COUNT));
    expect_report(STORE_IS_WITHHELD, LOAD_ON(1, slice(x, COUNT - 8)));
    meet(PIPE_V);
    expect_report("cure: name PIPE_MTE3 instead of PIPE_V in the CrossCoreSetFlag at ",
                  LOAD_ON(1, x));
    expect_report("or put `PipeBarrier<PIPE_ALL>();` before that call", LOAD_ON(1, x));
    expect_report("\n  AIV 0 of kernel",
                  core_index() ? (void)read_cached(data_of(x.view)) : (void)0);
    meet(PIPE_MTE3);
    LOAD_ON(1, x);

    STORE_ON(0, slice(x, 2 * COUNT));
    order(PIPE_MTE3, PIPE_V);
    meet(PIPE_V);
    LOAD_ON(1, slice(x, 2 * COUNT));

    STORE_ON(0, slice(x, 3 * COUNT));
    aicpu_abi_core_barrier(PIPE_ALL);
    meet(PIPE_V);
    LOAD_ON(1, slice(x, 3 * COUNT));
}

KernelTest(withheld, a_load_must_end_before_its_memory_is_reused, .type = MIX_1_2)
{
    if (is_cube_core())
        return;
    const struct tensor x = reserve(GM, F32, COUNT);
    LOAD_ON(0, x);
    meet(PIPE_MTE3);
    expect_report("on PIPE_MTE3 writes memory that another core's DataCopy reads on PIPE_MTE2",
                  STORE_ON(1, x));
    LOAD_ON(1, x);
    order(PIPE_MTE2, PIPE_V);
    order(PIPE_V, PIPE_MTE3);
    meet(PIPE_MTE3);
    STORE_ON(1, x);
}

/* AIV 0 signals to the cube core, which signals to AIV 1. */
static void relay(uint32_t pipe)
{
    if (is_cube_core()) {
        aicpu_abi_core_cross_wait(2, PIPE_S, 1);
        aicpu_abi_core_cross_set(2, PIPE_FIX, 2);
    } else {
        aicpu_abi_core_cross_set(2, pipe, 1);
        aicpu_abi_core_cross_wait(2, PIPE_S, 2);
    }
}

KernelTest(withheld, it_stays_withheld_through_a_third_core, .type = MIX_1_2)
{
    const struct tensor x = reserve(GM, F32, COUNT);
    if (!is_cube_core())
        STORE_ON(0, x);
    relay(PIPE_V);
    expect_report(STORE_IS_WITHHELD, LOAD_ON(1, x));
    aicpu_abi_core_sync_all(false);
    LOAD_ON(1, x);
}

KernelTest(withheld, a_later_flag_in_memory_publishes_it, .type = MIX_1_2)
{
    if (is_cube_core())
        return;
    const struct tensor x = reserve(GM, F32, COUNT);
    char *flag = data_of(reserve(GM, F32, COUNT).view);
    STORE_ON(0, x);
    meet(PIPE_V);
    order(PIPE_MTE3, PIPE_S);
    if (core_index() == 0)
        write_uncached(flag, 1);
    while (core_index() == 1 && !read_uncached(flag))
        continue;
    LOAD_ON(1, x);
}

/* Each round's flag covers the store of the round before, and not its own. */
KernelTest(withheld, a_sender_that_runs_ahead_hides_nothing, .type = MIX_1_1)
{
    const struct tensor x = reserve(GM, F32, 9 * COUNT);
    const struct tensor local = reserve(is_cube_core() ? L1 : UB, F32, 9 * COUNT);
    for (size_t round = 0; round < 8; round++) {
        const size_t at = round * COUNT;
        if (is_cube_core()) {
            aicpu_abi_core_cross_wait(2, PIPE_S, 0);
            data_copy(slice(local, at), slice(x, at), COUNT);
        } else {
            order(PIPE_MTE3, PIPE_V);
            data_copy(slice(x, at + COUNT), local, COUNT);
            aicpu_abi_core_cross_set(2, PIPE_V, 0);
        }
    }
    expect_report(STORE_IS_WITHHELD,
                  is_cube_core() ? data_copy(slice(local, 8 * COUNT), slice(x, 8 * COUNT), COUNT)
                                 : (void)0);
}

KernelTest(withheld, a_barrier_publishes_its_trigger_pipe, .type = MIX_1_2, .arch = 3510)
{
    if (is_cube_core())
        return;
    const struct tensor x = reserve(GM, F32, COUNT);
    STORE_ON(0, x);
    aicpu_abi_core_sync_pipes(PIPE_MTE2, PIPE_ALL);
    expect_report("that core's SyncAll waits only for PIPE_MTE2", LOAD_ON(1, x));
    aicpu_abi_core_sync_pipes(PIPE_MTE3, PIPE_ALL);
    LOAD_ON(1, x);
}
