/* Undefined data on its way through a Matmul object. */
#include "runtime/aicore/checked/undefined.h"
#include "runtime/aicore/fixture/matmul.h"

#define SIDE 32
#define CELLS ((size_t)SIDE * SIDE)

/* Floats in global memory, of which only the first are defined. */
static struct tensor first_of(size_t count, size_t defined, long double value)
{
    const struct tensor local = partly_written(F32, count, (int64_t)defined, value);
    const struct tensor global = reserve(GM, F32, count);
    step(data_copy(global, local, count));
    return global;
}

static struct tensor first_rows(size_t rows, long double value)
{
    return first_of(CELLS, rows * SIDE, value);
}

/* The other columns are zeros. */
static struct tensor first_columns_are_ones(size_t columns)
{
    const struct tensor matrix = first_rows(SIDE, 0);
    float *values = (float *)data_of(matrix.view);
    for (size_t i = 0; i < CELLS; i++)
        values[i] = i % SIDE < columns ? 1 : 0;
    return matrix;
}

static struct aicore_matmul new_product(struct tensor a, struct tensor b, bool transposes)
{
    struct aicore_tiling_request request = request_for(F32, SIDE, SIDE, SIDE);
    request.types[MATRIX_A].is_transposed = request.types[MATRIX_B].is_transposed = transposes;
    request.has_bias = true;
    struct aicore_matmul matmul = new_matmul(request);
    set_transposed(&matmul, MATRIX_A, a, transposes);
    set_transposed(&matmul, MATRIX_B, b, transposes);
    return matmul;
}

/* Exactly the first rows and columns of C are defined. */
static void expect_corner(struct tensor c, size_t rows, size_t columns)
{
    aicpu_cause causes[sizeof(float) * CELLS];
    load_causes(causes, c);
    for (size_t i = 0; i < sizeof(float) * CELLS; i++)
        if (!causes[i] != (i / 4 / SIDE < rows && i / 4 % SIDE < columns))
            fail_test("byte %zu has the cause %d, with %zu by %zu", i, causes[i], rows, columns);
}

static void expect_product(struct aicore_matmul matmul, size_t rows, size_t columns)
{
    const struct tensor c = reserve(GM, F32, CELLS);
    iterate_all(&matmul, c);
    aicpu_abi_core_matmul_end(&matmul);
    expect_corner(c, rows, columns);
}

KernelTest(undefined_matmul, a_sum_depends_on_its_row_its_column_and_its_bias, .type = MIX_1_1)
{
    if (aicpu_abi_core_matmul_register(false))
        return;
    const struct tensor whole = first_rows(SIDE, 1);
    expect_product(new_product(first_rows(5, 1), whole, false), 5, SIDE);
    expect_product(new_product(whole, first_rows(7, 1), true), SIDE, 7);
    struct aicore_matmul matmul = new_product(whole, whole, false);
    expect_product(matmul, SIDE, SIDE);
    set_tensor(&matmul, MATRIX_BIAS, first_of(SIDE, 9, 1));
    expect_product(matmul, SIDE, 9);
}

KernelTest(undefined_matmul, only_the_first_k_count_unless_zeros_cancel_the_rest, .type = MIX_1_1)
{
    if (aicpu_abi_core_matmul_register(false))
        return;
    const struct tensor short_k = first_rows(7, 1);
    struct aicore_matmul matmul = new_product(first_rows(SIDE, 1), short_k, false);
    set_tail(&matmul, SIDE, SIDE, 7);
    expect_product(matmul, SIDE, SIDE);
    set_tail(&matmul, SIDE, SIDE, 8);
    expect_product(matmul, 0, 0);
    expect_product(new_product(short_k, first_rows(SIDE, 1), true), 0, 0);

    expect_product(new_product(first_columns_are_ones(7), short_k, false), SIDE, SIDE);
    expect_product(new_product(first_columns_are_ones(8), short_k, false), 0, 0);
    expect_product(new_product(short_k, first_columns_are_ones(7), true), SIDE, SIDE);
}

KernelTest(undefined_matmul, a_held_tile_and_an_atomic_target_keep_their_state, .type = MIX_1_1)
{
    if (aicpu_abi_core_matmul_register(false))
        return;
    const struct tensor whole = first_rows(SIDE, 1);
    const struct tensor c = reserve(GM, F32, CELLS);
    struct aicore_matmul matmul = new_product(first_rows(5, 1), whole, false);
    while (iterate(&matmul))
        get_tensor_c(&matmul, c);
    expect_corner(c, 5, SIDE);

    set_tensor(&matmul, MATRIX_A, whole);
    iterate_all(&matmul, c, .atomic = AICORE_ATOMIC_ADD);
    expect_corner(c, 5, SIDE);
    iterate_all(&matmul, c);
    expect_corner(c, SIDE, SIDE);
}
