/* TPipe and LocalMemAllocator. */
#include "runtime/aicore/fixture/calls.h"

/* Returns the address of the first buffer. A depth of 0 makes a TBuf. */
static uint64_t init_buffer(enum aicore_position position, uint32_t depth, uint32_t count,
                            uint32_t size)
{
    struct aicore_queue queue = { position, depth };
    aicpu_abi_core_init_buffer(&queue, count, size);
    return queue.first;
}

KernelTest(tpipe, a_core_has_one_at_a_time)
{
    int first;
    int second;
    expect(!aicpu_abi_core_pipe());
    aicpu_abi_core_pipe_open(&first);
    expect_failure("TPipe: a core has one at a time", aicpu_abi_core_pipe_open(&second));
    aicpu_abi_core_pipe_close(&second);
    expect(aicpu_abi_core_pipe() == &first);
    aicpu_abi_core_pipe_close(&first);
    aicpu_abi_core_pipe_open(&second);
    expect(aicpu_abi_core_pipe() == &second);
}

KernelTest(tpipe, buffers_follow_each_other_at_the_alignment_of_their_memory)
{
    expect_equal(init_buffer(AICORE_POSITION_VECIN, 1, 3, 33), 0);
    expect_equal(init_buffer(AICORE_POSITION_VECOUT, 1, 1, 1), 192);
    expect_equal(init_buffer(UB, 0, 1, 1), 224);
    expect_equal(init_buffer(L0A, 1, 2, 32), 0);
    expect_equal(init_buffer(L0A, 1, 1, 32), 1024);
}

KernelTest(tpipe, reset_frees_every_buffer)
{
    init_buffer(UB, 0, 1, 192 << 10);
    expect_failure("InitBuffer: UB is full", init_buffer(UB, 0, 1, 1));
    aicpu_abi_core_pipe_reset();
    expect_equal(init_buffer(UB, 0, 1, 1), 0);
}

KernelTest(tpipe, limits_of_init_buffer)
{
    expect_failure("it takes at least one buffer", init_buffer(UB, 1, 0, 32));
    expect_failure("of at least one byte", init_buffer(UB, 1, 1, 0));
    expect_failure("4294967295 bytes are more than any buffer has",
                   init_buffer(UB, 0, 1, UINT32_MAX));
    init_buffer(AICORE_POSITION_VECIN, 1, 8, 32);
    expect_failure("the queues of one position have at most 8 buffers in all",
                   init_buffer(AICORE_POSITION_VECIN, 1, 1, 32));
    for (int i = 8; i < 64; i++)
        init_buffer(UB, 0, 1, 32);
    expect_failure("a pipe has at most 64 buffers", init_buffer(UB, 0, 1, 32));
}

KernelTest(tpipe, on_dav_3510_a_queue_may_have_more_than_8_buffers, .arch = 3510)
{
    init_buffer(AICORE_POSITION_VECIN, 1, 9, 32);
    expect_equal(init_buffer(AICORE_POSITION_VECIN, 1, 1, 32), 9 * 32);
}

KernelTest(tpipe, an_allocator_must_not_share_a_buffer_with_it)
{
    uint32_t next = 0;
    expect_equal(aicpu_abi_core_allocate(&next, UB, 12).address, 0);
    expect_equal(aicpu_abi_core_allocate(&next, UB, 40).address, 32);
    expect_equal(next, 96);
    init_buffer(L1, 0, 1, 32);
    expect_failure("Alloc: a TPipe gives out L1 too", aicpu_abi_core_allocate(&next, L1, 32));
}
