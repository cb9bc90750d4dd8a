/* iterate.c: Iterate, GetTensorC and IterateAll, which walk over the tiles of a core's part of C.
 * Iterate computes the next tile into a scratch array, from which GetTensorC stores it. */
#include "aicore/matmul/callback.h"
#include "aicore/matmul/object.h"
#include "aicore/matmul/operands.h"
#include "aicore/matmul/result.h"
#include "aicore/matmul/usage.h"
#include "aicore/numeric/integer.h"
#include "aicore/state/warning.h"
#include "aicore/sync/cross_core.h"

/* The cube core of a dual master takes part only in IterateAll. */
static struct aicore *enter_for_tiles(struct aicore *core, const struct aicore_matmul *matmul)
{
    return matmul->is_cube_only || core->unit == UNIT_VECTOR ? matmul_enter(core, matmul) : NULL;
}

/* Returns false, and starts again, if no tile is left. */
static bool find_next(const struct aicore *core, struct aicore_matmul *matmul, bool adds,
                      struct aicore_matmul_tile *tile)
{
    tiles_validate(core, matmul);
    AICORE_REQUIRE(!adds || tiles_are_one(matmul),
                   "enPartialSum needs this core's part to be one tile");
    if (tiles_next(matmul, &matmul->next_tile, true, tile))
        return true;
    matmul_restart(matmul);
    return false;
}

static bool compute_next(struct aicore *core, struct aicore_matmul *matmul, bool adds)
{
    struct aicore_matmul_tile tile;
    if (!find_next(core, matmul, adds, &tile))
        return false;
    const struct operands operands = matmul_operands(matmul);
    adds = tile_hold(matmul, &tile, adds);
    matmul_compute(core, matmul, &operands, &tile, sums_array(core, matmul->slot, &tile), adds);
    return true;
}

bool aicpu_abi_core_matmul_iterate(struct aicore_matmul *matmul, bool waits, bool adds)
{
    struct aicore *core = enter_for_tiles(AICORE_ENTER("Iterate"), matmul);
    if (!core)
        return false;
    AICORE_REQUIRE(waits || matmul->is_cube_only || matmul->workspace.address,
                   "the asynchronous form needs SetWorkspace first");
    if (matmul_shared_by(core, matmul) && core->arch == 2201)
        aicore_warn(RISK_WRONG_RESULT, "the device does not have it for a product that the cores "
                                       "of a block share; use IterateAll");
    matmul_note(core, matmul, waits ? MATMUL_RUNS : MATMUL_STARTS_TILES);
    matmul->is_asynchronous = !waits;
    matmul->is_delivered = false;
    matmul->workspace_taken = 0;
    return compute_next(core, matmul, adds);
}

bool aicpu_abi_core_matmul_iterate_into(struct aicore_matmul *matmul, bool adds,
                                        const struct aicore_tensor_view *to)
{
    struct aicore *core = matmul_enter(AICORE_ENTER("Iterate"), matmul);
    struct aicore_matmul_tile tile;
    if (!core || !find_next(core, matmul, adds, &tile))
        return false;
    AICORE_REQUIRE(core->unit == UNIT_CUBE,
                   "only a cube core has a tensor in L0C; define ASCENDC_CUBE_ONLY");
    matmul_note(core, matmul, MATMUL_RUNS);
    const struct operands operands = matmul_operands(matmul);
    union cube_sum *sums = sums_array(core, SCRATCH_SUMS, &tile);
    if (adds)
        l0c_read(core, to, &tile, sums);
    matmul_compute(core, matmul, &operands, &tile, sums, adds);
    l0c_write(core, to, &tile, sums);
    return true;
}

/* In the asynchronous form, one Iterate may be followed by a GetTensorC for every tile. */
static const union cube_sum *take_tile(struct aicore *core, struct aicore_matmul *matmul)
{
    const bool is_asynchronous = matmul->is_asynchronous;
    AICORE_REQUIRE(matmul->has_tile, "there is no tile; call Iterate first");
    matmul_note(core, matmul, is_asynchronous ? MATMUL_GETS_TILE : MATMUL_RUNS);
    AICORE_REQUIRE(!is_asynchronous || !matmul->is_delivered || compute_next(core, matmul, false),
                   "every tile has been delivered");
    matmul->is_delivered = true;
    return sums_array(core, matmul->slot, &matmul->tile);
}

void aicpu_abi_core_matmul_get(struct aicore_matmul *matmul,
                               const struct aicore_matmul_store *store)
{
    struct aicore *core = enter_for_tiles(AICORE_ENTER("GetTensorC"), matmul);
    if (!core)
        return;
    const union cube_sum *sums = take_tile(core, matmul);
    if (matmul->is_partial && !store->is_sequential)
        aicore_warn(RISK_WRONG_RESULT,
                    "the device stores a partial output only in sequence; set enSequentialWrite");
    for (const struct aicore_tensor_view *to = store->to; to;
         to = to == store->to ? store->also_to : NULL) {
        struct layout c = result_layout(matmul, to);
        matmul_store(core, matmul, &matmul->tile, sums, &c,
                     matmul->is_asynchronous && !is_global(to) ? tile_side(matmul, true)
                     : store->is_sequential                    ? matmul->tile.columns
                                                               : 0,
                     store->atomic);
    }
}

