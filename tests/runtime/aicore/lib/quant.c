/* AscendQuant, AscendDequant and AscendAntiQuant, against their formulas in long double. The inputs
 * have so few bits that a float holds each result exactly, so the results must be equal. */
#include <aicpu/aicore/lib/quant_abi.h>
#include <math.h>

#include "runtime/aicore/fixture/calls.h"

static struct tensor random_tensor(enum aicore_dtype dtype, size_t count, int most)
{
    const struct tensor tensor = reserve(UB, dtype, count);
    for (size_t i = 0; i < count; i++)
        put(tensor, i, random_between(-most, most) * (is_floating(dtype) ? 0.125L : 1));
    return tensor;
}

static struct aicore_quant_factor matrix(const struct tensor *tensor, uint32_t height,
                                         uint32_t width)
{
    return (struct aicore_quant_factor){ plain(tensor), 0, height, width };
}

static struct aicore_quant_factor scalar(float value)
{
    return (struct aicore_quant_factor){ .scalar = value };
}

static long double rounded(enum aicore_dtype dtype, long double value)
{
    return dtype == I8 ? fminl(fmaxl(rintl(value), -128), 127)
                       : decode(dtype, encode(dtype, value));
}

KernelTest(quant, a_tensor_is_scaled_shifted_rounded_to_even_and_saturated)
{
    const struct tensor from = holding(UB, F16, 0, 1, 2, -4, 300, -INFINITY, NAN);
    const struct tensor to = filled(UB, I8, 8, 9);
    aicpu_abi_core_quant(
        &(struct aicore_quant_call){ plain(&to), plain(&from), scalar(1), scalar(0.5F) }, 7);
    expect_elements(to, 0, 2, 2, -4, 127, -128, 0, 9);
}

KernelTest(quant, the_factors_of_the_channels_repeat_in_each_row)
{
    for (int round = 0; round < 12; round++) {
        release_tensors();
        const enum aicore_dtype dtype = round % 2 ? F16 : F32;
        const uint32_t columns = 32 * random_between(1, 20), count = columns * random_between(1, 3);
        const struct tensor from = random_tensor(dtype, count, 400),
                            to = filled(UB, I8, count + 1, 9);
        const struct tensor scale = random_tensor(dtype, columns, 30),
                            offset = random_tensor(dtype, columns, 99);
        aicpu_abi_core_quant(&(struct aicore_quant_call){ plain(&to), plain(&from),
                                                          matrix(&scale, 1, columns),
                                                          matrix(&offset, 1, columns) },
                             count);
        for (size_t i = 0; i < count; i++)
            expect_equal(get(to, i), rounded(I8, get(from, i) * get(scale, i % columns) +
                                                     get(offset, i % columns)));
        expect_equal(get(to, count), 9);
    }
}

KernelTest(quant, it_works_in_place_and_leaves_its_scratch_undefined)
{
    const struct tensor from = counting(UB, F32, 1200, -600), work = filled(UB, F32, 8, 1);
    const struct tensor to = { from.view, I8, from.count };
    aicpu_abi_core_quant(
        &(struct aicore_quant_call){
            plain(&to), plain(&from), scalar(0.125F), scalar(0), { &work.view, 32 } },
        1200);
    for (size_t i = 0; i < to.count; i++)
        expect_equal(get(to, i), rintl((i - 600.0L) / 8));
    expect_elements(work, NAN);
}

KernelTest(quant, dequant_takes_the_first_elements_of_padded_rows)
{
    const struct tensor from = random_tensor(I32, 4 * 24, 9999), scale = random_tensor(F32, 19, 60);
    const struct tensor to = filled(UB, BF16, 4 * 32, 0);
    aicpu_abi_core_dequant(
        &(struct aicore_quant_call){ plain(&to), plain(&from), matrix(&scale, 1, 1), scalar(0) }, 4,
        24, 19, true);
    for (size_t row = 0; row < 4; row++)
        for (size_t i = 0; i < 19; i++)
            expect_equal(get(to, 32 * row + i),
                         rounded(BF16, get(from, 24 * row + i) * get(scale, i)));
}

