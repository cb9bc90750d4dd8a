/* Sort32, MrgSort and GetMrgSortResult. A record is one element of a tensor of U64. */
#include <aicpu/aicore/sort_abi.h>
#include <math.h>

#include "runtime/aicore/fixture/tensor.h"

static long double random_score(void)
{
    static const long double special[] = { 0.0, -0.0, INFINITY, -INFINITY, NAN, -NAN, 0x1p-24 };
    return random_between(0, 3) ? random_between(-20, 20) / 4.0L : special[random_between(0, 6)];
}

static bool comes_before(enum aicore_dtype dtype, uint64_t record, uint64_t other)
{
    const uint64_t score_bits = dtype == F16 ? 0xFFFF : 0xFFFFFFFF;
    const long double a = decode(dtype, record & score_bits), b = decode(dtype, other & score_bits);
    return isnan(a) ? !isnan(b) : a > b;
}

static void insertion_sort(struct tensor records, size_t count, enum aicore_dtype dtype)
{
    for (size_t i = 1; i < count; i++) {
        const uint64_t record = get_bits(records, i);
        size_t j = i;
        for (; j && comes_before(dtype, record, get_bits(records, j - 1)); j--)
            put_bits(records, j, get_bits(records, j - 1));
        put_bits(records, j, record);
    }
}

static void expect_records(struct tensor actual, struct tensor expected, size_t count)
{
    for (size_t i = 0; i < count; i++)
        expect_equal(get_bits(actual, i), get_bits(expected, i));
}

static void sort32(struct tensor to, struct tensor scores, struct tensor indices, int repeats)
{
    aicpu_abi_core_sort32(&to.view, &scores.view, &indices.view, scores.dtype, repeats);
}

KernelTest(sort, sort32_is_stable_in_each_run)
{
    for (int round = 0; round < 2 * AICORE_SIMD_VARIANTS; round++) {
        if (!aicpu_abi_core_use_simd(round / 2))
            continue;
        const struct tensor scores = reserve(UB, round % 2 ? F16 : F32, 320);
        const struct tensor indices = reserve(UB, U32, 320);
        const struct tensor to = filled(UB, U64, 321, 5), expected = filled(UB, U64, 321, 5);
        for (size_t i = 0; i < 320; i++) {
            put(scores, i, random_score());
            put(indices, i, random_between(0, 1 << 30));
            put_bits(expected, i, get_bits(indices, i) << 32 | get_bits(scores, i));
        }
        for (size_t i = 0; i < 320; i += 32)
            insertion_sort(slice(expected, i), 32, scores.dtype);
        sort32(to, scores, indices, 0);
        expect_elements(to, 5);
        sort32(to, scores, indices, 10);
        expect_records(to, expected, 321);
    }
}

KernelTest(sort, sort32_checks_its_operands)
{
    const struct tensor scores = counting(UB, F32, 128, 0), indices = counting(UB, U32, 32, 0);
    const struct tensor to = reserve(UB, U64, 64);
    expect_failure("repeatTime is 256", sort32(to, scores, indices, 256));
    expect_failure("the tensor of scores is misaligned", sort32(to, slice(scores, 1), indices, 1));
    expect_warning("the tensor of indices runs past", sort32(to, scores, indices, 2));
    expect_warning("where an earlier repeat has written", sort32(scores, scores, to, 2));
    sort32(scores, scores, indices, 1);
    expect_equal(get(scores, 0), 31);
    expect_equal(get_bits(scores, 1), 31);
}

struct merge {
    struct tensor to, lists[4];
    uint16_t lengths[4];
    struct aicore_merge_call call;
};

static void merge(struct merge test)
{
    test.call.to = &test.to.view;
    test.call.lengths = test.lengths;
    for (size_t i = 0; i < 4; i++)
        test.call.lists[i] = &test.lists[i].view;
    aicpu_abi_core_merge(&test.call);
}

