/* IterateBatch and IterateNBatch, against the definition of each layout. */
#include "runtime/aicore/fixture/matmul.h"

#define M 5
#define N 24
#define K 19

/* The axes B and N of every batch here. */
#define OUTER 2
#define HEADS 2

#define BSNGD AICORE_BATCH_BSNGD
#define SBNGD AICORE_BATCH_SBNGD
#define BNGS1S2 AICORE_BATCH_BNGS1S2
#define NORMAL AICORE_BATCH_NORMAL

/* Where an element of the matrix with this number is. Matrices are numbered along G, N and B. */
static size_t place_of(enum aicore_batch_layout layout, struct aicore_batch_axes axes, int matrix,
                       int s, int d)
{
    const int heads = axes.n * axes.g;
    const int b = matrix / heads;
    const int head = matrix % heads;
    const int row = layout == BSNGD   ? (b * axes.s + s) * heads + head
                    : layout == SBNGD ? (s * axes.b + b) * heads + head
                                      : matrix * axes.s + s;
    return (size_t)row * (size_t)axes.d + (size_t)d;
}

struct job {
    struct aicore_tiling_request request;
    struct aicore_matmul matmul;
    struct tensor of[AICORE_MATRICES];
    struct tensor expected;
};

static size_t place_in(const struct job *job, int which, int matrix, int s, int d)
{
    return place_of(job->request.types[which].layout, job->request.batch[which], matrix, s, d);
}

static struct tensor random_tensor(enum aicore_dtype dtype, int count)
{
    return as_nd(GM, dtype, random_matrix(1, count));
}

/* B is transposed. `g` has the axis G of A, B and C. */
static struct job new_job(enum aicore_batch_layout in, enum aicore_batch_layout out, const int g[3])
{
    release_tensors();
    struct job job = { request_for(F16, M, N, K) };
    const int most = g[0] > g[1] ? g[0] : g[1];
    job.request.types[MATRIX_B].is_transposed = job.request.has_bias = true;
    job.request.batch_count = most;
    for (int which = MATRIX_A; which <= MATRIX_C; which++) {
        const struct aicore_batch_axes axes = { OUTER, which == MATRIX_B ? N : M, HEADS, g[which],
                                                which == MATRIX_C ? N : K };
        job.request.types[which].layout = which == MATRIX_C ? out : in;
        job.request.batch[which] = axes;
        job.of[which] =
            random_tensor(job.request.types[which].dtype, OUTER * HEADS * axes.g * axes.s * axes.d);
    }
    job.of[MATRIX_BIAS] = random_tensor(F32, OUTER * HEADS * g[2] * N);
    job.expected = filled(GM, F32, job.of[MATRIX_C].count, 0);
    for (int n = 0; n < OUTER * HEADS * most * M * N; n++) {
        const int matrix = n / (M * N);
        const int i = n / N % M;
        const int j = n % N;
        const int c = matrix * g[2] / most;
        const size_t at = place_in(&job, MATRIX_C, c, i, j);
        long double sum = matrix * g[2] % most ? get(job.expected, at)
                                               : get(job.of[MATRIX_BIAS], (size_t)c * N + j);
        for (int p = 0; p < K; p++)
            sum += get(job.of[MATRIX_A], place_in(&job, MATRIX_A, matrix * g[0] / most, i, p)) *
                   get(job.of[MATRIX_B], place_in(&job, MATRIX_B, matrix * g[1] / most, j, p));
        put(job.expected, at, sum);
    }
    job.matmul = new_matmul(job.request);
    return job;
}

