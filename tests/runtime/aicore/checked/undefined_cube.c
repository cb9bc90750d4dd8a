/* Undefined data on its way through the cube unit. */
#include "runtime/aicore/checked/undefined.h"
#include "runtime/aicore/fixture/matrix.h"

#define SIDE 16
#define CELLS ((size_t)SIDE * SIDE)

/* One fractal in L1, in which the first rows are written. */
static struct tensor first_rows(size_t rows, long double value)
{
    const struct tensor fractal = reserve(L1, F16, CELLS);
    step(data_copy(fractal, filled(GM, F16, rows * SIDE, value), rows * SIDE));
    return fractal;
}

static struct tensor loaded(enum aicore_position position, struct tensor from, bool transposes)
{
    const struct tensor to = reserve(position, F16, CELLS);
    step(load2d(to, from, .repeatTimes = 1, .srcStride = 1, .ifTranspose = transposes));
    return to;
}

/* Exactly the first rows and columns of C are defined. */
static void expect_defined(struct tensor c, size_t rows, size_t columns)
{
    const struct tensor result = reserve(GM, F16, CELLS);
    aicpu_abi_core_barrier(PIPE_ALL);
    step(fixpipe(result, c, .rows = SIDE, .columns = SIDE, .from_stride = SIDE, .to_stride = SIDE,
                 .layout = AICORE_RESULT_ROWS, .quant_mode = AICORE_QUANT_F322F16));
    aicpu_cause causes[2 * CELLS];
    load_causes(causes, result);
    for (size_t i = 0; i < 2 * CELLS; i++)
        if (!causes[i] != (i / 2 / SIDE < rows && i / 2 % SIDE < columns))
            fail_test("byte %zu has the cause %d, with %zu by %zu", i, causes[i], rows, columns);
}

static struct tensor multiplied(struct tensor a, struct tensor b, int m, int n, int k)
{
    const struct tensor c = reserve(L0C, F32, CELLS);
    mmad(c, a, b, .m = m, .n = n, .k = k, .cmatrixInitVal = true);
    return c;
}

KernelTest(undefined_cube, a_sum_depends_on_its_row_and_its_column, .type = CUBE)
{
    const struct tensor whole_a = loaded(L0A, first_rows(SIDE, 1), false);
    const struct tensor whole_b = loaded(L0B, first_rows(SIDE, 1), false);
    const struct tensor a = loaded(L0A, first_rows(5, 1), false);
    const struct tensor b = loaded(L0B, first_rows(7, 1), false);
    const struct tensor c = multiplied(a, b, SIDE, SIDE, SIDE);
    expect_defined(c, 5, 7);
    mmad(c, whole_a, whole_b, .m = SIDE, .n = SIDE, .k = SIDE);
    expect_defined(c, 5, 7);
    mmad(c, whole_a, whole_b, .m = SIDE, .n = SIDE, .k = SIDE, .cmatrixInitVal = true);
    expect_defined(c, SIDE, SIDE);
    mmad(c, whole_a, whole_b, .m = 3, .n = 9, .k = SIDE, .cmatrixInitVal = true);
    expect_defined(c, 3, 9);
}

KernelTest(undefined_cube, only_the_first_k_count_unless_zeros_cancel_the_rest, .type = CUBE)
{
    const struct tensor a = loaded(L0A, first_rows(SIDE, 1), false);
    const struct tensor b = loaded(L0B, first_rows(7, 1), true);
    expect_defined(multiplied(a, b, SIDE, SIDE, 7), SIDE, SIDE);
    expect_defined(multiplied(a, b, SIDE, SIDE, 8), 0, 0);
    const struct tensor zeros = loaded(L0A, first_rows(SIDE, 0), false);
    expect_defined(multiplied(zeros, b, SIDE, SIDE, SIDE), SIDE, SIDE);
}

KernelTest(undefined_cube, the_3d_load_moves_undefined_pixels, .type = CUBE)
{
    const struct tensor map = first_rows(5, 1);
    const struct tensor a = reserve(L0A, F16, CELLS);
    /* Two rows of padding above the map, and one pixel in each row. */
    const struct aicore_load3d_params params = { { 0, 0, 2, 0 }, 14, 1, SIDE, SIDE, SIDE,
                                                 .strideW = 1,   1,  1, 1,    1,    1 };
    aicpu_abi_core_set_map(params.l1H, params.l1W, params.padList, true);
    step(aicpu_abi_core_load3d(&a.view, &map.view, F16, &params));
    expect_defined(multiplied(a, loaded(L0B, first_rows(SIDE, 1), false), SIDE, SIDE, SIDE), 7,
                   SIDE);
}
