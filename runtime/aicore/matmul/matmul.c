/* matmul.c: a Matmul object's calls. Whichever core makes one does the work itself, at once. */
#include "aicore/matmul/operands.h"

#include "aicore/state/launch.h"

/* IterateAll goes in rectangles of this side, which bounds its memory. */
#define PANEL 1024

uint8_t *aicpu_abi_core_system_workspace(void)
{
    static _Alignas(CUBE_FRACTAL) uint8_t workspace[AICPU_SYSTEM_WORKSPACE_SIZE];
    return workspace;
}

/* Returns whether this core is one that the object works on. */
static bool takes_part(struct core *core, bool is_cube_only)
{
    core->gang->has_had_matmul = true;
    if (is_cube_only)
        return core->has_matmul = core_has_unit(core, CORE_CUBE);
    CORE_NEED(
        core->gang->cubes && core->gang->vectors,
        "Matmul needs a __mix__ kernel, unless ASCENDC_CUBE_ONLY is defined before its header");
    return core->has_matmul = core->unit == CORE_VECTOR;
}

bool aicpu_abi_core_matmul_register(bool is_cube_only)
{
    return !takes_part(CORE_ENTER("REGIST_MATMUL_OBJ"), is_cube_only) && !is_cube_only;
}

static void restart(struct aicpu_matmul *matmul)
{
    matmul->next_tile = 0;
    matmul->is_asynchronous = false;
}

void aicpu_abi_core_matmul_init(struct aicpu_matmul *matmul, const struct TCubeTiling *tiling)
{
    struct core *core = CORE_ENTER("Init");
    if (!takes_part(core, matmul->is_cube_only))
        return;
    if (!matmul->has_tiling)
        matmul->slot = CORE_SCRATCH_TILES + core->matmuls++ % CORE_MAX_MATMULS;
    matmul->tiling = *tiling;
    matmul->has_tiling = true;
    restart(matmul);
}

/* NULL on a core that the object does not work on. */
static struct core *enter(struct core *core, const struct aicpu_matmul *matmul)
{
    if (!takes_part(core, matmul->is_cube_only))
        return NULL;
    CORE_NEED(matmul->has_tiling,
              "the object has no tiling; give it to REGIST_MATMUL_OBJ, or to Init");
    return core;
}

static void vet_transpose(const struct aicpu_matmul *matmul, int which, bool is_transposed)
{
    const struct aicpu_matrix_type *type = &matmul->types[which];
    CORE_NEED(
        !is_transposed || type->is_transposed,
        "a transpose needs ISTRANS in the MatmulType; without it the device's results are wrong");
    if (element_bits(type->element) == 16)
        return;
    const int32_t mark = matmul->tiling.mxTypePara;
    const bool in_tiling = (mark & ~3) == AICPU_TILING_MARK ? mark >> which & 1 : is_transposed;
    CORE_NEED(
        is_transposed == type->is_transposed && is_transposed == in_tiling,
        "for %s the three transpose flags must agree, but this call's is %d, ISTRANS is %d, and "
        "the tiling's isTrans is %d",
        element_name(type->element), is_transposed, type->is_transposed, in_tiling);
}

void aicpu_abi_core_matmul_set(struct aicpu_matmul *matmul, int which,
                               const struct aicpu_operand *operand)
{
    static const char *const calls[] = { "SetTensorA", "SetTensorB", NULL, "SetBias" };
    if (!enter(CORE_ENTER(calls[which]), matmul))
        return;
    if (operand->is_set && !operand->is_scalar) {
        const enum core_buffer buffer = memory_buffer_of(operand->span.position);
        const enum core_buffer declared = memory_buffer_of(matmul->types[which].position);
        CORE_NEED(operand->span.data, "the tensor has no memory; set or allocate it first");
        CORE_NEED(buffer == declared || (which == AICPU_BIAS && buffer <= CORE_L1),
                  "the tensor is in %s, and its MatmulType says %s", memory_name(buffer),
                  memory_name(declared));
        if (which == AICPU_BIAS)
            CORE_NEED(matmul->tiling.isBias,
                      "the tiling has no bias; call EnableBias(true) for it");
        else
            vet_transpose(matmul, which, operand->is_transposed);
    }
    matmul->operands[which] = *operand;
    if (which != AICPU_BIAS)
        restart(matmul);
}

