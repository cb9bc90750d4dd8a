/* The checks on every operand. */
#include "runtime/aicore/fixture/calls.h"

KernelTest(bounds, an_operand_needs_memory)
{
    const struct tensor x = filled(UB, F32, 8, 0);
    expect_failure("the first source has no memory",
                   vector_call(AICORE_OP_ADD, x, unset(UB, F32), x, 8));
    expect_failure("DataCopy: the source has no memory", data_copy(x, unset(GM, F32), 8));
    expect_failure("DataCopy: the destination has no memory", data_copy(unset(GM, F32), x, 8));
}

KernelTest(bounds, a_local_operand_is_aligned_to_a_data_block)
{
    const struct tensor local = reserve(UB, F32, 64);
    const struct tensor global = counting(GM, F32, 64, 0);
    data_copy(slice(local, 8), slice(global, 1), 8);
    expect_equal(get(local, 8), 1);
    expect_failure(
        "DataCopy: the destination is misaligned: it starts 4 bytes past a multiple of 32",
        data_copy(slice(local, 1), global, 8));
}

KernelTest(bounds, an_overrun_of_a_declared_size_runs_with_a_warning,
           .warning = "Vector: the destination runs past its declared size: it takes 260 bytes, "
                      "and its tensor has 256 left")
{
    const struct tensor x = filled(UB, F32, 64, 1);
    const struct tensor next = filled(UB, F32, 8, 5);
    vector_call(AICORE_OP_ADD, x, x, x, 65);
    expect_elements(next, 10, 5);
}

KernelTest(bounds, an_operand_that_starts_past_its_tensor_blames_the_offset,
           .warning = "it starts 768 bytes after the end of its tensor; correct the size, or the "
                      "offset in [], which counts elements and not bytes")
{
    const struct tensor x = filled(UB, F32, 64, 1);
    vector_call(AICORE_OP_ABS, slice(x, 256), x, x, 8);
}

static struct tensor allocated(uint32_t *next, size_t count)
{
    return (struct tensor){ aicpu_abi_core_allocate(next, UB, 4 * count), F32, count };
}

KernelTest(bounds, only_a_write_into_another_allocation_fails, .warning = "its declared size")
{
    uint32_t next = 0;
    const struct tensor first = allocated(&next, 64);
    const struct tensor last = allocated(&next, 64);
    vector_call(AICORE_OP_ABS, last, last, last, 72);
    data_copy(reserve(GM, F32, 72), first, 72);
    expect_failure("it takes 260 bytes, and its tensor has 256 left, so it overwrites the buffer "
                   "at address 256 of UB",
                   vector_call(AICORE_OP_ABS, first, last, last, 65));
    expect_failure("it starts 32 bytes after the end of its tensor, so it overwrites the buffer "
                   "at address 256 of UB",
                   vector_call(AICORE_OP_ABS, slice(first, 72), last, last, 1));
}

static void overrun_into_the_next_allocation(void)
{
    uint32_t next = 0;
    const struct tensor first = allocated(&next, 64);
    const struct tensor last = allocated(&next, 72);
    put(last, 0, 5);
    put(last, 64, -7);
    vector_call(AICORE_OP_ABS, slice(first, 64), slice(last, 64), slice(last, 64), 1);
    expect_equal(get(last, 0), 7);
}

Test(bounds, a_setting_lets_a_write_into_another_allocation_happen)
{
    start_bare();
    setenv("AICPU_ALLOW_OVERRUNS", "1", 1);
    cr_redirect_stderr();
    assert_ok(aclrtSetDevice(0));
    allocate_global_memory();
    run_kernel((struct kernel){ overrun_into_the_next_allocation,
                                .warning = "it overwrites the buffer at address 256 of UB; give" });
}

KernelTest(bounds, a_lane_that_is_masked_off_is_never_out_of_range)
{
    const struct tensor end = slice(reserve(UB, F32, 48 << 10), (48 << 10) - 8);
    const uint64_t bits[2] = { 0x81 };
    const struct aicore_vector_call call = { "Abs", chosen_lanes(bits, 1), strided(&end, 9, 8),
                                             strided(&end, 9, 8) };
    put(end, 7, -3);
    aicpu_abi_core_elementwise(&call, AICORE_OP_ABS);
    expect_equal(get(end, 7), 3);
}

KernelTest(bounds, a_tensor_without_a_position_is_in_the_buffer_that_the_call_expects)
{
    const struct tensor x = holding(UB, F32, -1, -2);
    const struct tensor same = { { x.view.address, AICORE_UNLIMITED, AICORE_NO_POSITION }, F32 };
    vector_call(AICORE_OP_ABS, same, same, same, 2);
    expect_elements(x, 1, 2);
}

KernelTest(bounds, dma_may_finish_a_global_tensors_last_block)
{
    data_copy(reserve(UB, F32, 64), reserve(GM, F32, 9), 16);
}

KernelTest(
    bounds, dma_past_that_block_draws_a_warning,
    .warning =
        "the source runs past its declared size: it takes 96 bytes, and its tensor has 36 left")
{
    data_copy(reserve(UB, F32, 64), reserve(GM, F32, 9), 24);
}

KernelTest(bounds, a_global_tensor_without_a_size_ends_with_its_allocation)
{
    const struct tensor local = filled(UB, U8, 96, 0);
    struct tensor end = slice(reserve(GM, U8, GLOBAL_MEMORY_BYTES), GLOBAL_MEMORY_BYTES - 32);
    end.view.bytes_left = AICORE_UNLIMITED;
    data_copy(end, local, 32);
    expect_failure("it takes 96 bytes at offset 8388576 of an allocation of 8388608",
                   data_copy(end, local, 96));
}

KernelTest(bounds, a_local_operand_ends_with_its_hardware_buffer)
{
    struct tensor end = slice(reserve(UB, U8, 192 << 10), (192 << 10) - 32);
    end.view.bytes_left = AICORE_UNLIMITED;
    data_copy(end, reserve(GM, U8, 32), 32);
    expect_failure("it takes 64 bytes, and runs past the end of UB",
                   data_copy(end, reserve(GM, U8, 64), 64));
}

KernelTest(bounds, an_operand_is_in_the_buffer_of_its_unit)
{
    const struct tensor x = filled(UB, F32, 8, 0);
    expect_failure("the second source is in GM, and must be in UB",
                   vector_call(AICORE_OP_ADD, x, x, reserve(GM, F32, 8), 8));
}
