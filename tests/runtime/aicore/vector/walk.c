/* Masks, repeats and strides, against a model that takes one lane at a time. */
#include "runtime/aicore/fixture/calls.h"

#define ELEMENTS 4096

struct shape {
    int block_stride, repeat_stride;
};

static size_t index_of(struct tensor tensor, struct shape shape, size_t repeat, size_t lane)
{
    const size_t per_block = 32 / bytes_of(tensor.dtype, 1);
    return (repeat * shape.repeat_stride + lane / per_block * shape.block_stride) * per_block +
           lane % per_block;
}

static uint64_t random_word(void)
{
    uint64_t word = 0;
    for (int i = 0; i < 4; i++)
        word = word << 16 | (uint64_t)random_between(0, 0xFFFF);
    return word;
}

static void fill_with_noise(struct tensor tensor)
{
    for (size_t i = 0; i < tensor.count; i++)
        put_bits(tensor, i, (uint64_t)random_between(0, 999));
}

static void expect_random_subtraction(struct tensor to, struct tensor a, struct tensor b)
{
    const size_t per_repeat = 256 / bytes_of(to.dtype, 1);
    const bool is_counter = random_between(0, 2) == 0;
    const bool is_bits = !is_counter && random_between(0, 1);
    const uint64_t bits[2] = { random_word() >> random_between(0, 63),
                               random_between(0, 1) ? random_word() : 0 };
    const size_t length = random_between(0, (int)per_repeat * (is_counter ? 4 : 1));
    const size_t repeats = is_counter ? 4 : random_between(0, 4);
    const int to_blocks = random_between(1, 2);
    const struct shape shapes[3] = { { to_blocks, 8 * to_blocks + random_between(0, 1) },
                                     { random_between(0, 2), random_between(0, 9) },
                                     { random_between(0, 2), random_between(7, 9) } };
    uint64_t expected[ELEMENTS];
    for (size_t i = 0; i < to.count; i++)
        expected[i] = get_bits(to, i);
    for (size_t repeat = 0; repeat < repeats; repeat++)
        for (size_t lane = 0; lane < per_repeat; lane++)
            if (is_bits ? bits[lane / 64] >> lane % 64 & 1
                        : (is_counter ? repeat * per_repeat : 0) + lane < length)
                expected[index_of(to, shapes[0], repeat, lane)] =
                    (get_bits(a, index_of(a, shapes[1], repeat, lane)) -
                     get_bits(b, index_of(b, shapes[2], repeat, lane))) &
                    UINT64_MAX >> (64 - bits_of(to.dtype));

    aicpu_abi_core_set_mask_mode(is_counter);
    const struct aicore_vector_call call = {
        "Sub",
        is_bits ? chosen_lanes(bits, (int32_t)repeats)
                : first_lanes((int64_t)length, is_counter ? 1 : (int32_t)repeats),
        strided(&to, shapes[0].block_stride, shapes[0].repeat_stride),
        strided(&a, shapes[1].block_stride, shapes[1].repeat_stride),
        strided(&b, shapes[2].block_stride, shapes[2].repeat_stride),
    };
    aicpu_abi_core_elementwise(&call, AICORE_OP_SUB);
    for (size_t i = 0; i < to.count; i++)
        expect_equal(get_bits(to, i), expected[i]);
}

KernelTest(walk, random_masks_and_strides_touch_exactly_their_lanes)
{
    for (int is_wide = 0; is_wide < 2; is_wide++) {
        struct tensor tensors[3];
        for (int i = 0; i < 3; i++)
            fill_with_noise(tensors[i] = reserve(UB, is_wide ? I32 : I16, is_wide ? 600 : 1200));
        for (int variant = 0; aicpu_abi_core_use_simd(variant); variant++)
            for (int round = 0; round < 200; round++)
                expect_random_subtraction(tensors[0], tensors[1], tensors[2]);
    }
}

