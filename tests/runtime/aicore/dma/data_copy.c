/* DataCopy with a count, and with blocks. */
#include "runtime/aicore/fixture/calls.h"

static void copy_blocks(struct tensor to, struct tensor from, uint16_t count, uint16_t length,
                        uint16_t from_gap, uint16_t to_gap)
{
    const struct aicore_copy_operands operands = copy_operands(&to, &from);
    aicpu_abi_core_copy_blocks(
        &operands, &(struct aicore_copy_params){ count, length, { from_gap }, { to_gap } });
}

static void copy_between(enum aicore_position from, enum aicore_position to)
{
    const struct tensor source = counting(from, F32, 16, 1);
    const struct tensor destination = filled(to, F32, 16, 0);
    data_copy(destination, source, 16);
    expect_same(destination, source);
}

KernelTest(data_copy, the_paths_of_a_vector_core)
{
    copy_between(GM, UB);
    copy_between(UB, UB);
    copy_between(UB, GM);
    expect_failure("there is no path from GM to GM", copy_between(GM, GM));
    expect_failure("a copy from UB to L1 needs a Matmul object", copy_between(UB, L1));
}

KernelTest(data_copy, dav_3510_has_a_path_from_ub_to_l1, .arch = 3510)
{
    copy_between(UB, L1);
}

KernelTest(data_copy, a_path_that_the_product_lacks_draws_a_warning, .arch = 3510, .type = CUBE,
           .warning = "dav-3510 does not support this form from L1 to GM")
{
    copy_between(L1, GM);
}

KernelTest(data_copy, a_core_ignores_the_operands_of_the_other_kinds_copy, .type = MIX_1_1)
{
    if (is_cube_core())
        data_copy(reserve(UB, F32, 8), unset(GM, F32), 8);
}

KernelTest(data_copy, a_cube_core_needs_no_alignment_in_global_memory, .type = CUBE)
{
    const struct tensor bytes = filled(GM, U8, 64, 9);
    struct tensor odd = slice(bytes, 1);
    odd.dtype = I32;
    data_copy(odd, filled(L1, I32, 8, 0x04030201), 8);
    expect_elements(bytes, 9, 1, 2, 3, 4, 1);
    const struct tensor back = reserve(L1, I32, 8);
    data_copy(back, odd, 8);
    expect_elements(back, 0x04030201);
}

KernelTest(data_copy, the_paths_of_a_cube_core, .type = CUBE)
{
    copy_between(GM, L1);
    copy_between(L1, GM);
    copy_between(L1, BT);
    expect_failure("there is no path from GM to L0A", copy_between(GM, L0A));
    expect_failure("there is no path from L0C to GM", copy_between(L0C, GM));
}

KernelTest(data_copy, a_count_is_rounded_down_to_whole_blocks)
{
    const struct tensor to = filled(UB, I64, 8, -1);
    const struct tensor from = counting(GM, I64, 8, 0);
    data_copy(to, from, 3);
    expect_elements(to, -1);
    data_copy(to, from, 7);
    expect_elements(to, 0, 1, 2, 3, -1);
}

KernelTest(data_copy, global_memory_is_aligned_to_an_element)
{
    struct tensor from = slice(reserve(GM, U8, 64), 2);
    from.dtype = F32;
    expect_failure("the source is misaligned: it starts 2 bytes past a multiple of 4",
                   data_copy(reserve(UB, F32, 8), from, 8));
}

KernelTest(data_copy, bursts_have_any_length_and_gaps)
{
    for (int round = 0; round < 200; round++) {
        release_tensors();
        const int count = random_between(0, 4);
        const int length = random_between(0, 3);
        const int from_gap = random_between(0, 3);
        const int to_gap = random_between(0, 3);
        /* A data block is four elements. */
        const struct tensor expected = filled(GM, I64, 96, -1);
        for (int burst = 0; burst < count; burst++)
            for (int i = 0; i < 4 * length; i++)
                put(expected, 4 * burst * (length + to_gap) + i,
                    4 * burst * (length + from_gap) + i);
        const struct tensor to = filled(round % 2 ? GM : UB, I64, 96, -1);
        copy_blocks(to, counting(round % 2 ? UB : GM, I64, 96, 0), count, length, from_gap, to_gap);
        expect_same(to, expected);
    }
}

