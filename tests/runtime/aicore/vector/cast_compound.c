/* The calls that compute something and then convert it. */
#include <math.h>
#include <string.h>

#include "runtime/aicore/fixture/calls.h"

static struct tensor combined(enum aicore_combination combination, enum aicore_dtype dtype,
                              struct tensor a, struct tensor b)
{
    const struct tensor to = reserve(UB, dtype, a.count);
    const struct aicore_vector_call call = { "Compound", first_elements((int64_t)a.count),
                                             plain(&to), plain(&a), plain(&b) };
    aicpu_abi_core_combine_and_cast(&call, combination);
    return to;
}

static struct tensor noise(enum aicore_dtype dtype, size_t count, int most, int divisor)
{
    const struct tensor tensor = reserve(UB, dtype, count);
    for (size_t i = 0; i < count; i++)
        put(tensor, i, (long double)random_between(-most, most) / divisor);
    return tensor;
}

KernelTest(cast_compound, each_call_rounds_to_its_sources_type_and_then_converts)
{
    const struct {
        enum aicore_dtype to, from;
        int most, divisor;
    } pairs[] = { { I8, F16, 3000, 128 }, { U8, F16, 3000, 128 },   { I8, I16, 150, 1 },
                  { F16, F32, 99999, 7 }, { F32, I64, 9999999, 1 }, { I32, I64, 99999, 1 } };
    for (size_t p = 0; p < COUNT_OF(pairs); p++) {
        const struct tensor a = noise(pairs[p].from, 601, pairs[p].most, pairs[p].divisor);
        const struct tensor b = noise(pairs[p].from, 601, pairs[p].most, pairs[p].divisor);
        for (int call = AICORE_ADD_RELU_CAST; call <= AICORE_MUL_CAST; call++) {
            const struct tensor to = combined(call, pairs[p].to, a, b);
            for (size_t i = 0; i < to.count; i++) {
                const long double x = get(a, i), y = get(b, i);
                const long double exact[] = { fmaxl(x + y, 0), fmaxl(x - y, 0), x * y };
                const long double value = round_to_type(a.dtype, exact[call], AICORE_ROUND_EVEN);
                expect_equal(get(to, i), round_to_type(to.dtype, value, AICORE_ROUND_EVEN));
            }
        }
        release_tensors();
    }
}

KernelTest(cast_compound, the_manuals_edge_values)
{
    const struct tensor to =
        combined(AICORE_ADD_RELU_CAST, F16, holding(UB, F32, INFINITY, NAN, INFINITY, -0.0),
                 holding(UB, F32, 1, 1, -INFINITY, -0.0));
    expect_elements(to, INFINITY, 0, 0, 0);
    expect_equal(get_bits(to, 3), 0);
    const struct tensor ends = holding(UB, I16, INT16_MAX, INT16_MIN);
    expect_elements(combined(AICORE_ADD_RELU_CAST, I8, ends, ends), 127, 0);
    expect_elements(combined(AICORE_MUL_CAST, I8, holding(UB, F16, 65504, 65504, 0),
                             holding(UB, F16, 65504, -65504, INFINITY)),
                    127, -128, 0);
}

KernelTest(cast_compound, add_deq_relu_scales_the_sum_before_it_drops_negative_values)
{
    const struct tensor a = holding(UB, I32, 70, 36, -43), b = holding(UB, I32, 19, 33, 3);
    expect_warning("first call SetDeqScale with a half", combined(AICORE_ADD_DEQ_RELU, F16, a, b));
    aicpu_abi_core_set_deq_half((uint16_t)encode(F16, 0.25));
    expect_elements(combined(AICORE_ADD_DEQ_RELU, F16, a, b), 22.25, 17.25, 0);
    aicpu_abi_core_set_deq_half((uint16_t)encode(F16, -2));
    expect_elements(combined(AICORE_ADD_DEQ_RELU, F16, a, b), 0, 0, 80);
}

static void dequantise(struct tensor to, struct tensor from, bool uses_table)
{
    const struct aicore_vector_call call = { "CastDequant", first_elements((int64_t)from.count),
                                             plain(&to), plain(&from) };
    aicpu_abi_core_cast_dequant(&call, uses_table, false);
}

KernelTest(cast_compound, cast_dequant_keeps_10_bits_of_the_scale_and_9_of_the_offset)
{
    const struct tensor to = filled(UB, I8, 32, 9);
    const struct tensor from = holding(UB, I16, 1000, 1002, INT16_MAX, INT16_MIN);
    aicpu_abi_core_set_deq_entry(0.25F + 0x1.fp-13F, 512 - 200, true);
    dequantise(to, from, false);
    expect_elements(to, 50, 50, 127, -128, 9);
    expect_warning("the destination is unsigned, but the sign mode makes the result signed",
                   dequantise(reserve(UB, U8, 32), from, false));
    expect_warning("first call SetDeqScale with a tensor", dequantise(to, from, true));
}

KernelTest(cast_compound, cast_dequant_takes_half_of_each_block_and_no_more_than_its_count)
{
    aicpu_abi_core_set_deq_entry(1, 0, false);
    const struct tensor from = counting(UB, I16, 130, 0);
    dequantise(reserve(UB, U8, 258), from, false);
    expect_warning("it takes 258 bytes", dequantise(reserve(UB, U8, 256), from, false));
}

KernelTest(cast_compound, cast_dequant_under_random_masks_and_strides)
{
    float scales[16];
    int16_t offsets[16];
    const bool are_signed[16] = { false };
    for (int i = 0; i < 16; i++) {
        scales[i] = (float)random_between(-64, 64) / 64;
        offsets[i] = (int16_t)random_between(-256, 255);
    }
    const struct tensor table = reserve(UB, U64, 16);
    aicpu_abi_core_set_deq_table(&table.view, scales, offsets, are_signed);
    const struct tensor from = noise(I16, 1024, 300, 1), to = filled(UB, U8, 1664, 7);
    for (int round = 0; round < 200; round++) {
        const bool is_counter = round % 3 == 0, is_bits = round % 3 == 1;
        const int half = random_between(0, 1), length = random_between(0, is_counter ? 384 : 128);
        const uint64_t bits[2] = { random_between(0, 99999) * UINT64_C(0x1234567891234567),
                                   random_between(0, 9) };
        const int blocks = random_between(1, 2);
        const struct aicore_vector_call call = {
            "CastDequant", is_bits ? chosen_lanes(bits, 3) : first_lanes(length, 3),
            strided(&to, blocks, 8 * blocks + random_between(0, 1)),
            strided(&from, random_between(0, 2), random_between(0, 9))
        };
        uint8_t expected[1664];
        memcpy(expected, data_of(to.view), sizeof expected);
        for (int i = 0; i < 384; i++) {
            const int repeat = i / 128, lane = i % 128, block = lane / 16, j = lane % 16;
            if (is_bits ? !(bits[lane / 64] >> lane % 64 & 1) : (is_counter ? i : lane) >= length)
                continue;
            const long double x =
                get(from, (repeat * call.a.repeat_stride + block * call.a.block_stride) * 16 + j);
            expected[(repeat * call.to.repeat_stride + block * blocks) * 32 + 16 * half + j] =
                (uint8_t)round_to_type(U8, x * scales[j] + offsets[j], AICORE_ROUND_EVEN);
        }
        aicpu_abi_core_set_mask_mode(is_counter);
        aicpu_abi_core_cast_dequant(&call, true, half);
        expect(!memcmp(expected, data_of(to.view), sizeof expected));
    }
}
