/* tiling.c: GetTiling, which plans on the host how a matrix product is cut up.
 *
 * A tiling has two levels. Each core gets one "part" of the product (singleCoreM, N and K), and
 * computes it in "base tiles" (baseM, N and K) that fit the cube unit's buffers. The vendor does
 * not document its choice, so we take the largest base tile that fits, and then the best parts by
 * the costs in choose_parts().
 *
 * A function here that returns a string returns NULL, or the reason why there is no tiling.
 */
#include <aicpu/aicore/matmul_abi.h>
#include <string.h>

#include "aicore/cube/fractal.h"

/* The three sides of a product, as indices. */
enum {
    M,
    N,
    K
};

struct plan {
    const struct aicore_tiling_request *request;
    int64_t shape[3];  /* of the whole product */
    int64_t base[3];   /* of a base tile */
    int64_t single[3]; /* of one core's part */
    int64_t bits;      /* of an element of A and B */
    int64_t c0;        /* how many such elements a data block has */
};

/* The size of the buffer, or the smaller budget that SetBufferSpace gave. */
static int64_t capacity_of(enum aicore_buffer buffer, int32_t budget)
{
    const int64_t size = (int64_t)buffer_capacity(aicpu_abi_core_platform_arch(), buffer);
    return budget > 0 && budget < size ? budget : size;
}

static int64_t parts_of(int64_t size, int64_t part)
{
    return (size + part - 1) / part;
}

static int64_t up(int64_t size, int64_t unit)
{
    return parts_of(size, unit) * unit;
}

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

/* This side of a base tile is a multiple of the result. */
static int64_t alignment_of(const struct plan *plan, int side)
{
    if (side == K && plan->request->is_sparse)
        return 2 * plan->c0;
    return side == M || plan->c0 < FRACTAL_ROWS ? FRACTAL_ROWS : plan->c0;
}

/* Moves a size into the range that SetSingleRange or SetSplitRange gave for its side. */
static int64_t within(const int32_t range[2][3], int side, int64_t size)
{
    size = range[0][side] > 0 ? least(size, range[0][side]) : size;
    return size < range[1][side] ? range[1][side] : size;
}

static bool goes_to_ub(const struct plan *plan)
{
    return buffer_of(plan->request->types[AICORE_MATRIX_C].position) == BUFFER_UB;
}

/* An operand in local memory belongs to one core, so it is never split between cores. Nor is a
 * matrix of a batch, since kernels divide the batch instead. */
static bool may_split(const struct plan *plan, int side)
{
    const struct aicore_tiling_request *request = plan->request;
    return request->single[side] <= 0 &&
           (request->batch[AICORE_MATRIX_A].b <= 0 || request->single_range[0][side] > 0) &&
           buffer_of(
               plan->request->types[side == M ? AICORE_MATRIX_A : AICORE_MATRIX_B].position) ==
               BUFFER_GM;
}

/* The bytes of A, or of B, that one base tile needs. */
static int64_t input_size(const struct plan *plan, int side)
{
    return plan->base[side] * plan->base[K] * plan->bits / 8;
}

/* Returns false if that side of the base tile is fixed, or is as small as it can be. */
static bool halve(struct plan *plan, int side)
{
    if (plan->request->base[side] > 0 || plan->base[side] <= alignment_of(plan, side))
        return false;
    plan->base[side] = up(plan->base[side] / 2, alignment_of(plan, side));
    return true;
}

static bool halve_tile(struct plan *plan)
{
    const int larger = plan->base[N] >= plan->base[M] ? N : M;
    return halve(plan, larger) || halve(plan, M + N - larger);
}

