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

KernelTest(bounds, an_operand_ends_with_its_tensor)
{
    const struct tensor x = filled(UB, F32, 64, 1);
    vector_call(AICORE_OP_ADD, x, x, x, 64);
    expect_failure(
        "the destination is out of range: it takes 260 bytes, and its tensor has 256 left",
        vector_call(AICORE_OP_ADD, x, x, x, 65));
    expect_failure("its tensor has -32 left", vector_call(AICORE_OP_ADD, x, slice(x, 72), x, 1));
}

KernelTest(bounds, dma_may_finish_a_global_tensors_last_block)
{
    const struct tensor local = reserve(UB, F32, 64);
    const struct tensor global = reserve(GM, F32, 9);
    data_copy(local, global, 16);
    expect_failure("the source is out of range: it takes 96 bytes, and its tensor has 36 left",
                   data_copy(local, global, 24));
    expect_failure("its tensor has 0 left", data_copy(local, slice(global, 9), 8));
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
