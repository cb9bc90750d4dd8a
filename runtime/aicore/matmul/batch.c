/* batch.c: IterateBatch and IterateNBatch, which compute many products of one shape.
 *
 * There are as many products as the larger of the two batches has matrices. Each matrix of the
 * smaller batch serves several products in a row. If C has no axis G and A or B has one, the
 * products along it are added up, and give one matrix of C.
 */
#include <string.h>

#include "aicore/matmul/object.h"
#include "aicore/matmul/operands.h"
#include "aicore/matmul/result.h"
#include "aicore/matmul/usage.h"
#include "aicore/state/warning.h"

/* The matrices of one batch. They come in runs, and the steps are in elements. */
struct stack {
    struct layout first;
    size_t run;      /* how many matrices a run has; 0 if all are in one */
    size_t step;     /* from a matrix to the next in its run */
    size_t run_step; /* from a run to the next */
};

struct batch {
    struct stack of[AICORE_MATRICES];
    size_t products;
    size_t repeats[2]; /* how many products in a row use one matrix of A, and of B */
    size_t terms;      /* how many products in a row add up to one matrix of C */
};

static size_t offset_in(const struct stack *stack, size_t matrix)
{
    return stack->run ? matrix / stack->run * stack->run_step + matrix % stack->run * stack->step
                      : matrix * stack->step;
}

static struct layout matrix_in(const struct stack *stack, size_t matrix)
{
    struct layout layout = stack->first;
    if (layout.role)
        layout.view = view_from(layout.view, layout.dtype, offset_in(stack, matrix));
    return layout;
}

/* The five fields of each matrix are adjacent, and in the order of the struct. */
static struct aicore_batch_axes axes_of(const struct aicore_matmul *matmul, int which)
{
    struct aicore_batch_axes axes[3];
    memcpy(axes, (const char *)&matmul->tiling + offsetof(struct TCubeTiling, ALayoutInfoB),
           sizeof axes);
    return axes[which];
}

static bool has_axes(const struct aicore_matmul *matmul, int which)
{
    const enum aicore_batch_layout layout = matmul->types[which].layout;
    return layout != AICORE_BATCH_NONE && layout != AICORE_BATCH_NORMAL;
}

/* In BSNGD and SBNGD, the matrices of a run lie side by side, and so share their rows. */
static struct stack stack_of(const struct aicore_matmul *matmul, int which, struct layout first,
                             struct aicore_batch_axes axes)
{
    const enum aicore_batch_layout kind = matmul->types[which].layout;
    if (!has_axes(matmul, which) || !first.role)
        return (struct stack){ first, .step = layout_size(&first) };
    AICORE_REQUIRE(axes.b > 0 && axes.s > 0 && axes.n > 0 && axes.g > 0 && axes.d > 0,
                   "the tiling has no axes for %s; call Set%sLayout for it", first.role,
                   first.role);
    const size_t unit = which == AICORE_MATRIX_C ? result_row_unit(matmul)
                        : is_global(&first.view) ? 1
                                                 : cube_c0(first.dtype);
    layout_reshape(&first, (size_t)axes.s, (size_t)axes.d, unit);
    if (kind == AICORE_BATCH_BNGS1S2)
        return (struct stack){ first, .step = layout_size(&first) };
    const size_t step = first.side;
    const size_t run =
        (size_t)axes.n * (size_t)axes.g * (size_t)(kind == AICORE_BATCH_SBNGD ? axes.b : 1);
    first.side *= run;
    return (struct stack){ first, run, step, layout_size(&first) };
}

/* Local memory holds just one call's results. So does each piece of a workspace that is for them.
 */
static struct stack result_stack(const struct aicore_matmul *matmul,
                                 const struct aicore_tensor_view *to, size_t count, bool is_packed)
{
    const struct TCubeTiling *tiling = &matmul->tiling;
    struct layout first = result_layout(matmul, to);
    if (!is_packed)
        return stack_of(matmul, AICORE_MATRIX_C, first, axes_of(matmul, AICORE_MATRIX_C));
    layout_reshape(&first, (size_t)tiling->singleCoreM, (size_t)tiling->singleCoreN,
                   result_row_unit(matmul));
    if (!is_global(to) && !first.c0 && first.side % cube_c0(first.dtype))
        aicore_warn(RISK_WRONG_RESULT, "the rows of C do not end on a multiple of 32 bytes, which "
                                       "a batch in UB needs; give C the format ND_ALIGN");
    return stack_of(matmul, AICORE_MATRIX_C, first,
                    (struct aicore_batch_axes){ 1, tiling->singleCoreM, 1, (int32_t)count,
                                                tiling->singleCoreN });
}

