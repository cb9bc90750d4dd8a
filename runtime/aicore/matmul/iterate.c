/* iterate.c: Iterate, GetTensorC and IterateAll, which walk over the tiles of a core's part of C.
 * Iterate computes the next tile into a scratch array, from which GetTensorC stores it. */
#include "aicore/cube/fractal.h"
#include "aicore/matmul/object.h"
#include "aicore/matmul/operands.h"
#include "aicore/matmul/usage.h"

static void validate_shape(const struct aicore *core, const struct aicore_matmul *matmul)
{
    const struct TCubeTiling *t = &matmul->tiling;
    AICORE_REQUIRE(t->singleCoreM > 0 && t->singleCoreN > 0 && t->singleCoreK > 0,
                   "this core's part is %" PRId32 " × %" PRId32 " × %" PRId32
                   "; a core beyond usedCoreNum has to return",
                   t->singleCoreM, t->singleCoreN, t->singleCoreK);
    AICORE_REQUIRE(
        t->M > 0 && t->N > 0 && t->Ka > 0 && t->Kb > 0 && t->baseM > 0 && t->baseN > 0 &&
            (t->baseM | t->baseN) % FRACTAL_ROWS == 0 && matmul->c_pitch >= 0,
        "the tiling is not valid: its sizes must be positive, and its base multiples of 16");
    AICORE_REQUIRE((size_t)t->baseM * (size_t)t->baseN * 4 <=
                       buffer_capacity(core->arch, BUFFER_L0C),
                   "the tiling is not valid: its base tile does not fit L0C");
}

/* Finds the tile with this number. Returns false if the core's part has no such tile. */
static bool find_tile(const struct aicore_matmul *matmul, size_t number, const size_t sides[2],
                      bool goes_along_n, struct tile *tile)
{
    const size_t m = (size_t)matmul->tiling.singleCoreM;
    const size_t n = (size_t)matmul->tiling.singleCoreN;
    const size_t down = divide_up(m, sides[0]);
    const size_t across = divide_up(n, sides[1]);
    tile->row = (goes_along_n ? number / across : number % down) * sides[0];
    tile->column = (goes_along_n ? number % across : number / down) * sides[1];
    tile->rows = min_size(m - tile->row, sides[0]);
    tile->columns = min_size(n - tile->column, sides[1]);
    return number < down * across;
}

/* The order in a MatmulConfig counts only with ScheduleType::OUTER_PRODUCT. */
static bool goes_along_n(const struct aicore_matmul *matmul)
{
    const bool is_configured = matmul->doubles_tiles && matmul->order < 2;
    return (is_configured ? matmul->order : matmul->tiling.iterateOrder) == 1;
}

static size_t tile_side(const struct aicore_matmul *matmul, bool is_n)
{
    const bool is_doubled = matmul->doubles_tiles && goes_along_n(matmul) != is_n;
    return (size_t)(is_n ? matmul->tiling.baseN : matmul->tiling.baseM) * (is_doubled ? 2 : 1);
}

static bool compute_next(struct aicore *core, struct aicore_matmul *matmul, bool adds)
{
    validate_shape(core, matmul);
    const size_t sides[2] = { tile_side(matmul, false), tile_side(matmul, true) };
    struct tile tile;
    AICORE_REQUIRE(!adds || !find_tile(matmul, 1, sides, false, &tile),
                   "enPartialSum needs this core's part to be one tile");
    if (!find_tile(matmul, (size_t)matmul->next_tile++, sides, goes_along_n(matmul), &tile)) {
        matmul_restart(matmul);
        return false;
    }
    adds &= matmul->has_tile;
    AICORE_REQUIRE(!adds || (matmul->tile[2] == (int32_t)tile.rows &&
                             matmul->tile[3] == (int32_t)tile.columns),
                   "enPartialSum needs the tile to keep its shape");
    matmul_compute(core, matmul, tile, scratch_array(core, matmul->slot, tile.rows * tile.columns),
                   adds);
    matmul->tile[0] = (int32_t)tile.row;
    matmul->tile[1] = (int32_t)tile.column;
    matmul->tile[2] = (int32_t)tile.rows;
    matmul->tile[3] = (int32_t)tile.columns;
    return matmul->has_tile = true;
}