KernelTest(data_copy, the_last_burst_must_fit_but_not_its_gap)
{
    const struct tensor local = reserve(UB, U8, 128);
    const struct tensor global = reserve(GM, U8, 128);
    copy_blocks(local, global, 2, 1, 2, 2);
    expect_warning("the source runs past its declared size: it takes 160 bytes",
                   copy_blocks(local, global, 2, 1, 3, 0));
    expect_warning("the destination runs past its declared size: it takes 160 bytes",
                   copy_blocks(local, global, 2, 1, 0, 3));
    expect_failure("blockCount is 4096, and at most 4095",
                   copy_blocks(local, global, 4096, 1, 0, 0));
}

KernelTest(data_copy, half_becomes_float_on_its_way_to_the_bias_table, .type = CUBE)
{
    const struct tensor from = counting(L1, F16, 80, 0.5);
    const struct tensor to = filled(BT, F32, 96, 0);
    copy_blocks(to, from, 2, 1, 1, 1);
    expect_elements(to, 0.5, 1.5);
    expect_elements(slice(to, 31), 31.5, 0);
    expect_elements(slice(to, 47), 0, 48.5);
    expect_elements(slice(to, 79), 79.5, 0);
    expect_failure("only a copy to the bias table changes the type",
                   data_copy(reserve(GM, F32, 32), from, 32));
    expect_warning("the bias table holds only int32_t and float",
                   data_copy(reserve(BT, F16, 32), from, 32));
}

KernelTest(data_copy, a_length_that_only_fits_as_that_of_the_floats_is_taken_so, .type = CUBE,
           .warning = "taken to measure the destination")
{
    const struct tensor to = filled(BT, F32, 256, 0);
    copy_blocks(to, counting(L1, F16, 256, 0), 1, 16, 0, 0);
    expect_elements(slice(to, 254), 254, 255);
}

KernelTest(data_copy, dav_3510_counts_32_bytes_to_the_bias_table, .type = CUBE, .arch = 3510)
{
    const struct tensor to = filled(BT, F32, 64, -1);
    const struct tensor from = counting(L1, F32, 64, 0);
    copy_blocks(to, from, 2, 2, 0, 2);
    expect_elements(slice(to, 15), 15, -1);
    expect_elements(slice(to, 31), -1, 16);
    expect_elements(slice(to, 47), 31, -1);
    copy_blocks(to, counting(L1, BF16, 16, 100), 1, 1, 0, 0);
    expect_elements(slice(to, 15), 115, -1);
    expect_warning("blockLen is 1, and must be even", copy_blocks(to, from, 1, 1, 0, 0));
}

static void copy_to_the_fixpipe_buffer(void)
{
    const struct tensor to = { { 0, 512, AICORE_POSITION_C2PIPE2GM }, U64, 64 };
    for (int i = 0; i < 64; i++)
        put(to, i, 999);
    const struct tensor from = counting(L1, U64, 64, 0);
    const int per_burst = this_kernel()->arch == 3510 ? 8 : 16;
    copy_blocks(to, from, 2, 1, 5, 2);
    for (int i = 0; i < 64; i++)
        expect_equal(get(to, i), i % 32 < per_burst ? i / 32 * 20 + i % 32 : 999);
    data_copy(to, slice(from, 4), 4);
    expect_elements(to, 4, 5, 6, 7, 4);
    expect_failure("64 bytes past a multiple of 128", data_copy(slice(to, 8), from, 4));
}

HostTest(data_copy, gaps_to_the_fixpipe_buffer_go_from_start_to_start)
{
    run_kernel((struct kernel){ copy_to_the_fixpipe_buffer, CUBE });
    run_kernel((struct kernel){ copy_to_the_fixpipe_buffer, CUBE, .arch = 3510 });
}
