/* What Matmul does to its sums on their way out, and the places to which they can go. */
#include <math.h>

#include "runtime/aicore/fixture/matmul.h"

#define M 19
#define N 70
#define K 45
#define CELLS ((size_t)M * N)

struct job {
    struct aicore_matmul matmul;
    struct matrix a, b, sums;
};

/* It has two rows and three columns of tiles. */
static struct job new_job(enum aicore_dtype input, enum aicore_dtype result,
                          enum aicore_format format)
{
    struct aicore_tiling_request request = request_for(input, M, N, K);
    request.types[MATRIX_C] = (struct aicore_matrix_type){ GM, format, result };
    request.base[0] = request.base[2] = 16;
    request.base[1] = 32;
    struct job job = { new_matmul(request), random_matrix(M, K), random_matrix(K, N) };
    job.sums = product(job.a, job.b);
    set_tensor(&job.matmul, MATRIX_A, as_nd(GM, input, job.a));
    set_tensor(&job.matmul, MATRIX_B, as_nd(GM, input, job.b));
    return job;
}

/* As the page of SetQuantScalar builds it. */
static uint64_t word_for(float scale, int offset)
{
    uint32_t bits;
    memcpy(&bits, &scale, sizeof bits);
    return (bits & 0xFFFFE000) | UINT64_C(1) << 46 | (uint64_t)(offset & 0x1FF) << 37;
}

static float scale_at(int column)
{
    return (float)(column % 7 + 1) / 8;
}

static int to_int8(double value, int offset)
{
    return (int)fmax(-128, fmin(127, fmax(-256, fmin(255, nearbyint(value))) + offset));
}

KernelTest(matmul_result, each_column_has_its_scale_and_offset, .type = CUBE)
{
    for (int form = 0; form < 4; form++) {
        struct job job =
            new_job(form & 1 ? F16 : I8, I8, form & 2 ? AICORE_FORMAT_NZ : AICORE_FORMAT_ND);
        const struct tensor table = reserve(form ? GM : L1, AICORE_DTYPE_UINT64, N);
        for (int j = 0; j < N; j++) {
            put_bits(table, j, word_for(scale_at(j), j - 30));
            for (int i = 0; i < M; i++)
                *cell(job.sums, i, j) =
                    to_int8(*cell(job.sums, i, j) * (double)scale_at(j), j - 30);
        }
        const struct tensor expected =
            form & 2 ? as_nz(GM, I8, job.sums, 32) : as_nd(GM, I8, job.sums);
        const struct tensor c = filled(GM, I8, expected.count, 0);
        aicpu_abi_core_matmul_set_quant(&job.matmul, 0, &table.view);
        while (iterate(&job.matmul))
            get_tensor_c(&job.matmul, c);
        expect_same(c, expected);
    }
}

KernelTest(matmul_result, integers_become_half_with_a_scale_and_stay_finite, .type = CUBE)
{
    struct job job = new_job(I8, F16, AICORE_FORMAT_ND);
    const struct tensor c = reserve(GM, F16, CELLS);
    expect_failure("need a scale to become float16", iterate_all(&job.matmul, c));
    aicpu_abi_core_matmul_set_quant(&job.matmul, word_for(256, 0), NULL);
    iterate_all(&job.matmul, c);
    for (size_t i = 0; i < CELLS; i++)
        expect_equal(get(c, i), fmax(-65504, fmin(65504, job.sums.cells[i] * 256)));
}

KernelTest(matmul_result, the_tiling_must_name_the_same_kind_of_scales, .type = CUBE)
{
    struct aicore_tiling_request request = request_for(I8, M, N, K);
    request.scales = AICORE_SCALES_VECTOR;
    struct aicore_matmul matmul = new_matmul(request);
    expect_warning("DequantType::SCALAR", aicpu_abi_core_matmul_set_quant(&matmul, 0, NULL));
}

KernelTest(matmul_result, split_channels_have_8_columns, .type = CUBE)
{
    struct job job = new_job(F16, F32, AICORE_FORMAT_NZ);
    job.matmul.splits_channels = true;
    const struct tensor expected = as_nz(GM, F32, job.sums, 8);
    const struct tensor c = filled(GM, F32, expected.count, 0);
    iterate_all(&job.matmul, c);
    expect_same(c, expected);
}

