/* Matmul's results for each type, layout and position of its operands, against a triple loop. */
#include <aicpu/aicore/vector_abi.h>

#include "runtime/aicore/fixture/matmul.h"

static struct tensor stored(struct aicore_matrix_type type, struct matrix matrix, int nz_width)
{
    matrix = type.is_transposed ? transposed(matrix) : matrix;
    return type.format == AICORE_FORMAT_NZ ? as_nz(type.position, type.dtype, matrix, nz_width)
                                           : as_nd(type.position, type.dtype, matrix);
}

/* The part of a stored matrix that starts at a row and a column. */
static struct tensor part_at(struct tensor tensor, struct aicore_matrix_type type,
                             struct matrix matrix, int row, int column, int nz_width)
{
    const int down = type.is_transposed ? column : row;
    const int across = type.is_transposed ? row : column;
    const int rows = type.is_transposed ? matrix.columns : matrix.rows;
    const int columns = type.is_transposed ? matrix.rows : matrix.columns;
    return slice(tensor, type.format == AICORE_FORMAT_NZ
                             ? across * round_up_to(rows, 16) + down * nz_width
                             : down * columns + across);
}

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

/* One core computes every part of the tiling in turn. */
static void expect_product(struct aicore_tiling_request request, struct matrix a, struct matrix b,
                           bool by_tiles)
{
    const struct aicore_matrix_type *types = request.types;
    const int c0 = c0_of(types[MATRIX_A].dtype);
    const struct matrix bias = random_matrix(1, b.columns);
    const struct matrix c = request.has_bias ? add_row(product(a, b), bias) : product(a, b);
    const struct tensor left = stored(types[MATRIX_A], a, c0);
    const struct tensor right = stored(types[MATRIX_B], b, c0);
    const struct tensor row = stored(types[MATRIX_BIAS], bias, 0);
    const struct tensor expected = stored(types[MATRIX_C], c, 16);
    const struct tensor out = filled(GM, expected.dtype, expected.count, 0);

    struct aicore_matmul matmul = new_matmul(request);
    const struct TCubeTiling t = matmul.tiling;
    const int down = (t.M - 1) / t.singleCoreM + 1;
    const int across = (t.N - 1) / t.singleCoreN + 1;
    const uint8_t atomic = t.singleCoreK < t.Ka ? AICORE_ATOMIC_ADD : AICORE_ATOMIC_NONE;
    for (int part = 0; part < t.usedCoreNum; part++) {
        const int i = part % down * t.singleCoreM;
        const int j = part / down % across * t.singleCoreN;
        const int p = part / down / across * t.singleCoreK;
        set_tail(&matmul, smaller(t.singleCoreM, t.M - i), smaller(t.singleCoreN, t.N - j),
                 smaller(t.singleCoreK, t.Ka - p));
        set_transposed(&matmul, MATRIX_A, part_at(left, types[MATRIX_A], a, i, p, c0),
                       types[MATRIX_A].is_transposed);
        set_transposed(&matmul, MATRIX_B, part_at(right, types[MATRIX_B], b, p, j, c0),
                       types[MATRIX_B].is_transposed);
        if (request.has_bias)
            set_tensor(&matmul, MATRIX_BIAS, slice(row, j));
        const struct tensor to = part_at(out, types[MATRIX_C], c, i, j, 16);
        if (!by_tiles)
            iterate_all(&matmul, to, .atomic = atomic);
        while (by_tiles && iterate(&matmul))
            get_tensor_c(&matmul, to, .atomic = atomic);
    }
    expect_same(out, expected);
}

/* The five bits of a form say which of A, B and C are NZ, and which of A and B are transposed. */
static void expect_every_form(enum aicore_dtype dtype, enum aicore_dtype result)
{
    for (int form = 0; form < 32; form++) {
        release_tensors();
        const int even = dtype == I4 ? 2 : 1;
        const int m = random_between(1, 90);
        const int n = round_up_to(random_between(1, 150), even);
        const int k = round_up_to(random_between(1, 140), even);
        struct aicore_tiling_request request = request_for(dtype, m, n, k);
        for (int which = MATRIX_A; which <= MATRIX_C; which++)
            request.types[which].format = form >> which & 1 ? AICORE_FORMAT_NZ : AICORE_FORMAT_ND;
        request.types[MATRIX_A].is_transposed = form & 8 && dtype != I4;
        request.types[MATRIX_B].is_transposed = form & 16;
        request.types[MATRIX_C].dtype = result;
        request.cores = random_between(1, 7);
        request.splits_k = bits_of(result) == 32 && random_between(0, 2) == 0;
        request.has_bias = !request.splits_k && random_between(0, 1);
        request.goes_along_n = random_between(0, 1);
        if (random_between(0, 1)) {
            request.base[0] = 16;
            request.base[1] = round_up_to(c0_of(dtype), 16);
        }
        const struct matrix a = random_matrix(m, k);
        const struct matrix b = random_matrix(k, n);
        expect_product(request, a, b, false);
        expect_product(request, a, b, true);
    }
}

/* With the plainest SIMD variant, the BLAS multiplies on every CPU. */
KernelTest(matmul_operands, every_form_in_float_through_the_blas, .type = CUBE)
{
    aicpu_abi_core_use_simd(AICORE_SIMD_BASE);
    expect_every_form(F32, F32);
}

KernelTest(matmul_operands, every_form_in_half_on_a_vector_core, .type = MIX_1_1)
{
    if (!aicpu_abi_core_matmul_register(false))
        expect_every_form(F16, F32);
}

