/* The rules for Cast's operands, and the registers that it reads. numeric/convert.c tests its
 * values. */
#include <math.h>

#include "runtime/aicore/fixture/calls.h"

static struct tensor reinterpret(struct tensor tensor, enum aicore_dtype dtype)
{
    return (struct tensor){ tensor.view, dtype,
                            tensor.count * bits_of(tensor.dtype) / bits_of(dtype) };
}

KernelTest(cast, it_can_narrow_in_place)
{
    const struct tensor x = counting(UB, F32, 64, 0);
    cast(reinterpret(x, F16), x, AICORE_ROUND_NONE, 64);
    expect_same(reinterpret(x, F16), counting(UB, F16, 64, 0));
}

KernelTest(cast, it_can_widen_from_the_end_of_its_destination)
{
    const struct tensor halves = counting(UB, F16, 128, -64);
    const struct tensor floats = reinterpret(halves, F32);
    cast(floats, slice(halves, 64), AICORE_ROUND_NONE, 64);
    expect_same(floats, counting(UB, F32, 64, 0));
}

KernelTest(cast, each_operand_is_measured_in_its_own_type,
           .warning = "the destination runs past its declared size: it takes 36 bytes")
{
    const struct tensor halves = filled(UB, F16, 16, 0);
    cast(filled(UB, F32, 8, 0), halves, AICORE_ROUND_NONE, 9);
}

KernelTest(cast, an_odd_count_of_int4_leaves_the_rest_of_its_byte,
           .warning = "it takes only one of the two int4 elements in a byte")
{
    const struct tensor to = filled(UB, I4, 4, -1);
    cast(to, holding(UB, F16, 1, 2, 3), AICORE_ROUND_EVEN, 3);
    expect_elements(to, 1, 2, 3, -1);
}

KernelTest(cast, a_mask_must_not_split_a_byte_of_int4)
{
    const struct tensor to = filled(UB, I4, 128, 0), from = filled(UB, F16, 128, 1);
    uint64_t bits[2] = { 3, 12 };
    const struct aicore_vector_call call = { "Cast", chosen_lanes(bits, 1), strided(&to, 1, 2),
                                             strided(&from, 1, 8) };
    aicpu_abi_core_cast(&call, AICORE_ROUND_EVEN);
    bits[1] = 6;
    expect_warning("set the mask's bits in pairs", aicpu_abi_core_cast(&call, AICORE_ROUND_EVEN));
}

static size_t index_of(struct aicore_vector_operand operand, size_t repeat, size_t lane)
{
    const size_t per_block = 256 / bits_of(operand.dtype);
    return (repeat * operand.repeat_stride + lane / per_block * operand.block_stride) * per_block +
           lane % per_block;
}

static void expect_random_cast(struct tensor to, struct tensor from)
{
    const size_t per_repeat = 2048 / (size_t)fmax(bits_of(to.dtype), bits_of(from.dtype));
    const size_t unit = to.dtype == I4 || from.dtype == I4 ? 2 : 1;
    const bool is_counter = random_between(0, 2) == 0;
    const bool is_bits = !is_counter && random_between(0, 1);
    const size_t length = unit * random_between(0, (int)(per_repeat / unit) * (is_counter ? 3 : 1));
    uint64_t bits[2] = { 0 };
    for (size_t lane = 0; lane < length && is_bits; lane += unit)
        bits[lane / 64] |= (uint64_t)random_between(0, 1) * (2 * unit - 1) << lane % 64;
    const int to_blocks = random_between(1, 2);
    const int to_repeats = to_blocks * (int)per_repeat * bits_of(to.dtype) / 256;
    const struct aicore_vector_call call = {
        "Cast", is_bits ? chosen_lanes(bits, 3) : first_lanes((int64_t)length, 3),
        strided(&to, to_blocks, to_repeats + random_between(0, 1)),
        strided(&from, random_between(0, 2), random_between(2, 9))
    };
    const enum aicore_rounding mode = random_between(AICORE_ROUND_NONE, AICORE_ROUND_ODD);

    static long double expected[1024];
    for (size_t i = 0; i < to.count; i++)
        expected[i] = get(to, i);
    for (size_t repeat = 0; repeat < 3; repeat++)
        for (size_t lane = 0; lane < per_repeat; lane++)
            if (is_bits ? bits[lane / 64] >> lane % 64 & 1
                        : (is_counter ? repeat * per_repeat : 0) + lane < length)
                expected[index_of(call.to, repeat, lane)] =
                    round_to_type(to.dtype, get(from, index_of(call.a, repeat, lane)), mode);
    aicpu_abi_core_set_mask_mode(is_counter);
    aicpu_abi_core_cast(&call, mode);
    for (size_t i = 0; i < to.count; i++)
        expect_equal(get(to, i), expected[i]);
}

