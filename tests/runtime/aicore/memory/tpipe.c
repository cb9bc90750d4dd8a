/* TPipe, TBufPool and LocalMemAllocator. */
#include "runtime/aicore/memory/queues.h"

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
    expect_equal(queue_from(NULL, VECIN, 1, 3, 33).buffers[2].address, 128);
    expect_equal(tbuf_from(NULL, VECOUT, 1), 192);
    expect_equal(tbuf_from(NULL, UB, 0), 224);
    expect_equal(tbuf_from(NULL, UB, 1), 224);
    expect_equal(queue_from(NULL, L0A, 1, 2, 32).buffers[1].address, 512);
    expect_equal(tbuf_from(NULL, L0A, 32), 1024);
}

KernelTest(tpipe, reset_frees_every_buffer)
{
    tbuf_from(NULL, UB, 192 << 10);
    expect_warning("InitBuffer: UB is full", tbuf_from(NULL, UB, 1));
    aicpu_abi_core_pipe_reset();
    expect_equal(tbuf_from(NULL, UB, 1), 0);
}

KernelTest(tpipe, limits_of_init_buffer)
{
    expect_failure("4294967296 bytes are more than any buffer has",
                   tbuf_from(NULL, UB, UINT32_MAX));
    expect_failure("position 8 is not in a core's own memory",
                   tbuf_from(NULL, AICORE_POSITION_CO2, 32));
    struct aicore_queue queue = { { GM, VECIN }, 1, .config_count = 2, .config_size = 64 };
    expect_warning("TQueConfig", aicpu_abi_core_init_buffer(NULL, &queue, 1, 64));
    expect_warning("TQueConfig", aicpu_abi_core_init_buffer(NULL, &queue, 2, 32));
    aicpu_abi_core_init_buffer(NULL, &queue, 2, 64);
    tbuf_from(NULL, AICORE_POSITION_C2PIPE2GM, 7 << 10);
    for (int i = 3; i < 64; i++)
        tbuf_from(NULL, UB, 32);
    expect_failure("a pipe has at most 64 buffers", tbuf_from(NULL, UB, 32));
}

KernelTest(tpipe, the_unused_memory_is_not_taken)
{
    tbuf_from(NULL, UB, 1000);
    const struct aicore_tensor_view rest = aicpu_abi_core_unused(UB);
    expect(rest.address == 1024 && rest.bytes_left == 191 << 10);
    expect_equal(tbuf_from(NULL, UB, 191 << 10), 1024);
    expect_equal(aicpu_abi_core_unused(UB).bytes_left, 0);
}

static struct aicore_pool pool_from(struct aicore_pool *from, enum aicore_position position,
                                    uint32_t size, const struct aicore_pool *shared)
{
    struct aicore_pool pool = { position, 4 };
    aicpu_abi_core_init_pool(from, &pool, size, shared);
    return pool;
}

KernelTest(tpipe, pools_nest_and_share)
{
    tbuf_from(NULL, UB, 32);
    struct aicore_pool outer = pool_from(NULL, UB, 1000, NULL);
    expect_equal(tbuf_from(&outer, VECIN, 64), 32);
    struct aicore_pool first = pool_from(&outer, UB, 256, NULL);
    struct aicore_pool second = pool_from(&outer, UB, 128, &first);
    expect_equal(tbuf_from(&outer, UB, 32), 352);
    expect_equal(tbuf_from(NULL, UB, 32), 1056);
    for (int round = 0; round < 5; round++) {
        expect_equal(tbuf_from(&first, UB, 256), 96);
        aicpu_abi_core_pool_reset(&first);
    }
    expect_equal(tbuf_from(&second, UB, 256), 96);
}

KernelTest(tpipe, limits_of_a_pool)
{
    expect_failure("the pool has no memory", tbuf_from(&(struct aicore_pool){ UB, 4 }, UB, 32));
    struct aicore_pool pool = pool_from(NULL, UB, 256, NULL);
    expect_failure("the pool is in UB, and not in L1", tbuf_from(&pool, L1, 32));
    expect_failure("the pool is in UB, and not in L1", pool_from(NULL, L1, 32, &pool));
    expect_failure("257 bytes are more than the 256", pool_from(NULL, UB, 257, &pool));
    expect_warning("the pool is full: it has 256 bytes", tbuf_from(&pool, UB, 257));
    queue_from(&pool, VECIN, 1, 4, 32);
    expect_warning("has given out 5 buffers, and is declared for 4", tbuf_from(&pool, UB, 32));
}

static void write_past(struct aicore_queue *buffer)
{
    const struct aicore_tensor_view view = aicpu_abi_core_buffer_part(buffer, 0, 0);
    aicpu_abi_core_element("SetValue", &view, (uint64_t)view.bytes_left, 1, true);
}

KernelTest(tpipe, a_pools_buffers_are_claimed_until_its_reset)
{
    struct aicore_pool pool = pool_from(NULL, UB, 256, NULL);
    struct aicore_queue first = queue_from(&pool, UB, AICORE_TBUF, 1, 32);
    tbuf_from(&pool, UB, 32);
    expect_failure("it overwrites the buffer at address 32", write_past(&first));
    aicpu_abi_core_pool_reset(&pool);
    expect_warning("runs past its declared size", write_past(&first));
}

KernelTest(tpipe, the_spm_buffer_is_in_a_workspace_or_in_l1, .arch = 2002)
{
    const struct tensor workspace = reserve(GM, U8, 256);
    expect_failure("call InitSpmBuffer first", aicpu_abi_core_spm("ReadSpmBuffer", 0));
    aicpu_abi_core_init_spm(&workspace.view, 128);
    const struct aicore_tensor_view part = aicpu_abi_core_spm("ReadSpmBuffer", 32);
    expect(part.address == workspace.view.address + 32 && part.bytes_left == 96);
    expect_failure("the offset is -32", aicpu_abi_core_spm("ReadSpmBuffer", -32));
    aicpu_abi_core_init_spm(NULL, 128);
    expect_equal(aicpu_abi_core_spm("ReadSpmBuffer", 0).position, L1);
    expect_equal(tbuf_from(NULL, L1, 32), 128);
}

KernelTest(tpipe, an_allocator_must_not_share_a_buffer_with_it)
{
    uint32_t next = 0;
    expect_equal(aicpu_abi_core_allocate(&next, UB, 12).address, 0);
    expect_equal(aicpu_abi_core_allocate(&next, UB, 40).address, 32);
    expect_equal(next, 96);
    tbuf_from(NULL, L1, 32);
    expect_failure("Alloc: a TPipe gives out L1 too", aicpu_abi_core_allocate(&next, L1, 32));
}
