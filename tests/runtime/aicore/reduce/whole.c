/* ReduceSum, ReduceMax and ReduceMin. */
#include "runtime/aicore/reduce/oracle.h"

static void reduce_first(enum aicore_reduction kind, struct tensor to, struct tensor from,
                         struct tensor work, int64_t count, bool stores_index)
{
    const struct aicore_vector_call call = { "Reduce", first_elements(count), plain(&to),
                                             plain(&from), plain(&work) };
    aicpu_abi_core_reduce_all(&call, kind, stores_index);
}

static struct partial reduce_lane_by_lane(const struct form *form, struct tensor from,
                                          struct aicore_vector_operand operand)
{
    struct partial repeats[4][128];
    for (size_t repeat = 0; repeat < form->repeats; repeat++)
        read_repeat(repeats[repeat], form, from, operand, repeat);
    for (size_t lane = 0; lane < form->per_repeat; lane++) {
        struct partial column[4];
        for (size_t repeat = 0; repeat < form->repeats; repeat++)
            column[repeat] = repeats[repeat][lane];
        repeats[0][lane] = tree(SUM, from.dtype, column, form->repeats);
    }
    return tree(SUM, from.dtype, repeats[0], form->per_repeat);
}

static struct partial expected_result(enum aicore_reduction kind, const struct form *form,
                                      struct tensor from, struct aicore_vector_operand operand)
{
    if (kind == SUM && this_kernel()->arch == 3510 && form->count && form->repeats <= 4)
        return reduce_lane_by_lane(form, from, operand);
    struct partial results[MOST_REPEATS] = { 0 };
    struct partial in_order = { 0 };
    for (size_t repeat = 0; repeat < form->repeats; repeat++) {
        struct partial lanes[128];
        read_repeat(lanes, form, from, operand, repeat);
        results[repeat] = tree(kind, from.dtype, lanes, form->per_repeat);
        results[repeat].index += repeat * form->per_repeat;
        in_order = combine(kind, from.dtype, in_order, results[repeat]);
    }
    return this_kernel()->arch == 2201 && form->lanes.form == AICORE_FORM_COUNT
               ? in_order
               : tree(kind, from.dtype, results, form->repeats);
}

static void check_random_call(enum aicore_dtype dtype)
{
    struct form form;
    draw_form(&form, dtype, true);
    const enum aicore_reduction kind = random_between(0, 1)   ? SUM
                                       : random_between(0, 1) ? LARGEST
                                                              : SMALLEST;
    const bool stores_index = kind != SUM && random_between(0, 1);
    const struct tensor from = draw_source(dtype, &form, !random_between(0, 3));
    const struct tensor apart = reserve(UB, dtype, 128);
    const struct tensor choices[] = { from, apart, reserve(UB, dtype, 128) };
    const struct tensor to = choices[random_between(0, 1)];
    const struct tensor work = choices[random_between(0, 2)];
    const struct aicore_vector_call call = { "Reduce", form.lanes, plain(&to),
                                             draw_operand(&form, &from), plain(&work) };
    const struct partial expected = expected_result(kind, &form, from, call.a);
    aicpu_abi_core_reduce_all(&call, kind, stores_index);
    expect_equal(get(to, 0), expected.value);
    if (stores_index)
        expect_equal(get(as_indexes(to), 1), expected.index);
    release_tensors();
}

KernelTest(reduce_whole, random_calls_match_the_oracle)
{
    for (int i = 0; i < 400; i++)
        check_random_call(i % 2 ? F16 : F32);
}

KernelTest(reduce_whole, random_calls_match_the_oracle_on_3510, .arch = 3510)
{
    for (int i = 0; i < 210; i++)
        check_random_call((enum aicore_dtype[]){ F16, F32, I16, U16, I32, U32, I64 }[i % 7]);
}