KernelTest(matmul_operands, every_form_in_bfloat16, .type = CUBE)
{
    expect_every_form(BF16, F32);
}

KernelTest(matmul_operands, every_form_in_int8, .type = CUBE)
{
    expect_every_form(I8, I32);
}

KernelTest(matmul_operands, every_form_in_int4, .type = CUBE)
{
    expect_every_form(I4, I32);
}

KernelTest(matmul_operands, narrow_results_are_rounded_once, .type = CUBE)
{
    expect_every_form(F32, BF16);
    const struct matrix large = matrix_between(20, 20, -40, 40);
    struct aicore_tiling_request request = request_for(F16, 20, 20, 20);
    request.types[MATRIX_C].dtype = F16;
    expect_product(request, large, large, false);
}

KernelTest(matmul_operands, integers_are_exact_at_any_depth, .type = CUBE)
{
    const struct matrix a = matrix_between(1, 100001, -128, -125);
    const struct matrix b = matrix_between(100001, 3, -128, -125);
    expect_product(request_for(I8, 1, 3, 100001), a, b, false);
}

KernelTest(matmul_operands, long_rows_need_intrinsics_check, .type = CUBE)
{
    struct aicore_matmul matmul = new_matmul(request_for(I8, 2, 1, 65536));
    const struct tensor input = reserve(GM, I8, (size_t)2 * 65536);
    const struct tensor c = reserve(GM, I32, 2);
    set_tensor(&matmul, MATRIX_A, input);
    set_tensor(&matmul, MATRIX_B, input);
    expect_warning("the rows of A are 65536 elements apart", iterate_all(&matmul, c));
    matmul.takes_long_rows = true;
    iterate_all(&matmul, c);
}

static void multiply_square(int side)
{
    const struct matrix m = random_matrix(side, side);
    expect_product(request_for(F32, side, side, side), m, m, false);
}

static void multiply_small(void)
{
    multiply_square(1);
}

static void multiply_large(void)
{
    multiply_square(300);
}

/* The BLAS reads OMP_NUM_THREADS when it is loaded, so by now it wants a thread for each CPU. */
Test(matmul_operands, the_blas_starts_no_threads, .init = start_on_one_worker)
{
    cr_redirect_stderr();
    allocate_global_memory();
    aicpu_abi_core_use_simd(AICORE_SIMD_BASE);
    run_kernel((struct kernel){ multiply_small, CUBE });
    const int before = thread_count();
    run_kernel((struct kernel){ multiply_large, CUBE });
    assert_equal(thread_count(), before);
}

static void multiply_into(struct tensor c, struct aicore_matmul *matmul, struct tensor a,
                          struct tensor b)
{
    set_tensor(matmul, MATRIX_A, a);
    set_tensor(matmul, MATRIX_B, b);
    iterate_all(matmul, c);
}

KernelTest(matmul_operands, a_scalar_stands_for_every_element, .type = CUBE)
{
    const struct matrix a = random_matrix(37, 50);
    const struct tensor c = reserve(GM, F32, (size_t)37 * 2);
    struct aicore_matmul matmul = new_matmul(request_for(F16, 37, 2, 50));
    set_tensor(&matmul, MATRIX_A, as_nd(GM, F16, a));
    aicpu_abi_core_matmul_set(
        &matmul, MATRIX_B,
        &(struct aicore_matmul_operand){ .scalar = 3, .is_set = true, .is_scalar = true });
    iterate_all(&matmul, c);
    expect_same(c, as_nd(GM, F32, product(a, matrix_between(50, 2, 3, 3))));
}

KernelTest(matmul_operands, local_inputs_are_nz_or_have_rows_of_whole_blocks, .type = MIX_1_1)
{
    if (aicpu_abi_core_matmul_register(false))
        return;
    const struct matrix a = random_matrix(9, 11);
    const struct matrix b = random_matrix(11, 21);
    struct aicore_tiling_request request = request_for(F16, 9, 21, 11);
    request.types[MATRIX_A] =
        (struct aicore_matrix_type){ AICORE_POSITION_TSCM, AICORE_FORMAT_NZ, F16 };
    request.types[MATRIX_B].position = AICORE_POSITION_VECOUT;
    struct aicore_matmul matmul = new_matmul(request);
    const struct tensor c = reserve(GM, F32, (size_t)9 * 21);
    multiply_into(c, &matmul, as_nz(L1, F16, a, 16), as_rows(UB, F16, b, 32));
    expect_same(c, as_nd(GM, F32, product(a, b)));
}

KernelTest(matmul_operands, the_rows_of_c_may_be_aligned_or_have_any_pitch, .type = CUBE)
{
    const struct matrix a = random_matrix(9, 11);
    const struct matrix b = random_matrix(11, 21);
    struct aicore_matmul matmul = new_matmul(request_for(F16, 9, 21, 11));
    matmul.types[MATRIX_C].format = AICORE_FORMAT_ND_ALIGN;
    const struct tensor aligned = filled(GM, F32, (size_t)9 * 24, -1);
    multiply_into(aligned, &matmul, as_nd(GM, F16, a), as_nd(GM, F16, b));
    expect_same(aligned, as_rows(GM, F32, product(a, b), 24));

    matmul.types[MATRIX_C].format = AICORE_FORMAT_ND;
    aicpu_abi_core_matmul_set_whole(&matmul, (int32_t[]){ -1, -1, -1, -1, 30 });
    const struct tensor pitched = reserve(GM, F32, (size_t)9 * 30);
    iterate_all(&matmul, pitched);
    expect_same(pitched, as_rows(GM, F32, product(a, b), 30));
}
