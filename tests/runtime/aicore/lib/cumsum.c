/* CumSum, against sums in long double. */
#include <aicpu/aicore/lib/maths_abi.h>
#include <math.h>

#include "runtime/aicore/fixture/tensor.h"

static void cumsum(struct tensor to, const struct tensor *last_row, struct tensor from,
                   uint32_t rows, uint32_t columns, bool is_along_rows)
{
    aicpu_abi_core_cumsum(&(struct aicore_cumsum_call){ from.dtype, &to.view, &from.view,
                                                        last_row ? &last_row->view : NULL, rows,
                                                        columns, is_along_rows });
}

static void check_shape(enum aicore_dtype dtype, uint32_t rows, uint32_t columns,
                        bool is_along_rows)
{
    const size_t count = (size_t)rows * columns;
    const struct tensor from = reserve(UB, dtype, count), to = filled(UB, dtype, count + 1, 7);
    const struct tensor last_row = filled(UB, dtype, columns + 1, 7);
    for (size_t i = 0; i < count; i++)
        put(from, i, random_between(-999, 2000) / 64.0L);
    cumsum(to, &last_row, from, rows, columns, is_along_rows);
    for (size_t line = 0; line < (is_along_rows ? rows : columns); line++) {
        long double sum = 0;
        for (size_t k = 0; k < (is_along_rows ? columns : rows); k++) {
            const size_t i = is_along_rows ? line * columns + k : k * columns + line;
            sum += get(from, i);
            expect_equal(get(to, i), round_to_type(dtype, sum, AICORE_ROUND_EVEN));
        }
    }
    expect_same(slice(to, count - columns), last_row);
    expect_equal(get(to, count), 7);
    release_tensors();
}

KernelTest(cumsum, each_sum_is_rounded_once_along_either_axis)
{
    const uint32_t shapes[][2] = { { 1, 16 }, { 37, 48 }, { 3, 1040 } };
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        for (int choice = 0; choice < 4; choice++)
            check_shape(choice & 1 ? F16 : F32, shapes[i][0], shapes[i][1], choice & 2);
}

KernelTest(cumsum, an_infinity_reaches_only_later_sums_and_it_works_in_place)
{
    const struct tensor both = holding(UB, F32, 1, 2, INFINITY, 4, -INFINITY, 6, 7, 8);
    cumsum(both, NULL, both, 1, 8, true);
    expect_elements(both, 1, 3, INFINITY, INFINITY, NAN, NAN);
}

KernelTest(cumsum, the_shape_is_checked)
{
    const struct tensor from = filled(UB, F32, 16, 1), to = reserve(UB, F32, 16);
    expect_warning("inner is 5", cumsum(to, NULL, from, 2, 5, true));
    expect_warning("outter is 0", cumsum(to, &to, from, 0, 8, true));
    expect_failure("is out of range", cumsum(to, NULL, from, 10000, 8, false));
    expect_failure("more than UB holds", cumsum(to, NULL, from, UINT32_MAX, 1U << 31, false));
}