KernelTest(cast, random_masks_and_strides_follow_the_wider_type)
{
    const enum aicore_dtype pairs[][2] = { { F16, F32 }, { F16, I8 },  { F16, I4 },
                                           { F32, I64 }, { I32, I16 }, { BF16, I32 } };
    for (size_t i = 0; i < 2 * COUNT_OF(pairs); i++) {
        const struct tensor to = filled(UB, pairs[i / 2][i % 2], 1024, 5);
        const struct tensor from = reserve(UB, pairs[i / 2][!(i % 2)], 2560);
        for (size_t j = 0; j < from.count; j++)
            put(from, j, round_to_type(from.dtype, random_between(-32, 28) / 4.0, AICORE_ROUND_UP));
        for (int round = 0; round < 50; round++)
            expect_random_cast(to, from);
        release_tensors();
    }
}

KernelTest(cast, int32_to_half_multiplies_by_the_scale_and_ignores_the_mode)
{
    const struct tensor to = reserve(UB, F16, 600);
    const struct tensor from = counting(UB, I32, 600, 4000);
    put(from, 0, INT32_MIN);
    expect_warning("its scale has not been set", cast(to, from, AICORE_ROUND_NONE, 1));
    const double scales[] = { 1, -0x1.4p-9, 0x1p-20, 16 };
    for (size_t s = 0; s < COUNT_OF(scales); s++) {
        const double scale = scales[s];
        aicpu_abi_core_set_deq_half((uint16_t)encode(F16, scale));
        cast(to, from, AICORE_ROUND_UP, 600);
        for (size_t i = 0; i < 600; i++)
            expect_equal(get(to, i), round_to_type(F16, get(from, i) * scale, AICORE_ROUND_EVEN));
    }
    aicpu_abi_core_set_deq_entry(1, 0, true);
    expect_warning("was set for another kind of conversion", cast(to, from, AICORE_ROUND_NONE, 1));
}

KernelTest(cast, dav_3002_converts_int32_to_half_without_a_scale, .arch = 3002)
{
    const struct tensor to = reserve(UB, F16, 2);
    cast(to, holding(UB, I32, -3, 2049), AICORE_ROUND_NONE, 2);
    expect_elements(to, -3, 2048);
}

KernelTest(cast, the_warning_of_a_forbidden_form_names_the_cure)
{
    expect_warning("dav-2201 does not convert float32 to int8, so",
                   aicpu_abi_core_warn_of_cast(I8, F32, AICORE_ROUND_EVEN, 0));
    expect_warning("use CAST_NONE, CAST_FLOOR or CAST_ODD",
                   aicpu_abi_core_warn_of_cast(F16, F32, AICORE_ROUND_EVEN, 0x45));
    expect_failure("the rounding mode is 7", cast(reserve(UB, F16, 1), reserve(UB, F32, 1), 7, 1));
}

KernelTest(cast, with_bit_48_clear_only_16_bit_floating_results_saturate)
{
    const struct tensor from = holding(UB, F32, 0x1.fffffep127, -INFINITY, NAN, -1.5);
    const struct tensor halves = reserve(UB, F16, 4), bfloats = reserve(UB, BF16, 4);
    aicpu_abi_core_set_control(48, 48, 0);
    cast(halves, from, AICORE_ROUND_EVEN, 4);
    expect_elements(halves, 65504, -65504, 0, -1.5);
    cast(bfloats, from, AICORE_ROUND_EVEN, 4);
    expect_elements(bfloats, 0x1.fep127, -0x1.fep127, 0, -1.5);
    aicpu_abi_core_set_deq_half((uint16_t)encode(F16, 1));
    cast(halves, holding(UB, I32, INT32_MIN), AICORE_ROUND_NONE, 1);
    expect_elements(halves, -65504);
    cast(from, holding(UB, F16, NAN, INFINITY), AICORE_ROUND_NONE, 2);
    expect_elements(from, NAN, INFINITY);
}

KernelTest(cast, with_bits_59_and_60_set_an_integer_keeps_its_low_bits, .arch = 3510)
{
    const struct tensor to = reserve(UB, I16, 6);
    const struct tensor floats = holding(UB, F32, 65540.5, 32768, -32769, 1e30, INFINITY, NAN);
    aicpu_abi_core_set_control(59, 59, 1);
    cast(to, floats, AICORE_ROUND_UP, 6);
    expect_elements(to, 5, -32768, 32767, 0, 32767, 0);
    cast(to, holding(UB, I32, 0x7FFF0001, -40000), AICORE_ROUND_NONE, 2);
    expect_elements(to, 1, 25536);
    aicpu_abi_core_set_control(60, 60, 0);
    cast(to, floats, AICORE_ROUND_UP, 1);
    expect_elements(to, 32767);
}
