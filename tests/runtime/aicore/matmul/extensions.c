/* Policies, callbacks, a sparse B, constant tilings, and products that a block's cores share. */
#include "runtime/aicore/fixture/matmul.h"

#define M 40
#define N 88
#define K 72
#define CELLS ((size_t)M * N)

struct job {
    struct aicore_matmul matmul;
    struct matrix of[2], sums;
    struct tensor inputs[2], c;
};

static struct job new_job(enum aicore_dtype dtype, bool transposes)
{
    struct aicore_tiling_request request = request_for(dtype, M, N, K);
    request.base[0] = 16;
    request.base[1] = 64;
    request.base[2] = 32;
    request.types[MATRIX_A].is_transposed = request.types[MATRIX_B].is_transposed = transposes;
    struct job job = { new_matmul(request), { random_matrix(M, K), random_matrix(K, N) } };
    job.sums = product(job.of[0], job.of[1]);
    for (int which = MATRIX_A; which <= MATRIX_B; which++) {
        job.inputs[which] = reserve(GM, dtype, (size_t)K * N);
        set_transposed(&job.matmul, which, job.inputs[which], transposes);
    }
    job.c = reserve(GM, sum_dtype(dtype), CELLS);
    return job;
}

static void store_inputs(struct job *job)
{
    for (int which = MATRIX_A; which <= MATRIX_B; which++)
        for (int i = 0; i < job->of[which].rows * job->of[which].columns; i++)
            put(job->inputs[which], i, job->of[which].cells[i]);
}

KernelTest(matmul_extensions, a_triangle_leaves_the_other_tiles_alone, .type = CUBE)
{
    for (enum aicore_triangle kind = AICORE_UPPER_TILES; kind <= AICORE_LOWER_TILES; kind++) {
        struct job job = new_job(F16, false);
        store_inputs(&job);
        job.matmul.tiling.baseN = 16;
        job.matmul.triangle = kind;
        job.c = filled(GM, F32, CELLS, 0.5);
        iterate_all(&job.matmul, job.c);
        for (int i = 0; i < M * N; i++) {
            const int above = i % N / 16 - i / N / 16;
            const bool is_kept = kind == AICORE_UPPER_TILES ? above >= 0 : above <= 0;
            expect_equal(get(job.c, i), is_kept ? job.sums.cells[i] : 0.5);
        }
        int count = 0;
        while (iterate(&job.matmul))
            count++;
        expect_equal(count, kind == AICORE_UPPER_TILES ? 15 : 6);
    }
}

/* The callbacks take the matrices from the job, so the tensors in GM stay empty. */
static void load_block(const struct aicore_matmul_copy *copy, int which)
{
    const struct job *job = (const struct job *)(uintptr_t)copy->data;
    const enum aicore_dtype dtype = job->inputs[which].dtype;
    const bool turns = job->matmul.types[which].is_transposed;
    expect_equal(copy->tiling, 7);
    expect(copy->global == data_of(job->inputs[which].view));
    const int c0 = c0_of(dtype);
    const bool has_k_down = turns != (which == MATRIX_B);
    const int rows = round_up_to(copy->block[2 + turns], has_k_down && c0 > 16 ? c0 : 16);
    const struct tensor block = { copy->local, dtype, (size_t)32 * 64 };
    for (int i = 0; i < copy->block[2]; i++) {
        for (int j = 0; j < copy->block[3]; j++) {
            const int down = turns ? j : i;
            const int across = turns ? i : j;
            put(block, (across / c0 * rows + down) * c0 + across % c0,
                *cell(job->of[which], copy->block[0] * (which ? 32 : 16) + i,
                      copy->block[1] * (which ? 64 : 32) + j));
        }
    }
}

static void load_a(const struct aicore_matmul_copy *copy)
{
    load_block(copy, MATRIX_A);
}

static void load_b(const struct aicore_matmul_copy *copy)
{
    load_block(copy, MATRIX_B);
}