struct aicore_tensor_view aicpu_abi_core_matmul_get_place(struct aicore_matmul *matmul,
                                                          const struct aicore_matmul_store *store)
{
    struct aicore *core = enter_for_tiles(AICORE_ENTER("GetTensorC"), matmul);
    if (!core)
        return matmul->workspace;
    AICORE_REQUIRE(matmul->is_asynchronous && matmul->workspace.address,
                   "the form that returns a tensor needs SetWorkspace and Iterate<false> first");
    const union cube_sum *sums = take_tile(core, matmul);
    const struct aicore_tensor_view place =
        view_from(matmul->workspace, matmul->types[AICORE_MATRIX_C].dtype, matmul->workspace_taken);
    struct layout c = result_layout(matmul, &place);
    matmul_store(core, matmul, &matmul->tile, sums, &c, matmul->tile.columns, store->atomic);
    matmul->workspace_taken += layout_size(&c);
    return place;
}

static void compute_all(struct aicore *core, struct aicore_matmul *matmul,
                        const struct aicore_matmul_store *store)
{
    const struct operands operands = matmul_operands(matmul);
    struct layout c = result_layout(matmul, store->to);
    struct aicore_matmul_tile tile;
    for (size_t number = 0; tiles_next(matmul, &number, store->is_sequential, &tile);) {
        union cube_sum *sums = sums_array(core, SCRATCH_SUMS, &tile);
        matmul_compute(core, matmul, &operands, &tile, sums, false);
        matmul_store(core, matmul, &tile, sums, &c, store->is_sequential ? tile.columns : 0,
                     store->atomic);
    }
}

/* A hash of the product that the core asks for, or 0 if it asks for none. */
static uint64_t hash_request(const struct aicore_matmul *matmul,
                             const struct aicore_matmul_store *store)
{
    const struct TCubeTiling *tiling = &matmul->tiling;
    const uint64_t words[] = { matmul->operands[AICORE_MATRIX_A].view.address,
                               matmul->operands[AICORE_MATRIX_B].view.address,
                               store->to->address,
                               (uint64_t)tiling->singleCoreM,
                               (uint64_t)tiling->singleCoreN,
                               (uint64_t)tiling->singleCoreK };
    uint64_t hash = 0;
    for (size_t i = 0; !store->is_fake && i < sizeof words / sizeof *words; i++)
        hash = hash_add(hash, words[i]);
    return hash;
}

/* A shared product starts when each core has asked for it, and is there for each when it ends. If
 * the cores do not all ask for one product, each vector core gets its own, with a warning. */
static void compute_once_for_block(struct aicore *core, struct aicore_matmul *matmul,
                                   const struct aicore_matmul_store *store, enum aicore_unit units)
{
    const struct aicore_launch *launch = core->launch;
    const uint32_t first = units & UNIT_CUBE ? 0 : launch->cubes;
    const uint64_t request = hash_request(matmul, store);
    const struct block_barrier start = cross_core_meet(core, units, request);
    bool computes = core->run % (launch->cubes + launch->vectors) == first;
    if (!start.is_complete) {
        aicore_warn(RISK_WRONG_RESULT,
                    "the cores of a block share this product, and one of them does not make this "
                    "call, so the device may hang; call IterateAll on each, as often as on the "
                    "others");
        computes = core->unit == UNIT_VECTOR || start.units == UNIT_CUBE;
    } else if (units == UNIT_VECTOR && request && request != start.first_purpose) {
        aicore_warn(RISK_WRONG_RESULT,
                    "A and B both have IBSHARE, so the device computes only the product of the "
                    "block's first vector core, and this core asks for another; give both cores "
                    "the same tensors and shape, or remove IBSHARE");
        computes = true;
    }
    if (computes && !store->is_fake)
        compute_all(core, matmul, store);
    if (start.is_complete)
        cross_core_meet(core, units, request);
}

void aicpu_abi_core_matmul_all(struct aicore_matmul *matmul,
                               const struct aicore_matmul_store *store)
{
    struct aicore *core = matmul_enter(AICORE_ENTER("IterateAll"), matmul);
    if (!core)
        return;
    AICORE_REQUIRE(!matmul->is_partial, "a partial output needs Iterate and GetTensorC");
    if (!store->is_fake)
        tiles_validate(core, matmul);
    matmul_note(core, matmul, matmul_step_of(store));
    const enum aicore_unit units = is_global(store->to) ? matmul_shared_by(core, matmul) : 0;
    if (units)
        compute_once_for_block(core, matmul, store, units);
    else if (!store->is_fake && (matmul->is_cube_only || core->unit == UNIT_VECTOR))
        compute_all(core, matmul, store);
    matmul_restart(matmul);
}
