/* DataCopyPad. Most elements here have 4 bytes, so a data block is eight of them. */
#include "runtime/aicore/fixture/calls.h"

/* The arguments are blockCount, blockLen, srcStride, dstStride and is_compact. */
#define BURSTS(...) ((struct aicore_copy_ext_params){ __VA_ARGS__ })
#define PADDING(left, right) (&(struct aicore_padding){ true, left, right, &(int64_t){ 99 } })

static void copy_padded(struct tensor to, struct tensor from, struct aicore_copy_ext_params params,
                        const struct aicore_padding *padding)
{
    const struct aicore_copy_operands operands = copy_operands(&to, &from);
    aicpu_abi_core_copy_padded(&operands, &params, padding);
}

KernelTest(data_copy_pad, any_bursts_go_in_with_their_padding_and_out_without)
{
    const enum aicore_dtype dtypes[] = { I8, I16, I32 };
    for (int round = 0; round < 150; round++) {
        release_tensors();
        const enum aicore_dtype dtype = dtypes[round % 3];
        const int size = (int)bytes_of(dtype, 1);
        const int block = 32 / size;
        const int count = random_between(1, 3);
        const int length = random_between(1, 35);
        const int left = round % 2 ? random_between(0, block) : 0;
        const int right = round % 4 ? random_between(0, block) : 0;
        const int global_gap = random_between(0, 3);
        const int local_gap = random_between(0, 1);
        const int padded = (left + length + right + block - 1) / block * block;
        const int pitch = padded + local_gap * block;
        const struct tensor from = counting(GM, dtype, 120, 1);
        const struct tensor to = filled(UB, dtype, 3 * pitch + 1, -1);
        copy_padded(to, from, BURSTS(count, length * size, global_gap * size, local_gap),
                    PADDING(left, right));
        for (int i = 0; i < (int)to.count; i++) {
            const int first = 1 + i / pitch * (length + global_gap);
            const int at = i % pitch - left;
            expect_equal(get(to, i), i / pitch >= count || i % pitch >= padded ? -1
                                     : at >= 0 && at < length                  ? first + at
                                     : left || right                           ? 99
                                                                               : first);
        }
        if (left || right)
            continue;
        const struct tensor back = filled(GM, dtype, 120, -1);
        copy_padded(back, to, BURSTS(count, length * size, local_gap, global_gap * size), NULL);
        for (int i = 0; i < 120; i++) {
            const int span = length + global_gap;
            expect_equal(get(back, i), i / span < count && i % span < length ? i + 1 : -1);
        }
    }
}

KernelTest(data_copy_pad, padding_without_a_value_is_that_of_set_pad_value_or_a_nan)
{
    const struct tensor to = filled(UB, U16, 16, 0);
    const struct aicore_padding padding = { .left = 1 };
    copy_padded(to, holding(GM, U16, 5), BURSTS(1, 2), &padding);
    expect_elements(to, 0xFFFF, 5, 0xFFFF);
    aicpu_abi_core_set_pad_value(&(uint16_t){ 0x1234 }, 2);
    copy_padded(to, holding(GM, U16, 6), BURSTS(1, 2), &padding);
    expect_elements(to, 0x1234, 6, 0x1234, 0x1234);
    copy_padded(to, holding(GM, U16, 7), BURSTS(1, 2), PADDING(1, 0));
    expect_elements(to, 99, 7, 99);
}

KernelTest(data_copy_pad, the_forms_of_dav_3510, .arch = 3510)
{
    const struct tensor from = counting(GM, I32, 8, 0);
    const struct tensor to = filled(UB, I32, 24, -1);
    copy_padded(to, from, BURSTS(2, 12, 4, 0, true), PADDING(0, 16));
    expect_elements(to, 0, 1, 2, 4, 5, 6, 99, 99, -1);
    const struct tensor back = filled(GM, I32, 8, -1);
    copy_padded(back, to, BURSTS(2, 12, 0, 4, true), NULL);
    expect_elements(back, 0, 1, 2, -1, 4, 5, 6, -1);
    copy_padded(to, from, BURSTS(2, 8, -8), PADDING(0, 0));
    expect_elements(to, 0, 1, 99, 99, 99, 99, 99, 99, 0, 1, 99);
    expect_failure("srcStride is -9", copy_padded(to, from, BURSTS(2, 8, -9), PADDING(0, 0)));
}

/* The vendor's example, with rows that end inside a block. */
KernelTest(data_copy_pad, rows_go_from_ub_to_nz_in_l1, .arch = 3510)
{
    const struct tensor from = counting(UB, I16, 21 * 16, 1);
    const struct tensor to = filled(L1, I16, 42 * 16, -1);
    const struct aicore_copy_operands operands = copy_operands(&to, &from);
    aicpu_abi_core_copy_padded_to_nz(&operands, &BURSTS(3, 180, 1, 76),
                                     &(struct aicore_nd2nz_params){ 1, 3, 90, 0, 128, 7, 2 });
    for (int i = 0; i < (int)to.count; i++) {
        const int line = i / 16 % 7;
        const int column = i / (7 * 16) * 16 + i % 16;
        expect_equal(get(to, i), line % 2 || line == 6 ? -1
                                 : column < 90         ? 1 + line / 2 * 7 * 16 + column
                                                       : 0);
    }
}

KernelTest(data_copy_pad, limits)
{
    const struct tensor local = reserve(UB, I32, 16);
    const struct tensor global = reserve(GM, I32, 16);
    expect_failure("each padding is at most 32 bytes",
                   copy_padded(local, global, BURSTS(1, 8), PADDING(9, 0)));
    expect_failure("each padding is at most 32 bytes",
                   copy_padded(local, global, BURSTS(1, 8), PADDING(0, 9)));
    expect_warning("the destination runs past its declared size: it takes 96 bytes",
                   copy_padded(local, global, BURSTS(1, 60), PADDING(1, 1)));
    expect_warning("the source runs past its declared size",
                   copy_padded(local, global, BURSTS(2, 8, 56), PADDING(0, 0)));
    expect_failure("DataCopyPad: blockCount is 4096",
                   copy_padded(global, local, BURSTS(4096, 8), NULL));
    expect_warning("blockLen is 7 bytes", copy_padded(global, local, BURSTS(1, 7), NULL));
    expect_warning("paddingValue must be 0", copy_padded(reserve(UB, I64, 4), reserve(GM, I64, 4),
                                                         BURSTS(1, 8), PADDING(0, 3)));
}