static void store_c(const struct aicore_matmul_copy *copy)
{
    const struct job *job = (const struct job *)(uintptr_t)copy->data;
    const struct aicore_copy_out_params *params = &copy->params;
    const struct aicore_tensor_view to = { (uintptr_t)copy->global, AICORE_UNLIMITED, GM };
    expect_equal(16 * params->cBurstNum, round_up_to(params->oriNSize, 16));
    aicpu_abi_core_fixpipe(&(struct aicore_fixpipe_call){
        &to, &copy->local, job->c.dtype, job->c.dtype, AICORE_RESULT_ROWS, AICORE_QUANT_NONE,
        params->burstLen / 2, params->oriNSize, (params->burstLen + params->srcStride) / 2,
        params->dstStride, .matrices = 1 });
}

KernelTest(matmul_extensions, callbacks_move_each_block_even_for_a_vector_core, .type = MIX_1_1)
{
    if (aicpu_abi_core_matmul_register(false))
        return;
    for (int form = 0; form < 6; form++) {
        struct job job = new_job((enum aicore_dtype[]){ F16, F32, I8 }[form / 2], form % 2);
        job.matmul.callbacks[MATRIX_A] = load_a;
        job.matmul.callbacks[MATRIX_B] = load_b;
        job.matmul.callbacks[MATRIX_C] = store_c;
        job.matmul.user_tiling = 7;
        job.matmul.user_data = (uintptr_t)&job;
        iterate_all(&job.matmul, job.c);
        iterate_all(&job.matmul, job.c, .atomic = AICORE_ATOMIC_ADD);
        expect_same(job.c, as_nd(GM, job.c.dtype, scale(job.sums, 2)));
    }
}

KernelTest(matmul_extensions, a_sparse_b_has_two_of_each_four, .type = CUBE)
{
    const int k = 328;
    const struct matrix a = random_matrix(M, k);
    const struct matrix kept = random_matrix(N, k / 2);
    const struct matrix b = matrix_between(k, N, 0, 0);
    const struct matrix index = matrix_between(N, k / 8, 0, 0);
    for (int j = 0; j < N; j++) {
        for (int p = 0; p < k; p += 4) {
            const int first = random_between(0, 2);
            const int second = random_between(first + 1, 3);
            *cell(b, p + first, j) = *cell(kept, j, p / 2);
            *cell(b, p + second, j) = *cell(kept, j, p / 2 + 1);
            *cell(index, j, p / 8) |= (first | (second - 1) << 2) << p % 8;
        }
    }
    for (enum aicore_format format = AICORE_FORMAT_ND; format <= AICORE_FORMAT_NZ; format++) {
        struct aicore_tiling_request request = request_for(I8, M, N, k);
        request.is_sparse = true;
        request.types[MATRIX_B].format = format;
        struct aicore_matmul matmul = new_matmul(request);
        matmul.is_sparse = true;
        set_tensor(&matmul, MATRIX_A, as_nd(GM, I8, a));
        set_tensor(&matmul, MATRIX_B, format ? as_nz(GM, I8, kept, 32) : as_nd(GM, I8, kept));
        const struct tensor c = reserve(GM, I32, CELLS);
        expect_failure("call SetSparseIndex first", iterate_all(&matmul, c));
        matmul.sparse_index = as_nz(GM, AICORE_DTYPE_UINT8, index, 8).view;
        iterate_all(&matmul, c);
        expect_same(c, as_nd(GM, I32, product(a, b)));
    }
}

KernelTest(matmul_extensions, constants_replace_fields_or_the_whole_tiling, .type = CUBE)
{
    struct job job = new_job(F16, false);
    store_inputs(&job);
    struct TCubeTiling constants;
    memset(&constants, -1, sizeof constants);
    constants.baseM = constants.baseN = 96;
    const struct TCubeTiling planned = job.matmul.tiling;
    expect_failure("the tiling is a null pointer",
                   aicpu_abi_core_matmul_init(&job.matmul, NULL, &constants));
    aicpu_abi_core_matmul_init(&job.matmul, &planned, &constants);
    expect(iterate(&job.matmul) && !iterate(&job.matmul));

    constants.singleCoreM = M, constants.singleCoreN = N, constants.singleCoreK = K;
    aicpu_abi_core_matmul_init(&job.matmul, NULL, &constants);
    iterate_all(&job.matmul, job.c);
    expect_same(job.c, as_nd(GM, F32, job.sums));
}

