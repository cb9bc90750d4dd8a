/* tiling.c: plans a Matmul on the host.
 *
 * It takes the largest base tile that the buffers hold, and deals out whole tiles so that the
 * largest part is smallest. An operand in a core's own memory is never split. A result that goes to
 * UB is cut into single columns of tiles where it can be, as the vector code that follows wants. An
 * even number of cores gives an even number of parts, as vector cores come in pairs.
 */
#include <string.h>

#include "aicore/cube/product.h"

#define MODELLED_ARCH 2201

enum {
    M,
    N,
    K
};

struct plan {
    const struct aicpu_tiling_request *request;
    int64_t shape[3];
    int64_t base[3];
    int64_t single[3];
    int64_t bits; /* of an input's element */
    int64_t c0;
};

static int64_t capacity_of(enum core_buffer buffer, int32_t budget)
{
    const int64_t size = (int64_t)memory_capacity(&(struct core){ .arch = MODELLED_ARCH }, buffer);
    return budget > 0 && budget < size ? budget : size;
}

struct aicpu_platform aicpu_abi_core_platform(void)
{
    const struct aicpu_chip *chip = core_runtime->chip();
    static const enum core_buffer order[] = { CORE_L0A, CORE_L0B, CORE_L0C, CORE_L1, CORE_GM,
                                              CORE_UB,  CORE_GM,  CORE_FB,  CORE_BT };
    struct aicpu_platform platform = { (uint32_t)chip->cube_cores,
                                       (uint32_t)chip->vector_cores,
                                       { 0 } };
    for (size_t i = 0; i < sizeof order / sizeof *order; i++)
        platform.sizes[i] = (uint64_t)capacity_of(order[i], 0);
    platform.sizes[4] = chip->l2_cache;
    platform.sizes[6] = chip->memory;
    return platform;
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

static int64_t grain_of(const struct plan *plan, int side)
{
    return side == M || plan->c0 < CUBE_ROWS ? CUBE_ROWS : plan->c0;
}

static bool goes_to_ub(const struct plan *plan)
{
    return memory_buffer_of(plan->request->types[AICPU_C].position) == CORE_UB;
}

static bool may_split(const struct plan *plan, int side)
{
    return plan->request->single[side] <= 0 &&
           memory_buffer_of(plan->request->types[side == M ? AICPU_A : AICPU_B].position) ==
               CORE_GM;
}

static int64_t input_size(const struct plan *plan, int side)
{
    return plan->base[side] * plan->base[K] * plan->bits / 8;
}

static bool halve(struct plan *plan, int side)
{
    if (plan->request->base[side] > 0 || plan->base[side] <= grain_of(plan, side))
        return false;
    plan->base[side] = up(plan->base[side] / 2, grain_of(plan, side));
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
    const struct aicpu_tiling_request *request = plan->request;
    for (int side = M; side <= K; side++) {
        const int64_t most = request->single[side] > 0 ? request->single[side] : plan->shape[side];
        const int64_t fixed = request->base[side];
        if (fixed > 0 &&
            (fixed % CUBE_ROWS || (side != K && fixed > up(most, grain_of(plan, side)))))
            return "a fixed base must be a multiple of 16, and no larger than a core's part";
        plan->base[side] =
            fixed > 0 ? fixed : least(recommended[side], up(most, grain_of(plan, side)));
    }
    while (plan->base[M] * plan->base[N] * 4 > capacity_of(CORE_L0C, request->l0c_size))
        if (!halve_tile(plan))
            return "the base tile does not fit L0C";
    while (goes_to_ub(plan) &&
           plan->base[M] * plan->base[N] * 8 > capacity_of(CORE_UB, request->ub_size) &&
           halve_tile(plan))
        continue;
    while (input_size(plan, M) > capacity_of(CORE_L0A, 0) ||
           input_size(plan, N) > capacity_of(CORE_L0B, 0) ||
           input_size(plan, M) + input_size(plan, N) > capacity_of(CORE_L1, request->l1_size))
        if (!halve(plan, K) && !halve_tile(plan))
            return "the base tile's inputs do not fit L0A, L0B and L1";

    /* One tile cannot be shared out. */
    if (request->cores > 1 && plan->base[M] >= plan->shape[M] && plan->base[N] >= plan->shape[N] &&
        !(may_split(plan, N) && halve(plan, N)) && may_split(plan, M))
        halve(plan, M);
    return NULL;
}

static int64_t part_for(const struct plan *plan, int side, int64_t parts)
{
    const struct aicpu_tiling_request *request = plan->request;
    if (request->single[side] > 0)
        return least(request->single[side], plan->shape[side]);
    /* A part of an NZ matrix starts with a whole block, whichever way that lies. */
    const bool is_nz = request->types[side == N ? AICPU_B : AICPU_A].format == AICPU_NZ ||
                       (side == K && request->types[AICPU_B].format == AICPU_NZ);
    const int64_t grain = up(request->grain[side] > 0 ? request->grain[side] : plan->base[side],
                             is_nz ? grain_of(plan, K) : CUBE_ROWS);
    return least(up(parts_of(plan->shape[side], parts), grain), plan->shape[side]);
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

static const char *choose_parts(struct plan *plan)
{
    const struct aicpu_tiling_request *request = plan->request;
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
    return best[0] == INT64_MAX ? "SetSingleShape makes more parts than SetDim allows" : NULL;
}

static const char *read_request(struct plan *plan)
{
    const struct aicpu_tiling_request *request = plan->request;
    const enum aicpu_element element = request->types[AICPU_A].element;
    if (element == AICPU_E_OTHER || element == AICPU_E_INT32 ||
        element != request->types[AICPU_B].element)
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
    if (request->splits_k && request->has_bias)
        return "a split of K cannot have a bias";
    plan->bits = (int64_t)element_bits(element);
    plan->c0 = (int64_t)cube_c0(element);
    return NULL;
}

static const char *vet_result(const struct plan *plan)
{
    const struct aicpu_tiling_request *request = plan->request;
    if (request->whole[K + 1] > 0 && plan->shape[K] > request->whole[K + 1])
        return "K is larger than Kb";
    if (request->has_bias && plan->base[N] * 4 > capacity_of(CORE_BT, 0))
        return "the base tile's bias does not fit the bias table";
    const struct aicpu_matrix_type *c = &request->types[AICPU_C];
    if (c->format == AICPU_ND_ALIGN && plan->single[N] < plan->shape[N] &&
        plan->single[N] % (int64_t)cube_c0(c->element))
        return "with ND_ALIGN, a split of N must fall on 32 bytes";
    for (int side = M; side <= N; side++) {
        const enum core_buffer buffer = memory_buffer_of(request->types[side].position);
        if (buffer != CORE_GM &&
            plan->single[side] * plan->single[K] * plan->bits / 8 > capacity_of(buffer, 0))
            return "an operand does not fit the buffer that it is said to be in";
    }
    return NULL;
}

static int32_t copies(int64_t size, int64_t capacity)
{
    return 2 * size <= capacity ? 2 : 1;
}

static int32_t whole_of(const struct plan *plan, int index)
{
    const int32_t given = plan->request->whole[index];
    return given > 0 ? given : (int32_t)plan->shape[index < K ? index : K];
}

bool aicpu_abi_core_plan(const struct aicpu_tiling_request *request, struct TCubeTiling *tiling)
{
    struct plan plan = { .request = request };
    const char *fault = read_request(&plan);
    if (fault || (fault = choose_base(&plan)) || (fault = choose_parts(&plan)) ||
        (fault = vet_result(&plan))) {
        core_runtime->log_warning("tiling", "GetTiling returns -1: %s", fault);
        return false;
    }
    const int64_t inputs = input_size(&plan, M) + input_size(&plan, N);
    const int32_t depth = copies(inputs, capacity_of(CORE_L1, request->l1_size));
    const int64_t result = plan.base[M] * plan.base[N] * 4;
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
        .dbL0A = copies(input_size(&plan, M), capacity_of(CORE_L0A, 0)),
        .dbL0B = copies(input_size(&plan, N), capacity_of(CORE_L0B, 0)),
        .dbL0C = copies(result, capacity_of(CORE_L0C, request->l0c_size)),
        .mxTypePara = AICPU_TILING_MARK | request->types[AICPU_A].is_transposed |
                      request->types[AICPU_B].is_transposed << 1,
    };
    return true;
}