/* Sets the operands for the matrices with this index along B and N. Returns the place of C. */
static struct tensor start_at(struct job *job, int head)
{
    struct tensor starts[3];
    for (int which = MATRIX_A; which <= MATRIX_C; which++)
        starts[which] =
            slice(job->of[which], place_in(job, which, head * job->request.batch[which].g, 0, 0));
    set_tensor(&job->matmul, MATRIX_A, starts[MATRIX_A]);
    set_transposed(&job->matmul, MATRIX_B, starts[MATRIX_B], true);
    set_tensor(&job->matmul, MATRIX_BIAS,
               slice(job->of[MATRIX_BIAS], (size_t)head * job->request.batch[MATRIX_C].g * N));
    return starts[MATRIX_C];
}

#define BATCH(a, b, ...) (&(struct aicore_matmul_batch){ { a, b }, __VA_ARGS__ })
#define iterate_batch(job, c, batch) aicpu_abi_core_matmul_batch(&(job).matmul, batch, STORE_TO(c))
#define iterate_batches(job, loops, batch)                                                         \
    aicpu_abi_core_matmul_batches(&(job).matmul, loops, batch, &(struct aicore_matmul_store){ 0 })

static void expect_layouts(enum aicore_batch_layout in, enum aicore_batch_layout out,
                           const int g[3])
{
    struct job job = new_job(in, out, g);
    for (int head = 0; head < OUTER * HEADS; head++) {
        const struct tensor c = start_at(&job, head);
        /* Without counts, they come from the tiling. */
        iterate_batch(job, c, head % 2 && in != NORMAL ? BATCH(0, 0) : BATCH(g[0], g[1]));
    }
    expect_same(job.of[MATRIX_C], job.expected);

    const struct tensor workspace = filled(GM, F32, job.expected.count, -1);
    job.matmul.workspace = workspace.view;
    start_at(&job, 0);
    iterate_batches(job, OUTER * HEADS, BATCH(g[0], g[1]));
    expect_same(workspace, job.expected);
}

KernelTest(matmul_batch, each_layout_broadcasts_and_adds_up_along_g, .type = CUBE)
{
    static const int groups[][3] = { { 3, 3, 3 }, { 1, 2, 2 }, { 4, 2, 4 }, { 3, 3, 1 } };
    for (size_t i = 0; i < 4; i++)
        for (enum aicore_batch_layout in = BSNGD; in <= BNGS1S2; in++)
            for (enum aicore_batch_layout out = BSNGD; out <= BNGS1S2; out++)
                expect_layouts(in, out, groups[i]);
    for (size_t i = 0; i < 3; i++)
        expect_layouts(NORMAL, NORMAL, groups[i]);
}

KernelTest(matmul_batch, results_reach_ub_directly_or_through_the_workspace, .type = MIX_1_1)
{
    if (aicpu_abi_core_matmul_register(false))
        return;
    struct job job = new_job(BSNGD, BNGS1S2, (int[]){ 2, 2, 2 });
    const size_t piece = (size_t)2 * M * N;
    const struct tensor local = reserve(UB, F32, job.expected.count);
    job.matmul.types[MATRIX_C].position = AICORE_POSITION_VECIN;
    start_at(&job, 0);
    expect_failure("call SetWorkspace", iterate_batches(job, 4, BATCH(2, 2)));
    job.matmul.workspace = job.of[MATRIX_C].view;
    iterate_batches(job, 4, BATCH(2, 2));
    for (size_t i = 0; i < 4; i++)
        aicpu_abi_core_matmul_get_batch(
            &job.matmul, &(struct tensor[]) { slice(local, i * piece) } -> view);
    expect_same(local, job.expected);
    expect_failure("no batch is left", aicpu_abi_core_matmul_get_batch(&job.matmul, NULL));

    const struct tensor direct = reserve(UB, F32, piece);
    iterate_batch(job, direct, BATCH(2, 2));
    expect_same(job.expected, direct);
}