static const char *choose_base(struct plan *plan)
{
    static const int64_t recommended[3] = { 128, 256, 64 };
    const struct aicore_tiling_request *request = plan->request;
    for (int side = M; side <= K; side++) {
        const int64_t most =
            request->single[side] > 0
                ? request->single[side]
                : least(within(request->single_range, side, plan->shape[side]), plan->shape[side]);
        const int64_t wanted = within(request->base_range, side, recommended[side]);
        const int64_t fixed = request->base[side];
        if (fixed > 0 &&
            (fixed % FRACTAL_ROWS || (side != K && fixed > up(most, alignment_of(plan, side)))))
            return "a fixed base must be a multiple of 16, and no larger than a core's part";
        plan->base[side] = fixed > 0 ? fixed : up(least(wanted, most), alignment_of(plan, side));
    }
    while (plan->base[M] * plan->base[N] * 4 > capacity_of(BUFFER_L0C, request->l0c_size))
        if (!halve_tile(plan))
            return "the base tile does not fit L0C";
    while (goes_to_ub(plan) &&
           plan->base[M] * plan->base[N] * 8 > capacity_of(BUFFER_UB, request->ub_size) &&
           halve_tile(plan))
        continue;
    while (input_size(plan, M) > capacity_of(BUFFER_L0A, 0) ||
           input_size(plan, N) > capacity_of(BUFFER_L0B, 0) ||
           input_size(plan, M) + input_size(plan, N) > capacity_of(BUFFER_L1, request->l1_size))
        if (!halve(plan, K) && !halve_tile(plan))
            return "the base tile's inputs do not fit L0A, L0B and L1";

    /* If one tile covers the whole result, halve it, so that a second core gets work. */
    if (request->cores > 1 && plan->base[M] >= plan->shape[M] && plan->base[N] >= plan->shape[N] &&
        !(may_split(plan, N) && halve(plan, N)) && may_split(plan, M))
        halve(plan, M);
    return NULL;
}

/* The size of one part, if this side is cut into at most so many. */
static int64_t part_for(const struct plan *plan, int side, int64_t parts)
{
    const struct aicore_tiling_request *request = plan->request;
    if (request->single[side] > 0)
        return least(request->single[side], plan->shape[side]);
    /* A part of an NZ matrix must start on a data block. A transpose decides along which side the
     * blocks lie, so both sides are aligned. */
    const bool is_nz =
        request->types[side == N ? AICORE_MATRIX_B : AICORE_MATRIX_A].format == AICORE_FORMAT_NZ ||
        (side == K && request->types[AICORE_MATRIX_B].format == AICORE_FORMAT_NZ);
    const int64_t alignment =
        up(request->alignment[side] > 0 ? request->alignment[side] : plan->base[side],
           is_nz ? alignment_of(plan, K) : FRACTAL_ROWS);
    const int64_t size = up(parts_of(plan->shape[side], parts), alignment);
    return least(within(request->single_range, side, size), plan->shape[side]);
}

static int64_t cores_for(const struct plan *plan, const int64_t single[3])
{
    return parts_of(plan->shape[M], single[M]) * parts_of(plan->shape[N], single[N]) *
           parts_of(plan->shape[K], single[K]);
}

static bool is_one_column(const struct plan *plan, int64_t width)
{
    return width == plan->base[N] && plan->shape[N] % width == 0;
}

#define COSTS 5

static bool is_cheaper(const int64_t *cost, const int64_t *best)
{
    for (size_t i = 0; i < COSTS; i++)
        if (cost[i] != best[i])
            return cost[i] < best[i];
    return false;
}

/* Tries each way to cut M and N. The first of these costs that differs decides between two ways:
 *
 * 1. An even number of cores should get an even number of parts, since vector cores come in pairs.
 * 2. A result that goes to UB should be cut into single columns of tiles, which is what the vector
 *    code of published kernels expects.
 * 3. The part should be small,
 * 4. then nearly square,
 * 5. and then have few rows.
 */
