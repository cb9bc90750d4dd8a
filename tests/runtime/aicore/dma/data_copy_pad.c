/* DataCopyPad. The elements here have 8 bytes, so a data block is four of them. */
#include "runtime/aicore/fixture/calls.h"

/* The arguments are blockCount, blockLen, srcStride and dstStride. */
#define BURSTS(...) ((struct aicore_copy_ext_params){ __VA_ARGS__ })
#define PADDING(left, right) (&(struct aicore_padding){ true, left, right, &(int64_t){ 9 } })

static void copy_padded(struct tensor to, struct tensor from, struct aicore_copy_ext_params params,
                        const struct aicore_padding *padding)
{
    const struct aicore_copy_operands operands = copy_operands(&to, &from);
    aicpu_abi_core_copy_padded(&operands, &params, padding);
}

KernelTest(data_copy_pad, each_burst_is_padded_on_both_sides_and_to_a_whole_block)
{
    const struct tensor to = filled(UB, I64, 24, -1);
    copy_padded(to, counting(GM, I64, 8, 0), BURSTS(2, 24, 8, 1), PADDING(1, 2));
    expect_elements(to, 9, 0, 1, 2, 9, 9, 9, 9, -1, -1, -1, -1);
    expect_elements(slice(to, 12), 9, 4, 5, 6, 9, 9, 9, 9, -1);
}

KernelTest(data_copy_pad, without_padding_the_first_element_fills_the_block)
{
    const struct tensor to = filled(UB, I64, 8, -1);
    copy_padded(to, counting(GM, I64, 2, 7), BURSTS(1, 16), PADDING(0, 0));
    expect_elements(to, 7, 8, 7, 7, -1);
}

KernelTest(data_copy_pad, padding_without_a_value_is_not_zero)
{
    const struct tensor to = filled(UB, U8, 32, 0);
    copy_padded(to, holding(GM, U8, 5), BURSTS(1, 1), &(struct aicore_padding){ .left = 1 });
    expect_elements(to, 0xA5, 5, 0xA5);
}

KernelTest(data_copy_pad, a_copy_out_writes_only_its_own_bytes)
{
    const struct tensor to = filled(GM, I64, 8, -1);
    copy_padded(slice(to, 1), counting(UB, I64, 12, 0), BURSTS(2, 16, 1, 8), NULL);
    expect_elements(to, -1, 0, 1, -1, 8, 9, -1, -1);
}

KernelTest(data_copy_pad, limits)
{
    const struct tensor local = reserve(UB, I64, 8);
    const struct tensor global = reserve(GM, I64, 8);
    expect_failure("each padding is at most 32 bytes",
                   copy_padded(local, global, BURSTS(1, 8), PADDING(5, 0)));
    expect_failure("each padding is at most 32 bytes",
                   copy_padded(local, global, BURSTS(1, 8), PADDING(0, 5)));
    expect_warning("the destination runs past its declared size: it takes 96 bytes",
                   copy_padded(local, global, BURSTS(1, 64), PADDING(1, 0)));
    expect_warning("the source runs past its declared size",
                   copy_padded(local, global, BURSTS(2, 8, 56), PADDING(0, 0)));
    expect_failure("DataCopyPad: blockCount is 4096",
                   copy_padded(global, local, BURSTS(4096, 8), NULL));
}