KernelTest(matmul_batch, nz_matrices_may_have_a_stride_and_share_a_bias, .type = CUBE)
{
    struct aicore_tiling_request request = request_for(F16, M, N, K);
    request.has_bias = true;
    request.types[MATRIX_B].format = AICORE_FORMAT_NZ;
    for (int which = MATRIX_A; which <= MATRIX_C; which++)
        request.types[which].layout = NORMAL;
    struct job job = { .matmul = new_matmul(request) };
    job.matmul.shares_bias = true;
    const struct matrix a[] = { random_matrix(M, K), random_matrix(M, K) };
    const struct matrix b[] = { random_matrix(K, N), random_matrix(K, N) };
    const struct matrix bias = random_matrix(1, N);
    const struct tensor left = as_nd(GM, F16, a[0]);
    const uint32_t stride = (uint32_t)(as_nd(GM, F16, a[1]).view.address - left.view.address) / 2;
    set_tensor(&job.matmul, MATRIX_A,
               (struct tensor){ { left.view.address, AICORE_UNLIMITED, GM } });
    const struct tensor right = reserve(GM, F16, 2048);
    for (size_t i = 0; i < 2; i++)
        memcpy(data_of(slice(right, i * 1024).view), data_of(as_nz(GM, F16, b[i], 16).view), 2048);
    set_tensor(&job.matmul, MATRIX_B, right);
    set_tensor(&job.matmul, MATRIX_BIAS, as_nd(GM, F32, bias));
    const struct tensor c = reserve(GM, F32, (size_t)2 * M * N);
    iterate_batch(job, c, BATCH(2, 2, .strides = { stride }));
    for (size_t i = 0; i < 2; i++)
        expect_same(slice(c, i * M * N), as_nd(GM, F32, add_row(product(a[i], b[i]), bias)));
}

KernelTest(matmul_batch, a_partial_sum_goes_on_along_g_in_the_next_call, .type = CUBE)
{
    struct job job = new_job(BNGS1S2, BNGS1S2, (int[]){ 2, 2, 1 });
    const struct tensor c = start_at(&job, 0);
    iterate_batch(job, c, BATCH(1, 1));
    set_tensor(&job.matmul, MATRIX_A, slice(job.of[MATRIX_A], (size_t)M * K));
    set_transposed(&job.matmul, MATRIX_B, slice(job.of[MATRIX_B], (size_t)N * K), true);
    iterate_batch(job, c, BATCH(1, 1, .adds = true));
    job.expected.count = (size_t)M * N;
    expect_same(c, job.expected);
}

KernelTest(matmul_batch, a_batch_must_suit_its_tiling, .type = CUBE)
{
    struct job job = new_job(BSNGD, BNGS1S2, (int[]){ 3, 3, 3 });
    const struct tensor c = start_at(&job, 0);
    expect_failure("batchA is 2 and batchB is 3", iterate_batch(job, c, BATCH(2, 3)));
    expect_warning("use a batch that divides N × G", iterate_batch(job, c, BATCH(4, 2)));
    expect_failure("one tile of one matrix", iterate_batch(job, c, BATCH(3, 3, .adds = true)));
    expect_warning("give C the format ND_ALIGN", set_tail(&job.matmul, 4, 22, -1);
                   iterate_batch(job, reserve(UB, F32, 512), BATCH(3, 3)));
    job.matmul.tiling.BLayoutInfoD = 0;
    expect_failure("call SetBLayout", iterate_batch(job, c, BATCH(3, 3)));
}

KernelTest(matmul_batch, a_batch_must_fit_l1_unless_its_mode_says_otherwise, .type = CUBE)
{
    struct job job = new_job(NORMAL, NORMAL, (int[]){ 1, 1, 1 });
    start_at(&job, 0);
    aicpu_abi_core_matmul_set(&job.matmul, MATRIX_BIAS, &(struct aicore_matmul_operand){ 0 });
    const struct tensor c = reserve(GM, F32, (size_t)450 * M * N);
    expect_warning("do not fit L1", job.matmul.holds_batch = true;
                   iterate_batch(job, c, BATCH(1, 450, .strides = { 0, 1 })));
    iterate_batch(job, c, BATCH(1, 450, .strides = { 0, 1 }));
}
