/* The high-level reductions, against their formulas in long double. The inputs have so few bits
 * that only the last rounding loses any, so the results must be equal. */
#include <aicpu/aicore/lib/reductions_abi.h>
#include <math.h>

#include "runtime/aicore/fixture/calls.h"

static long double random_term(enum aicore_axis_reduction kind, enum aicore_dtype dtype)
{
    if (kind >= AICORE_AXIS_ANY)
        return !random_between(0, 40) == (kind == AICORE_AXIS_ANY);
    if (!is_floating(dtype))
        return random_between(dtype == U32 ? 0 : -99, 99) * (dtype == I8 ? 1 : 100003);
    if (!random_between(0, 400))
        return random_between(0, 1) ? NAN : -INFINITY;
    return kind == AICORE_AXIS_PRODUCT ? ldexpl(random_between(0, 1) - 0.5L, random_between(0, 2))
                                       : random_between(-400, 400) / 8.0L;
}

static long double expected(enum aicore_axis_reduction kind, struct tensor from, size_t first,
                            size_t stride, size_t count)
{
    long double total = get(from, first);
    for (size_t i = 1; i < count; i++) {
        const long double x = get(from, first + i * stride);
        const long double results[] = { total + x, fmaxl(total, x), fminl(total, x), total + x,
                                        total * x, total || x,      total && x };
        total = isnan(total) || isnan(x) ? NAN : results[kind];
    }
    return kind == AICORE_AXIS_MEAN ? total / count : total;
}

static void check_reduction(enum aicore_axis_reduction kind, enum aicore_dtype dtype,
                            bool is_by_column)
{
    const uint32_t rows = random_between(1, 20), columns = random_between(1, 150);
    const uint32_t pitch = (columns + 31) / 32 * 32, count = is_by_column ? columns : rows;
    const struct tensor from = filled(UB, dtype, (size_t)rows * pitch, 100);
    const struct tensor to = filled(UB, dtype, count + 1, 99);
    for (size_t i = 0; i < (size_t)rows * columns; i++)
        put(from, i / columns * pitch + i % columns, random_term(kind, dtype));
    aicpu_abi_core_reduce_axis(&(struct aicore_axis_call){
        "Reduce", kind, &to.view, &from.view, dtype, .rows = rows, pitch, columns, is_by_column });
    for (size_t i = 0; i < count; i++) {
        const long double exact = is_by_column ? expected(kind, from, i, pitch, rows)
                                               : expected(kind, from, i * pitch, 1, columns);
        expect_equal(get(to, i), decode(dtype, encode(dtype, exact)));
    }
    expect_equal(get(to, count), 99);
}

KernelTest(axis_reductions, each_row_or_column_is_reduced_without_its_padding)
{
    static const struct {
        enum aicore_axis_reduction kind;
        enum aicore_dtype dtypes[4];
    } cases[] = {
        { AICORE_AXIS_SUM, { F16, F32, I32, I64 } },
        { AICORE_AXIS_MAX, { F16, F32, I8, I64 } },
        { AICORE_AXIS_MIN, { BF16, F32, I32, U32 } },
        { AICORE_AXIS_MEAN, { F16, F32 } },
        { AICORE_AXIS_PRODUCT, { F32 } },
        { AICORE_AXIS_ANY, { U8, F32 } },
        { AICORE_AXIS_ALL, { U8, F32 } },
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        for (size_t round = 0; round < 16 && cases[i].dtypes[round / 4]; round++) {
            release_tensors();
            check_reduction(cases[i].kind, cases[i].dtypes[round / 4], round % 2);
        }
}

KernelTest(axis_reductions, a_sum_may_replace_its_terms_and_a_reused_source_is_lost)
{
    const struct tensor x = counting(UB, F32, 16, 1), to = reserve(UB, F32, 8);
    struct aicore_axis_call call = {
        "Sum", AICORE_AXIS_SUM, &x.view, &x.view, F32, .rows = 1, 8, 3
    };
    aicpu_abi_core_reduce_axis(&call);
    expect_elements(x, 6, 2, 3);
    call.to = &to.view;
    call.rows = 2;
    call.scratch.reuses_source = true;
    aicpu_abi_core_reduce_axis(&call);
    expect_elements(to, 11, 30);
    expect(get(x, 8) != 9 && get(x, 3) == 4);
    call.pitch = 4;
    expect_warning("16 bytes apart", aicpu_abi_core_reduce_axis(&call));
    call.pitch = 2;
    expect_failure("n is 3", aicpu_abi_core_reduce_axis(&call));
}

KernelTest(axis_reductions, a_sum_of_xors_saturates_only_at_the_end)
{
    const struct tensor a = holding(UB, I16, 5, 30000, 30000, -30000, -30000, -30000, -30000);
    const struct tensor b = holding(UB, I16, 3, 0, 0, 0, 0, 0, 0), to = reserve(UB, I16, 1);
    static const int sums[] = { 6, 30006, 32767, 30006, 6, -29994, -32768 };
    for (uint32_t count = 1; count <= 7; count++) {
        aicpu_abi_core_xor_sum(&to.view, &a.view, &b.view, &(struct aicore_scratch){ 0 }, count);
        expect_equal(get(to, 0), sums[count - 1]);
    }
}