KernelTest(quant, dequant_folds_one_long_row_only_if_it_may)
{
    const struct tensor from = counting(UB, I32, 32, 0), to = filled(UB, F16, 32, -1);
    const struct tensor scale = reserve(UB, U64, 16);
    for (size_t i = 0; i < scale.count; i++)
        put_bits(scale, i, UINT64_C(0xABCD) << 32 | encode(F32, i));
    const struct aicore_quant_call call = { plain(&to), plain(&from), matrix(&scale, 1, 1),
                                            scalar(0) };
    aicpu_abi_core_dequant(&call, 1, 32, 16, false);
    expect(get(to, 15) == 225 && get(to, 18) != 36);
    aicpu_abi_core_dequant(&call, 1, 32, 16, true);
    expect_elements(slice(to, 15), 225, 0, 17, 36);
}

KernelTest(quant, antiquant_shares_its_factors_in_groups_along_k)
{
    for (int round = 0; round < 16; round++) {
        release_tensors();
        const bool is_transposed = round & 1;
        const enum aicore_dtype dtype = round & 2 ? F16 : BF16;
        const uint32_t groups = random_between(1, 3),
                       group = is_transposed ? 64 * random_between(1, 5) : random_between(1, 5);
        const uint32_t k = groups * group,
                       n = is_transposed ? random_between(1, 4) : 64 * random_between(1, 9);
        const struct tensor from =
            round & 4 ? random_tensor(I4, (size_t)k * n, 7) : random_tensor(I8, (size_t)k * n, 127);
        const struct tensor to = reserve(UB, dtype, from.count);
        const struct tensor scale = random_tensor(dtype, (size_t)groups * n, 30),
                            offset = random_tensor(dtype, scale.count, 99);
        const uint32_t height = is_transposed ? n : groups, width = is_transposed ? groups : n;
        aicpu_abi_core_antiquant(&(struct aicore_quant_call){ plain(&to), plain(&from),
                                                              matrix(&scale, height, width),
                                                              matrix(&offset, height, width) },
                                 k * n, k, is_transposed);
        for (size_t i = 0; i < from.count; i++) {
            const size_t at = is_transposed ? i / group : i / n / group * n + i % n;
            expect_equal(get(to, i),
                         rounded(dtype, (get(from, i) + get(offset, at)) * get(scale, at)));
        }
    }
}

KernelTest(quant, wrong_shapes_are_named)
{
    const struct tensor bytes = filled(UB, I8, 256, 1), reals = filled(UB, F16, 256, 1),
                        words = filled(UB, I32, 64, 1);
    const struct aicore_quant_call quant = { plain(&bytes), plain(&reals), matrix(&reals, 1, 32),
                                             matrix(&reals, 1, 64) };
    expect_failure("offsetCount is 64, and must be equal to scaleCount, 32",
                   aicpu_abi_core_quant(&quant, 64));
    struct aicore_quant_call dequant = { plain(&reals), plain(&words), scalar(1), scalar(0) };
    expect_failure("calCount is 9, and must be from 1 to n",
                   aicpu_abi_core_dequant(&dequant, 2, 8, 9, true));
    expect_failure("make it a multiple of 8", aicpu_abi_core_dequant(&dequant, 2, 12, 9, true));
    dequant.to.view = &words.view;
    expect_warning("the destination overlaps the source",
                   aicpu_abi_core_dequant(&dequant, 1, 8, 8, true));
    struct aicore_quant_call anti = { plain(&reals), plain(&bytes), matrix(&reals, 3, 64),
                                      scalar(0) };
    expect_failure("the scale is 3 × 64, which does not divide the source, 4 × 64",
                   aicpu_abi_core_antiquant(&anti, 256, 4, false));
    expect_failure("no multiple of k, 3", aicpu_abi_core_antiquant(&anti, 256, 3, false));
    anti.scale.height = 0;
    expect_failure("the scale has no shape", aicpu_abi_core_antiquant(&anti, 256, 4, false));
}
