/* Mmad, against a triple loop. */
#include <aicpu/aicore/vector_abi.h>
#include <float.h>
#include <math.h>

#include "runtime/aicore/fixture/matrix.h"

static struct tensor in_l0c(enum aicore_dtype dtype, struct matrix matrix)
{
    return as_nz(L0C, sum_dtype(dtype), matrix, 16);
}

/* The second call adds to the result of the first. */
static void expect_products(void)
{
    for (size_t round = 0; round < 3 * COUNT_OF(cube_dtypes); round++) {
        release_tensors();
        const enum aicore_dtype dtype = cube_dtypes[round % COUNT_OF(cube_dtypes)];
        const int m = random_between(2, 50);
        const int n = random_between(1, 50);
        const int k = random_between(1, 200);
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

static void for_each_variant(void (*body)(void))
{
    for (enum aicore_simd_variant variant = 0; variant < AICORE_SIMD_VARIANTS; variant++)
        if (aicpu_abi_core_use_simd(variant))
            run_kernel((struct kernel){ body, CUBE });
}

HostTest(mmad, every_type_and_shape_on_dav_2201)
{
    for_each_variant(expect_products);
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

/* The padding of A and B along K holds NaN here, and must not reach the result. */
KernelTest(mmad, k_direction_align_pads_the_rows_of_a_to_16, .type = CUBE)
{
    const struct matrix a = random_matrix(32, 48);
    const struct matrix b = random_matrix(48, 16);
    const struct tensor left = in_l0a(F32, a);
    const struct tensor right = in_l0b(F32, b);
    for (int i = 0; i < 16; i++) {
        put(left, 4 * 128 + i * 8 + 4, NAN);
        put(right, 4 * 128 + i * 8 + 7, NAN);
        for (int k = 36; k < 48; k++)
            *cell(b, k, i) = 0;
    }
    const struct tensor c = reserve(L0C, F32, 512);
    mmad(c, left, right, 32, 16, 36, .cmatrixInitVal = true, .kDirectionAlign = true);
    expect_same(c, in_l0c(F32, product(a, b)));
}

/* The first sum of a product with k = 1. */
static long double multiply_add(enum aicore_dtype dtype, long double a, long double b,
                                long double c)
{
    release_tensors();
    const struct tensor sums = filled(L0C, sum_dtype(dtype), 1, c);
    mmad(sums, holding(L0A, dtype, a), holding(L0B, dtype, b), 1, 1, 1);
    return get(sums, 0);
}

static void edge_values(void)
{
    expect_equal(multiply_add(I8, 2, 1, INT32_MAX - 1), INT32_MAX);
    expect_equal(multiply_add(I8, -2, 1, INT32_MIN + 1), INT32_MIN);
    expect_equal(multiply_add(I8, -2, 1, INT32_MAX), INT32_MAX - 2);
    expect_equal(multiply_add(F16, INFINITY, -2, 0), -INFINITY);
    expect_equal(multiply_add(F16, INFINITY, 0, 0), NAN);
    expect_equal(multiply_add(BF16, 1, NAN, 0), NAN);
    expect_equal(multiply_add(F32, FLT_MAX, 2, 0), INFINITY);
    expect_equal(multiply_add(F32, INFINITY, 1, -INFINITY), NAN);
    aicpu_abi_core_set_control(48, 48, 0);
    expect_equal(multiply_add(F32, FLT_MAX, -2, 0), -FLT_MAX);
    expect_equal(multiply_add(F16, INFINITY, 0, 0), 0);
}

HostTest(mmad, integers_saturate_and_floats_keep_infinity_and_nan)
{
    for_each_variant(edge_values);
}

static void hf32(void)
{
    const long double unit = this_kernel()->arch == 3510 ? 0x1p-10 : 0x1p-11;
    expect_equal(multiply_add(F32, 1 + unit / 2, 1, 0), 1 + unit / 2);
    aicpu_abi_core_set_hf32(true);
    expect_equal(multiply_add(F32, 1 + unit / 2, 1, 0), 1);
    expect_equal(multiply_add(F32, 1, 1 + 1.5 * unit, 0), 1 + 2 * unit);
    expect_equal(multiply_add(F32, 1, 1, 0x1p-20), 1 + 0x1p-20);
    expect_equal(multiply_add(F32, NAN, 1, 0), NAN);
    aicpu_abi_core_set_hf32_rounding(true);
    expect_equal(multiply_add(F32, -1 - 1.5 * unit, 1, 0), -1 - unit);
    expect_equal(multiply_add(F32, 1 + 0.75 * unit, 1, 0), 1 + unit);
}

HostTest(mmad, hf32_rounds_the_inputs_and_not_the_sums)
{
    run_kernel((struct kernel){ hf32, CUBE });
    run_kernel((struct kernel){ hf32, CUBE, .arch = 3510 });
}

/* B keeps two of each four elements along K. A fractal of nothing comes first in L1. */
static void expect_sparse_product(int m, int n, int k)
{
    const struct matrix a = random_matrix(m, k);
    const struct matrix kept = random_matrix(n, k / 2);
    const struct matrix places = matrix_between(n, k / 2, 0, 0);
    const struct matrix b = matrix_between(k, n, 0, 0);
    for (int j = 0; j < n; j++) {
        for (int i = 0; i < k / 2; i += 2) {
            const int first = *cell(places, j, i) = random_between(0, 2);
            const int second = *cell(places, j, i + 1) = random_between(first, 2);
            *cell(b, 2 * i + first, j) = *cell(kept, j, i);
            *cell(b, 2 * i + second + 1, j) = *cell(kept, j, i + 1);
        }
    }
    const struct tensor start = reserve(L1, I8, 512);
    const struct tensor dense = as_nz(L1, I8, kept, 32);
    const struct tensor wide = as_nz(GM, U8, places, 32);
    const struct tensor indices = filled(L1, U8, 128 + wide.count / 4, 0);
    for (size_t i = 0; i < wide.count; i++)
        put_bits(indices, 128 + i / 4,
                 get_bits(indices, 128 + i / 4) | get_bits(wide, i) << i % 4 * 2);

    const struct tensor left = in_l0a(I8, a);
    const struct tensor right = slice(reserve(L0B, I8, 1024 + dense.count), 1024);
    const struct tensor c = in_l0c(I8, random_matrix(m, n));
    const struct aicore_tensor_view from = { start.view.address, AICORE_UNLIMITED, L1 };
    aicpu_abi_core_load_sparse(&right.view, &from, &indices.view,
                               &(struct aicore_load2d_params){ 1, dense.count / 512 });
    aicpu_abi_core_mmad(
        &(struct aicore_mmad_call){ &c.view, &left.view, &right.view, NULL, I8, true },
        &(struct aicore_mmad_params){ m, n, k, .cmatrixInitVal = true });
    expect_same(c, in_l0c(I8, product(a, b)));
}

KernelTest(mmad, a_sparse_b_is_expanded_by_its_indices, .type = CUBE)
{
    expect_sparse_product(1, 16, 64);
    expect_sparse_product(20, 40, 192);
    expect_sparse_product(16, 7, 132);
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
    expect_failure("C is misaligned: it starts 64 bytes past a multiple of 1024",
                   mmad(slice(c, 16), a, b, 16, 16, 16));
}

KernelTest(mmad, a_product_without_a_bias_table_still_adds_a_bias, .type = UNNAMED, .arch = 2002,
           .warning = "dav-2002 does not support this form from UB to the bias table")
{
    const struct tensor staged = { aicpu_abi_core_local("test", AICORE_POSITION_C1, 0, 64), F32,
                                   16 };
    const struct tensor bias = reserve(BT, F32, 16), c = reserve(L0C, F32, 256);
    data_copy(staged, counting(GM, F32, 16, 100), 16);
    data_copy(bias, staged, 16);
    call_mmad(c, filled(L0A, F16, 256, 1), filled(L0B, F16, 256, 2), &bias,
              (struct aicore_mmad_params){ .m = 16, .n = 16, .k = 16 });
    expect_elements(slice(c, 240), 132, 133, 134);
}
