/* Sort, Extract and TopK, against an insertion sort. The scores have many ties. */
#include <aicpu/aicore/lib/sorting_abi.h>
#include <math.h>

#include "runtime/aicore/fixture/calls.h"

#define MOST 2048

static struct tensor random_scores(enum aicore_dtype dtype, size_t count)
{
    static const long double special[] = { NAN, INFINITY, -INFINITY, -0.0L };
    const struct tensor scores = reserve(UB, dtype, count);
    for (size_t i = 0; i < count; i++)
        put(scores, i,
            random_between(0, 9) ? random_between(-40, 40) / 4.0L : special[random_between(0, 3)]);
    return scores;
}

/* Gives the places from `first` on in their order, which is downwards for a sign of 1. */
static void find_order(size_t *order, struct tensor scores, size_t first, size_t count, int sign)
{
    static _Thread_local double keys[MOST];
    for (size_t i = 0, j; i < count; i++) {
        const long double score = sign * get(scores, first + i);
        const double key = isnan(score) ? INFINITY : fmin((double)score, 1e9);
        for (j = i; j && keys[j - 1] < key; j--) {
            keys[j] = keys[j - 1];
            order[j] = order[j - 1];
        }
        keys[j] = key;
        order[j] = first + i;
    }
}

static void sort(struct tensor to, struct tensor scores, struct tensor indices, struct tensor work,
                 int repeats, bool is_full)
{
    aicpu_abi_core_sort(
        &(struct aicore_sort_call){ &to.view,
                                    &scores.view,
                                    &indices.view,
                                    scores.dtype,
                                    { &work.view, bytes_of(work.dtype, work.count) },
                                    repeats,
                                    is_full });
}

KernelTest(sorting, a_sort_is_stable_and_extract_splits_its_records)
{
    static const int repeats[] = { 1, 2, 3, 4, 5, 16, 17, 63 };
    for (size_t round = 0; round < 24; round++) {
        release_tensors();
        const size_t count = 32 * (size_t)repeats[round / 3];
        const size_t run = round % 3 ? count : 32;
        const struct tensor scores = random_scores(round % 2 ? F16 : F32, count);
        const struct tensor indices = counting(UB, U32, count, 1000);
        const struct tensor records = reserve(UB, U64, count), work = reserve(UB, U64, count);
        const struct tensor values = filled(UB, scores.dtype, count + 1, 99);
        const struct tensor places = filled(UB, U32, count + 1, 99);
        sort(records, scores, indices, work, repeats[round / 3], run == count);
        aicpu_abi_core_extract(&values.view, &places.view, &records.view, scores.dtype,
                               repeats[round / 3]);
        size_t order[MOST];
        for (size_t first = 0; first < count; first += run)
            find_order(order + first, scores, first, run, 1);
        for (size_t i = 0; i < count; i++) {
            expect_equal(get(places, i), 1000 + order[i]);
            expect(get_bits(values, i) == get_bits(scores, order[i]));
        }
        expect(get(values, count) == 99 && get(places, count) == 99);
    }
}

KernelTest(sorting, only_merging_uses_the_scratch_which_may_be_the_source)
{
    const struct tensor scores = counting(UB, F32, 128, 0), indices = counting(UB, U32, 64, 0);
    const struct tensor records = reserve(UB, F32, 128), work = filled(UB, F32, 128, 7);
    sort(records, scores, indices, work, 2, false);
    expect_equal(get(work, 0), 7);
    sort(records, scores, indices, work, 2, true);
    expect(get(work, 127) != 7);
    sort(records, scores, indices, scores, 2, true);
    expect_elements(records, 63);
    expect_warning("sharedTmpBuffer overlaps", sort(records, scores, indices, records, 2, true));
    expect_failure("repeatTime is 256", sort(records, scores, indices, work, 256, true));
}