/* Without SetBatchNum, the largest batch has BatchNum matrices, and the other is in proportion. */
static size_t count_of(const struct aicore_matmul *matmul, const struct aicore_matmul_batch *call,
                       int which)
{
    if (call->counts[AICORE_MATRIX_A] || call->counts[AICORE_MATRIX_B])
        return call->counts[which];
    const struct aicore_batch_axes own = axes_of(matmul, which);
    const int32_t other_g = axes_of(matmul, !which).g;
    if (!has_axes(matmul, which))
        return (size_t)own.b;
    return (size_t)(own.g < other_g ? matmul->tiling.BatchNum * own.g / other_g
                                    : matmul->tiling.BatchNum);
}

static size_t terms_of(const struct aicore_matmul *matmul, size_t products)
{
    const struct TCubeTiling *tiling = &matmul->tiling;
    if (!has_axes(matmul, AICORE_MATRIX_A) || tiling->CLayoutInfoG != 1)
        return 1;
    const int32_t g =
        tiling->ALayoutInfoG > tiling->BLayoutInfoG ? tiling->ALayoutInfoG : tiling->BLayoutInfoG;
    const size_t terms = min_size(products, (size_t)g);
    AICORE_REQUIRE(products % terms == 0,
                   "a batch of %zu does not hold whole groups of %zu, which C adds up", products,
                   terms);
    return terms;
}

static void check_room_in_l1(const struct aicore *core, const struct aicore_matmul *matmul,
                             const size_t counts[2])
{
    const struct TCubeTiling *t = &matmul->tiling;
    const size_t rows = counts[AICORE_MATRIX_A] * round_up((size_t)t->singleCoreM, FRACTAL_ROWS) +
                        counts[AICORE_MATRIX_B] * round_up((size_t)t->singleCoreN, FRACTAL_ROWS);
    const size_t size =
        dtype_bytes(matmul->types[AICORE_MATRIX_A].dtype, rows * (size_t)t->singleCoreK);
    const bool is_normal = !has_axes(matmul, AICORE_MATRIX_A);
    if (size > buffer_capacity(core->arch, BUFFER_L1) && (matmul->holds_batch || !is_normal))
        aicore_warn(RISK_WRONG_RESULT,
                    "the batches of A and B take %zu bytes, and do not fit L1; make them smaller%s",
                    size, is_normal ? ", or choose another batchMode" : "");
}

/* Describes all but C, for `loops` batches one after another. */
static struct batch describe(const struct aicore *core, const struct aicore_matmul *matmul,
                             const struct aicore_matmul_batch *call, size_t loops)
{
    tiles_validate(core, matmul);
    const struct operands operands = matmul_operands(matmul);
    const size_t counts[2] = { count_of(matmul, call, 0), count_of(matmul, call, 1) };
    const size_t most = counts[0] > counts[1] ? counts[0] : counts[1];
    AICORE_REQUIRE(counts[0] && counts[1] && most % counts[0] == 0 && most % counts[1] == 0,
                   "batchA is %zu and batchB is %zu; both must be positive, and one a multiple of "
                   "the other",
                   counts[0], counts[1]);
    check_room_in_l1(core, matmul, counts);
    struct batch batch = { .products = loops * most, { most / counts[0], most / counts[1] } };
    for (int which = AICORE_MATRIX_A; which <= AICORE_MATRIX_B; which++) {
        struct stack *stack = &batch.of[which];
        *stack = stack_of(matmul, which, operands.of[which], axes_of(matmul, which));
        if (matmul->types[which].layout == AICORE_BATCH_BSNGD && stack->run % counts[which])
            aicore_warn(RISK_WRONG_RESULT,
                        "a batch of %zu matrices of %s runs into the next index of the axis B; "
                        "use a batch that divides N × G, which is %zu",
                        counts[which], stack->first.role, stack->run);
        stack->step = call->strides[which] ? call->strides[which] : stack->step;
    }
    const struct layout bias = operands.of[AICORE_MATRIX_BIAS];
    batch.of[AICORE_MATRIX_BIAS] =
        (struct stack){ bias, .step = matmul->shares_bias ? 0 : bias.columns };
    batch.terms = terms_of(matmul, batch.products);
    return batch;
}

