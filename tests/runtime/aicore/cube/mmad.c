/* Mmad, against a triple loop. */
#include "runtime/aicore/fixture/matrix.h"

static struct tensor in_l0c(enum aicore_dtype dtype, struct matrix matrix)
{
    return as_nz(L0C, sum_dtype(dtype), matrix, 16);
}

/* The second call adds to the result of the first. */
static void expect_products(void)
{
    for (size_t round = 0; round < 4 * COUNT_OF(cube_dtypes); round++) {
        release_tensors();
        const enum aicore_dtype dtype = cube_dtypes[round % COUNT_OF(cube_dtypes)];
        const int m = random_between(2, 50);
        const int n = random_between(1, 50);
        const int k = random_between(1, 140);
        const struct matrix a = random_matrix(m, k);
        const struct matrix b = random_matrix(k, n);
        const struct tensor left = in_l0a(dtype, a);
        const struct tensor right = in_l0b(dtype, b);
        const struct tensor c = in_l0c(dtype, random_matrix(m, n));
        mmad(c, left, right, m, n, k, .cmatrixInitVal = true);
        expect_same(c, in_l0c(dtype, product(a, b)));
        mmad(c, left, right, m, n, k);
        expect_same(c, in_l0c(dtype, scale(product(a, b), 2)));
    }
}

KernelTest(mmad, every_type_and_shape_on_dav_2201, .type = CUBE)
{
    expect_products();
}

KernelTest(mmad, every_type_and_shape_on_dav_3510, .type = CUBE, .arch = 3510)
{
    expect_products();
}

KernelTest(mmad, a_bias_comes_from_its_tensor_or_from_the_start_of_the_table, .type = CUBE)
{
    const struct matrix a = random_matrix(5, 16);
    const struct matrix b = random_matrix(16, 20);
    const struct matrix first = random_matrix(1, 20);
    const struct matrix second = random_matrix(1, 20);
    const struct tensor biases[] = { as_nd(BT, F32, first), as_nd(BT, F32, second) };
    const struct tensor c = in_l0c(F16, random_matrix(5, 20));
    mmad(c, in_l0a(F16, a), in_l0b(F16, b), 5, 20, 16, .cmatrixSource = true);
    expect_same(c, in_l0c(F16, add_row(product(a, b), first)));
    call_mmad(c, in_l0a(F16, a), in_l0b(F16, b), &biases[1],
              (struct aicore_mmad_params){ 5, 20, 16 });
    expect_same(c, in_l0c(F16, add_row(product(a, b), second)));
}

KernelTest(mmad, an_a_of_one_row_is_a_plain_vector, .type = CUBE)
{
    const struct matrix a = random_matrix(1, 40);
    const struct matrix b = random_matrix(40, 16);
    const struct tensor c = in_l0c(F16, random_matrix(1, 16));
    mmad(c, as_nd(L0A, F16, a), in_l0b(F16, b), 1, 16, 40, .cmatrixInitVal = true);
    expect_same(c, in_l0c(F16, product(a, b)));
}

KernelTest(mmad, integer_sums_are_exact_beyond_the_precision_of_float, .type = CUBE)
{
    const struct matrix a = matrix_between(2, 4095, -128, -125);
    const struct matrix b = matrix_between(4095, 3, -128, -125);
    const struct tensor c = in_l0c(I8, random_matrix(2, 3));
    mmad(c, in_l0a(I8, a), in_l0b(I8, b), 2, 3, 4095, .cmatrixInitVal = true);
    expect_same(c, in_l0c(I8, product(a, b)));
}

KernelTest(mmad, limits, .type = CUBE)
{
    const struct tensor a = filled(L0A, F16, 512, 0);
    const struct tensor b = filled(L0B, F16, 512, 0);
    const struct tensor c = filled(L0C, F32, 512, 0);
    expect_failure("m, n and k are at most 4095", mmad(c, a, b, 16, 16, 4096));
    expect_failure("unitFlag is 0, 2 or 3", mmad(c, a, b, 16, 16, 16, .unitFlag = 1));
    expect_failure("A is in L0B, and must be in L0A", mmad(c, b, b, 16, 16, 16));
    expect_warning("A runs past its declared size", mmad(c, a, b, 32, 16, 32));
    expect_warning("B runs past its declared size", mmad(c, a, b, 16, 32, 32));
    expect_warning("C runs past its declared size", mmad(c, a, b, 32, 32, 16));
    expect_failure("C is misaligned: it must be at a multiple of 1024",
                   mmad(slice(c, 16), a, b, 16, 16, 16));
}