bool aicpu_abi_core_matmul_iterate(struct aicore_matmul *matmul, bool waits, bool adds)
{
    struct aicore *core = matmul_enter(AICORE_ENTER("Iterate"), matmul);
    if (!core)
        return false;
    AICORE_REQUIRE(waits || matmul->is_cube_only || matmul->workspace.address,
                   "the asynchronous form needs SetWorkspace first");
    matmul_note(core, matmul, waits ? MATMUL_RUNS : MATMUL_STARTS_TILES);
    matmul->is_asynchronous = !waits;
    matmul->is_delivered = false;
    return compute_next(core, matmul, adds);
}

/* On a cube core, SetAtomicAdd and the like also hold for a call that has no enAtomic. */
static enum aicore_atomic mode_of(const struct aicore *core,
                                  const struct aicore_matmul_store *store)
{
    AICORE_REQUIRE(store->atomic <= AICORE_ATOMIC_MIN, "enAtomic is %d, and at most 3",
                   store->atomic);
    return store->atomic             ? store->atomic
           : core->unit == UNIT_CUBE ? core->atomic
                                     : AICORE_ATOMIC_NONE;
}

/* In the asynchronous form, one Iterate may be followed by a GetTensorC for every tile. */
void aicpu_abi_core_matmul_get(struct aicore_matmul *matmul,
                               const struct aicore_matmul_store *store)
{
    struct aicore *core = matmul_enter(AICORE_ENTER("GetTensorC"), matmul);
    if (!core)
        return;
    const bool is_asynchronous = matmul->is_asynchronous;
    AICORE_REQUIRE(matmul->has_tile, "there is no tile; call Iterate first");
    matmul_note(core, matmul, is_asynchronous ? MATMUL_GETS_TILE : MATMUL_RUNS);
    AICORE_REQUIRE(!is_asynchronous || !matmul->is_delivered || compute_next(core, matmul, false),
                   "every tile has been delivered");
    matmul->is_delivered = true;
    const struct tile tile = { (size_t)matmul->tile[0], (size_t)matmul->tile[1],
                               (size_t)matmul->tile[2], (size_t)matmul->tile[3] };
    const union cube_sum *sums = scratch_array(core, matmul->slot, tile.rows * tile.columns);
    for (const struct aicore_tensor_view *to = store->to; to;
         to = to == store->to ? store->also_to : NULL) {
        const bool is_local = buffer_of(to->position) != BUFFER_GM;
        matmul_store(core, matmul, tile, sums, to,
                     is_asynchronous && is_local ? tile_side(matmul, true)
                     : store->is_sequential      ? tile.columns
                                                 : 0,
                     mode_of(core, store));
    }
}

void aicpu_abi_core_matmul_all(struct aicore_matmul *matmul,
                               const struct aicore_matmul_store *store)
{
    struct aicore *core = matmul_enter(AICORE_ENTER("IterateAll"), matmul);
    if (!core)
        return;
    validate_shape(core, matmul);
    matmul_note(core, matmul,
                !store->is_asynchronous ? MATMUL_RUNS
                : store->will_wait      ? MATMUL_STARTS
                                        : MATMUL_STARTS_UNAWAITED);
    const size_t panel[2] = { PANEL, PANEL };
    const size_t base[2] = { tile_side(matmul, false), tile_side(matmul, true) };
    struct aicore_tensor_view to = *store->to;
    struct tile tile;
    for (size_t i = 0;
         find_tile(matmul, i, store->is_sequential ? base : panel, goes_along_n(matmul), &tile);
         i++) {
        union cube_sum *sums = scratch_array(core, SCRATCH_SUMS, tile.rows * tile.columns);
        matmul_compute(core, matmul, tile, sums, false);
        matmul_store(core, matmul, tile, sums, &to, store->is_sequential ? tile.columns : 0,
                     mode_of(core, store));
        const size_t size =
            dtype_bytes(matmul->types[AICORE_MATRIX_C].dtype, tile.rows * tile.columns);
        to.address += store->is_sequential ? size : 0;
        to.bytes_left -= store->is_sequential ? (int64_t)size : 0;
    }
    matmul_restart(matmul);
}