static struct aicore_matmul new_shared_matmul(bool is_dual_master)
{
    struct aicore_tiling_request request = request_for(F16, 16, 16, 16);
    struct aicore_matmul matmul = { .multiply = aicpu_abi_blas_multiply,
                                    .is_dual_master = is_dual_master };
    request.types[MATRIX_A].is_shared = request.types[MATRIX_B].is_shared = true;
    memcpy(matmul.types, request.types, sizeof matmul.types);
    const struct TCubeTiling tiling = plan(request);
    aicpu_abi_core_matmul_init(&matmul, &tiling, NULL);
    return matmul;
}

/* The last core writes the inputs, and each core adds to C and then reads it. */
static void expect_one_product_for_the_block(bool is_dual_master)
{
    struct aicore_matmul matmul = new_shared_matmul(is_dual_master);
    const struct tensor input = reserve(GM, F16, 256);
    const struct tensor c = reserve(GM, F32, 256);
    for (size_t i = 0; !is_cube_core() && core_index() == 1 && i < 256; i++)
        put(input, i, 2);
    set_tensor(&matmul, MATRIX_A, input);
    set_tensor(&matmul, MATRIX_B, input);
    iterate_all(&matmul, c, .atomic = AICORE_ATOMIC_ADD);
    iterate_all(&matmul, c, .atomic = AICORE_ATOMIC_ADD, .is_fake = true);
    expect_equal(get(c, 255), 64);
}

KernelTest(matmul_extensions, shared_operands_give_one_product_for_a_block, .type = MIX_1_2)
{
    if (!aicpu_abi_core_matmul_register(false))
        expect_one_product_for_the_block(false);
}

KernelTest(matmul_extensions, a_dual_master_has_the_cube_core_take_part, .type = MIX_1_2)
{
    expect_one_product_for_the_block(true);
}

/* Each core that calls this has tensors of its own, and adds to its C twice. */
static void expect_own_product(bool is_dual_master)
{
    struct aicore_matmul matmul = new_shared_matmul(is_dual_master);
    struct tensor input, c;
    for (int i = 0; i <= core_index(); i++)
        input = reserve(GM, F16, 256), c = reserve(GM, F32, 256);
    for (size_t i = 0; i < 256; i++)
        put(input, i, core_index() + 1);
    set_tensor(&matmul, MATRIX_A, input);
    set_tensor(&matmul, MATRIX_B, input);
    iterate_all(&matmul, c, .atomic = AICORE_ATOMIC_ADD);
    iterate_all(&matmul, c, .atomic = AICORE_ATOMIC_ADD);
    expect_equal(get(c, 255), 32 * (core_index() + 1) * (core_index() + 1));
}

#define ONE_IS_MISSING .type = MIX_1_2, .blocks = 2, .warning = "does not make this call"

KernelTest(matmul_extensions, a_sharing_core_that_comes_alone_gets_its_product, ONE_IS_MISSING)
{
    if (!is_cube_core() && (core_index() == 0 || core_index() == 3))
        expect_own_product(false);
}

KernelTest(matmul_extensions, a_dual_master_runs_without_its_cube_core, ONE_IS_MISSING)
{
    if (!is_cube_core())
        expect_own_product(true);
}

KernelTest(matmul_extensions, a_dual_master_runs_without_its_vector_cores, ONE_IS_MISSING)
{
    if (is_cube_core())
        expect_own_product(true);
}

KernelTest(matmul_extensions, sharing_cores_that_ask_for_two_products_get_both, .type = MIX_1_2,
           .warning = "this core asks for another")
{
    if (!is_cube_core())
        expect_own_product(false);
}

KernelTest(matmul_extensions, the_cube_core_of_a_dual_master_gets_no_tiles, .type = MIX_1_2)
{
    struct aicore_matmul matmul = new_shared_matmul(true);
    if (is_cube_core())
        expect(!iterate(&matmul));
}