static void set_sizes(int32_t *const *fields, const int32_t *sizes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (sizes[i] != -1)
            *fields[i] = sizes[i];
}

void aicpu_abi_core_matmul_set_part(struct aicpu_matmul *matmul, const int32_t shape[3])
{
    struct TCubeTiling *tiling = &matmul->tiling;
    if (enter(CORE_ENTER("SetTail"), matmul))
        set_sizes((int32_t *[]){ &tiling->singleCoreM, &tiling->singleCoreN, &tiling->singleCoreK },
                  shape, 3);
    restart(matmul);
}

void aicpu_abi_core_matmul_set_whole(struct aicpu_matmul *matmul, const int32_t shape[5])
{
    struct TCubeTiling *tiling = &matmul->tiling;
    if (enter(CORE_ENTER("SetOrgShape"), matmul))
        set_sizes(
            (int32_t *[]){ &tiling->M, &tiling->N, &tiling->Ka, &tiling->Kb, &matmul->c_pitch },
            shape, 5);
}

static void vet_shape(const struct core *core, const struct aicpu_matmul *matmul)
{
    const struct TCubeTiling *t = &matmul->tiling;
    CORE_NEED(t->singleCoreM > 0 && t->singleCoreN > 0 && t->singleCoreK > 0,
              "this core's part is %" PRId32 " × %" PRId32 " × %" PRId32
              "; a core beyond usedCoreNum has to return",
              t->singleCoreM, t->singleCoreN, t->singleCoreK);
    CORE_NEED(t->M > 0 && t->N > 0 && t->Ka > 0 && t->Kb > 0 && t->baseM > 0 && t->baseN > 0 &&
                  (t->baseM | t->baseN) % CUBE_ROWS == 0 && matmul->c_pitch >= 0,
              "the tiling is not valid: its sizes must be positive, and its base multiples of 16");
    CORE_NEED((size_t)t->baseM * (size_t)t->baseN * 4 <= memory_capacity(core, CORE_L0C),
              "the tiling is not valid: its base tile does not fit L0C");
}

/* False if it lies outside the part. */
static bool cut(const struct aicpu_matmul *matmul, size_t number, const size_t sides[2],
                bool goes_along_n, struct tile *tile)
{
    const size_t m = (size_t)matmul->tiling.singleCoreM;
    const size_t n = (size_t)matmul->tiling.singleCoreN;
    const size_t down = core_divide_up(m, sides[0]);
    const size_t across = core_divide_up(n, sides[1]);
    tile->row = (goes_along_n ? number / across : number % down) * sides[0];
    tile->column = (goes_along_n ? number % across : number / down) * sides[1];
    tile->rows = m - tile->row < sides[0] ? m - tile->row : sides[0];
    tile->columns = n - tile->column < sides[1] ? n - tile->column : sides[1];
    return number < down * across;
}

static bool goes_along_n(const struct aicpu_matmul *matmul)
{
    return (matmul->order < 2 ? matmul->order : matmul->tiling.iterateOrder) == 1;
}

static size_t tile_side(const struct aicpu_matmul *matmul, bool is_n)
{
    const bool is_doubled = matmul->doubles_tiles && goes_along_n(matmul) != is_n;
    return (size_t)(is_n ? matmul->tiling.baseN : matmul->tiling.baseM) * (is_doubled ? 2 : 1);
}