static void check_top_k(enum aicore_dtype dtype, bool is_small, bool has_indices, int sign)
{
    const int rows = random_between(1, 5), n = random_between(1, is_small ? 32 : 300);
    const int pitch = (n + 31) / 32 * 32, k = random_between(1, n), lanes = dtype == F16 ? 16 : 8;
    const size_t to_pitch = is_small ? k : (k + lanes - 1) / lanes * lanes;
    const size_t index_pitch = is_small ? k : (k + 7) / 8 * 8;
    const struct tensor from = random_scores(dtype, (size_t)rows * pitch);
    const struct tensor given = counting(UB, I32, from.count, 500);
    const struct tensor finished = holding(UB, U8, 0, 1, 0, 0, 1);
    const struct tensor to = filled(UB, dtype, rows * to_pitch + 1, 99);
    const struct tensor indices = reserve(UB, I32, rows * index_pitch);
    aicpu_abi_core_top_k(&(struct aicore_top_k_call){
        &to.view, &indices.view, &from.view, has_indices ? &given.view : NULL,
        is_small ? NULL : &finished.view, dtype, .k = k, rows, pitch, n, is_small, sign > 0 });
    for (size_t row = 0, order[MOST]; row < (size_t)rows; row++) {
        find_order(order, from, row * pitch, n, sign);
        for (int i = 0; i < k; i++) {
            const size_t place = has_indices && is_small ? order[i] : order[i] % pitch;
            expect(get_bits(to, row * to_pitch + i) == get_bits(from, order[i]));
            expect_equal(get(indices, row * index_pitch + i),
                         !is_small && get(finished, row) ? (size_t)n : place + 500 * has_indices);
        }
    }
    expect_equal(get(to, (rows - 1) * to_pitch + k), 99);
}

KernelTest(sorting, top_k_takes_the_first_of_each_row_in_either_order)
{
    for (int round = 0; round < 48; round++) {
        release_tensors();
        check_top_k(round & 1 ? F16 : F32, round & 2, round & 4, round & 8 ? 1 : -1);
    }
}

KernelTest(sorting, values_of_any_type_are_sorted_in_either_order, .arch = 3510)
{
    static const enum aicore_dtype dtypes[] = { I8, U8, I16, U32, I64, U64, F16, BF16, F32 };
    for (size_t round = 0; round < 18; round++) {
        const enum aicore_dtype dtype = dtypes[round / 2];
        const struct tensor from = reserve(UB, dtype, 200), to = reserve(UB, dtype, 200);
        const struct tensor places = reserve(UB, U32, 200);
        for (size_t i = 0; i < 200; i++)
            put_bits(from, i,
                     (uint64_t)random_between(0, 60) * 0x9E3779B97F4A7C15 >>
                         (64 - 8 * bytes_of(dtype, 1)));
        if (is_floating(dtype))
            put(from, 7, NAN);
        aicpu_abi_core_sort_values(&(struct aicore_value_sort_call){
            &to.view, &from.view, &places.view, NULL, dtype, U32, .count = 200, round % 2 });
        for (size_t i = 0; i < 200; i++)
            expect(get_bits(to, i) == get_bits(from, (size_t)get(places, i)));
        for (size_t i = 1; i < 200; i++) {
            const long double low = get(to, round % 2 ? i : i - 1),
                              high = get(to, round % 2 ? i - 1 : i);
            expect(is_same_number(low, high) ? get(places, i - 1) < get(places, i)
                                             : isnan(high) || low < high);
        }
    }
}

KernelTest(sorting, top_k_refuses_an_impossible_shape)
{
    const struct tensor from = counting(UB, F32, 64, 0), to = reserve(UB, F32, 64);
    const struct tensor indices = reserve(UB, I32, 64);
    struct aicore_top_k_call call = { &to.view, &indices.view, &from.view, .dtype = F32,
                                      .k = 9,   .rows = 1,     64,         8 };
    expect_failure("k is 9, n is 8", aicpu_abi_core_top_k(&call));
    call.k = 8;
    call.is_small = true;
    expect_failure("must be 32 with TOPK_NSMALL", aicpu_abi_core_top_k(&call));
}
