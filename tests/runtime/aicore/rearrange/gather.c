/* Gather, Gatherb and BilinearInterpolation. */
#include <aicpu/aicore/rearrange_abi.h>

#include "runtime/aicore/fixture/calls.h"

#define FAR_AWAY 0xFFFFFF00

static void gather(struct aicore_vector_operand to, struct tensor from, struct tensor offsets,
                   uint32_t base, struct aicore_lanes lanes)
{
    aicpu_abi_core_gather(
        &(struct aicore_vector_call){ "Gather", lanes, to, plain(&from), plain(&offsets) }, base);
}

static void gather_blocks(struct aicore_vector_operand to, struct tensor from,
                          struct tensor offsets, int repeats)
{
    aicpu_abi_core_gather_blocks(&to, &from.view, &offsets.view, (uint8_t)repeats);
}

static struct tensor stepping(size_t count, int first, int step)
{
    const struct tensor offsets = reserve(UB, U32, count);
    for (size_t i = 0; i < count; i++)
        put(offsets, i, first + (int)i * step);
    return offsets;
}

KernelTest(gather, a_count_takes_the_first_offsets)
{
    static const enum aicore_dtype dtypes[] = { I8, F16, BF16, I32, F32, U64 };
    for (size_t i = 0; i < COUNT_OF(dtypes); i++) {
        const int size = bits_of(dtypes[i]) / 8, count = random_between(200, 400);
        const struct tensor from = counting(UB, dtypes[i], 100, 1);
        const struct tensor to = filled(UB, from.dtype, 401, 0);
        const struct tensor expected = filled(UB, from.dtype, 401, 0);
        const struct tensor offsets = reserve(UB, U32, count);
        for (int j = 0; j < count; j++) {
            const int chosen = random_between(3, 99);
            put(offsets, j, (chosen - 3) * size);
            put(expected, j, chosen + 1);
        }
        gather(plain(&to), from, offsets, 3 * size, first_elements(count));
        expect_same(to, expected);
    }
}

KernelTest(gather, the_offsets_of_disabled_lanes_do_not_matter)
{
    for (int round = 0; round < 40; round++) {
        release_tensors();
        const enum aicore_dtype dtype = round % 2 ? F16 : F32;
        const int size = bits_of(dtype) / 8, lanes = 256 / size, length = random_between(1, lanes);
        const int repeats = random_between(0, 3), stride = random_between(0, 12);
        const bool has_bits = round % 4 < 2;
        uint64_t bits[2] = { 0 };
        for (int i = 0; i < length; i++)
            bits[i / 64] |= (uint64_t)(!has_bits || random_between(0, 1)) << i % 64;
        const struct tensor from = counting(UB, dtype, 500, 1);
        const struct tensor to = filled(UB, dtype, 512, 0), expected = filled(UB, dtype, 512, 0);
        const struct tensor offsets = filled(UB, U32, 3 * lanes, FAR_AWAY);
        for (int i = 0; i < repeats * lanes; i++) {
            if (!(bits[i % lanes / 64] >> i % 64 & 1))
                continue;
            const int chosen = random_between(0, 499);
            put(offsets, i, chosen * size);
            put(expected, i / lanes * stride * 32 / size + i % lanes, chosen + 1);
        }
        gather(strided(&to, 1, stride), from, offsets, 0,
               has_bits ? chosen_lanes(bits, repeats) : first_lanes(length, repeats));
        expect_same(to, expected);
    }
}

KernelTest(gather, bad_offsets_are_reported)
{
    const struct tensor from = counting(UB, F32, 128, 0), to = reserve(UB, F32, 128);
    const struct aicore_lanes two = first_elements(2);
    expect_failure("the source is out of range",
                   gather(plain(&to), from, holding(UB, U32, 0, FAR_AWAY), 0, two));
    expect_failure("the source is out of range",
                   gather(plain(&to), from, holding(UB, U32, 0, 256), FAR_AWAY, two));
    expect_failure("the tensor of offsets has no memory",
                   gather(plain(&to), from, unset(UB, U32), 0, two));
    expect_warning("the source runs past its declared size: it takes 516 bytes",
                   gather(plain(&to), from, holding(UB, U32, 512, 0), 0, two));
    expect_warning("an offset is not a multiple of the element's 4 bytes",
                   gather(plain(&to), from, holding(UB, U32, 5, 11), 0, two);
                   expect_elements(to, 1, 2));
    expect_warning("srcBaseAddr is not a multiple",
                   gather(plain(&to), from, holding(UB, U32, 0, 4), 6, two);
                   expect_elements(to, 1, 2));
    expect_warning("where an earlier repeat has written",
                   gather(plain(&from), from, stepping(128, 508, -4), 0, first_elements(128)));
}

KernelTest(gather, each_simd_variant_finds_the_highest_offset)
{
    const struct tensor from = counting(UB, F32, 8, 0), to = reserve(UB, F32, 37);
    for (int variant = 0; variant < AICORE_SIMD_VARIANTS; variant++) {
        for (int lane = 0; lane < 37 && aicpu_abi_core_use_simd(variant); lane += 18) {
            const struct tensor offsets = filled(UB, U32, 37, 4);
            put(offsets, lane, FAR_AWAY);
            expect_failure("the source is out of range",
                           gather(plain(&to), from, offsets, 0, first_elements(37)));
        }
    }
}

