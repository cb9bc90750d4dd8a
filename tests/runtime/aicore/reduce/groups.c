/* ReducePairElem, ReduceDataBlock and ReduceRepeat. */
#include "runtime/aicore/reduce/oracle.h"

#define UNTOUCHED 77

/* The last arguments are the mask, the repeats, the strides of results, blocks and repeats, and the
 * order. */
#define reduce(kind, group, to, from, ...)                                                         \
    call_reduce(kind, AICORE_GROUP_##group, to, from, (const int32_t[6]){ __VA_ARGS__ })

static void call_reduce(enum aicore_reduction kind, enum aicore_reduce_group group,
                        struct tensor to, struct tensor from, const int32_t how[6])
{
    const struct aicore_vector_call call = { "Reduce", first_lanes(how[0], how[1]),
                                             strided(&to, 0, how[2]),
                                             strided(&from, how[3], how[4]) };
    aicpu_abi_core_reduce(&call, kind, group, (enum aicore_reduce_order)how[5]);
}

/* How many elements of the destination a result takes. */
static size_t size_in_order(enum aicore_reduce_order order, enum aicore_dtype dtype)
{
    if (order == AICORE_ORDER_ONLY_INDEX)
        return (size_t)(32 / bits_of(dtype));
    return order == AICORE_ORDER_ONLY_VALUE ? 1 : 2;
}

static void put_in_order(struct tensor to, enum aicore_reduce_order order, struct partial result)
{
    if (order == AICORE_ORDER_ONLY_INDEX)
        to.dtype = U32;
    else
        put(to, order == AICORE_ORDER_INDEX_VALUE, result.value);
    if (order != AICORE_ORDER_ONLY_VALUE)
        put(as_indexes(to), order == AICORE_ORDER_VALUE_INDEX, result.index);
}

static void check_random_call(enum aicore_dtype dtype, enum aicore_reduce_group group)
{
    struct form form;
    draw_form(&form, dtype, false);
    const enum aicore_reduction kind =
        group == AICORE_GROUP_PAIR ? SUM : (enum aicore_reduction)random_between(0, 2);
    const enum aicore_reduce_order drawn = (enum aicore_reduce_order)random_between(0, 3);
    const enum aicore_reduce_order order =
        group == AICORE_GROUP_REPEAT && kind != SUM ? drawn : AICORE_ORDER_ONLY_VALUE;
    const enum aicore_dtype result = kind == SUM && dtype == I16 ? I32 : dtype;
    const size_t width = (size_t[]){ 2, form.per_repeat / 8, form.per_repeat }[group];
    const size_t size = size_in_order(order, result);
    const size_t per_repeat = form.per_repeat / width * size;
    const int stride = random_between(0, 2);

    const struct tensor from = draw_source(dtype, &form, !random_between(0, 2));
    const struct tensor to = filled(UB, result, 2 * form.repeats * per_repeat, UNTOUCHED);
    const struct tensor expected = filled(UB, result, to.count, UNTOUCHED);
    const struct aicore_vector_call call = { "Reduce", form.lanes, strided(&to, 0, stride),
                                             draw_operand(&form, &from) };
    aicpu_abi_core_reduce(&call, kind, group, drawn);
    for (size_t repeat = 0; repeat < form.repeats; repeat++) {
        struct partial lanes[128];
        read_repeat(lanes, &form, from, call.a, repeat);
        for (size_t i = 0; i < form.per_repeat / width; i++) {
            const struct partial value = tree(kind, result, lanes + i * width, width);
            if (value.exists)
                put_in_order(slice(expected, repeat * (size_t)stride * per_repeat + i * size),
                             order, value);
        }
    }
    expect_same(to, expected);
    release_tensors();
}

KernelTest(reduce_groups, random_calls_match_the_oracle)
{
    for (int i = 0; i < 480; i++)
        check_random_call(i % 2 ? F16 : F32, (enum aicore_reduce_group)(i % 3));
}

KernelTest(reduce_groups, integers_match_the_oracle, .arch = 3510)
{
    for (int i = 0; i < 60; i++)
        check_random_call((enum aicore_dtype[]){ I16, I32, U32 }[i % 3], AICORE_GROUP_REPEAT);
}

KernelTest(reduce_groups, a_sum_is_a_tree_of_rounded_pairs)
{
    /* From left to right, each 1 would be lost. Without rounding between, it would be 2052. */
    const struct tensor x = holding(UB, F16, 2048, 1, 1, 1);
    reduce(SUM, REPEAT, x, x, 4, 1, 1, 1, 8);
    expect_elements(x, 2050);
}

KernelTest(reduce_groups, negative_zeros_stay_negative)
{
    const struct tensor x = filled(UB, F32, 64, -0.0L);
    reduce(SUM, REPEAT, x, x, 37, 1, 1, 1, 8);
    expect_equal(get_bits(x, 0), 0x80000000);
}

KernelTest(reduce_groups, the_index_is_of_an_enabled_lane)
{
    const struct tensor x = filled(UB, F32, 64, -INFINITY);
    const struct aicore_vector_call call = { "Reduce", chosen_lanes((uint64_t[2]){ 0xA0 }, 1),
                                             strided(&x, 0, 1), strided(&x, 1, 8) };
    aicpu_abi_core_reduce(&call, LARGEST, AICORE_GROUP_REPEAT, AICORE_ORDER_ONLY_INDEX);
    expect_equal(get_bits(x, 0), 5);
}

static void check_default_results(long double largest)
{
    const struct tensor from = filled(UB, F16, 128, 1);
    const struct tensor to = filled(UB, F16, 64, UNTOUCHED);
    reduce(SMALLEST, BLOCK, to, from, 17, 1, 1, 1, 8);
    expect_elements(to, 1, 1, largest, largest, largest, largest, largest, largest, UNTOUCHED);
    reduce(SUM, PAIR, to, from, 3, 1, 1, 1, 8);
    expect_elements(to, 2, 1, 0, 0);
}

KernelTest(reduce_groups, an_empty_group_is_infinite_on_3510, .arch = 3510)
{
    check_default_results(INFINITY);
}

KernelTest(reduce_groups, an_empty_group_is_finite_on_3002, .arch = 3002)
{
    check_default_results(65504);
    const struct tensor x = filled(UB, F32, 64, 0);
    expect_warning("does not support ORDER_ONLY_INDEX",
                   reduce(LARGEST, REPEAT, x, x, 1, 1, 1, 1, 8, AICORE_ORDER_ONLY_INDEX));
}

KernelTest(reduce_groups, the_register_has_the_extreme_of_all_repeats)
{
    const struct tensor from = filled(UB, F32, 256, 1);
    const struct tensor to = reserve(UB, F32, 8);
    float value;
    uint32_t index;
    expect_warning("is undefined", aicpu_abi_core_get_extreme("Get", F32, &value, &index));
    put(from, 140, 5), put(from, 200, 5);
    reduce(LARGEST, REPEAT, to, from, 64, 4, 1, 1, 8, AICORE_ORDER_ONLY_VALUE);
    aicpu_abi_core_get_extreme("Get", F32, &value, &index);
    expect(value == 5 && index == 140);
    expect_warning("is read as a", aicpu_abi_core_get_extreme("Get", F16, &value, &index));
    reduce(LARGEST, REPEAT, to, from, 64, 2, 1, 1, 16);
    expect_warning("is undefined", aicpu_abi_core_get_extreme("Get", F32, &value, &index));
}

/* With this many repeats, some go through the unrolled loops, and the last ones do not. */
static void check_many_repeats(enum aicore_reduction kind, long double winner)
{
    const struct tensor x = reserve(UB, F32, (size_t)35 * 64), to = reserve(UB, F32, 35);
    const struct tensor found = reserve(UB, F32, 2);
    const int sign = kind == LARGEST ? -1 : 1;
    for (size_t i = 0; i < x.count; i++)
        put(x, i, sign * (i % 64 == i / 64 * 7 % 64 ? 1 + (int)i / 64 : 99));
    const size_t first = (size_t)random_between(64, 34 * 64), second = x.count - 1;
    put(x, first, winner);
    put(x, second, winner);
    reduce(kind, REPEAT, to, x, 64, 35, 1, 1, 8, AICORE_ORDER_ONLY_VALUE);
    for (size_t i = 0; i < to.count; i++)
        expect_equal(get(to, i), i == first / 64 || i == 34 ? winner : sign * (1 + (int)i));
    aicpu_abi_core_get_extreme("Get", F32, data_of(found.view), data_of(slice(found, 1).view));
    expect_equal(get(found, 0), winner);
    expect_equal(get_bits(found, 1), first);
    release_tensors();
}

KernelTest(reduce_groups, the_first_extreme_of_many_repeats_is_found)
{
    for (int variant = 0; aicpu_abi_core_use_simd(variant); variant++)
        for (int i = 0; i < 12; i++)
            check_many_repeats(i % 2 ? LARGEST : AICORE_REDUCE_MIN,
                               (long double[]){ 0.5, 0, NAN }[i % 3]);
}

KernelTest(reduce_groups, a_result_may_only_trail_the_source)
{
    const struct tensor x = filled(UB, F32, 256, 1);
    reduce(SUM, BLOCK, x, x, 64, 4, 1, 1, 8);
    expect(get(x, 31) == 8 && get(x, 32) == 1);
    /* Each result is in the padding of its own row. */
    reduce(SUM, REPEAT, slice(x, 60), x, 60, 4, 64, 1, 8);
    expect_warning("an earlier repeat has written",
                   reduce(SUM, REPEAT, slice(x, 70), x, 8, 2, 1, 1, 8));
}

KernelTest(reduce_groups, limits)
{
    const struct tensor x = filled(UB, F32, 64, 3);
    reduce(SUM, REPEAT, x, x, 0, 1, 1, 1, 8);
    reduce(SUM, REPEAT, x, x, 64, 0, 1, 1, 8);
    expect_elements(x, 3);
    expect_failure("repeatTime is at most 255", reduce(SUM, REPEAT, x, x, 1, 256));
    expect_failure("a stride is negative", reduce(SUM, REPEAT, x, x, 1, 2, -1));
    expect_failure("the source is out of range", reduce(SUM, REPEAT, x, x, 1, 2, 1, 1, 8192));
    expect_failure("the destination is out of range", reduce(SUM, REPEAT, x, x, 1, 2, 65535));
    expect_failure("past a multiple of 8", reduce(LARGEST, REPEAT, slice(x, 1), x, 1, 1));
    expect_failure("past a multiple of 32", reduce(SUM, BLOCK, slice(x, 4), x, 1, 1));
}
