#include "aicore/matmul/tiles.h"

#include "aicore/state/warning.h"

/* The side of the tiles that nothing sees. It is large enough for a product to be fast, and bounds
 * the memory that the product takes. */
#define LARGE_SIDE 512

void tiles_validate(const struct aicore *core, const struct aicore_matmul *matmul)
{
    const struct TCubeTiling *t = &matmul->tiling;
    AICORE_REQUIRE(t->singleCoreM > 0 && t->singleCoreN > 0 && t->singleCoreK > 0,
                   "this core's part is %" PRId32 " × %" PRId32 " × %" PRId32
                   "; a core beyond usedCoreNum has to return",
                   t->singleCoreM, t->singleCoreN, t->singleCoreK);
    const bool needs_base_k = matmul->is_partial || matmul->callbacks[AICORE_MATRIX_A] ||
                              matmul->callbacks[AICORE_MATRIX_B];
    AICORE_REQUIRE(
        t->M > 0 && t->N > 0 && t->Ka > 0 && t->Kb > 0 && t->baseM > 0 && t->baseN > 0 &&
            (t->baseK > 0 || !needs_base_k) && (t->baseM | t->baseN) % FRACTAL_ROWS == 0 &&
            matmul->c_pitch >= 0,
        "the tiling is not valid: its sizes must be positive, and its base multiples of 16");
    AICORE_REQUIRE((size_t)t->baseM * (size_t)t->baseN * 4 <=
                       buffer_capacity(core->arch, BUFFER_L0C),
                   "the tiling is not valid: its base tile does not fit L0C");
}

/* The order in a MatmulConfig counts only with ScheduleType::OUTER_PRODUCT. */
static bool goes_along_n(const struct aicore_matmul *matmul)
{
    const bool is_configured = matmul->doubles_tiles && matmul->order < 2;
    return (is_configured ? matmul->order : matmul->tiling.iterateOrder) == 1;
}

/* The order matters only to a part that is several tiles high and several tiles wide. */
static void warn_of_unused_order(const struct aicore_matmul *matmul)
{
    const struct TCubeTiling *t = &matmul->tiling;
    if (matmul->order < 2 && (matmul->order == 1) != goes_along_n(matmul) &&
        t->singleCoreM > t->baseM && t->singleCoreN > t->baseN)
        aicore_warn(RISK_NONE, "the tiles come in the tiling's order, since the iterateOrder of a "
                               "MatmulConfig counts only with OUTER_PRODUCT; set the order with "
                               "SetTraverse");
}

static bool has_callback(const struct aicore_matmul *matmul)
{
    return matmul->callbacks[AICORE_MATRIX_A] || matmul->callbacks[AICORE_MATRIX_B] ||
           matmul->callbacks[AICORE_MATRIX_C];
}

/* A callback always moves one base tile. */
size_t tile_side(const struct aicore_matmul *matmul, bool is_n)
{
    const bool is_doubled =
        matmul->doubles_tiles && goes_along_n(matmul) != is_n && !has_callback(matmul);
    return (size_t)(is_n ? matmul->tiling.baseN : matmul->tiling.baseM) * (is_doubled ? 2 : 1);
}

/* With partial output, the pieces of K come one after another for each place in C. */
static bool find_tile(const struct aicore_matmul *matmul, size_t number, bool are_seen,
                      struct aicore_matmul_tile *tile)
{
    const size_t m = (size_t)matmul->tiling.singleCoreM;
    const size_t n = (size_t)matmul->tiling.singleCoreN;
    const size_t k = (size_t)matmul->tiling.singleCoreK;
    const size_t height = are_seen ? tile_side(matmul, false) : LARGE_SIDE;
    const size_t width = are_seen ? tile_side(matmul, true) : LARGE_SIDE;
    const size_t depth = matmul->is_partial ? (size_t)matmul->tiling.baseK : k;
    const size_t down = divide_up(m, height);
    const size_t across = divide_up(n, width);
    const size_t place = number / divide_up(k, depth);
    if (place >= down * across)
        return false;
    tile->row = (goes_along_n(matmul) ? place / across : place % down) * height;
    tile->column = (goes_along_n(matmul) ? place % across : place / down) * width;
    tile->first_k = number % divide_up(k, depth) * depth;
    tile->rows = min_size(m - tile->row, height);
    tile->columns = min_size(n - tile->column, width);
    tile->depth = min_size(k - tile->first_k, depth);
    return true;
}

/* A triangular policy leaves out each tile that lies wholly on the other side of the diagonal. */
static bool is_left_out(enum aicore_triangle triangle, const struct aicore_matmul_tile *tile)
{
    return (triangle == AICORE_UPPER_TILES && tile->column + tile->columns <= tile->row) ||
           (triangle == AICORE_LOWER_TILES && tile->row + tile->rows <= tile->column);
}

bool tiles_next(const struct aicore_matmul *matmul, size_t *number, bool are_seen,
                struct aicore_matmul_tile *tile)
{
    if (are_seen && *number == 0)
        warn_of_unused_order(matmul);
    are_seen |= matmul->triangle != AICORE_ALL_TILES || has_callback(matmul);
    while (find_tile(matmul, (*number)++, are_seen, tile))
        if (!is_left_out(matmul->triangle, tile))
            return true;
    return false;
}

bool tiles_are_one(const struct aicore_matmul *matmul)
{
    return !find_tile(matmul, 1, true, &(struct aicore_matmul_tile){ 0 });
}

bool tile_hold(struct aicore_matmul *matmul, const struct aicore_matmul_tile *tile, bool adds)
{
    adds &= matmul->has_tile;
    AICORE_REQUIRE(!adds ||
                       (matmul->tile.rows == tile->rows && matmul->tile.columns == tile->columns),
                   "enPartialSum needs the tile to keep its shape");
    matmul->tile = *tile;
    matmul->has_tile = true;
    return adds;
}
