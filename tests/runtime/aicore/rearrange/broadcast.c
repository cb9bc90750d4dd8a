/* Brcb and CreateVecIndex. */
#include <aicpu/aicore/rearrange_abi.h>

#include "runtime/aicore/fixture/calls.h"

static void brcb(struct tensor to, struct tensor from, int repeats, int block_stride,
                 int repeat_stride)
{
    const struct aicore_vector_operand result = strided(&to, block_stride, repeat_stride);
    aicpu_abi_core_broadcast_blocks(&result, &from.view, (uint8_t)repeats);
}

static void create_index(struct aicore_vector_operand to, long double first,
                         struct aicore_lanes lanes)
{
    const uint64_t bits = encode(to.dtype, first);
    aicpu_abi_core_create_index(
        &(struct aicore_vector_call){ "CreateVecIndex", lanes, to, .scalar = &bits });
}

KernelTest(broadcast, brcb_fills_a_block_with_each_element)
{
    static const enum aicore_dtype dtypes[] = { I8, F16, BF16, U32, F32, I64 };
    for (size_t round = 0; round < 4 * COUNT_OF(dtypes); round++) {
        release_tensors();
        const enum aicore_dtype dtype = dtypes[round % COUNT_OF(dtypes)];
        const int per_block = 256 / bits_of(dtype), repeats = random_between(0, 3);
        const int block_stride = random_between(1, 3), repeat_stride = random_between(0, 24);
        const struct tensor from = counting(UB, dtype, 8 * repeats, -5);
        const struct tensor to = filled(UB, dtype, 72 * per_block, 99);
        const struct tensor expected = filled(UB, dtype, to.count, 99);
        for (int i = 0; i < 8 * repeats * per_block; i++) {
            const int n = i / per_block, block = n / 8 * repeat_stride + n % 8 * block_stride;
            put(expected, block * per_block + i % per_block, get(from, n));
        }
        brcb(to, from, repeats, block_stride, repeat_stride);
        expect_same(to, expected);
    }
}

KernelTest(broadcast, brcb_ignores_the_mask_and_checks_its_operands)
{
    const struct tensor from = counting(UB, F32, 16, 1), to = filled(UB, F32, 128, 0);
    const struct tensor next = reserve(UB, F32, 64);
    aicpu_abi_core_set_mask(0, 1);
    brcb(to, from, 2, 1, 8);
    expect_equal(get(to, 127), 16);
    expect_warning("dstBlkStride is 0", brcb(to, from, 1, 0, 8));
    expect_warning("the destination overlaps the source", brcb(to, to, 1, 1, 8));
    expect_warning("where an earlier repeat has written", brcb(to, to, 2, 1, 8));
    expect_warning("the source runs past its declared size", brcb(next, from, 3, 1, 0));
    expect_failure("the source is misaligned", brcb(to, slice(from, 1), 1, 1, 8));
    expect_failure("is in L1", brcb(reserve(L1, F32, 64), from, 1, 1, 8));

    /* The source lies in a gap between the blocks of the result. */
    const struct tensor wide = counting(UB, F32, 128, 0);
    brcb(wide, slice(wide, 8), 1, 2, 8);
    expect_equal(get(wide, 16), 9);
}

KernelTest(broadcast, create_index_counts_from_its_first_value)
{
    static const struct {
        enum aicore_dtype dtype;
        long double first;
    } cases[] = { { I8, 100 },   { I16, 32700 }, { I32, -7 },    { I64, 4294967290 }, { F16, 0.5 },
                  { F16, 1900 }, { F16, 65504 }, { F32, -2.25 }, { F32, 16777000 } };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct tensor to = filled(UB, cases[i].dtype, 601, 3);
        const struct tensor expected = counting(UB, to.dtype, 601, cases[i].first);
        put(expected, 600, 3);
        create_index(plain(&to), cases[i].first, first_elements(600));
        expect_same(to, expected);
    }
}

KernelTest(broadcast, create_index_counts_disabled_lanes_too)
{
    const struct tensor to = filled(UB, I32, 256, -1), expected = filled(UB, I32, 256, -1);
    const uint64_t bits[2] = { 0x8000000000000205 };
    for (int i = 0; i < 128; i++)
        if (bits[0] >> i % 64 & 1)
            put(expected, i / 8 * 16 + i % 8, 10 + i);
    create_index(strided(&to, 2, 16), 10, chosen_lanes(bits, 2));
    expect_same(to, expected);
    create_index(strided(&to, 1, 1), 0, first_lanes(2, 2));
    expect_elements(to, 0, 1, 12, -1, -1, -1, -1, -1, 64, 65, -1);
}