/* There are more rows than the loops take at a time, and each ends inside a vector. */
KernelTest(walk, each_row_takes_its_own_block_of_a_source_with_block_stride_0)
{
    for (int variant = 0; aicpu_abi_core_use_simd(variant); variant++)
        for (enum aicore_dtype dtype = F16; dtype <= F32; dtype += F32 - F16) {
            release_tensors();
            const size_t row = 256 / bytes_of(dtype, 1);
            const struct tensor x = filled(UB, dtype, 70 * row, 1);
            const struct tensor blocks = counting(UB, dtype, 70 * row / 8, 0);
            const struct aicore_vector_call call = { "Add", first_lanes(53, 70), strided(&x, 1, 8),
                                                     strided(&x, 1, 8), strided(&blocks, 0, 1) };
            aicpu_abi_core_elementwise(&call, AICORE_OP_ADD);
            for (size_t i = 0; i < x.count; i++)
                expect_equal(get(x, i), i % row < 53 ? i / row * row / 8 + i % (row / 8) + 1 : 1);
        }
}

static void add_under_register(struct tensor x, struct tensor ones)
{
    const struct aicore_vector_call call = { "Add",
                                             { AICORE_FORM_LENGTH, false, 1 },
                                             strided(&x, 1, 8),
                                             strided(&x, 1, 8),
                                             strided(&ones, 1, 8) };
    aicpu_abi_core_elementwise(&call, AICORE_OP_ADD);
}

KernelTest(walk, the_register_keeps_a_mask_until_a_call_with_a_count_resets_it)
{
    const struct tensor x = filled(UB, F32, 72, 0);
    const struct tensor ones = filled(UB, F32, 72, 1);
    aicpu_abi_core_set_mask(0, 5);
    add_under_register(x, ones);
    add_under_register(x, ones);
    expect_elements(x, 2, 0, 2, 0);
    aicpu_abi_core_set_mask_mode(true);
    aicpu_abi_core_set_mask_length(66, 32);
    add_under_register(x, ones);
    expect_elements(slice(x, 63), 1, 1, 1, 0);
    vector_call(AICORE_OP_ABS, ones, ones, ones, 1);
    add_under_register(x, ones);
    expect_elements(slice(x, 63), 2, 1, 1, 0);
}

KernelTest(walk, counter_mode_needs_a_count)
{
    const struct tensor x = filled(UB, F32, 64, 0);
    aicpu_abi_core_set_mask_mode(true);
    expect_failure("which is no count", add_under_register(x, x));
}

static void add_one_without_setting_the_mask(struct tensor x, int64_t count)
{
    const struct aicore_vector_call call = { "Adds",
                                             { AICORE_FORM_COUNT, false, 1, count },
                                             plain(&x),
                                             plain(&x),
                                             .scalar = &(float){ 1 } };
    aicpu_abi_core_elementwise(&call, AICORE_OP_ADD);
}

KernelTest(walk, a_count_without_is_set_mask_counts_only_if_no_mask_was_ever_set,
           .warning = "the device ignores the count and computes 64 elements")
{
    const struct tensor x = filled(UB, F32, 72, 0);
    add_one_without_setting_the_mask(x, 3);
    expect_elements(x, 1, 1, 1, 0);
    aicpu_abi_core_set_mask_length(2, 32);
    add_one_without_setting_the_mask(x, 3);
    expect_elements(x, 2, 2, 1, 0);
}

static void abs_of(struct aicore_lanes lanes, struct aicore_vector_operand to,
                   struct aicore_vector_operand from)
{
    aicpu_abi_core_elementwise(&(struct aicore_vector_call){ "Abs", lanes, to, from },
                               AICORE_OP_ABS);
}

KernelTest(walk, repeats_beyond_255_wrap_around, .warning = "repeatTime is 257")
{
    const struct tensor x = filled(UB, F32, 128, -1);
    abs_of(first_lanes(64, 257), strided(&x, 1, 8), strided(&x, 1, 8));
    expect_elements(slice(x, 63), 1, -1);
}