static void compute_matrix(struct aicore *core, struct aicore_matmul *matmul,
                           const struct batch *batch, size_t matrix, bool adds,
                           const struct aicore_matmul_store *store)
{
    struct layout c = matrix_in(&batch->of[AICORE_MATRIX_C], matrix);
    const bool is_sequential = store->is_sequential && !batch->of[AICORE_MATRIX_C].run;
    struct operands operands = { 0 };
    operands.of[AICORE_MATRIX_BIAS] = matrix_in(&batch->of[AICORE_MATRIX_BIAS], matrix);
    struct aicore_matmul_tile tile;
    for (size_t number = 0; tiles_next(matmul, &number, is_sequential, &tile);) {
        const bool has_sums = tile_hold(matmul, &tile, adds);
        union cube_sum *sums = sums_array(core, matmul->slot, &tile);
        for (size_t term = 0; term < batch->terms; term++) {
            for (int which = AICORE_MATRIX_A; which <= AICORE_MATRIX_B; which++)
                operands.of[which] = matrix_in(&batch->of[which], (matrix * batch->terms + term) /
                                                                      batch->repeats[which]);
            matmul_compute(core, matmul, &operands, &tile, sums, has_sums || term);
        }
        matmul_store(core, matmul, &tile, sums, &c, is_sequential ? tile.columns : 0,
                     store->atomic);
    }
}

static void compute_batch(struct aicore *core, struct aicore_matmul *matmul,
                          const struct batch *batch, bool adds,
                          const struct aicore_matmul_store *store)
{
    AICORE_REQUIRE(!adds || (batch->products == batch->terms && tiles_are_one(matmul)),
                   "enPartialSum needs the result to be one tile of one matrix");
    matmul_note(core, matmul, matmul_step_of(store));
    for (size_t matrix = 0; matrix < batch->products / batch->terms; matrix++)
        compute_matrix(core, matmul, batch, matrix, adds, store);
    matmul_restart(matmul);
}

void aicpu_abi_core_matmul_batch(struct aicore_matmul *matmul,
                                 const struct aicore_matmul_batch *call,
                                 const struct aicore_matmul_store *store)
{
    struct aicore *core = matmul_enter(AICORE_ENTER("IterateBatch"), matmul);
    if (!core)
        return;
    struct batch batch = describe(core, matmul, call, 1);
    batch.of[AICORE_MATRIX_C] =
        result_stack(matmul, store->to, batch.products / batch.terms, !is_global(store->to));
    compute_batch(core, matmul, &batch, call->adds, store);
}

void aicpu_abi_core_matmul_batches(struct aicore_matmul *matmul, uint32_t loops,
                                   const struct aicore_matmul_batch *call,
                                   const struct aicore_matmul_store *store)
{
    struct aicore *core = matmul_enter(AICORE_ENTER("IterateNBatch"), matmul);
    matmul->pieces = matmul->workspace_taken = 0;
    if (!core || !loops)
        return;
    AICORE_REQUIRE(matmul->workspace.address, "it stores C in the workspace; call SetWorkspace");
    struct batch batch = describe(core, matmul, call, loops);
    const size_t count = divide_up(batch.products / batch.terms, loops);
    const bool is_packed = buffer_of(matmul->types[AICORE_MATRIX_C].position) != BUFFER_GM;
    const struct stack c = result_stack(matmul, &matmul->workspace, count, is_packed);
    batch.of[AICORE_MATRIX_C] = c;
    compute_batch(core, matmul, &batch, false, store);
    /* A batch is a piece of the workspace only if no other batch lies between its rows. */
    if (!c.run || count % c.run == 0) {
        matmul->piece_size = offset_in(&c, count);
        matmul->pieces = batch.products / batch.terms / count;
    }
}

struct aicore_tensor_view aicpu_abi_core_matmul_get_batch(struct aicore_matmul *matmul,
                                                          const struct aicore_tensor_view *to)
{
    struct aicore *core = matmul_enter(AICORE_ENTER("GetBatchTensorC"), matmul);
    if (!core)
        return matmul->workspace;
    AICORE_REQUIRE(matmul->workspace_taken < matmul->pieces * matmul->piece_size,
                   "no batch is left; IterateNBatch has left %zu that it can fetch",
                   matmul->pieces);
    matmul_note(core, matmul, MATMUL_WAITS);
    const enum aicore_dtype dtype = matmul->types[AICORE_MATRIX_C].dtype;
    struct layout piece = { "the workspace",
                            view_from(matmul->workspace, dtype, matmul->workspace_taken),
                            .dtype = dtype };
    matmul->workspace_taken += matmul->piece_size;
    if (to) {
        struct layout c = { "C", *to, .dtype = dtype };
        const struct area all = { 0, 0, 1, matmul->piece_size };
        layout_issue(core, &piece, all, ACCESS_READ);
        layout_issue(core, &c, all, ACCESS_WRITE);
        memcpy(c.data, piece.data, dtype_bytes(dtype, matmul->piece_size));
    }
    return piece.view;
}