/* A sorted list whose indices are all `tag`, but for their upper bits. */
static void fill_list(struct tensor list, size_t length, enum aicore_dtype dtype, uint64_t tag)
{
    for (size_t i = 0; i < length; i++) {
        const uint64_t reserved = dtype == F16 ? (uint64_t)random_between(0, 0xFFFF) << 16 : 0;
        put_bits(list, i, (i << 8 | tag) << 32 | reserved | encode(dtype, random_score()));
    }
    insertion_sort(list, length, dtype);
}

static void check_merge(enum aicore_dtype dtype, size_t list_count, bool stops)
{
    struct merge test = { filled(UB, U64, 100, 5),
                          .call = { .dtype = dtype, stops, (1 << list_count) - 1, 1 } };
    const struct tensor expected = reserve(UB, U64, 100);
    size_t total = 0;
    for (size_t i = 0; i < 4; i++) {
        test.lengths[i] = random_between(stops, 20);
        test.lists[i] = i < list_count ? slice(reserve(UB, U64, 21), 1) : unset(UB, U64);
        if (i < list_count)
            fill_list(test.lists[i], test.lengths[i], dtype, i);
        for (size_t j = 0; i < list_count && j < test.lengths[i]; j++)
            put_bits(expected, total++, get_bits(test.lists[i], j));
    }
    insertion_sort(expected, total, dtype);
    uint16_t taken[4] = { 0 }, reported[4];
    for (size_t i = 0; stops && i < total; i++) {
        const size_t list = get_bits(expected, i) >> 32 & 3;
        if (++taken[list] == test.lengths[list])
            total = i + 1;
    }
    put(expected, total, 5);
    merge(test);
    expect_records(test.to, expected, total + 1);
    if (stops) {
        aicpu_abi_core_merge_result(reported);
        expect(!memcmp(reported, taken, sizeof taken));
    }
}

KernelTest(sort, a_merge_is_stable_and_may_stop_at_the_end_of_a_list)
{
    for (int round = 0; round < 48; round++) {
        release_tensors();
        check_merge(round % 2 ? F16 : F32, 2 + round % 3, round % 4 < 2);
    }
}

KernelTest(sort, a_merge_repeats_only_over_adjacent_lists_of_one_length)
{
    const struct tensor all = reserve(UB, U64, 96), expected = reserve(UB, U64, 96);
    struct merge test = { filled(UB, U64, 96, 5),
                          { all, slice(all, 8), slice(all, 16), slice(all, 24) },
                          { 8, 8, 8, 8 },
                          { .dtype = F32, false, 15, 3 } };
    for (size_t i = 0; i < 96; i += 8)
        fill_list(slice(all, i), 8, F32, i);
    memcpy(data_of(expected.view), data_of(all.view), bytes_of(U64, 96));
    for (size_t i = 0; i < 96; i += 32)
        insertion_sort(slice(expected, i), 32, F32);
    expect_warning("repeatTimes is 3, but takes no effect", test.lengths[3] = 7; merge(test);
                   expect_elements(slice(test.to, 31), 5, 5));
    merge(test);
    expect_records(test.to, expected, 96);

    uint16_t taken[4];
    expect_warning("with ifExhaustedSuspension first", aicpu_abi_core_merge_result(taken));
    expect_warning("the destination overlaps a source", test.to = all; merge(test));
    expect_failure("validBit is 5", test.call.valid_bits = 5; merge(test));
    test.call.repeats = 1;
    expect_failure("src2 is misaligned", test.lists[1].view.address += 4; merge(test));
    expect_failure("src3 is out of range", test.lists[2].view.address = 196600; merge(test));
    expect_warning("src3 has 4096 records", test.lengths[2] = 4096;
                   test.lists[2] = reserve(UB, U64, 4096); test.to = reserve(UB, U64, 4120);
                   merge(test));
    test.lengths[1] = 0;
    test.call.stops_when_exhausted = true;
    merge(test);
    aicpu_abi_core_merge_result(taken);
    expect_equal(taken[0] + taken[2] + taken[3], 0);
}