KernelTest(gather, swaps_neighbours_in_place, .warning = "the destination overlaps the source")
{
    const struct tensor values = counting(UB, F32, 200, 0), offsets = reserve(UB, U32, 200);
    for (int i = 0; i < 200; i++)
        put(offsets, i, (i ^ 1) * 4);
    gather(plain(&values), values, offsets, 0, first_elements(200));
    for (int i = 0; i < 200; i++)
        expect_equal(get(values, i), i ^ 1);
}

KernelTest(gather, the_offsets_of_halves_have_a_limit_on_dav_3510, .arch = 3510)
{
    const struct tensor from = reserve(UB, F16, 65537), to = reserve(UB, F16, 1);
    gather(plain(&to), from, holding(UB, U32, 131070), 2, first_elements(1));
    expect_warning("an offset is 131072 or more",
                   gather(plain(&to), from, holding(UB, U32, 131072), 0, first_elements(1)));
}

KernelTest(gather, gatherb_moves_whole_blocks)
{
    const struct tensor from = counting(UB, U16, 256, 0), offsets = stepping(16, 480, -32);
    static const int strides[][2] = { { 1, 8 }, { 0, 8 }, { 2, 1 }, { 3, 24 }, { 1, 4 } };
    for (size_t i = 0; i < COUNT_OF(strides); i++) {
        const struct tensor to = filled(UB, U16, 768, 999), expected = filled(UB, U16, 768, 999);
        const int block_stride = strides[i][0] ? strides[i][0] : 1;
        for (int j = 0; j < 256; j++)
            put(expected, (j / 128 * strides[i][1] + j / 16 % 8 * block_stride) * 16 + j % 16,
                get(from, 240 - j / 16 * 16 + j % 16));
        gather_blocks(strided(&to, strides[i][0], strides[i][1]), from, offsets, 2);
        expect_same(to, expected);
    }
    const struct tensor to = reserve(UB, U16, 128);
    expect_failure("offset 1 is 16, and must be a multiple of 32",
                   gather_blocks(strided(&to, 1, 8), from, stepping(8, 0, 16), 1));
    expect_failure("the source is out of range",
                   gather_blocks(strided(&to, 1, 8), from, stepping(8, 0, 32768), 1));
}

struct bilinear {
    struct tensor to, from, offsets, weights, temporary;
    struct aicore_bilinear_call call;
};

static void bilinear(struct bilinear test)
{
    test.call.to = &test.to.view;
    test.call.from = &test.from.view;
    test.call.offsets = &test.offsets.view;
    test.call.weights = &test.weights.view;
    test.call.temporary = &test.temporary.view;
    aicpu_abi_core_bilinear(&test.call);
}

static struct bilinear manuals_example(void)
{
    return (struct bilinear){
        filled(UB, F16, 600, -1),
        counting(UB, F16, 512, 1),
        stepping(32, 0, 32),
        counting(UB, F16, 32, 2),
        reserve(UB, U8, 2048),
        { .lanes = first_lanes(128, 2), .terms = 2, .block_stride = 1, .row_stride = 128 }
    };
}

static long double to_half(long double value)
{
    return decode(F16, encode(F16, value));
}

KernelTest(gather, bilinear_gives_the_manuals_result)
{
    struct bilinear test = manuals_example();
    bilinear(test);
    expect_elements(test.to, 389, 394, 399, 404);
    expect_elements(slice(test.to, 255), 4096, -1);
    expect_failure("hRepeat is 0", test.call.terms = 0; bilinear(test));
    expect_failure("vROffset is 136", test.call.row_stride = 136; bilinear(test));
    expect_failure("counter mode", aicpu_abi_core_set_mask_mode(true); bilinear(test));
    expect_warning("sharedTmpBuffer has 32 bytes", test.temporary = reserve(UB, U8, 32);
                   bilinear(test));
}

KernelTest(gather, bilinear_rounds_each_step_with_a_weight_for_each_block)
{
    struct bilinear test = manuals_example();
    const uint64_t bits[2] = { 0xF0F0F0F0F0F0F0F1, 0x1FFFF };
    test.offsets = stepping(32, 992, -32);
    test.call = (struct aicore_bilinear_call){ .lanes = chosen_lanes(bits, 2), 2, true, 2, 272 };
    const struct tensor expected = filled(UB, F16, 600, -1);
    for (int row = 0; row < 2; row++) {
        for (int lane = 0; lane < 128; lane++) {
            long double sum = 0;
            for (int block = 16 * row + lane / 16; block < 16 * row + 16; block += 8)
                sum += to_half(get(test.from, (31 - block) * 16 + lane % 16) * (block + 2));
            if (bits[lane / 64] >> lane % 64 & 1)
                put(expected, row * 272 + lane / 16 * 32 + lane % 16, sum);
        }
    }
    bilinear(test);
    expect_same(test.to, expected);
}