static const char *choose_parts(struct plan *plan)
{
    const struct aicore_tiling_request *request = plan->request;
    const int64_t cores = request->cores;
    int64_t best[COSTS] = { INT64_MAX };
    for (int64_t down = 1; down <= (may_split(plan, M) ? cores : 1); down++) {
        for (int64_t across = 1; across <= (may_split(plan, N) ? cores / down : 1); across++) {
            int64_t single[3] = { part_for(plan, M, down), part_for(plan, N, across),
                                  plan->shape[K] };
            const int64_t deep = cores / cores_for(plan, single);
            if (deep && request->splits_k)
                single[K] = part_for(plan, K, deep);
            const int64_t used = cores_for(plan, single);
            const int64_t cost[COSTS] = { cores % 2 == 0 && used % 2,
                                          goes_to_ub(plan) && !is_one_column(plan, single[N]),
                                          single[M] * single[N] * least(single[K], INT16_MAX),
                                          single[M] + single[N], single[M] };
            if (used <= cores && is_cheaper(cost, best)) {
                memcpy(best, cost, sizeof best);
                memcpy(plan->single, single, sizeof single);
            }
        }
    }
    return best[0] == INT64_MAX
               ? "SetSingleShape or SetSingleRange makes more parts than SetDim allows"
               : NULL;
}

static const char *read_request(struct plan *plan)
{
    const struct aicore_tiling_request *request = plan->request;
    const enum aicore_dtype dtype = request->types[AICORE_MATRIX_A].dtype;
    if (dtype == AICORE_DTYPE_OTHER || dtype == AICORE_DTYPE_INT32 ||
        dtype != request->types[AICORE_MATRIX_B].dtype)
        return "SetAType and SetBType must give one type, other than int32";
    for (int side = M; side <= K; side++) {
        plan->shape[side] = request->shape[side] > 0 ? request->shape[side] : request->whole[side];
        if (plan->shape[side] <= 0 || plan->shape[side] > INT32_MAX / 128)
            return "SetShape or SetOrgShape must give M, N and K, each from 1 to 16777215";
        if (request->whole[side] > 0 && plan->shape[side] > request->whole[side])
            return "SetShape is larger than SetOrgShape";
    }
    if (request->cores < 1 || request->cores > UINT16_MAX)
        return "SetDim takes from 1 to 65535";
    if (request->batch[AICORE_MATRIX_A].b > 0 && dtype == AICORE_DTYPE_INT4)
        return "a batch cannot have the type int4";
    if (request->splits_k && request->has_bias)
        return "a split of K cannot have a bias";
    plan->bits = (int64_t)dtype_bits(dtype);
    plan->c0 = (int64_t)cube_c0(dtype);
    return NULL;
}

static const char *validate_result(const struct plan *plan)
{
    const struct aicore_tiling_request *request = plan->request;
    if (request->whole[K + 1] > 0 && plan->shape[K] > request->whole[K + 1])
        return "K is larger than Kb";
    if (within(request->single_range, K, plan->single[K]) < plan->single[K])
        return "K is larger than SetSingleRange allows, and EnableMultiCoreSplitK is off";
    if (request->has_bias && plan->base[N] * 4 > capacity_of(BUFFER_BT, 0))
        return "the base tile's bias does not fit the bias table";
    const struct aicore_matrix_type *c = &request->types[AICORE_MATRIX_C];
    if (c->format == AICORE_FORMAT_ND_ALIGN && plan->single[N] < plan->shape[N] &&
        plan->single[N] % (int64_t)cube_c0(c->dtype))
        return "with ND_ALIGN, a split of N must fall on 32 bytes";
    for (int side = M; side <= N; side++) {
        const enum aicore_buffer buffer = buffer_of(request->types[side].position);
        if (buffer != BUFFER_GM &&
            plan->single[side] * plan->single[K] * plan->bits / 8 > capacity_of(buffer, 0))
            return "an operand does not fit the buffer that it is said to be in";
    }
    return NULL;
}

/* 2 if there is space for double buffering, and otherwise 1. */
static int32_t copies(int64_t size, int64_t capacity)
{
    return 2 * size <= capacity ? 2 : 1;
}

/* M, N, Ka or Kb of the matrices in memory. Without SetOrgShape, it is that of the product. */
static int32_t whole_of(const struct plan *plan, int index)
{
    const int32_t given = plan->request->whole[index];
    return given > 0 ? given : (int32_t)plan->shape[index < K ? index : K];
}