KernelTest(matmul_result, a_partial_output_has_one_piece_of_k, .type = CUBE)
{
    struct job job = new_job(F16, F32, AICORE_FORMAT_ND);
    job.matmul.is_partial = true;
    const struct tensor c = reserve(GM, F32, CELLS);
    expect_failure("needs Iterate and GetTensorC", iterate_all(&job.matmul, c));
    expect_warning("only in sequence", iterate(&job.matmul); get_tensor_c(&job.matmul, c));
    int count = 0;
    for (; iterate(&job.matmul); count++) {
        get_tensor_c(&job.matmul, c, .is_sequential = true);
        const int row = count / 3 % 2 * 16;
        const int column = count / 6 * 32;
        int sum = 0;
        for (int p = count % 3 * 16; p < count % 3 * 16 + 16 && p < K; p++)
            sum += *cell(job.a, row, p) * *cell(job.b, p, column + 1);
        expect_equal(get(c, 1), sum);
    }
    expect_equal(count, 18);
}

KernelTest(matmul_result, a_tile_can_go_to_l0c_and_grow_there, .type = CUBE)
{
    const struct matrix a = random_matrix(M, K);
    const struct matrix b = random_matrix(K, N);
    struct aicore_matmul matmul = new_matmul(request_for(I8, M, N, K));
    const struct tensor expected = as_nz(GM, I32, scale(product(a, b), 2), 16);
    const struct tensor c = filled(L0C, I32, expected.count, 0);
    for (int round = 0; round < 3; round++) {
        set_tensor(&matmul, MATRIX_A, as_nd(GM, I8, a));
        set_tensor(&matmul, MATRIX_B, as_nd(GM, I8, b));
        expect(aicpu_abi_core_matmul_iterate_into(&matmul, round == 2, &c.view));
    }
    expect_same(c, expected);
    expect(!aicpu_abi_core_matmul_iterate_into(&matmul, false, &c.view));
    expect_failure("must be in L0C",
                   aicpu_abi_core_matmul_iterate_into(&matmul, false, &expected.view));
}

KernelTest(matmul_result, the_workspace_gets_one_tile_after_another, .type = MIX_1_1)
{
    if (aicpu_abi_core_matmul_register(false))
        return;
    struct job job = new_job(F16, F32, AICORE_FORMAT_ND);
    const struct tensor workspace = reserve(GM, F32, CELLS);
    job.matmul.workspace = workspace.view;
    aicpu_abi_core_matmul_iterate(&job.matmul, false, false);
    static const size_t starts[] = { 0, 512, 608, 1120, 1216, 1312 };
    for (int i = 0; i < 6; i++) {
        const struct aicore_tensor_view place =
            aicpu_abi_core_matmul_get_place(&job.matmul, &(struct aicore_matmul_store){ 0 });
        expect_equal(place.address, slice(workspace, starts[i]).view.address);
        const int expected = *cell(job.sums, i % 2 * 16, i / 2 * 32 + 2);
        expect_equal(get(workspace, starts[i] + 2), expected);
    }
}

/* 1 + 2⁻¹² lies half way between two values of HF32. */
KernelTest(matmul_result, hf32_rounds_the_inputs, .type = CUBE)
{
    struct aicore_matmul matmul = new_matmul(request_for(F32, 1, 1, 1));
    set_tensor(&matmul, MATRIX_A, holding(GM, F32, 1 + 0x1p-12));
    set_tensor(&matmul, MATRIX_B, holding(GM, F32, 1));
    const struct tensor c = reserve(GM, F32, 3);
    for (int mode = 0; mode < 3; mode++) {
        matmul.is_hf32 = mode > 0;
        matmul.hf32_ties_go_away = mode == 2;
        iterate_all(&matmul, slice(c, mode));
    }
    expect_elements(c, 1 + 0x1p-12, 1, 1 + 0x1p-11);
}