KernelTest(walk, a_destination_with_block_stride_0_draws_a_warning_if_it_has_several_blocks)
{
    const struct tensor to = filled(UB, F32, 64, 0);
    const struct tensor from = filled(UB, F32, 64, -1);
    abs_of(first_lanes(8, 1), strided(&to, 0, 8), strided(&from, 1, 8));
    expect_warning("has a block stride of 0",
                   abs_of(first_lanes(9, 1), strided(&to, 0, 8), strided(&from, 1, 8)));
}

KernelTest(walk, a_repeat_reads_all_its_sources_before_it_writes,
           .warning = "the destination overlaps a part of the source")
{
    const struct tensor x = counting(UB, F32, 72, -72);
    vector_call(AICORE_OP_ABS, slice(x, 8), x, x, 64);
    expect_elements(slice(x, 70), 10, 9);
}

KernelTest(walk, two_parts_of_each_row_do_not_overlap)
{
    const struct tensor left = counting(UB, F32, 48, -48);
    const struct tensor right = slice(left, 8);
    abs_of(first_lanes(8, 3), strided(&left, 1, 2), strided(&right, 1, 2));
    expect_elements(slice(left, 38), 2, 1, -8);
    const struct tensor next_row = slice(left, 16);
    expect_warning("where an earlier repeat has written",
                   abs_of(first_lanes(8, 2), strided(&next_row, 1, 2), strided(&left, 1, 2)));
}

KernelTest(walk, a_sum_may_build_up_in_the_second_source)
{
    const struct tensor rows = counting(UB, F32, 192, 0);
    for (int variant = 0; aicpu_abi_core_use_simd(variant); variant++)
        for (int length = 63; length <= 64; length++) {
            const struct tensor sum = filled(UB, F32, 64, 1);
            const struct aicore_vector_call call = { "Add", first_lanes(length, 3),
                                                     strided(&sum, 1, 0), strided(&rows, 1, 8),
                                                     strided(&sum, 1, 0) };
            aicpu_abi_core_elementwise(&call, AICORE_OP_ADD);
            for (int i = 0; i < 64; i++)
                expect_equal(get(sum, i), i < length ? 193 + 3 * i : 1);
        }
}

/* The first call of a kernel always goes the long way, so this makes a right one first. */
KernelTest(walk, the_short_way_lets_no_broken_rule_through)
{
    const struct tensor x = filled(UB, F32, 128, 1);
    const struct tensor y = filled(UB, F32, 128, 1);
    const struct tensor shifted = slice(x, 4);
    const struct tensor elsewhere = reserve(L1, F32, 8);
    const struct tensor last = { { 192 * 1024 - 32, AICORE_UNLIMITED, UB }, F32, 8 };
    abs_of(first_elements(8), plain(&last), plain(&x));
    expect_failure("is misaligned", abs_of(first_elements(8), plain(&y), plain(&shifted)));
    expect_failure("must be in UB", abs_of(first_elements(8), plain(&y), plain(&elsewhere)));
    expect_failure("is out of range", abs_of(first_elements(9), plain(&last), plain(&x)));
    expect_failure("is out of range",
                   abs_of(first_lanes(8, 2), strided(&last, 1, 1), strided(&x, 1, 1)));
    expect_warning("runs past its declared size",
                   abs_of(first_lanes(9, 2), strided(&y, 1, 8), strided(&x, 1, 15)));
    expect_warning("where an earlier repeat has written",
                   abs_of(first_lanes(16, 2), strided(&x, 1, 1), strided(&x, 1, 1)));
    expect_warning("where an earlier repeat has written",
                   abs_of(first_lanes(16, 2), strided(&x, 1, 0), strided(&x, 1, 0)));
}

KernelTest(
    walk, reading_an_earlier_repeats_result_draws_a_warning,
    .warning = "a repeat reads the source where an earlier repeat has written the destination")
{
    const struct tensor x = filled(UB, F32, 192, -1);
    vector_call(AICORE_OP_ABS, slice(x, 64), x, x, 128);
}