static void describe_batch(const struct aicore_tiling_request *request, struct TCubeTiling *tiling)
{
    const struct aicore_batch_axes *axes = request->batch;
    /* The five fields of each matrix are adjacent, and in the order of the struct. */
    memcpy((char *)tiling + offsetof(struct TCubeTiling, ALayoutInfoB), axes, 3 * sizeof *axes);
    tiling->BatchNum = request->batch_count;
}

/* NBuffer33MatmulPolicy keeps up to 3 × 3 base tiles of A in L1, and a column of 3 of B. */
static void hold_3_by_3(const struct plan *plan, struct TCubeTiling *tiling)
{
    const int64_t down = least(parts_of(plan->single[M], plan->base[M]), 3);
    const int64_t deep = least(parts_of(plan->single[K], plan->base[K]), 3);
    const int64_t a = down * deep * input_size(plan, M);
    const int64_t b = deep * input_size(plan, N);
    const int64_t capacity = capacity_of(BUFFER_L1, plan->request->l1_size);
    if (a + b > capacity)
        return;
    tiling->stepM = (int32_t)down;
    tiling->stepKa = tiling->stepKb = (int32_t)deep;
    tiling->depthA1 = (int32_t)(down * deep);
    tiling->depthB1 = (int32_t)deep * copies(b, capacity - a);
    tiling->shareL1Size = (int32_t)(a + b * copies(b, capacity - a));
}

bool aicpu_abi_core_plan(const struct aicore_tiling_request *request, struct TCubeTiling *tiling)
{
    struct plan plan = { .request = request };
    const char *fault = read_request(&plan);
    if (fault || (fault = choose_base(&plan)) || (fault = choose_parts(&plan)) ||
        (fault = validate_result(&plan))) {
        aicore_services->log_warning("tiling", "GetTiling returns -1: %s", fault);
        return false;
    }
    const int64_t inputs = input_size(&plan, M) + input_size(&plan, N);
    const int32_t depth = copies(inputs, capacity_of(BUFFER_L1, request->l1_size));
    const int64_t result = plan.base[M] * plan.base[N] * 4;
    const bool *single = request->has_one_buffer;
    *tiling = (struct TCubeTiling){
        .usedCoreNum = (int32_t)cores_for(&plan, plan.single),
        .M = whole_of(&plan, M),
        .N = whole_of(&plan, N),
        .Ka = whole_of(&plan, K),
        .Kb = whole_of(&plan, K + 1),
        .singleCoreM = (int32_t)plan.single[M],
        .singleCoreN = (int32_t)plan.single[N],
        .singleCoreK = (int32_t)plan.single[K],
        .baseM = (int32_t)plan.base[M],
        .baseN = (int32_t)plan.base[N],
        .baseK = (int32_t)plan.base[K],
        .depthA1 = depth,
        .depthB1 = depth,
        .stepM = 1,
        .stepN = 1,
        .stepKa = 1,
        .stepKb = 1,
        .isBias = request->has_bias,
        .iterateOrder = request->goes_along_n,
        .shareL1Size = (int32_t)(depth * inputs),
        .shareL0CSize = (int32_t)result,
        .batchM = 1,
        .batchN = 1,
        .singleBatchM = 1,
        .singleBatchN = 1,
        .dbL0A = copies(input_size(&plan, M), single[0] ? 0 : capacity_of(BUFFER_L0A, 0)),
        .dbL0B = copies(input_size(&plan, N), single[1] ? 0 : capacity_of(BUFFER_L0B, 0)),
        .dbL0C = copies(result, single[2] ? 0 : capacity_of(BUFFER_L0C, request->l0c_size)),
        .mxTypePara = AICORE_TILING_MARK | request->types[AICORE_MATRIX_A].is_transposed |
                      request->types[AICORE_MATRIX_B].is_transposed << 1 |
                      (int32_t)request->scales << 2,
    };
    describe_batch(request, tiling);
    if (request->holds_3_by_3)
        hold_3_by_3(&plan, tiling);
    return true;
}