KernelTest(reduce_whole, a_long_source_takes_several_rounds)
{
    const struct tensor from = filled(UB, F16, 65408, 0.5);
    const struct tensor work = filled(UB, F16, 1056, 0);
    const struct tensor to = reserve(UB, F16, 2);
    const struct aicore_vector_call call = { "Reduce", first_lanes(128, 511), plain(&to),
                                             strided(&from, 1, 8), plain(&work) };
    aicpu_abi_core_reduce_all(&call, SUM, false);
    expect_elements(to, 32704);
    put(from, 60001, 2), put(from, 65000, 2);
    reduce_first(LARGEST, to, from, work, 65408, true);
    expect(get(to, 0) == 2 && get(as_indexes(to), 1) == 60001);
    /* The third round starts after 1024 + 16 elements. */
    expect(isnan(get(work, 1041)) && get(work, 1042) == 0);
}

KernelTest(reduce_whole, only_the_used_part_of_the_work_tensor_is_spoilt)
{
    const struct tensor from = filled(UB, F32, 200, 1);
    const struct tensor work = filled(UB, F32, 8, 7);
    reduce_first(SUM, work, from, work, 200, false);
    expect_elements(work, 200, 7);
    reduce_first(LARGEST, work, from, work, 200, false);
    expect_elements(work, 1, NAN, NAN, NAN, NAN, NAN, 7, 7);
}

KernelTest(reduce_whole, the_register_has_the_sum_of_a_count)
{
    const struct tensor x = filled(UB, F32, 200, 1);
    float sum;
    expect_warning("is undefined", aicpu_abi_core_get_sum("Get", F32, &sum));
    reduce_first(SUM, x, x, unset(UB, F32), 200, false);
    aicpu_abi_core_get_sum("Get", F32, &sum);
    expect_equal(sum, 200);
}

static long double reduce_ones_after(enum aicore_reduction kind, long double first, int64_t count)
{
    const struct tensor x = filled(UB, F16, 256, 1);
    put(x, 0, first);
    reduce_first(kind, x, x, x, count, false);
    return get(x, 0);
}

/* The values are from the vendor's table of edge values. */
KernelTest(reduce_whole, halves_saturate_at_each_step)
{
    expect_equal(reduce_ones_after(SUM, -INFINITY, 256), -INFINITY);
    aicpu_abi_core_set_control(48, 48, 0);
    expect_equal(reduce_ones_after(SUM, -INFINITY, 128), -65376);
    expect_equal(reduce_ones_after(SUM, -INFINITY, 256), -65248);
    expect_equal(reduce_ones_after(SUM, NAN, 256), 254);
    expect_equal(reduce_ones_after(LARGEST, INFINITY, 256), 65504);
    expect_equal(reduce_ones_after(LARGEST, NAN, 128), 0);
    expect_equal(reduce_ones_after(LARGEST, NAN, 256), 1);
    expect_equal(reduce_ones_after(SMALLEST, NAN, 256), 0);
}

KernelTest(reduce_whole, the_first_of_two_zeros_wins)
{
    const struct tensor from = filled(UB, F32, 128, -1);
    const struct tensor to = reserve(UB, F32, 16);
    for (int i = 0; i < 40; i++) {
        aicpu_abi_core_use_simd((enum aicore_simd_variant)(i % AICORE_SIMD_VARIANTS));
        const size_t first = (size_t)random_between(0, 60);
        const size_t second = first + (size_t)random_between(1, 60);
        put(from, first, -0.0L), put(from, second, 0);
        reduce_first(LARGEST, to, from, to, 128, i % 2);
        expect_equal(get_bits(to, 0), 0x80000000);
        put(from, first, -1), put(from, second, -1);
    }
}

KernelTest(reduce_whole, limits)
{
    const struct tensor x = filled(UB, F16, 65664, 1);
    reduce_first(SUM, x, x, x, 0, false);
    expect_elements(x, 1);
    put(x, 65600, 2);
    expect_warning("does not fit in 16 bits", reduce_first(LARGEST, x, x, x, 65664, true));
    expect_failure("the work tensor is misaligned", reduce_first(LARGEST, x, x, slice(x, 2), 9, 0));
    expect_failure("the destination is misaligned", reduce_first(LARGEST, slice(x, 1), x, x, 9, 1));
}