static bool compute_next(struct core *core, struct aicpu_matmul *matmul, bool adds)
{
    vet_shape(core, matmul);
    const size_t sides[2] = { tile_side(matmul, false), tile_side(matmul, true) };
    struct tile tile;
    CORE_NEED(!adds || !cut(matmul, 1, sides, false, &tile),
              "enPartialSum needs this core's part to be one tile");
    if (!cut(matmul, (size_t)matmul->next_tile++, sides, goes_along_n(matmul), &tile)) {
        restart(matmul);
        return false;
    }
    adds &= matmul->has_tile;
    CORE_NEED(!adds || (matmul->tile[2] == (int32_t)tile.rows &&
                        matmul->tile[3] == (int32_t)tile.columns),
              "enPartialSum needs the tile to keep its shape");
    matmul_compute(core, matmul, tile, memory_scratch(core, matmul->slot, tile.rows * tile.columns),
                   adds);
    set_sizes((int32_t *[]){ matmul->tile, matmul->tile + 1, matmul->tile + 2, matmul->tile + 3 },
              (int32_t[]){ (int32_t)tile.row, (int32_t)tile.column, (int32_t)tile.rows,
                           (int32_t)tile.columns },
              4);
    return matmul->has_tile = true;
}

bool aicpu_abi_core_matmul_iterate(struct aicpu_matmul *matmul, bool waits, bool adds)
{
    struct core *core = enter(CORE_ENTER("Iterate"), matmul);
    if (!core)
        return false;
    CORE_NEED(waits || matmul->is_cube_only || matmul->has_workspace,
              "the asynchronous form needs SetWorkspace first");
    matmul->is_asynchronous = !waits;
    matmul->is_delivered = false;
    return compute_next(core, matmul, adds);
}

static enum aicpu_atomic mode_of(const struct core *core, const struct aicpu_matmul_store *store)
{
    CORE_NEED(store->atomic <= AICPU_ATOMIC_MIN, "enAtomic is %d, and at most 3", store->atomic);
    return store->atomic ? store->atomic : core->unit == CORE_CUBE ? core->atomic : AICPU_STORE;
}

void aicpu_abi_core_matmul_get(struct aicpu_matmul *matmul, const struct aicpu_matmul_store *store)
{
    struct core *core = enter(CORE_ENTER("GetTensorC"), matmul);
    if (!core)
        return;
    const bool is_asynchronous = matmul->is_asynchronous;
    CORE_NEED(matmul->has_tile, "there is no tile; call Iterate first");
    CORE_NEED(!is_asynchronous || !matmul->is_delivered || compute_next(core, matmul, false),
              "every tile has been delivered");
    matmul->is_delivered = true;
    const struct tile tile = { (size_t)matmul->tile[0], (size_t)matmul->tile[1],
                               (size_t)matmul->tile[2], (size_t)matmul->tile[3] };
    const union cube_sum *sums = memory_scratch(core, matmul->slot, tile.rows * tile.columns);
    for (const struct aicpu_span *to = store->to; to;
         to = to == store->to ? store->also_to : NULL) {
        const bool is_local = memory_buffer_of(to->position) != CORE_GM;
        matmul_store(core, matmul, tile, sums, to,
                     is_asynchronous && is_local ? tile_side(matmul, true)
                     : store->is_sequential      ? tile.columns
                                                 : 0,
                     mode_of(core, store));
    }
}

void aicpu_abi_core_matmul_all(struct aicpu_matmul *matmul, const struct aicpu_matmul_store *store)
{
    struct core *core = enter(CORE_ENTER("IterateAll"), matmul);
    if (!core)
        return;
    vet_shape(core, matmul);
    const size_t panel[2] = { PANEL, PANEL };
    const size_t base[2] = { tile_side(matmul, false), tile_side(matmul, true) };
    struct aicpu_span to = *store->to;
    struct tile tile;
    for (size_t i = 0;
         cut(matmul, i, store->is_sequential ? base : panel, goes_along_n(matmul), &tile); i++) {
        union cube_sum *sums = memory_scratch(core, CORE_SCRATCH_SUMS, tile.rows * tile.columns);
        matmul_compute(core, matmul, tile, sums, false);
        matmul_store(core, matmul, tile, sums, &to, store->is_sequential ? tile.columns : 0,
                     mode_of(core, store));
        const size_t size = element_bytes(matmul->types[AICPU_C].element, tile.rows * tile.columns);
        to.data += store->is_sequential ? size : 0;
        to.room -= store->is_sequential ? (int64_t)size : 0;
    }
    restart(matmul);
}

void aicpu_abi_core_matmul_end(struct aicpu_matmul *matmul)
{
    restart(matmul);
    matmul->has_tile = false;
}
